#include "routing/cost_field.h"

#include "walk/sides.h"

namespace wend::detail {
namespace {

/// Whether a turn is behind one who stands at `p`, or could get no nearer to it. `move` leads there from `p`,
/// and `rounding` from the walker's own position to `p`. A turn on an edge shifts a little with each sample.
bool IsAlreadyAt(Point p, Vec2f rounding, Vec2f move, bool isCorner) {
    const Vec2f position = ToMetres(p);
    const float floatStep = 0x1p-23F * std::max(std::fabs(position.x), std::fabs(position.z));
    return Length(move) <= (isCorner ? 0.75F : 1.5F) * kMetresPerUnit || Length(move + rounding) <= floatStep;
}

}  // namespace

void CostField::Begin(const Rules& rules, const Footing& origin, bool isInward, float budget) {
    mesh_ = rules.mesh;
    layer_ = &rules.Layer();
    budget_ = budget;
    leastSlopeCost_ = SurveySlopeCosts(rules).least;
    // Without an estimate, a per-triangle policy has nothing to gain from a scan of the whole mesh.
    const CostSurvey survey = rules.IsPerTriangle() ? CostSurvey{} : SurveyCosts(rules);
    spread_.Reset(Live(*rules.mesh));
    spread_.Begin(rules, {origin.location, isInward, survey, origin.cost}, *this);
}

void CostField::Clear(const Rules& rules, SpreadingSearch& search) {
    search_ = &search;
    bound_ = budget_ * (1 + kCostRounding) + kLeastMultiplier;
    records_.Clear();
    Resume(rules);
    faces_.clear();
    sources_.clear();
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
    const PointSearch& points = spread_.Points();
    if (const PointWay way = points.FromOrigin(); way.from != kNone)
        AddSource(record, {way.from, face, points.Origin(way.from).location.plan, way.cost, {}, {}});
}

template <class Visitor>
void CostField::ForEachEntrance(std::uint32_t face, const Visitor& visit) const {
    if (spread_.UsesCones()) return;
    const PointSearch& points = spread_.Points();
    const Face& shape = layer_->faces[face];
    for (std::uint32_t edge = shape.firstEdge; edge < shape.EndEdge(); ++edge) {
        const Edge& side = layer_->edges[edge];
        const PointPortal* portal = side.IsWall() ? nullptr : points.PortalAt(side.twin);
        if (portal == nullptr) continue;
        const std::uint32_t last = portal->first + portal->count;
        for (std::uint32_t first = portal->first, end = first; first < last; first = ++end) {
            // Between two points that were reached through this very face, no route comes in.
            while (end < last && points.FaceBefore(*portal, end) != face) ++end;
            if (end > first) visit(*portal, std::max(first, portal->first + 1) - 1, std::min(end + 1, last));
        }
    }
}

PlanBox CostField::ReachIn(std::uint32_t face) const {
    const Record& record = *records_.Find(face);
    const float metresPerCost = 1 / (record.multiplier * leastSlopeCost_);
    PlanBox reach;
    const auto include = [&](Point at, float cost) {
        if (cost == HUGE_VALF) return;
        const PlanBox around =
            PlanBox::Around(at, std::max(0.0F, bound_ - cost) * metresPerCost * kUnitsPerMetre);
        reach.Include(around.min);
        reach.Include(around.max);
    };
    for (std::uint32_t source = record.lastSource; source != kNone; source = sources_[source].previous) {
        if (sources_[source].view.cost <= bound_)
            include(sources_[source].view.origin, sources_[source].view.cost);
    }
    const PointSearch& points = spread_.Points();
    ForEachEntrance(face, [&](const PointPortal& portal, std::uint32_t first, std::uint32_t end) {
        for (std::uint32_t point = first; point < end; ++point) {
            // The budget may run out anywhere on the way to a neighbour.
            const float least = std::min({points.CostOf(std::max(point, first + 1) - 1), points.CostOf(point),
                                          points.CostOf(std::min(point + 1, end - 1))});
            if (least > bound_) continue;
            include(Origin().plan + ToLattice(portal.line.At(points.AlongOf(point))), points.CostOf(point));
        }
    });
    return reach;
}

SpreadWay CostField::WayIn(const Rules& rules, std::uint32_t face, const Location& at, double slack) const {
    const Record* record = records_.FindIfFits(face);
    if (record == nullptr) return {};
    if (!spread_.UsesCones()) return WayByPoints(rules, face, at);
    SpreadWay best;
    for (std::uint32_t source = record->lastSource; source != kNone; source = sources_[source].previous) {
        const ConeView& view = sources_[source].view;
        if (!view.Sees(at.plan, slack)) continue;
        const float cost = view.cost + record->multiplier * kMetresPerUnit * NormF(at.plan - view.origin);
        if (cost <= best.cost) best = {{cost, view.root}, face};
    }
    return best;
}

SpreadWay CostField::WayByPoints(const Rules& rules, std::uint32_t face, const Location& at) const {
    const PointSearch& points = spread_.Points();
    const Record& record = *records_.Find(face);
    const SlopePricer slopes = SlopesOf(spread_.AsSearched(rules));
    Wavefront front;
    front.Enter(record.multiplier, slopes);
    SpreadWay best;
    SpreadWay outward;
    const auto consider = [&](std::uint32_t source, bool mayLeadOut) {
        const PointWay way = PointSearch::WayTo(front, source, points.Local(at));
        if (way.cost >= best.cost) return;
        // Where two fronts meet on an edge, each place belongs to one. If both faces took it for a way in, a
        // walker would be sent back and forth.
        const bool leadsOut = mayLeadOut && points.Crossing(slopes, way, face).face == face;
        SpreadWay& kept = leadsOut ? outward : best;
        if (way.cost < kept.cost) kept = {way, face};
    };
    for (std::uint32_t source = record.lastSource; source != kNone; source = sources_[source].previous) {
        const ConeView& view = sources_[source].view;
        front.SetPoint({points.Local(points.Origin(view.root).location)}, 0, view.cost);
        consider(view.root, false);
    }
    ForEachEntrance(face, [&](const PointPortal& portal, std::uint32_t first, std::uint32_t end) {
        points.Gather(portal, first, end, front);
        consider(points.ReferenceOf(portal),
                 points.FaceBefore(portal, first) == face || points.FaceBefore(portal, end - 1) == face);
    });
    return best ? best : outward;
}

SpreadWay CostField::WayTo(const Rules& rules, const Location& location) const {
    SpreadWay best;
    const FaceList faces =
        rules.ChecksTransitions() || location.hasSide
            ? WholeSides(rules, FacesOfGoal(spread_.AsSearched(rules), location), location.plan)
            : FacesAt(Live(*mesh_), *layer_, location);
    // A way that is seen exactly makes a path that no rounding can block.
    for (const double slack : {0.0, kSlack}) {
        for (const std::uint32_t face : faces) {
            const SpreadWay way = WayIn(rules, face, location, slack);
            if (way.cost < best.cost) best = way;
        }
        if (best || !spread_.UsesCones()) break;
    }
    return best.cost <= budget_ * (1 + kCostRounding) ? best : SpreadWay{};
}

Heading CostField::HeadingFrom(const Rules& rules, Point p, Vec2f rounding, const SpreadWay& way) const {
    return spread_.UsesCones() ? HeadingByCones(p, rounding, way.from)
                               : HeadingByPoints(SlopesOf(spread_.AsSearched(rules)), p, rounding, way);
}

Heading CostField::HeadingByCones(Point p, Vec2f rounding, std::uint32_t root) const {
    const ConeSearch& cones = spread_.Cones();
    for (;; root = cones.Root(root).parent) {
        const ConeRoot& turn = cones.Root(root);
        const Vec2f move = ToMetres(turn.at - p);
        if (turn.stop != kNone) return {move, cones.Stops()[turn.stop].link};
        if (turn.parent == kNone || !IsAlreadyAt(p, rounding, move, true)) return {move, {}};
    }
}

Heading CostField::HeadingByPoints(const SlopePricer& slopes, Point p, Vec2f rounding,
                                   const SpreadWay& way) const {
    const PointSearch& points = spread_.Points();
    const Vec2f here = points.Local(p, 0).Plan();
    PointWay last = way;
    for (std::uint32_t face = way.face; !PointSearch::IsOrigin(last.from);) {
        const Vec2f move = points.PositionOf(last).Plan() - here;
        const bool isCorner =
            std::min(last.via, points.Portals()[last.from].line.length - last.via) < kMetresPerUnit / 4;
        if (!IsAlreadyAt(p, rounding, move, isCorner)) return {move, {}};
        const PointCrossing crossing = points.Crossing(slopes, last, face);
        last = crossing.before;
        face = crossing.face;
    }
    const std::uint32_t stop = points.Origin(last.from).stop;
    return {points.PositionOf(last).Plan() - here, stop != kNone ? points.Stops()[stop].link : LinkId{}};
}

bool CostField::IsPricedAsBefore(const Rules& rules, const SpreadWay& way) const {
    const PointSearch& points = spread_.Points();
    const auto isSame = [&](std::uint32_t face) { return rules.FaceCost(face) == MultiplierOf(face); };
    const SlopePricer slopes = SlopesOf(spread_.AsSearched(rules));
    PointWay last = way;
    for (std::uint32_t face = way.face; isSame(face);) {
        if (!PointSearch::IsOrigin(last.from)) {
            const PointCrossing crossing = points.Crossing(slopes, last, face);
            last = crossing.before;
            face = crossing.face;
            continue;
        }
        std::uint32_t stop = points.Origin(last.from).stop;
        if (stop == kNone) return true;
        while (points.Stops()[stop].link) stop = points.Stops()[stop].parent;
        last = points.WayToStop(stop);
        face = rules.FaceOf(points.Stops().Node(Live(*mesh_), points.Stops()[stop].node).ground.triangle);
    }
    return false;
}

bool CostField::WritePath(const Rules& rules, const SpreadWay& way, const Location& end, Path& path) {
    if (!spread_.UsesCones() && !IsPricedAsBefore(rules, way)) return false;
    spread_.WritePath(rules, way, end, path);
    return true;
}

}  // namespace wend::detail
