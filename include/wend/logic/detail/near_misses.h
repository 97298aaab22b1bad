#pragma once

#include <type_traits>

#include "wend/database/nav_graph_edge.h"
#include "wend/database/nav_triangle.h"

// Likely slips for the names of a policy's methods. C++ cannot list a type's members, so a message can name
// only what is listed here.
// clang-format off
#define WEND_NEAR_MISSES(each) \
    each(CanTraverseTag, CanTraverseNavTag) \
    each(CanTraverseNavtag, CanTraverseNavTag) \
    each(CanTraverseNavTags, CanTraverseNavTag) \
    each(CanTraversNavTag, CanTraverseNavTag) \
    each(CanTransverseNavTag, CanTraverseNavTag) \
    each(canTraverseNavTag, CanTraverseNavTag) \
    each(CanTraverseTriangle, CanTraverseNavTriangle) \
    each(CanTraverseNavTri, CanTraverseNavTriangle) \
    each(CanTraverseNavTriangles, CanTraverseNavTriangle) \
    each(canTraverseNavTriangle, CanTraverseNavTriangle) \
    each(CanTraverseEdge, CanTraverseNavGraphEdge) \
    each(CanTraverseGraphEdge, CanTraverseNavGraphEdge) \
    each(CanTraverseNavEdge, CanTraverseNavGraphEdge) \
    each(CanTraverseNavGraph, CanTraverseNavGraphEdge) \
    each(CanTraverseNavgraphEdge, CanTraverseNavGraphEdge) \
    each(CanTraverseLink, CanTraverseNavGraphEdge) \
    each(CanTraverseNavLink, CanTraverseNavGraphEdge) \
    each(canTraverseNavGraphEdge, CanTraverseNavGraphEdge) \
    each(CanEnter, CanEnterNavTag) \
    each(CanEnterTag, CanEnterNavTag) \
    each(CanEnterNavtag, CanEnterNavTag) \
    each(CanEnterNavTags, CanEnterNavTag) \
    each(canEnterNavTag, CanEnterNavTag) \
    each(GetHeuristic, GetHeuristicFromDistanceToDest) \
    each(GetHeuristicFromDistance, GetHeuristicFromDistanceToDest) \
    each(GetHeuristicFromDistanceToDestination, GetHeuristicFromDistanceToDest) \
    each(GetHeuristicFromDistanceToGoal, GetHeuristicFromDistanceToDest) \
    each(getHeuristicFromDistanceToDest, GetHeuristicFromDistanceToDest) \
    each(GetSlopeCostMultipler, GetSlopeCostMultiplier) \
    each(GetSlopeCostMultipliers, GetSlopeCostMultiplier) \
    each(getSlopeCostMultiplier, GetSlopeCostMultiplier) \
    each(GetSlopeMultiplier, GetSlopeCostMultiplier) \
    each(GetSlopeCost, GetSlopeCostMultiplier)
// clang-format on

// Whether `Function` takes the arguments of a method that a policy of this kind may have.
namespace wend::detail {

template <class Function, class Data, bool kIsPerTriangle>
concept LikeCanTraverseNavTag =
    !kIsPerTriangle && (std::is_invocable_v<Function, Data, const NavTag&> ||
                        std::is_invocable_v<Function, Data, const NavTag&, float*>);
template <class Function, class Data, bool kIsPerTriangle>
concept LikeCanTraverseNavTriangle =
    kIsPerTriangle && std::is_invocable_v<Function, Data, NavTriangle, float*>;
template <class Function, class Data, bool kIsPerTriangle>
concept LikeCanTraverseNavGraphEdge = std::is_invocable_v<Function, Data, NavGraphEdge, float*>;
template <class Function, class Data, bool kIsPerTriangle>
concept LikeCanEnterNavTag = std::is_invocable_v<Function, Data, const NavTag&, const NavTag&, const Vec3f&>;
template <class Function, class Data, bool kIsPerTriangle>
concept LikeGetHeuristicFromDistanceToDest = std::is_invocable_v<Function, Data, float>;
template <class Function, class Data, bool kIsPerTriangle>
concept LikeGetSlopeCostMultiplier = std::is_invocable_v<Function, Data, float>;

}  // namespace wend::detail
