#pragma once

#include "search/cone_search.h"
#include "wend/core/detail/arithmetic.h"
#include "wend/core/detail/memory.h"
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
using Route = Vector<RoutePoint>;

inline float CostOf(const Route& route) {
    float cost = 0;
    for (const RoutePoint& point : route) cost += point.cost;
    return cost;
}

/// What a straight edge costs over ground with this mean multiplier. Its slope counts as level if the policy
/// has no valid price for it.
inline float CostOfEdge(const Rules& rules, double multiplier, const Location& from, const Location& to) {
    const Point plan = to.plan - from.plan;
    const double squaredRun = static_cast<double>(Dot(plan, plan)) / (kUnitsPerMetre * kUnitsPerMetre);
    const double rise = to.y - from.y;
    if (rules.PricesSlopes()) multiplier *= std::fabs(rules.SlopeCost(Sqrt(squaredRun), rise));
    return static_cast<float>(multiplier * Sqrt(squaredRun + rise * rise));
}

/// Turns round the route of a search that ran against the direction of travel.
void TurnRound(Route& route);

/// Appends, last first, the starts of the links that led to a stop. Returns the stop that was walked to.
std::uint32_t TraceLinksBack(const LiveMesh& mesh, const LinkStops& stops, std::uint32_t stop, Route& route);

/// Sets `route` to the way that a cone search found through `root` to `end`.
void TraceCones(const ConeSearch& search, const Rules& rules, std::uint32_t root, const Location& end,
                Route& route);

/// Gives a new path room for any short route, so that a search that is used again for those allocates
/// nothing.
void ReserveShortRoute(Path& path);

/// Appends the first `count` points of the route.
void AppendToPath(const Mesh& mesh, const Route& route, std::size_t count, Path& path);

}  // namespace wend::detail
