#pragma once

#include <span>
#include <vector>

#include "support/oracle/oracle_ground.h"
#include "wend/path/path.h"

namespace wend::test::oracle {

/// A little more than the library lets a path stray from its ground.
inline constexpr double kSlack = 0.003;

struct Waypoint {
    Point at;
    bool takesLink = false;  ///< Whether a link leads on from here.
};

std::vector<Waypoint> WaypointsOf(const Path& path);

struct Price {
    double cost = HUGE_VAL;  ///< Infinite if it leaves allowed ground or makes a forbidden transition.
    double heightGap = 0;    ///< The furthest that a walked segment is above or below the ground.
};

/// Walks a polyline in plan over the triangles, and prices it along the ground. Where it is within `slack`
/// of several triangles, it pays for the cheapest sequence of them that the rules allow.
Price PriceAlongGround(const Ground& ground, const Rules& rules, std::span<const Waypoint> polyline,
                       double slack = kSlack);

}  // namespace wend::test::oracle
