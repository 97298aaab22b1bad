#include "wend/query/sweep_queries.h"

#include "query/scratch.h"
#include "walk/shape_flood.h"
#include "walk/standing.h"

namespace wend {
namespace detail {
namespace {

/// Where a moving shape stops, and the point whose nearest on the edge it then touches.
struct SweepStop {
    BorderHit hit;
    Point touch;
};

/// The shape is made smaller by the slack to find what stops it. It then stops where it touches that edge
/// at its full size, which leaves room to round the arrival.
template <class Shape>
SweepStop FindStop(ShapeFlood& flood, const Rules& rules, std::uint32_t face, Shape shape, double slack,
                   double limit) {
    const Shape full = shape;
    shape.radius -= slack;
    if (shape.radius <= 0 || limit < 0) return {};
    BorderHit hit = flood.FindBorder(rules, face, shape, limit);
    if (!hit) return {};
    const FaceLayer& layer = rules.Layer();
    const Point a = layer.edges[hit.edge].from;
    const Point b = layer.edges[layer.faces[hit.face].Next(hit.edge)].from;
    hit.key = std::min(hit.key, full.Contact(a, b));
    return {hit, full.Touch(a, b, hit.key)};
}

}  // namespace
}  // namespace detail

RayResult SweepQueryBase::Sweep(WorkingMemory& memory) {
    using namespace detail;
    arrival_ = from_;
    arrivalTriangle_ = {};
    distance_ = 0;
    hit_ = {};
    RayResult failure = CheckInput(IsInRange(from_) && IsInRange(to_) && IsSoundSize(radius_));
    if (failure != RayResult::NotDone) return failure;
    const Rules rules = GetRules();
    Footing start;
    failure = Stand<RayResult>(rules, {from_, GetStartTriangle()}, GetHookingTolerance(), start);
    if (failure != RayResult::NotDone) return failure;

    // The centre's own ray says how far there is any need to look, and on which floor the shape ends.
    const Point from = start.location.plan;
    const Point to = ToLattice(to_);
    const bool hasSide = start.location.hasSide;
    const std::uint32_t toFace = FaceToEndIn(rules, to_, GetDestTriangle(), GetHookingTolerance());
    const Ray ray{start.face, from, to, false, hasSide, toFace};
    Walk walk = WalkRayCompiled(rules, ray);
    if (EndsOnOtherFloor(rules, ray, walk, to_.y, GetHookingTolerance()))
        walk = WalkRayCompiled(rules, {start.face, from, to, false, hasSide});
    const StraightMove move(from, to);
    const double reached = walk.reached * move.GetLength();
    const double radius = radius_ * kUnitsPerMetre;
    const double slack = SlackAt(from);
    auto& flood = detail::Access::GetScratch(memory).Get<ShapeFlood>();
    const SweepStop stop =
        shape_ == Shape::Disk
            ? FindStop(flood, rules, start.face, MovingDisk{move, radius}, slack, reached)
            : FindStop(flood, rules, start.face, MovingSegment{move, radius}, slack, reached - slack);
    if (stop.hit ? stop.hit.isInvalid : walk.outcome == WalkOutcome::InvalidCost)
        return RayResult::InvalidCost;

    Location end;
    if (stop.hit) {
        const Point centre = move.OnLattice({stop.hit.key, 0});
        end = EndOfWalk(rules, WalkRayCompiled(rules, {start.face, from, centre, false, hasSide}), from,
                        centre);
        hit_ = DescribeBorder(rules, stop.hit, stop.touch);
    } else {
        end = EndOfWalk(rules, walk, from, to);
        if (walk.edge != kNone) hit_ = DescribeBorder(rules, {0, walk.face, walk.edge}, end.plan);
    }
    arrival_ = end.Position();
    arrivalTriangle_ = rules.mesh->IdOf(end.triangle);
    distance_ = static_cast<float>(Norm(end.plan - from) / kUnitsPerMetre);
    if (stop.hit || walk.outcome != WalkOutcome::Arrived) return RayResult::Blocked;
    const bool isOnFloor = !checksFloor_ || IsOnFloorOf(Live(*rules.mesh), end, to_.y, GetHookingTolerance());
    return isOnFloor ? RayResult::Clear : RayResult::WrongFloor;
}

}  // namespace wend
