#pragma once

#include "wend/bot/planner.h"

namespace wend::detail {

/// "(1.5, 0, -2)", to the centimetre.
std::string DescribePlace(Vec3f place);

/// A plan that failed, with the usual words for it.
Plan FailedPlan(NavigationFailure failure, const PlanRequest& request);

}  // namespace wend::detail
