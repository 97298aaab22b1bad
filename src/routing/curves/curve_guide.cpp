#include "routing/curves/curve_guide.h"

#include "routing/curves/curve_obstacles.h"

namespace wend::detail {

void CurveGuide::BeginField(const Rules& rules, const CarPlace& goal, float budget) {
    kind_ = Kind::Field;
    goal_ = goal;
    const Location location =
        LocateInFace(*rules.mesh, rules.Layer(), goal.face, goal.pose.position.Lattice());
    field_.Begin(rules, {location, goal.face, rules.FaceCost(goal.face)}, true, budget);
}

void CurveGuide::BeginWaypoints(const CarSweep::Setup& setup, std::span<const Vec3f> waypoints,
                                const CarPlace& goal) {
    const Chassis& chassis = setup.chassis;
    kind_ = Kind::Waypoints;
    goal_ = goal;
    legs_.clear();
    for (const Vec3f waypoint : waypoints) {
        // A taut path touches the corners of forbidden ground, and something may stand on a waypoint.
        const double room = std::max(chassis.turnRadius, 2 * chassis.bodyRadius + chassis.margin);
        double reach = room;
        for (const CurveObstacle& obstacle : setup.obstacles) {
            if (GapTo(obstacle, Vec2d::Of(waypoint)) < chassis.bodyRadius)
                reach = std::max(reach, room + 2 * (obstacle.radius + obstacle.halfExtents.z));
        }
        legs_.push_back({waypoint, reach});
    }
    legs_.back().end = goal.pose.position.At(goal.y);
    for (std::size_t leg = legs_.size() - 1; leg > 0; --leg)
        legs_[leg - 1].lengthBeyond =
            legs_[leg].lengthBeyond + PlanDistance(legs_[leg - 1].end, legs_[leg].end);
}

std::uint32_t CurveGuide::LegAfter(std::uint32_t leg, const CarPlace& from, const CarPlace& to) const {
    constexpr double kStorey = 1.5;
    for (; !IsLastLeg(leg); ++leg) {
        const Vec2d end = Vec2d::Of(legs_[leg].end);
        const double rise = to.face != kNone ? std::fabs(legs_[leg].end.y - to.y) : 0;
        if (DistanceToChord(end, from.pose.position, to.pose.position) > legs_[leg].reach ||
            rise > kStorey + Length(end - to.pose.position) / 2)
            break;
    }
    return leg;
}

CurveHint CurveGuide::HintAt(const Rules& rules, const CarPlace& place, std::uint32_t leg) const {
    const Vec2d here = place.pose.position;
    if (kind_ == Kind::OffTheTracks) return {0, here, true};
    if (kind_ == Kind::Waypoints) {
        const Vec2d aim = Vec2d::Of(legs_[leg].end);
        return {Length(aim - here) + legs_[leg].lengthBeyond, aim, true};
    }
    const Point plan = here.Lattice();
    const SpreadWay way = field_.WayIn(rules, place.face, {kNone, plan, place.y});
    if (!way) return {0, here};
    return {way.cost, here + Vec2d::Of(field_.HeadingFrom(rules, plan, {}, way).move), true};
}

bool IsOffTheTracks(const CarSweep::Setup& setup, const CarPlace& place) {
    return std::ranges::none_of(setup.obstacles, [&](const CurveObstacle& obstacle) {
        return obstacle.isTrack && IsLevelWith(obstacle, place.y, setup.rules.body.height) &&
               GapTo(obstacle, place.pose.position) < setup.chassis.bodyRadius + 2 * setup.chassis.pad;
    });
}

}  // namespace wend::detail
