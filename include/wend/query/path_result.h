#pragma once

#include <cstdint>

#include "wend/core/export.h"

namespace wend {

/// How a search ended.
enum class PathResult : std::uint8_t {
    NotDone,  ///< The query has not run to its end.
    Found,    ///< The path leads to the goal.
    /// The goal cannot be reached. The path ends within the closest distance of it, or heads for a sector
    /// that is not loaded.
    Partial,
    StartOutside,     ///< No floor under the start. Pass the feet, or raise the hooking tolerance.
    GoalOutside,      ///< No floor under the goal. Pass a point on the ground, or raise the tolerance.
    StartForbidden,   ///< The start lies on forbidden ground. See SetLeaveForbiddenGround().
    GoalForbidden,    ///< The goal lies on forbidden ground. See SetClosestDistance().
    Unreachable,      ///< No route exists under this TraverseLogic.
    StepLimit,        ///< The search used up what SetMaxSteps() allows.
    DataChanged,      ///< The database changed between slices. Run the query again.
    Cancelled,        ///< Cancel() stopped it.
    InvalidCost,      ///< The TraverseLogic gave a multiplier that is zero, negative or NaN.
    InvalidInput,     ///< A position, distance or tolerance is NaN, negative or out of range.
    NotBound,         ///< Call BindToDatabase() first.
    BotRemoved,       ///< Only from a Bot: the handle is null or stale.
    MissingUserData,  ///< The TraverseLogic declares UserData. Call SetTraverseLogicUserData().
    WrongUserData,    ///< After Bot::PrepareSearch(), user data was set that the bot's policy cannot take.
    StartTooTight,    ///< There is floor under the start, but the body does not fit there.
    GoalTooTight,     ///< There is floor under the goal, but the body does not fit there.
    WayTooTight,      ///< Only a smaller body has a route. FindObstructions() says where this one sticks.
    HeadroomUnknown,  ///< The body is taller than the mesh has headroom stored for. Bake it again.
    NoRoomToTurn,     ///< The body has a route, but none was found within its turning circle.
};

/// The result's name in snake case, as the `wend` program prints it.
WEND_API const char* ToString(PathResult result);

}  // namespace wend
