#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "wend/bot/bot.h"
#include "wend/bot/planner.h"
#include "wend/core/detail/arithmetic.h"
#include "wend/core/export.h"

namespace wend {
namespace detail {
class Trip;
class TripTransfer;
}  // namespace detail

/// What a Navigator is doing.
enum class NavigatorState : std::uint8_t {
    Idle,             ///< It has no goal.
    Planning,         ///< It has a goal, and no route yet.
    Moving,           ///< The bot is on its way.
    Handling,         ///< The bot stands at a labelled step while a handler works.
    WaitingForRoute,  ///< There is no route now. It tries again when something changes.
    Arrived,          ///< The bot is there, or with IsPartial() as near as it can get.
    Failed,           ///< It has given up. GetFailure() says why.
};

/// The state's name in snake case.
WEND_API const char* ToString(NavigatorState state);

/// What a handler says of its step.
enum class StepOutcome : std::uint8_t {
    Working,  ///< Call again on the next update. The bot waits.
    Done,     ///< The bot may go on.
    Refused,  ///< The bot may not pass. The door or link is closed for it, and it looks for another way.
};

/// A Navigator's choices, in metres, seconds and degrees. None may be negative.
struct NavigatorSettings {
    float resampleSpacing = 0.6F;                 ///< For Resample(); zero turns it off.
    bool collapseLabels = true;                   ///< Whether to apply CollapseLabels().
    float stopBefore = kDefaultStopDistance;      ///< For StopBefore(); zero turns it off.
    float simplifyAngle = kDefaultSimplifyAngle;  ///< For the policy form of Simplify(); zero turns it off.
    /// How far from an unreachable goal, in plan, a partial route may end. Zero accepts none. It may not
    /// end on another storey: more than this, and more than 2.1 m, above or below the goal and its floor.
    float closest = 1.2F;
    float replanInterval = 0.25F;  ///< The least time between two plans, unless a handler refuses.
    /// A goal may move this far, or a tenth of the way that is left, before the route is planned anew.
    float goalSlack = 0.5F;
    bool replanWhenDearer = true;  ///< Whether a route that has only become dearer is planned anew.
    float waitForRoute = 0;        ///< How long to wait for a route when there is none. May be infinity.
    float closeSeconds = 10;       ///< How long a refusal closes a step, unless the handler calls Close().
    /// How often it tries again at a place where the bot is stuck, or at a step that is refused.
    std::uint32_t maxRetries = 3;
    /// How long to wait at one place for a sector. See BotSettings::headsForUnloadedGoals.
    float waitForSector = detail::kInfinity;
    /// After an edit, it plans anew if that saves this share of the cost that is left. 1 turns that off.
    float replanForGain = 0.1F;

    /// True if all parts are equal.
    friend bool operator==(const NavigatorSettings&, const NavigatorSettings&) = default;
};

/// Gets a bot to a goal: it plans, stops for doors, plans again when it has to, and gives up with a reason.
///
/// It becomes the bot's controller, so World::Update() drives it. While it has a goal, give the bot its
/// orders through it. Callbacks may call any of its methods, and may destroy it.
class Navigator {
public:
    /// Deals with a labelled step. It is called once an update, with the seconds since its first call.
    using StepHandler = std::function<StepOutcome(Navigator& navigator, const PathStep& step, float elapsed)>;
    /// Hears of the end of a trip.
    using FinishHandler = std::function<void(Navigator& navigator)>;
    /// Says where a moving target is, or nothing once it is gone.
    using Target = std::function<std::optional<Vec3f>()>;
    /// Where a leader is, and which way it looks.
    struct Pose {
        Vec3f position{};  ///< Where its feet are.
        Vec3f facing{};    ///< Of any length. Zero stands for the way that it last moved, and +X before that.
    };
    /// Says how a leader stands, or nothing once it is gone.
    using Leader = std::function<std::optional<Pose>()>;

    /// A navigator with no bot, whose orders fail.
    Navigator() : Navigator(Bot()) {}
    /// Takes charge of a bot, and plans on its database through its World's queue.
    WEND_API explicit Navigator(const Bot& bot);
    /// Stops the bot if it is on its way, and reopens what it closed.
    WEND_API ~Navigator();
    /// Takes over the bot, the trip and the callbacks of `other`, and leaves it with none.
    WEND_API Navigator(Navigator&& other) noexcept;
    /// Lets go of its own bot, and then takes over as the constructor does.
    WEND_API Navigator& operator=(Navigator&& other) noexcept;

    /// Sets the goal. Calling it on every tick is fine: the route changes only when the goal really has,
    /// and a trip that has ended begins again only when something has changed.
    WEND_API Status MoveTo(Vec3f goal);
    /// Chases a target until the bot is within `reach` of it, along the route, and has then Arrived. If the
    /// target is still moving, the bot keeps pace with it until it stands.
    WEND_API Status MoveTo(Target target, float reach = 1);
    /// Keeps a place beside a leader, until another order or Stop(). `offset` is the place for a leader that
    /// faces +X, and turns with it. A place that the leader could not walk to under this bot's rules gives
    /// way to one that it could. The state is Arrived while the bot is in its place.
    WEND_API Status Follow(Leader leader, Vec2f offset);
    /// Keeps place `index` of `count` on a circle round a target, as Follow() does. They are evenly spaced
    /// from +X toward +Z, and do not turn.
    WEND_API Status Surround(Target target, float radius, std::uint32_t index, std::uint32_t count);
    /// Plans the trip that is under way anew, at once: for a change that the navigator cannot see, as in data
    /// that the policy reads.
    WEND_API void Replan();
    /// Drops the goal, and stops the bot.
    WEND_API void Stop();
    /// Closes the door or link of a labelled step for this bot alone, for so long. Infinity is for good, and
    /// zero reopens it.
    WEND_API Status Close(const PathStep& step, float seconds);

    /// What it is doing.
    [[nodiscard]] WEND_API NavigatorState GetState() const;
    /// Why it failed or waits; else NavigationFailure::None.
    [[nodiscard]] WEND_API NavigationFailure GetFailure() const;
    /// The same in one line. With a route, it is what a fallback chain says of the planners that failed.
    [[nodiscard]] WEND_API const std::string& GetReason() const;
    /// True if the route only ends near the goal, or the bot has settled short of it because of others.
    [[nodiscard]] WEND_API bool IsPartial() const;
    /// With IsPartial(), how far from the goal the bot has settled or its route ends. Else 0.
    [[nodiscard]] WEND_API float GetShortBy() const;
    /// The steps of the route. Step i is point i of the bot's path. They last until the next update or order.
    [[nodiscard]] WEND_API std::span<const PathStep> GetSteps() const;
    /// How many plans it has asked for on this trip, after the first.
    [[nodiscard]] WEND_API std::uint32_t GetReplanCount() const;
    /// The bot that it is in charge of.
    [[nodiscard]] WEND_API const Bot& GetBot() const;

    /// Sets who deals with the steps that have this label. The bot walks through those that have no handler.
    WEND_API void SetHandler(const std::string& label, StepHandler handler);
    /// What SetHandler() set, or null.
    [[nodiscard]] WEND_API const StepHandler* GetHandler(const std::string& label) const;
    /// Sets what is called, inside World::Update(), when a trip ends as Arrived or Failed.
    WEND_API void SetOnFinished(FinishHandler onFinished);
    /// What SetOnFinished() set, or null.
    [[nodiscard]] WEND_API const FinishHandler* GetOnFinished() const;
    /// Replaces the planner; see wend/bot/planners.h. Null brings back the first one.
    WEND_API void SetPlanner(std::unique_ptr<IPlanner> planner);
    /// The planner in use.
    [[nodiscard]] WEND_API IPlanner& GetPlanner() const;
    /// Sets its choices. Those that shape a route apply from the next plan on.
    WEND_API Status SetSettings(const NavigatorSettings& settings);
    /// What SetSettings() set.
    [[nodiscard]] WEND_API const NavigatorSettings& GetSettings() const;

private:
    friend class detail::TripTransfer;

    void Swap(Navigator& other);

    std::shared_ptr<detail::Trip> trip_;
};

}  // namespace wend
