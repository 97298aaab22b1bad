#include "path/arcs.h"
#include "wend/core/detail/arithmetic.h"

#include <algorithm>

namespace wend::detail {
namespace {

/// sin(x) / x, to the last bit or so for x up to a quarter.
double SineOverSmallAngle(double x) {
    const double square = x * x;
    return 1 + square * (-1.0 / 6 + square * (1.0 / 120 + square * (-1.0 / 5040 + square * (1.0 / 362880))));
}

}  // namespace

Vec2d DirectionAt(double angle) {
    constexpr int kMostHalvings = 64;
    int halvings = 0;
    for (; std::fabs(angle) > 0.25 && halvings < kMostHalvings; ++halvings) angle /= 2;
    const double sine = angle * SineOverSmallAngle(angle);
    Vec2d direction{Sqrt(1 - sine * sine), sine};
    for (; halvings > 0; --halvings)
        direction = {direction.x * direction.x - direction.z * direction.z, 2 * direction.x * direction.z};
    return direction;
}

double AngleFromTo(Vec2d from, Vec2d to) {
    const double ahead = Dot(from, to);
    const double aside = Cross(from, to);
    if (aside == 0) return ahead < 0 ? kHalfTurn : 0;
    // The angle is halved until the series for its arctangent is short.
    double x = std::fabs(ahead);
    double factor = 1;
    for (; std::fabs(aside) > 0.11 * x; factor *= 2) x += Sqrt(x * x + aside * aside);
    const double slope = aside / x;
    const double square = slope * slope;
    const double series =
        1 + square * (-1.0 / 3 + square * (1.0 / 5 + square * (-1.0 / 7 + square * (1.0 / 9 - square / 11))));
    const double acute = factor * slope * series;
    return ahead >= 0 ? acute : std::copysign(kHalfTurn, aside) - acute;
}

CarPose After(const CarPose& pose, const CarArc& arc) {
    const double half = arc.curvature * arc.length / 2;
    if (half == 0) return {pose.position + pose.facing * arc.length, pose.facing};
    const Vec2d turn = DirectionAt(half);
    const Vec2d chord = TurnedBy(pose.facing, turn);
    return {pose.position + chord * (arc.length * turn.z / half), TurnedBy(chord, turn)};
}

double NearestShare(const CarPose& pose, const CarArc& arc, Vec2d point) {
    if (arc.length == 0) return 0;
    const CarPose middle = After(pose, arc.Part(0.5));
    const Vec2d offset = point - middle.position;
    const double ahead = Dot(middle.facing, offset);
    const Vec2d fromCentre{1 - arc.curvature * Cross(middle.facing, offset), arc.curvature * ahead};
    const double along = arc.curvature == 0 ? ahead : AngleFromTo({1, 0}, fromCentre) / arc.curvature;
    return std::clamp(0.5 + along / arc.length, 0.0, 1.0);
}

double DistanceBetweenChords(Vec2d a, Vec2d b, Vec2d c, Vec2d d) {
    if (Cross(b - a, c - a) * Cross(b - a, d - a) < 0 && Cross(d - c, a - c) * Cross(d - c, b - c) < 0)
        return 0;
    return std::min({DistanceToChord(a, c, d), DistanceToChord(b, c, d), DistanceToChord(c, a, b),
                     DistanceToChord(d, a, b)});
}

CarArc ArcOf(const Curve& curve, std::size_t index) {
    const std::span<const CurvePoint> points = curve.Points();
    const double length = index + 1 < points.size() ? points[index + 1].distance - points[index].distance : 0;
    return {points[index].curvature, points[index].isReverse ? -length : length};
}

CarPose PoseAt(const Curve& curve, double distance) {
    const std::size_t index = curve.IndexAt(distance);
    const CurvePoint& point = curve.Points()[index];
    const CarArc arc = ArcOf(curve, index);
    if (arc.length == 0 || distance <= point.distance) return CarPose::Of(point);
    const double share = (distance - point.distance) / arc.Metres();
    // The points are rounded, and what the arc misses the next one by is made up evenly.
    const Vec2d miss =
        Vec2d::Of(curve.Points()[index + 1].position) - After(CarPose::Of(point), arc).position;
    const CarPose pose = After(CarPose::Of(point), arc.Part(share));
    return {pose.position + miss * share, pose.facing};
}

double NearestDistance(const Curve& curve, Vec2d point, double from, double to) {
    const std::span<const CurvePoint> points = curve.Points();
    double best = from;
    double leastGap = HUGE_VAL;
    for (std::size_t index = curve.IndexAt(from); index < points.size() && points[index].distance <= to;
         ++index) {
        const CarArc arc = ArcOf(curve, index);
        const double share = NearestShare(CarPose::Of(points[index]), arc, point);
        const double distance = std::clamp(points[index].distance + share * arc.Metres(), from, to);
        const double gap = Length(PoseAt(curve, distance).position - point);
        if (gap >= leastGap) continue;
        leastGap = gap;
        best = distance;
    }
    return best;
}

const char* FaultOfCurve(const Curve& curve) {
    constexpr double kRounding = 1e-3;
    const std::span<const CurvePoint> points = curve.Points();
    if (points.empty()) return "the curve has no points";
    for (const CurvePoint& point : points) {
        if (!IsInRange(point.position)) return "a point of the curve is NaN, infinite or beyond 500 km";
        if (!(std::fabs(Length(point.facing) - 1) <= kRounding))
            return "a facing of the curve is no unit vector";
        if (!IsFiniteNumber(point.distance) || !IsFiniteNumber(point.curvature) || !(point.cost >= 0))
            return "a distance, curvature or cost of the curve is out of range";
    }
    if (points.front().distance != 0) return "the curve does not begin at distance 0";
    for (std::size_t index = 1; index < points.size(); ++index) {
        const CarArc arc = ArcOf(curve, index - 1);
        if (points[index].distance < points[index - 1].distance) return "the distances of the curve fall";
        if (!(std::fabs(arc.curvature * arc.length) <= 2 * kHalfTurn))
            return "an arc is more than a full turn";
        const CarPose end = After(CarPose::Of(points[index - 1]), arc);
        const CarPose next = CarPose::Of(points[index]);
        const double slack = 4 * SlackAt(next.position.Lattice()) / kUnitsPerMetre + 1e-6 * arc.Metres();
        if (!(Length(end.position - next.position) <= slack) ||
            Length(end.facing - next.facing) > 10 * kRounding)
            return "an arc of the curve does not lead to the next point";
    }
    return nullptr;
}

}  // namespace wend::detail
