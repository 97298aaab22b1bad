#include "navigator/plan_failure.h"

#include "core/describe_place.h"

namespace wend {

const char* ToString(NavigationFailure failure) {
    switch (failure) {
        case NavigationFailure::None: return "none";
        case NavigationFailure::StartOutside: return "start_outside";
        case NavigationFailure::GoalOutside: return "goal_outside";
        case NavigationFailure::StartForbidden: return "start_forbidden";
        case NavigationFailure::GoalForbidden: return "goal_forbidden";
        case NavigationFailure::Unreachable: return "unreachable";
        case NavigationFailure::Closed: return "closed";
        case NavigationFailure::Stuck: return "stuck";
        case NavigationFailure::TargetLost: return "target_lost";
        case NavigationFailure::SearchLimit: return "search_limit";
        case NavigationFailure::InvalidInput: return "invalid_input";
        case NavigationFailure::BotRemoved: return "bot_removed";
        case NavigationFailure::MissingUserData: return "missing_user_data";
        case NavigationFailure::NotLoaded: return "not_loaded";
        case NavigationFailure::TooBig: return "too_big";
        case NavigationFailure::HeadroomUnknown: return "headroom_unknown";
        case NavigationFailure::NoRoomToTurn: return "no_room_to_turn";
    }
    return "unknown";
}

NavigationFailure detail::FailureOfSearch(PathResult result) {
    switch (result) {
        case PathResult::Found:
        case PathResult::Partial: return NavigationFailure::None;
        case PathResult::NotBound:
        case PathResult::StartOutside: return NavigationFailure::StartOutside;
        case PathResult::GoalOutside: return NavigationFailure::GoalOutside;
        case PathResult::StartForbidden: return NavigationFailure::StartForbidden;
        case PathResult::GoalForbidden: return NavigationFailure::GoalForbidden;
        case PathResult::Unreachable: return NavigationFailure::Unreachable;
        case PathResult::StepLimit: return NavigationFailure::SearchLimit;
        case PathResult::MissingUserData: return NavigationFailure::MissingUserData;
        case PathResult::StartTooTight:
        case PathResult::GoalTooTight:
        case PathResult::WayTooTight: return NavigationFailure::TooBig;
        case PathResult::HeadroomUnknown: return NavigationFailure::HeadroomUnknown;
        case PathResult::NoRoomToTurn: return NavigationFailure::NoRoomToTurn;
        default: return NavigationFailure::InvalidInput;
    }
}

PathResult detail::SearchResultOf(NavigationFailure failure) {
    switch (failure) {
        case NavigationFailure::StartOutside: return PathResult::StartOutside;
        case NavigationFailure::GoalOutside: return PathResult::GoalOutside;
        case NavigationFailure::StartForbidden: return PathResult::StartForbidden;
        case NavigationFailure::GoalForbidden: return PathResult::GoalForbidden;
        case NavigationFailure::SearchLimit: return PathResult::StepLimit;
        case NavigationFailure::InvalidInput: return PathResult::InvalidInput;
        case NavigationFailure::MissingUserData: return PathResult::MissingUserData;
        case NavigationFailure::TooBig: return PathResult::WayTooTight;
        case NavigationFailure::HeadroomUnknown: return PathResult::HeadroomUnknown;
        case NavigationFailure::NoRoomToTurn: return PathResult::NoRoomToTurn;
        default: return PathResult::Unreachable;
    }
}

Plan detail::FailedPlan(NavigationFailure failure, const PlanRequest& request) {
    const std::string from = DescribePlace(request.from);
    const std::string to = DescribePlace(request.to);
    switch (failure) {
        case NavigationFailure::StartOutside: return {failure, "there is no ground under the bot at " + from};
        case NavigationFailure::GoalOutside: return {failure, "there is no ground under the goal at " + to};
        case NavigationFailure::StartForbidden:
            return {failure, "the bot may not use the ground under it at " + from};
        case NavigationFailure::GoalForbidden:
            return {failure, "the bot may not use the ground under the goal at " + to};
        case NavigationFailure::SearchLimit:
            return {failure, "the search for a route to " + to + " ran out of steps"};
        case NavigationFailure::InvalidInput:
            return {failure, "the policy's costs or the bot's settings are unusable for a route from " +
                                 from + " to " + to};
        case NavigationFailure::MissingUserData: return {failure, MissingUserDataError().message};
        case NavigationFailure::NotLoaded:
            return {failure, "no sector is loaded on the way from " + from + " to " + to};
        case NavigationFailure::TooBig:
            return {failure, "the bot is too big for every route from " + from + " to " + to};
        case NavigationFailure::HeadroomUnknown:
            return {failure, "the bot is taller than the mesh has headroom stored for"};
        case NavigationFailure::NoRoomToTurn:
            return {failure, "the bot has no room to turn on any route from " + from + " to " + to};
        default: return {failure, "no route leads from " + from + " to " + to};
    }
}

}  // namespace wend
