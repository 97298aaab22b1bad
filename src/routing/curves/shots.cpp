#include "routing/curves/shots.h"
#include "wend/core/detail/arithmetic.h"

namespace wend::detail {
namespace {

/// The forward arc that turns one direction into another.
CarArc TurnBetween(Vec2d from, Vec2d to, double curvature) {
    // Rounding must not make a full circle out of no turn.
    constexpr double kNoTurn = 1e-7;
    const double angle = AngleFromTo(from, to) * (curvature > 0 ? 1 : -1);
    if (std::fabs(angle) < kNoTurn) return {};
    return {curvature, (angle > 0 ? angle : angle + 2 * kHalfTurn) / std::fabs(curvature)};
}

/// The direction of the line from which `offset` is `aside` toward LeftOf() and `ahead` along.
Vec2d TangentFor(Vec2d offset, double ahead, double aside) {
    return offset * ahead - LeftOf(offset) * aside;
}

/// Backing up is driving forward with the front and the back exchanged.
CarPose InGear(const CarPose& pose, bool isReverse) {
    return {pose.position, isReverse ? pose.facing * -1 : pose.facing};
}

Shot InGear(Shot shot, bool isReverse) {
    if (!isReverse) return shot;
    for (CarArc& arc : shot.arcs) arc = {-arc.curvature, -arc.length};
    return shot;
}

}  // namespace

std::optional<Shot> ShootAtPoint(const CarPose& from, Vec2d to, double curvature, bool isReverse) {
    const CarPose start = InGear(from, isReverse);
    const double radius = 1 / curvature;
    const Vec2d offset = to - (start.position + LeftOf(start.facing) * radius);
    const double square = Dot(offset, offset) - radius * radius;
    if (square < 0) return std::nullopt;
    const double straight = Sqrt(square);
    return InGear(
        Shot{{TurnBetween(start.facing, TangentFor(offset, straight, -radius), curvature), {0, straight}}},
        isReverse);
}

Shot ShootAtPose(const CarPose& from, const CarPose& to, double radius, bool isReverse) {
    const CarPose start = InGear(from, isReverse);
    const CarPose end = InGear(to, isReverse);
    Shot best{{CarArc{0, HUGE_VAL}}};
    for (const double first : {radius, -radius}) {
        for (const double last : {radius, -radius}) {
            const Vec2d offset =
                end.position + LeftOf(end.facing) * last - (start.position + LeftOf(start.facing) * first);
            const double square = Dot(offset, offset) - (last - first) * (last - first);
            if (square < 0) continue;
            const double straight = Sqrt(square);
            const bool isOneCircle = Length(offset) < 1e-9 * radius;
            const Vec2d way = isOneCircle ? end.facing : TangentFor(offset, straight, last - first);
            const Shot shot{{TurnBetween(start.facing, way, 1 / first),
                             {0, straight},
                             TurnBetween(way, end.facing, 1 / last)}};
            if (shot.Metres() < best.Metres()) best = shot;
        }
    }
    return InGear(best, isReverse);
}

}  // namespace wend::detail
