// The part of RegionSearch that runs A* from piece to piece.
#include "routing/regions/region_search.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

RegionSearch::Outcome RegionSearch::Run(PolicyGround& ground, std::uint64_t& steps) {
    if (!std::exchange(hasSetOut_, true)) {
        SetOut(ground);
    } else {
        estimate_.Resume(ground.GetRules());
    }
    while (true) {
        // What a large step has overdrawn is paid in the next slices, so the count is the same however it is
        // sliced.
        const std::uint64_t paid = std::min(steps, work_);
        steps -= paid;
        work_ -= paid;
        if (work_ != 0) return Outcome::Paused;
        if (isUnsure_ || ground.SawInvalidCost()) return Outcome::Unsure;
        if (open_.LeastKey() >= std::min(best_.cost, 0.5F * kNoWay))
            return IsWay(best_.cost) ? Outcome::Found : Outcome::Unreachable;
        if (steps == 0) return Outcome::Paused;
        Step(ground);
    }
}

void RegionSearch::Step(PolicyGround& ground) {
    const float priority = open_.LeastKey();
    const std::uint32_t number = open_.Pop();
    if (number % 2 == 1) {
        LeaveStop(ground, number / 2);
        return;
    }
    Piece& piece = pieces_[number / 2];
    if (piece.queuedAt != priority) return;
    piece.queuedAt = kNoWay;
    const Float4 least = Float4::All(priority);
    const float* const priorities = &priorities_[piece.firstLabel];
    for (std::size_t at = 0; at < piece.labelCount; at += 4) {
        const unsigned others = (least < Float4::Load(priorities + at)).Bits();
        if (others == 15) continue;
        const auto label = static_cast<std::uint32_t>(piece.firstLabel + at + std::countr_one(others));
        piece.graph != nullptr ? LeaveNode(ground, number / 2, label)
                               : LeavePortal(ground, number / 2, label);
        break;
    }
    Queue(number / 2);
}

void RegionSearch::Queue(std::uint32_t piece) {
    Piece& own = pieces_[piece];
    const float priority = LeastOf(&priorities_[own.firstLabel], own.labelCount);
    if (priority >= own.queuedAt || priority >= best_.cost) return;
    own.queuedAt = priority;
    open_.Push(priority, 2 * piece);
}

void RegionSearch::QueueStop(const Rules& rules, std::uint32_t stop) {
    const Vec3f position = Live(*rules.mesh).links.nodes[stops_[stop].node].position;
    open_.Push((stops_[stop].cost + estimate_.InTheAir(ToLattice(position))) / scale_, 2 * stop + 1);
}

std::uint32_t RegionSearch::PieceOf(PolicyGround& ground, std::uint32_t leaf) {
    // In a large world each region that is read is a wait for memory. One with a table has been surveyed.
    if (!HasTable(leaf) && (leaf == kNone || !Map()[leaf].isSurveyed)) {
        isUnsure_ = true;
        return kNone;
    }
    if (const std::uint32_t* known = pieceOfRegion_.Find(leaf)) return *known;
    std::uint32_t region = leaf;
    while (HasTable(Map().ParentOf(region))) region = Map().ParentOf(region);
    const std::uint32_t* known = pieceOfRegion_.Find(region);
    return pieceOfRegion_.Set(
        leaf, known != nullptr ? *known : pieceOfRegion_.Set(region, AddPiece(ground, region)));
}

std::uint32_t RegionSearch::AddPiece(PolicyGround& ground, std::uint32_t region) {
    const Rules& rules = ground.GetRules();
    Piece piece{region, labelCount_, Map()[region].FirstPivot()};
    if (!HasTable(region)) {
        if (graphCount_ == graphs_.size()) graphs_.emplace_back();
        LeafGraph& graph = graphs_[graphCount_++];
        const auto multiplier = [&](std::uint32_t face) {
            return ground.FaceCost(face) * rules.SlopeCost(1, 0) / scale_;
        };
        const auto mayLeave = [&](std::uint32_t face, std::uint32_t edge) {
            return rules.MayEnter(face, edge);
        };
        // Where slopes have a price, the cheapest way is too narrow for points as far apart as a leaf's.
        isUnsure_ =
            isUnsure_ || (rules.PricesSlopes() && !Map()[region].isLevel) ||
            !MakeLeafGraph(Live(*rules.mesh), Map(), region, {rules.Layer(), multiplier, mayLeave}, graph);
        if (isUnsure_) return kNone;
        work_ += graph.sides.size() / 4;
        piece.graph = &graph;
        piece.labelCount = RoundUpToFour(static_cast<std::uint32_t>(graph.nodes.size()));
    }
    labelCount_ += piece.labelCount;
    for (Vector<float>* labels : {&costs_, &remaining_, &priorities_, &parents_, &toGoal_}) {
        if (labels->size() <= labelCount_) labels->resize(2 * labelCount_ + 256);
        FillWithNoWay(&(*labels)[piece.firstLabel], piece.labelCount);
    }
    float* remaining = &remaining_[piece.firstLabel];
    const float weight = 1 / scale_;
    if (piece.graph != nullptr) {
        for (const LeafGraph::Node& node : piece.graph->nodes)
            *remaining++ = weight * estimate_.InTheAir(node.at);
    } else {
        for (const Portal& portal : Map()[region].portals) {
            for (std::uint32_t point = 0; point < portal.pointCount; ++point)
                *remaining++ = weight * estimate_.InTheAir(portal.PointAt(point));
        }
    }
    work_ += 1 + piece.labelCount / 32;
    pieces_.push_back(piece);
    return static_cast<std::uint32_t>(pieces_.size() - 1);
}

bool RegionSearch::Lower(std::uint32_t piece, std::uint32_t label, float cost, std::uint32_t from) {
    if (cost >= costs_[label] * (1 - kCostRounding) || !IsWay(cost)) return false;
    costs_[label] = cost;
    priorities_[label] = cost + remaining_[label];
    parents_[label] = std::bit_cast<float>(from);
    if (pieces_[piece].hasGoal && cost + toGoal_[label] < best_.cost)
        best_ = {cost + toGoal_[label], piece, label};
    return true;
}

void RegionSearch::Enter(std::uint32_t piece, const Entry& entry, float cost) {
    const Piece& own = pieces_[piece];
    if (own.graph != nullptr && own.graph->nodeOfPoint[entry.point] == own.graph->nodes.size()) return;
    const std::uint32_t label =
        own.firstLabel + (own.graph != nullptr ? own.graph->nodeOfPoint[entry.point] : entry.point);
    if (!Lower(piece, label, cost, kFromEntry + static_cast<std::uint32_t>(entries_.size()))) return;
    entries_.push_back(entry);
    if (own.graph != nullptr) return;

    priorities_[label] = kNoWay;
    const float* row = tables_.set->tables[own.region]->BorderRow(Map()[own.region], entry.point);
    const Float4 base = Float4::All(cost);
    const Float4 source = Float4::OfBits(label);
    const Float4 rounding = Float4::All(1 - kCostRounding);
    // A store of four may alias anything, so the arrays would be looked up again after each.
    float* const costs = &costs_[own.firstLabel];
    float* const priorities = &priorities_[own.firstLabel];
    float* const parents = &parents_[own.firstLabel];
    const float* const remaining = &remaining_[own.firstLabel];
    for (std::size_t at = 0, count = own.labelCount; at < count; at += 4) {
        const Float4 offer = base + Float4::Load(row + at);
        const Float4 known = Float4::Load(costs + at);
        const Float4 isLess = offer < known * rounding;
        if (isLess.Bits() == 0) continue;
        Select(isLess, offer, known).Store(costs + at);
        Select(isLess, offer + Float4::Load(remaining + at), Float4::Load(priorities + at))
            .Store(priorities + at);
        Select(isLess, source, Float4::Load(parents + at)).Store(parents + at);
    }
}

void RegionSearch::Exit(PolicyGround& ground, const Portal& portal, Entry entry, std::uint32_t count) {
    const Rules& rules = ground.GetRules();
    if (portal.edge == kNone) {
        const std::uint32_t stop =
            stops_.WalkTo(Live(*rules.mesh), portal.twin, costs_[entry.source] * scale_,
                          static_cast<std::uint32_t>(entries_.size()));
        if (stop == kNone) return;
        entries_.push_back(entry);
        QueueStop(rules, stop);
        return;
    }
    if (rules.ChecksTransitions() || rules.closed != nullptr) {
        std::uint32_t edge = kNone;
        const std::uint32_t face = ViewOf(rules, pieces_[entry.piece].region, nullptr).FaceAt(portal, edge);
        if (ground.CostAcross(face, edge) == kForbidden) return;
    }
    const std::uint32_t piece = PieceOf(ground, portal.beyond);
    if (piece == kNone) return;
    const Vector<Portal>& portals = Map()[pieces_[piece].region].portals;
    const auto twin = std::ranges::find(portals, portal.twin, &Portal::edge);
    // The leaf beyond may have been surveyed before this one's sector had regions.
    isUnsure_ = isUnsure_ || twin == portals.end() || twin->pointCount != portal.pointCount;
    for (; count > 0 && !isUnsure_; --count, ++entry.source, ++entry.exit) {
        if (!IsWay(std::exchange(priorities_[entry.source], kNoWay)) && pieces_[entry.piece].graph == nullptr)
            continue;
        entry.point = static_cast<std::uint8_t>(twin->firstPoint + portal.pointCount - 1 -
                                                (entry.exit - portal.firstPoint));
        Enter(piece, entry, costs_[entry.source]);
    }
    Queue(piece);
}

void RegionSearch::LeavePortal(PolicyGround& ground, std::uint32_t piece, std::uint32_t label) {
    const std::uint32_t first = pieces_[piece].firstLabel;
    const Portal& portal = Map()[pieces_[piece].region].PortalOf(label - first);
    Exit(ground, portal, {piece, first + portal.firstPoint, portal.firstPoint}, portal.pointCount);
    std::fill_n(&priorities_[first + portal.firstPoint], portal.pointCount, kNoWay);
    ++work_;
}

void RegionSearch::LeaveNode(PolicyGround& ground, std::uint32_t piece, std::uint32_t label) {
    const Piece own = pieces_[piece];
    const auto node = static_cast<std::uint8_t>(label - own.firstLabel);
    priorities_[label] = kNoWay;
    sweep_.BeginAt(ViewOf(ground.GetRules(), own.region, own.graph), node, own.graph->nodes[node].tile);
    for (const auto [other, cost] : sweep_.SeeAll())
        Lower(piece, own.firstLabel + other, costs_[label] + cost, label);
    work_ += 1 + sweep_.ViewCount() / 4;
    // Sweeps take longer than a direct search of the same faces, so they must not come to more than all of
    // it.
    constexpr std::uint64_t kLeastOpenWork = 600;
    openWork_ += 1 + sweep_.ViewCount() / 4;
    isUnsure_ = isUnsure_ || openWork_ > kLeastOpenWork + Live(*ground.GetRules().mesh).TriangleCount() / 8;
    const Region& leaf = Map()[own.region];
    for (std::uint8_t point = 0; point < leaf.pointCount; ++point) {
        if (own.graph->nodeOfPoint[point] == node)
            Exit(ground, leaf.PortalOf(point), {piece, label, point}, 1);
    }
}

void RegionSearch::LeaveStop(PolicyGround& ground, std::uint32_t stop) {
    const Rules& rules = ground.GetRules();
    const LiveMesh& mesh = Live(*rules.mesh);
    ++work_;
    if (stops_.IsOutdone(stop)) return;
    stops_.TakeLinks(mesh, rules.Layer(), ground, stop, [&](std::uint32_t next) { QueueStop(rules, next); });
    const std::uint32_t node = stops_[stop].node;
    const Location& landing = mesh.links.nodes[node].ground;
    if (!stops_[stop].link || !landing) return;
    const std::uint32_t piece = PieceOf(ground, LeafOf(rules, rules.FaceOf(landing.triangle)));
    if (piece == kNone) return;
    for (const Portal& portal : Map()[pieces_[piece].region].portals) {
        if (portal.edge == kNone && portal.twin == node)
            Enter(piece, {kNone, stop, 0, portal.firstPoint}, stops_[stop].cost / scale_);
    }
    Queue(piece);
}

}  // namespace wend::detail
