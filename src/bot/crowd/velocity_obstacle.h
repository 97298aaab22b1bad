#pragma once

#include <algorithm>

#include "bot/crowd/half_planes.h"
#include "bot/state/directions.h"
#include "wend/core/detail/arithmetic.h"

// The velocities that lead to a collision, and the half-planes that keep clear of them. This is optimal
// reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha 2011), except that a bot on a
// collision course always steers past and never merely brakes.
namespace wend::detail {

/// The directions in which a body is seen, and how far off it is.
struct Silhouette {
    Vec2f left;    ///< Unit length, along its left outline.
    Vec2f right;   ///< Unit length, along its right outline.
    Vec2f toward;  ///< Unit length, to its nearest point.
    float gap = 0;

    /// Of a disc whose centre is `distance` away in the direction `toward`.
    static Silhouette OfDisc(Vec2f toward, float distance, float radius) {
        const float sine = distance > radius ? radius / distance : 1;
        const Vec2f ahead = toward * Sqrt(1 - sine * sine);
        return {ahead + LeftOf(toward) * sine, ahead - LeftOf(toward) * sine, toward,
                std::max(0.0F, distance - radius)};
    }

    /// Whether this relative velocity may reach the body within `horizon` seconds.
    [[nodiscard]] bool IsHitBy(Vec2f velocity, float horizon) const {
        return Dot(velocity, toward) * horizon > gap && Cross(left, velocity) < 0 &&
               Cross(right, velocity) > 0;
    }

    /// The relative velocities that pass on the side to which `course` leans. Two bots that meet squarely
    /// both keep to their right hands.
    [[nodiscard]] HalfPlane Pass(Vec2f course) const {
        constexpr float kRightBias = 0.02F;
        const bool goesLeft = Cross(left, course) + Cross(right, course) > -kRightBias * Length(course);
        return {goesLeft ? LeftOf(left) : -LeftOf(right), 0};
    }

    /// Of the ways to miss the body within `horizon`, the one that leaves `velocity` the most room.
    [[nodiscard]] HalfPlane Miss(Vec2f velocity, float horizon) const {
        const HalfPlane side = Pass(velocity);
        const HalfPlane front{-toward, -gap / horizon};
        return Dot(velocity, front.normal) - front.offset > Dot(velocity, side.normal) ? front : side;
    }
};

/// Turns a bound on the relative velocity into one on a bot's own, which makes `share` of the change.
inline HalfPlane TakeShare(const HalfPlane& relative, Vec2f own, Vec2f other, float share) {
    const float lack = relative.offset - Dot(own - other, relative.normal);
    return {relative.normal, Dot(own, relative.normal) + share * lack};
}

}  // namespace wend::detail
