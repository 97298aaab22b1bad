// The part of RegionSearch that joins a route's ends to the tables, and unpacks it.
#include "routing/regions/region_search.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

void RegionSearch::UseTables(const Rules& rules, const Guidance& guidance) {
    tables_ = {&guidance.Regions(), guidance.Tables()};
    scale_ = guidance.Scale();
    hasOpened_ = false;
    guidance.ForEachDifference([&](std::uint32_t triangle) { Open(rules, triangle); });
}

std::uint32_t RegionSearch::LeafOf(const Rules& rules, std::uint32_t face) const {
    return Map().LeafOf(*rules.mesh, rules.IsPerTriangle() ? rules.mesh->polygonOfTriangle[face] : face);
}

void RegionSearch::Open(const Rules& rules, std::uint32_t face) {
    if (!std::exchange(hasOpened_, true)) {
        isOpened_.Clear();
        isOpened_.Fit(Map().Size());
    }
    for (std::uint32_t region = LeafOf(rules, face); region != kNone && isOpened_.Find(region) == nullptr;
         region = Map()[region].parent)
        isOpened_.Set(region, true);
}

void RegionSearch::Begin(const Rules& rules, const Guidance& guidance, const Location& start,
                         const Location& goal) {
    survey_ = guidance.Survey();
    ends_[0].location = start;
    ends_[0].faces = FacesOfStart(rules, start);
    ends_[1].location = goal;
    ends_[1].faces = FacesOfGoal(rules, goal);
    hasSetOut_ = isUnsure_ = false;
    work_ = openWork_ = 0;
    best_ = {};
    pieces_.clear();
    open_.Clear();
}

/// An end that touches several leaves has them opened, since it can climb from only one.
bool RegionSearch::PlaceEnd(const Rules& rules, End& end) {
    end.leaf = LeafOf(rules, end.faces.front());
    if (std::ranges::any_of(end.faces, [&](std::uint32_t face) { return LeafOf(rules, face) != end.leaf; })) {
        for (const std::uint32_t face : end.faces) Open(rules, face);
    }
    return std::ranges::all_of(end.faces, [&](std::uint32_t face) {
        const std::uint32_t leaf = LeafOf(rules, face);
        return leaf != kNone && Map()[leaf].isSurveyed;
    });
}

void RegionSearch::BeginSweep(const Rules& rules, const End& end, std::uint32_t leaf,
                              const LeafGraph* openGraph) {
    const LeafView view =
        ViewOf(rules, leaf, openGraph != nullptr ? openGraph : &tables_.set->tables[leaf]->graph);
    sweep_.Begin(view, end.location.plan, end.location.y, &end == &ends_[1]);
    for (const std::uint32_t face : end.faces) {
        if (LeafOf(rules, face) == leaf) sweep_.StandOn(view.TileOf(Map(), face), face);
    }
}

void RegionSearch::SetOut(PolicyGround& ground) {
    const Rules& rules = ground.GetRules();
    isUnsure_ = !PlaceEnd(rules, ends_[0]) || !PlaceEnd(rules, ends_[1]);
    if (isUnsure_) return;
    for (End& end : ends_) {
        end.climbs = HasTable(end.leaf);
        if (!end.climbs) continue;
        end.climb.Begin(tables_, end.leaf, end.location, end.faces, [&]() -> LeafSweep& {
            BeginSweep(rules, end, end.leaf, nullptr);
            return sweep_;
        });
    }
    if (ends_[0].climbs && ends_[1].climbs) Meet();
    if (isUnsure_) return;
    // In a shared region, no route that leaves it can be cheaper than the ways to its border.
    const bool isSettled =
        best_.heights[0] != 0 && ends_[0].climb.LeastCost() + ends_[1].climb.LeastCost() >= best_.cost;
    if (!isSettled) {
        estimate_.BeginInTheAir(rules, survey_, ends_[1].location);
        pieceOfRegion_.Clear();
        pieceOfRegion_.Fit(Map().Size());
        graphCount_ = labelCount_ = 0;
        entries_.clear();
        stops_.Begin();
        JoinEnd(ground, ends_[1]);
        // If no border of its piece leads to the goal, only the climbs could have found a route.
        if (!ends_[1].climbs || IsWay(ends_[1].climb.LeastCost())) JoinEnd(ground, ends_[0]);
    }
    constexpr std::size_t kEntriesPerStep = 1024;
    for (const End& end : ends_) work_ += end.climbs ? end.climb.Work() / kEntriesPerStep : 0;
}

/// Climbs from both ends, and looks for the best route in each region that holds both.
void RegionSearch::Meet() {
    Climb& from = ends_[0].climb;
    Climb& to = ends_[1].climb;
    // Routes within one leaf are not in its table. The caller has a better search for them.
    isUnsure_ = from.Top() == to.Top();
    if (isUnsure_) return;
    const auto parentOf = [this](const Climb& climb) {
        return HasTable(Map()[climb.Top()].parent) ? Map()[climb.Top()].parent : kNone;
    };
    // A parent's number is higher than its children's.
    while (parentOf(from) != parentOf(to)) (parentOf(from) < parentOf(to) ? from : to).Rise(false);
    while (parentOf(from) != kNone) {
        from.Rise(true);
        to.Rise(false);
        const Region& region = Map()[from.Top()];
        const float* there = from.Costs() + region.FirstPivot();
        const float* back = to.CostsFromBelow();
        for (std::uint32_t pivot = 0; pivot < region.pivotCount; ++pivot) {
            if (there[pivot] + back[pivot] >= best_.cost) continue;
            best_ = {there[pivot] + back[pivot],
                     kNone,
                     0,
                     {from.Height(), to.Height() - 1},
                     {static_cast<std::uint8_t>(region.FirstPivot() + pivot), 0}};
        }
        if (best_.heights[0] == from.Height())
            best_.points[1] = region.inChildren[best_.points[0]][to.SideBelow()];
        if (from.LeastCost() + to.LeastCost() >= best_.cost) return;
    }
}

void RegionSearch::JoinEnd(PolicyGround& ground, End& end) {
    if (!end.climbs) {
        for (auto face = end.faces.begin(); face != end.faces.end(); ++face) {
            const std::uint32_t leaf = LeafOf(ground.GetRules(), *face);
            if (std::none_of(end.faces.begin(), face,
                             [&](std::uint32_t other) { return LeafOf(ground.GetRules(), other) == leaf; }))
                JoinOpenLeaf(ground, end, leaf);
        }
        return;
    }
    while (HasTable(Map()[end.climb.Top()].parent)) end.climb.Rise(false);
    const std::uint32_t piece = PieceOf(ground, end.leaf);
    const bool isGoal = &end == &ends_[1];
    pieces_[piece].hasGoal = pieces_[piece].hasGoal || isGoal;
    for (std::uint32_t point = 0; point < Map()[end.climb.Top()].pointCount; ++point) {
        const std::uint32_t label = pieces_[piece].firstLabel + point;
        if (isGoal) {
            toGoal_[label] = end.climb.Costs()[point];
        } else {
            Lower(piece, label, end.climb.Costs()[point], kFromStart);
        }
    }
    Queue(piece);
}

void RegionSearch::JoinOpenLeaf(PolicyGround& ground, const End& end, std::uint32_t leaf) {
    const std::uint32_t piece = PieceOf(ground, leaf);
    const bool isGoal = &end == &ends_[1];
    isUnsure_ = isUnsure_ || piece == kNone || (!isGoal && pieces_[piece].hasGoal);
    if (isUnsure_) return;
    pieces_[piece].hasGoal = isGoal;
    BeginSweep(ground.GetRules(), end, leaf, pieces_[piece].graph);
    for (const auto [node, cost] : sweep_.SeeAll()) {
        if (isGoal) {
            toGoal_[pieces_[piece].firstLabel + node] = cost;
        } else {
            Lower(piece, pieces_[piece].firstLabel + node, cost, kFromStart);
        }
    }
    work_ += 1 + sweep_.ViewCount() / 4;
    Queue(piece);
}

float RegionSearch::WidestGap() const {
    float widest = ends_[0].climbs ? Map()[ends_[0].climb.Top()].widestGap : 0;
    for (const Piece& piece : pieces_) widest = std::max(widest, Map()[piece.region].widestGap);
    return widest;
}

bool RegionSearch::Unpack(Vector<Waypoint>& way) const {
    way.clear();
    const auto fromGoal = [&](std::size_t height, std::uint32_t point) {
        const bool isWhole = ends_[1].climb.Unpack(height, static_cast<std::uint8_t>(point), way);
        std::ranges::reverse(way);
        return isWhole;
    };
    if (best_.piece == kNone)
        return fromGoal(best_.heights[1], best_.points[1]) &&
               ends_[0].climb.Unpack(best_.heights[0], best_.points[0], way);

    const Piece* piece = &pieces_[best_.piece];
    if (piece->graph == nullptr && !fromGoal(ends_[1].climb.Height(), best_.label - piece->firstLabel))
        return false;
    std::uint8_t exit = kNoByte;
    for (std::uint32_t label = best_.label, left = labelCount_; left > 0; --left) {
        const auto own = static_cast<std::uint8_t>(label - piece->firstLabel);
        const auto parent = std::bit_cast<std::uint32_t>(parents_[label]);
        if (piece->graph != nullptr)
            way.push_back({piece->graph, piece->region, own, std::exchange(exit, kNoByte)});
        if (parent == kFromStart)
            return piece->graph != nullptr || ends_[0].climb.Unpack(ends_[0].climb.Height(), own, way);
        if ((parent & kFromEntry) == 0) {
            label = parent;
            if (piece->graph == nullptr &&
                !tables_.Unpack(piece->region, own, static_cast<std::uint8_t>(label - piece->firstLabel),
                                way))
                return false;
            continue;
        }
        Entry entry = entries_[parent - kFromEntry];
        if (piece->graph != nullptr) way.push_back({piece->graph, piece->region, own, entry.point});
        if (entry.piece == kNone) {
            way.push_back({nullptr, entry.source});
            std::uint32_t stop = entry.source;
            while (stops_[stop].link) stop = stops_[stop].parent;
            entry = entries_[stops_[stop].parent];
        }
        piece = &pieces_[entry.piece];
        label = entry.source;
        exit = entry.exit;
    }
    return false;
}

}  // namespace wend::detail
