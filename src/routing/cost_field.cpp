#include "routing/cost_field.h"

namespace wend::detail {
namespace {

/// A turn this near to a point is behind one who stands there, in metres.
constexpr float kAlreadyThere = 0.0015F;

}  // namespace

void CostField::Begin(const Rules& rules, const Box3f& bounds, const Footing& origin, bool isInward,
                      float budget) {
    mesh_ = rules.mesh;
    layer_ = &rules.Layer();
    budget_ = budget;
    // Points are spaced by the cost that the field is likely to run to.
    constexpr float kSpacingShare = 0.04F;
    const float extent = origin.cost * PlanDistance(bounds.min, bounds.max) / 16;
    const float spacing = kSpacingShare * std::max(std::min(budget, extent), origin.cost / 4);
    // Without an estimate, a per-triangle policy has nothing to gain from a scan of the whole mesh.
    const CostSurvey survey = rules.IsPerTriangle() ? CostSurvey{} : SurveyCosts(rules);
    spread_.Reset(Live(*rules.mesh));
    spread_.Begin(rules, {origin.location, isInward, survey, spacing}, *this);
}

void CostField::Clear(const Rules& rules, SpreadingSearch& search) {
    search_ = &search;
    bound_ = budget_ * (1 + kCostRounding) + kLeastMultiplier;
    records_.Clear();
    Resume(rules);
    isStarting_ = true;
    faces_.clear();
    sources_.clear();
}

void CostField::Estimate(PolicyGround& ground, const PointPortal& portal, const Edge& first, const Edge& last,
                         std::span<PointBlock> blocks) {
    EvenSpread::Estimate(ground, portal, first, last, blocks);
    // An edge may be within the budget between two points that are not.
    const float multiplier = std::max(MultiplierOf(portal.face[0]), portal.multiplier[1]);
    bound_ = std::max(bound_, budget_ + multiplier * portal.length * portal.step);
}

CostField::Record& CostField::RecordOf(std::uint32_t face, float multiplier) {
    if (!Has(face)) faces_.push_back(face);
    return records_.Get(face, {multiplier});
}

void CostField::AddSource(Record& record, const ConeView& view) {
    sources_.push_back({view, std::exchange(record.lastSource, static_cast<std::uint32_t>(sources_.size()))});
}

void CostField::Visit(const ConeView& view) {
    AddSource(RecordOf(view.face, spread_.GetPlan().survey.uniform), view);
}

void CostField::Visit(PolicyGround& ground, std::uint32_t face) {
    Record& record = RecordOf(face, Has(face) ? 1 : ground.FaceCost(face));
    // Routes start at the origin, which is visited first, and at the ends of links.
    if (!isStarting_ && (layer_->faces[face].flags & Face::kHasLinks) == 0) return;
    const PointSearch& points = spread_.Points();
    const std::uint32_t from = points.CheapestWayTo(Origin().plan).from;
    if (from == kNone || !PointSearch::IsOrigin(from)) return;
    const Point at = points.Origin(from).location.plan;
    AddSource(record, {from, face, at, points.CheapestWayTo(at).cost, {}, {}});
}

template <class Visitor>
void CostField::ForEachEntryPoint(std::uint32_t face, const Visitor& visit) const {
    if (spread_.UsesCones()) return;
    const PointSearch& points = spread_.Points();
    const Face& shape = layer_->faces[face];
    for (std::uint32_t edge = shape.firstEdge; edge < shape.EndEdge(); ++edge) {
        const Edge& side = layer_->edges[edge];
        const PointPortal* portal = side.IsWall() ? nullptr : points.PortalAt(side.twin);
        if (portal == nullptr) continue;
        std::uint32_t reference = 4 * portal->firstBlock;
        for (const PointBlock& block : points.BlocksOf(*portal)) {
            for (std::size_t lane = 0; lane < 4; ++lane, ++reference)
                visit(Vec2f{block.x[lane], block.z[lane]}, block.cost[lane], reference);
        }
    }
}

PlanBox CostField::ReachIn(std::uint32_t face) const {
    const Record& record = *records_.Find(face);
    PlanBox reach;
    const auto include = [&](Point at, float cost) {
        if (cost == HUGE_VALF || cost > bound_) return;
        const PlanBox around = PlanBox::Around(at, (bound_ - cost) / record.multiplier * kUnitsPerMetre);
        reach.Include(around.min);
        reach.Include(around.max);
    };
    for (std::uint32_t source = record.lastSource; source != kNone; source = sources_[source].previous)
        include(sources_[source].view.origin, sources_[source].view.cost);
    ForEachEntryPoint(
        face, [&](Vec2f at, float cost, std::uint32_t) { include(Origin().plan + ToLattice(at), cost); });
    return reach;
}

SpreadWay CostField::WayIn(std::uint32_t face, Point p, double slack) const {
    const Record* record = records_.FindIfFits(face);
    if (record == nullptr) return {};
    SpreadWay best;
    for (std::uint32_t source = record->lastSource; source != kNone; source = sources_[source].previous) {
        const ConeView& view = sources_[source].view;
        if (!view.Sees(p, slack)) continue;
        const float cost = view.cost + record->multiplier * kMetresPerUnit * NormF(p - view.origin);
        if (cost <= best.cost) best = {cost, view.root, face};
    }
    if (spread_.UsesCones()) return best;

    const PointSearch& points = spread_.Points();
    const Vec2f to = points.Local(p);
    SpreadWay entering;
    ForEachEntryPoint(face, [&](Vec2f at, float before, std::uint32_t reference) {
        const float cost = before + record->multiplier * Length(to - at);
        // A point that was reached through this very face is no better than the one before it.
        if (cost < entering.cost && points.Crossing(reference).face != face)
            entering = {cost, reference, face};
    });
    if (!entering) return best;
    const Entrance entrance = Slide(face, to, entering.from);
    entering.cost += entrance.cost;
    return entering.cost < best.cost ? entering : best;
}

SpreadWay CostField::WayTo(const Location& location) const {
    SpreadWay best;
    const FaceList faces = FacesAt(Live(*mesh_), *layer_, location);
    // A way that is seen exactly makes a path that no rounding can block.
    for (const double slack : {0.0, kSlack}) {
        for (const std::uint32_t face : faces) {
            const SpreadWay way = WayIn(face, location.plan, slack);
            if (way.cost < best.cost) best = way;
        }
        if (best || !spread_.UsesCones()) break;
    }
    return best.cost <= budget_ * (1 + kCostRounding) ? best : SpreadWay{};
}

Vec2f CostField::PositionOf(std::uint32_t reference) const {
    const PointSearch& points = spread_.Points();
    if (PointSearch::IsOrigin(reference)) return points.Local(points.Origin(reference).location.plan);
    const PointCrossing crossing = points.Crossing(reference);
    const Edge& side = layer_->edges[crossing.edge];
    const Vec2f start = points.Local(side.from);
    return start + (points.Local(layer_->edges[side.twin].from) - start) * crossing.along;
}

/// Its cost is the change, which is never above zero. Both faces are convex, so any place on the edge will
/// do, and the cost is convex along it.
CostField::Entrance CostField::Slide(std::uint32_t face, Vec2f p, std::uint32_t reference) const {
    const PointSearch& points = spread_.Points();
    const PointCrossing crossing = points.Crossing(reference);
    const Edge& side = layer_->edges[crossing.edge];
    const Vec2f start = points.Local(side.from);
    const Vec2f edge = points.Local(layer_->edges[side.twin].from) - start;
    const Vec2f before = PositionOf(crossing.from);
    const float outer = MultiplierOf(crossing.face);
    const float inner = MultiplierOf(face);

    const float depthBefore = std::fabs(Cross(edge, before - start));
    const float depth = std::fabs(Cross(edge, p - start));
    float low = Dot(edge, before - start) / Dot(edge, edge);
    float high = Dot(edge, p - start) / Dot(edge, edge);
    float along = depth == 0 ? high : high + (low - high) * depth / (depth + depthBefore);
    if (low > high) std::swap(low, high);
    constexpr int kHalvings = 12;
    for (int halving = 0; outer != inner && halving < kHalvings; ++halving) {
        along = (low + high) / 2;
        const Vec2f in = start + edge * along - before;
        const Vec2f on = start + edge * along - p;
        (outer * Dot(edge, in) * Length(on) + inner * Dot(edge, on) * Length(in) > 0 ? high : low) = along;
    }
    const auto costVia = [&](Vec2f at) { return outer * Length(at - before) + inner * Length(p - at); };
    const Vec2f slid = start + edge * std::clamp(along, 0.0F, 1.0F);
    const float change = costVia(slid) - costVia(start + edge * crossing.along);
    return {slid, std::min(change, 0.0F), outer == inner && along >= 0 && along <= 1};
}

Heading CostField::HeadingFrom(Point p, const SpreadWay& way) const {
    return spread_.UsesCones() ? HeadingByCones(p, way.from) : HeadingByPoints(p, way);
}

Heading CostField::HeadingByCones(Point p, std::uint32_t root) const {
    const ConeSearch& cones = spread_.Cones();
    for (;; root = cones.Root(root).parent) {
        const ConeRoot& turn = cones.Root(root);
        const Vec2f move = ToMetres(turn.at - p);
        if (turn.stop != kNone) return {move, cones.Stops()[turn.stop].link};
        if (turn.parent == kNone || Length(move) > kAlreadyThere) return {move, {}};
    }
}

Heading CostField::HeadingByPoints(Point p, const SpreadWay& way) const {
    const PointSearch& points = spread_.Points();
    const Vec2f here = points.Local(p);
    std::uint32_t reference = way.from;
    if (!PointSearch::IsOrigin(reference)) {
        const Entrance entrance = Slide(way.face, here, reference);
        if (!entrance.isStraight && Length(entrance.at - here) > kAlreadyThere)
            return {entrance.at - here, {}};
        reference = points.Crossing(reference).from;
    }
    for (; !PointSearch::IsOrigin(reference); reference = points.Crossing(reference).from) {
        const Vec2f move = PositionOf(reference) - here;
        if (Length(move) > kAlreadyThere) return {move, {}};
    }
    const std::uint32_t stop = points.Origin(reference).stop;
    return {PositionOf(reference) - here, stop != kNone ? points.Stops()[stop].link : LinkId{}};
}

bool CostField::IsPricedAsBefore(const Rules& rules, const SpreadWay& way) const {
    const PointSearch& points = spread_.Points();
    const auto isSame = [&](std::uint32_t face) { return rules.FaceCost(face) == MultiplierOf(face); };
    if (!isSame(way.face)) return false;
    for (std::uint32_t reference = way.from;;) {
        for (; !PointSearch::IsOrigin(reference); reference = points.Crossing(reference).from) {
            if (!isSame(points.Crossing(reference).face)) return false;
        }
        std::uint32_t stop = points.Origin(reference).stop;
        if (stop == kNone) return true;
        while (points.Stops()[stop].link) stop = points.Stops()[stop].parent;
        reference = points.Stops()[stop].parent;
        if (!isSame(rules.FaceOf(Live(*mesh_).links.nodes[points.Stops()[stop].node].ground.triangle)))
            return false;
    }
}

bool CostField::WritePath(const Rules& rules, const SpreadWay& way, const Location& end, Path& path) {
    if (!spread_.UsesCones() && !IsPricedAsBefore(rules, way)) return false;
    spread_.WritePath(rules, way, LocateInFace(*mesh_, *layer_, way.face, end.plan), path);
    return true;
}

}  // namespace wend::detail
