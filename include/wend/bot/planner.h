#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "wend/core/export.h"
#include "wend/path/curve.h"
#include "wend/path/path.h"
#include "wend/path/path_steps.h"

namespace wend {

class Bot;
class WalkGrid;

/// Why a bot does not get to its goal. The text that comes with it gives the particulars.
enum class NavigationFailure : std::uint8_t {
    None,             ///< Nothing has failed.
    StartOutside,     ///< There is no ground under the bot.
    GoalOutside,      ///< There is no ground under the goal.
    StartForbidden,   ///< The bot stands on ground that it may not use, and there is no way off it.
    GoalForbidden,    ///< The goal lies on ground that the bot may not use.
    Unreachable,      ///< No route exists under the bot's rules.
    Closed,           ///< Every route leads through a door or link that is closed for this bot.
    Stuck,            ///< The bot got no further, however often it planned anew.
    TargetLost,       ///< The moving target gave no position.
    SearchLimit,      ///< The search used up the steps that the bot's profile allows.
    InvalidInput,     ///< A position is out of range, or the policy gave a cost or is of a kind that is
                      ///< unusable.
    BotRemoved,       ///< The bot is gone.
    MissingUserData,  ///< The bot's policy declares UserData, and the bot has none.
    NotLoaded,        ///< The bot is as near as the loaded sectors let it get.
    TooBig,           ///< The bot does not fit where it is, at the goal or on the way.
    HeadroomUnknown,  ///< The bot is taller than the mesh has headroom stored for. Bake it again.
    NoRoomToTurn,     ///< No route was found within the bot's turning circle.
};

/// The failure's name in snake case.
WEND_API const char* ToString(NavigationFailure failure);

/// What a planner is asked for.
struct PlanRequest {
    const Bot& bot;             ///< Whose rules apply. What is closed for it is among them.
    Vec3f from{};               ///< The start.
    Vec3f to{};                 ///< The goal.
    float closestDistance = 0;  ///< How far from an unreachable goal, in plan, a partial route may end.
    std::span<const StepSubject> closed{};  ///< The doors and links that Navigator::Close() has closed.
    TriangleId fromTriangle{};  ///< For SetStartTriangle(). Null unless the policy has one-way borders.
};

/// A route, or the reason why there is none.
struct Plan {
    NavigationFailure failure = NavigationFailure::None;  ///< None if there is a route.
    /// One line on what failed. With a route, it may tell of planners that were tried first.
    std::string reason{};
    /// The route, if it runs on the bot's database. The Navigator then reads the steps from it.
    Path path{};
    PathSteps steps{};            ///< The route, if `path` is empty.
    bool isPartial = false;       ///< True if the route only ends near the goal.
    std::size_t escapeEdges = 0;  ///< How many of the path's first edges lead out of forbidden ground.
    bool awaitsSector = false;    ///< True if it is partial for want of a sector. The bot waits at its end.
    /// For a bot with a turning radius, the curve that `path` outlines. Without it, the bot fits one to the
    /// route.
    Curve curve{};
};

/// Finds routes for one Navigator, which owns it.
class IPlanner {
public:
    virtual ~IPlanner() = default;

    /// What a fallback chain calls it.
    [[nodiscard]] virtual std::string GetName() const = 0;
    /// Answers, or returns nothing to be called again with the same request on the next update.
    virtual std::optional<Plan> MakePlan(const PlanRequest& request) = 0;
    /// Forgets a request that it has not answered yet.
    virtual void Cancel() {}
    /// A number that changes with any data of its own. The Navigator then plans anew. Changes to the
    /// bot's database do not count: the bot watches those itself.
    [[nodiscard]] virtual std::uint64_t GetRevision() const { return 0; }
    /// Whether that data now bars a straight stretch of a route that it gave as steps. The bot then halts at
    /// once.
    [[nodiscard]] virtual bool IsBarred(const Bot& /*bot*/, Vec3f /*from*/, Vec3f /*to*/) const {
        return false;
    }
    /// The grid that its last route of steps runs on, if any, which must outlive it. Off the mesh, the bot is
    /// then kept out of that grid's walls and closed doors, and takes turns at its narrow places.
    [[nodiscard]] virtual const WalkGrid* GetGridOfRoute() const { return nullptr; }
    /// The bytes that it holds, for World::GetMemoryUsage().
    [[nodiscard]] virtual std::size_t GetMemoryUsage() const { return 0; }
};

}  // namespace wend
