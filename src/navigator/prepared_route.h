#pragma once

#include "wend/bot/navigator.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// A plan as the bot will follow it. Step i is point i of the path.
struct PreparedRoute {
    Vector<PathStep> steps;
    Path path;
    FollowOptions options;
};

/// The steps of a plan that has a route, as they are.
Vector<PathStep> StepsOfPlan(const Bot& bot, const Plan& plan);

/// Applies the path tools that the settings ask for.
PreparedRoute PrepareRoute(const Bot& bot, const Plan& plan, const NavigatorSettings& settings);

}  // namespace wend::detail
