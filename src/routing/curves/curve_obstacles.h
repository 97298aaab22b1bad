#pragma once

#include "path/arcs.h"
#include "wend/vehicle/detail/curve_request.h"

namespace wend::detail {

/// From the obstacle's rim to the nearest point of a chord. It is negative inside.
inline double GapTo(const CurveObstacle& obstacle, Vec2d from, Vec2d to) {
    const Vec2d centre = Vec2d::Of(obstacle.centre);
    const Vec2d along = Vec2d::Of(obstacle.axis) * obstacle.halfExtents.x;
    if (obstacle.halfExtents.z == 0)
        return DistanceBetweenChords(centre - along, centre + along, from, to) - obstacle.radius;
    const Vec2d aside = LeftOf(Vec2d::Of(obstacle.axis)) * obstacle.halfExtents.z;
    if (std::fabs(Dot(from - centre, along)) < Dot(along, along) &&
        std::fabs(Dot(from - centre, aside)) < Dot(aside, aside))
        return -obstacle.radius;
    double least = HUGE_VAL;
    for (const double sign : {1.0, -1.0}) {
        const Vec2d corner = centre + (along + aside) * sign;
        least = std::min({least, DistanceBetweenChords(corner, centre + along - aside, from, to),
                          DistanceBetweenChords(corner, centre - along + aside, from, to)});
    }
    return least - obstacle.radius;
}

inline double GapTo(const CurveObstacle& obstacle, Vec2d point) {
    return GapTo(obstacle, point, point);
}

/// False only if the gap is sure to be more than `reach`.
inline bool MayBeWithin(const CurveObstacle& obstacle, Vec2d point, double reach) {
    const Vec2d offset = point - Vec2d::Of(obstacle.centre);
    reach += obstacle.halfExtents.x + obstacle.halfExtents.z + obstacle.radius;
    return Dot(offset, offset) <= reach * reach;
}

inline bool IsLevelWith(const CurveObstacle& obstacle, float feet, float height) {
    return obstacle.bottom < feet + height && obstacle.top > feet;
}

}  // namespace wend::detail
