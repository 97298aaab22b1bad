#include "results.h"

#include <algorithm>
#include <array>

namespace wend::c {
namespace {

struct Wording {
    const char* name;
    const char* line;
};

/// From WEND_OK upward.
constexpr std::array<Wording, WEND_TOO_BIG + 1> kAnswers{{
    {"ok", ""},
    {"partial", "the goal cannot be reached, and the path ends near it"},
    {"blocked", "a wall, forbidden ground or a forbidden transition is in the way"},
    {"wrong_floor", "the way is clear in plan, but arrives above or below its end"},
    {"none_in_reach", "no allowed ground is within the hooking tolerance"},
    {"start_outside", "no floor is under the start; pass the feet, or raise the hooking tolerance"},
    {"goal_outside",
     "no floor is under the goal; pass a point on the ground, or raise the hooking tolerance"},
    {"start_forbidden", "the policy forbids the ground at the start"},
    {"goal_forbidden", "the policy forbids the ground at the goal"},
    {"unreachable", "no route exists under the policy"},
    {"step_limit", "the search used up maxSteps"},
    {"start_too_tight", "the body does not fit at the start"},
    {"goal_too_tight", "the body does not fit at the goal"},
    {"way_too_tight", "only a smaller body has a route"},
    {"no_room_to_turn", "no route was found within the turning circle"},
    {"closed", "every route leads through a step that has refused the bot"},
    {"stuck", "the bot got no further"},
    {"target_lost", "the bot that it was after has been removed"},
    {"not_loaded", "the bot is as near as the loaded sectors let it get"},
    {"too_big", "the bot does not fit where it is, at the goal or on the way"},
}};

/// From -1 downward. Only those that a query ends with have a usual line.
constexpr std::array<Wording, -WEND_ERROR_SYSTEM> kErrors{{
    {"invalid_argument", "a position or an option is NaN, negative or out of range"},
    {"invalid_handle", ""},
    {"busy", ""},
    {"buffer_too_small", ""},
    {"invalid_outline", ""},
    {"invalid_mesh", ""},
    {"invalid_cost", "a callback of the policy gave a multiplier that is zero, negative or NaN, or it threw"},
    {"sector_overlap", ""},
    {"wrong_state", "the query did not run to its end"},
    {"no_walkable_ground", ""},
    {"limit_exceeded", ""},
    {"file_access", ""},
    {"bad_format", ""},
    {"unsupported", ""},
    {"cancelled", ""},
    {"headroom_unknown",
     "the body is taller than the mesh has headroom stored for; bake it with tallestBody"},
    {"system", ""},
}};

Wording WordingOf(WendResult result) {
    if (result < WEND_ERROR_SYSTEM || result > WEND_TOO_BIG) return {"unknown", ""};
    return result >= 0 ? kAnswers[result] : kErrors[-1 - result];
}

// Neither needs a destructor, so a thread that the game has made leaves nothing behind.
thread_local std::array<char, 1024> ownLine;
thread_local const char* lastLine = "";

WendResult ToResult(ErrorCode code) {
    switch (code) {
        case ErrorCode::InvalidArgument:
        case ErrorCode::OutsideArea: return WEND_ERROR_INVALID_ARGUMENT;
        case ErrorCode::InvalidOutline: return WEND_ERROR_INVALID_OUTLINE;
        case ErrorCode::InvalidMesh: return WEND_ERROR_INVALID_MESH;
        case ErrorCode::InvalidCost: return WEND_ERROR_INVALID_COST;
        case ErrorCode::StaleId: return WEND_ERROR_INVALID_HANDLE;
        case ErrorCode::SectorOverlap: return WEND_ERROR_SECTOR_OVERLAP;
        case ErrorCode::NoWalkableGround: return WEND_ERROR_NO_WALKABLE_GROUND;
        case ErrorCode::LimitExceeded: return WEND_ERROR_LIMIT_EXCEEDED;
        case ErrorCode::FileAccess: return WEND_ERROR_FILE_ACCESS;
        case ErrorCode::BadFormat: return WEND_ERROR_BAD_FORMAT;
        case ErrorCode::Unsupported: return WEND_ERROR_UNSUPPORTED;
        case ErrorCode::Cancelled: return WEND_ERROR_CANCELLED;
        case ErrorCode::HeadroomUnknown: return WEND_ERROR_HEADROOM_UNKNOWN;
        case ErrorCode::NotBound:
        case ErrorCode::WrongUserData:
        case ErrorCode::MissingUserData:
        case ErrorCode::WrongState: break;
    }
    return WEND_ERROR_WRONG_STATE;
}

}  // namespace

WendResult Fail(WendResult result, std::initializer_list<std::string_view> parts) {
    std::size_t length = 0;
    for (const std::string_view part : parts) {
        std::size_t taken = std::min(part.size(), ownLine.size() - 1 - length);
        // A line that is too long is cut between characters.
        while (taken > 0 && taken < part.size() && (static_cast<unsigned char>(part[taken]) & 0xC0U) == 0x80U)
            --taken;
        length += part.copy(ownLine.data() + length, taken);
    }
    ownLine[length] = '\0';
    lastLine = ownLine.data();
    return result;
}

WendResult Fail(const Error& error) {
    return Fail(ToResult(error.code), {error.message});
}

WendResult FailOnNull(const char* name) {
    return Fail(WEND_ERROR_INVALID_ARGUMENT, {"'", name, "' is null"});
}

WendResult Answer(WendResult result) {
    if (result != WEND_OK) lastLine = WordingOf(result).line;
    return result;
}

WendResult ToResult(PathResult result) {
    switch (result) {
        case PathResult::Found: return WEND_OK;
        case PathResult::Partial: return WEND_PARTIAL;
        case PathResult::StartOutside: return WEND_START_OUTSIDE;
        case PathResult::GoalOutside: return WEND_GOAL_OUTSIDE;
        case PathResult::StartForbidden: return WEND_START_FORBIDDEN;
        case PathResult::GoalForbidden: return WEND_GOAL_FORBIDDEN;
        case PathResult::Unreachable: return WEND_UNREACHABLE;
        case PathResult::StepLimit: return WEND_STEP_LIMIT;
        case PathResult::StartTooTight: return WEND_START_TOO_TIGHT;
        case PathResult::GoalTooTight: return WEND_GOAL_TOO_TIGHT;
        case PathResult::WayTooTight: return WEND_WAY_TOO_TIGHT;
        case PathResult::NoRoomToTurn: return WEND_NO_ROOM_TO_TURN;
        case PathResult::InvalidCost: return WEND_ERROR_INVALID_COST;
        case PathResult::InvalidInput: return WEND_ERROR_INVALID_ARGUMENT;
        case PathResult::HeadroomUnknown: return WEND_ERROR_HEADROOM_UNKNOWN;
        case PathResult::Cancelled: return WEND_ERROR_CANCELLED;
        case PathResult::NotDone:
        case PathResult::DataChanged:
        case PathResult::NotBound:
        case PathResult::BotRemoved:
        case PathResult::MissingUserData:
        case PathResult::WrongUserData: break;
    }
    return WEND_ERROR_WRONG_STATE;
}

WendResult ToResult(RayResult result) {
    switch (result) {
        case RayResult::Clear: return WEND_OK;
        case RayResult::Blocked: return WEND_BLOCKED;
        case RayResult::WrongFloor: return WEND_WRONG_FLOOR;
        case RayResult::StartOutside: return WEND_START_OUTSIDE;
        case RayResult::StartForbidden: return WEND_START_FORBIDDEN;
        case RayResult::StartTooTight: return WEND_START_TOO_TIGHT;
        case RayResult::InvalidCost: return WEND_ERROR_INVALID_COST;
        case RayResult::InvalidInput: return WEND_ERROR_INVALID_ARGUMENT;
        case RayResult::HeadroomUnknown: return WEND_ERROR_HEADROOM_UNKNOWN;
        case RayResult::NotDone:
        case RayResult::NotBound:
        case RayResult::MissingUserData: break;
    }
    return WEND_ERROR_WRONG_STATE;
}

WendResult ToResult(LookupResult result) {
    switch (result) {
        case LookupResult::Found: return WEND_OK;
        case LookupResult::NoneInReach: return WEND_NONE_IN_REACH;
        case LookupResult::StartOutside: return WEND_START_OUTSIDE;
        case LookupResult::StartForbidden: return WEND_START_FORBIDDEN;
        case LookupResult::StartTooTight: return WEND_START_TOO_TIGHT;
        case LookupResult::InvalidCost: return WEND_ERROR_INVALID_COST;
        case LookupResult::InvalidInput: return WEND_ERROR_INVALID_ARGUMENT;
        case LookupResult::HeadroomUnknown: return WEND_ERROR_HEADROOM_UNKNOWN;
        case LookupResult::NotDone:
        case LookupResult::DataChanged:
        case LookupResult::Cancelled:
        case LookupResult::NotBound:
        case LookupResult::MissingUserData: break;
    }
    return WEND_ERROR_WRONG_STATE;
}

WendResult ToResult(NavigationFailure failure) {
    switch (failure) {
        case NavigationFailure::None: return WEND_OK;
        case NavigationFailure::StartOutside: return WEND_START_OUTSIDE;
        case NavigationFailure::GoalOutside: return WEND_GOAL_OUTSIDE;
        case NavigationFailure::StartForbidden: return WEND_START_FORBIDDEN;
        case NavigationFailure::GoalForbidden: return WEND_GOAL_FORBIDDEN;
        case NavigationFailure::Unreachable: return WEND_UNREACHABLE;
        case NavigationFailure::Closed: return WEND_CLOSED;
        case NavigationFailure::Stuck: return WEND_STUCK;
        case NavigationFailure::TargetLost: return WEND_TARGET_LOST;
        case NavigationFailure::SearchLimit: return WEND_STEP_LIMIT;
        case NavigationFailure::NotLoaded: return WEND_NOT_LOADED;
        case NavigationFailure::TooBig: return WEND_TOO_BIG;
        case NavigationFailure::NoRoomToTurn: return WEND_NO_ROOM_TO_TURN;
        // Goals are checked when they are given, which leaves the policy.
        case NavigationFailure::InvalidInput: return WEND_ERROR_INVALID_COST;
        case NavigationFailure::HeadroomUnknown: return WEND_ERROR_HEADROOM_UNKNOWN;
        case NavigationFailure::BotRemoved:
        case NavigationFailure::MissingUserData: break;
    }
    return WEND_ERROR_WRONG_STATE;
}

}  // namespace wend::c

uint32_t wend_get_version() {
    static_assert(WEND_C_VERSION == WEND_PROJECT_VERSION, "wend_c.h states another version than the project");
    return WEND_C_VERSION;
}

const char* wend_get_result_name(WendResult result) {
    return wend::c::WordingOf(result).name;
}

const char* wend_get_last_message() {
    return wend::c::lastLine;
}
