#pragma once

#include "wend/bot/navigator.h"

namespace wend::detail {

/// A plan as the bot will follow it. Step i is point i of the path.
struct PreparedRoute {
    PathSteps steps;
    Path path;
    FollowOptions options;
};

/// The steps of a plan that has a route, as they are.
PathSteps StepsOfPlan(const Bot& bot, const Plan& plan);

/// Applies the path tools that the settings ask for.
PreparedRoute PrepareRoute(const Bot& bot, const Plan& plan, const NavigatorSettings& settings);

}  // namespace wend::detail
