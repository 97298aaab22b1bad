#pragma once

#include "wend/bot/planner.h"
#include "wend/query/astar_query.h"

namespace wend::detail {

NavigationFailure FailureOfSearch(PathResult result);
/// The nearest thing to the reverse, for a plan that failed.
PathResult SearchResultOf(NavigationFailure failure);

/// A plan that failed, with the usual words for it.
Plan FailedPlan(NavigationFailure failure, const PlanRequest& request);

}  // namespace wend::detail
