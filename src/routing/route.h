#pragma once

#include <vector>

#include "search/cone_search.h"
#include "wend/logic/detail/rules.h"
#include "wend/path/path.h"
#include "wend/query/detail/ray_walk.h"

namespace wend::detail {

/// A point of a route that is being put together, and the edge that leaves it.
struct RoutePoint {
    Location location;  ///< Without a triangle in the air.
    LinkId link;
    float cost = 0;
    bool isEstimate = false;       ///< The cost is to be replaced by that of a ray.
    std::uint32_t vertex = kNone;  ///< The vertex that a refined route bends at, if it does.
};
using Route = std::vector<RoutePoint>;

inline double LengthBetween(const Location& a, const Location& b) {
    const Point run = b.plan - a.plan;
    const double rise = b.y - a.y;
    return std::sqrt(static_cast<double>(Dot(run, run)) / (kUnitsPerMetre * kUnitsPerMetre) + rise * rise);
}

/// What the walk of a ray between these two costs. Infinity if it did not get there.
float CostOfWalk(const Rules& rules, const Walk& walk, const Location& from, const Location& to);

/// Appends, last first, the starts of the links that led to a stop. Returns the stop that was walked to.
std::uint32_t TraceLinksBack(const LiveMesh& mesh, const LinkStops& stops, std::uint32_t stop, Route& route);

/// Sets `route` to the way that a cone search found through `root` to `end`.
void TraceCones(const ConeSearch& search, const Rules& rules, std::uint32_t root, const Location& end,
                Route& route);

/// Drops the points that the route does not need, and prices its walked edges, all of which lie on ground
/// with this multiplier.
void FinishUniformRoute(Route& route, float multiplier);

/// The same where multipliers differ. The edges come in priced.
/// Bends whose removal could save more than half the tolerance are put to a ray as well.
void FinishPricedRoute(Route& route, const Rules& rules, float tolerance = 0.02F);

/// Appends the first `count` points of the route.
void AppendToPath(const Mesh& mesh, const Route& route, std::size_t count, Path& path);

}  // namespace wend::detail
