#pragma once

#include <map>
#include <memory>
#include <vector>

#include "walk/standing.h"
#include "wend/bot/navigator.h"

namespace wend::detail {

/// What a Navigator is behind its interface. It is shared so that it can outlive a callback that destroys the
/// Navigator. trip.cpp follows a route, trip_planning.cpp gets one, and trip_closures.cpp closes doors.
class Trip final : public IBotController {
public:
    explicit Trip(Bot navigated);

    void OnWorldUpdated(float seconds) override;
    void OnBotRemoved() override;
    void OnRulesChanged() override;
    void OnReplaced() override;
    [[nodiscard]] std::size_t GetMemoryUsage() const override;

    /// `target` is null for a fixed goal.
    void Begin(Vec3f goal, std::shared_ptr<Navigator::Target> target, float reach);
    /// Ends the trip without calling back.
    void End(NavigatorState how);
    void Close(const StepSubject& subject, float seconds);
    void SetHandler(const std::string& label, Navigator::StepHandler handler);
    void SetPlanner(std::unique_ptr<IPlanner> replacement);
    void SetSettings(const NavigatorSettings& chosen);
    void Replan();
    /// Lets go of the bot.
    void Release();

    const Bot bot;

private:
    // In a crowd most updates read only these and the bot, so they lie together.
    double now_ = 0;
    /// Only news from the bot can call for a decision.
    bool isCruising_ = false;
    bool isOrdered_ = false;   ///< A goal was given since the last update began.
    bool wasOrdered_ = false;  ///< The same, one update earlier.

public:
    std::weak_ptr<Trip> self;
    Navigator* owner = nullptr;
    NavigatorSettings settings;
    std::unique_ptr<IPlanner> planner;
    /// Callbacks are shared, so that one may replace itself.
    std::map<std::string, std::shared_ptr<Navigator::StepHandler>> handlers;
    std::shared_ptr<Navigator::FinishHandler> onFinished;

    NavigatorState state = NavigatorState::Idle;
    NavigationFailure failure = NavigationFailure::None;
    std::string reason;
    bool isPartial = false;
    PathSteps steps;
    std::uint32_t planCount = 0;

private:
    enum class Search : std::uint8_t {
        None,
        ForRoute,
        /// No route was found, and this one ignores what is closed, to learn whether that is the cause.
        ForCause,
        /// No route was found, and this one only leads off the forbidden ground that the bot stands on.
        ForWayOff,
    };
    /// Two goals that are nearer than this are one.
    static constexpr float kSameGoal = 0.05F;

    /// The step that a handler is working on, or has last let the bot through.
    struct Errand {
        StepSubject subject;
        std::string label;
        Vec3f stop;
        double begunAt = 0;
        bool isDone = false;
    };

    [[nodiscard]] bool IsActive() const;
    [[nodiscard]] bool WouldEndTheSame(Vec3f goal, float reach) const;
    void Finish(NavigatorState how);
    void Fail(NavigationFailure cause, std::string text);

    void FollowTarget();
    void WatchBot();
    void WatchFooting();
    [[nodiscard]] bool MayHaveNewLabels() const;
    void WatchLabels();
    void WatchPlannersData();
    void WaitForSector();
    void NoteStuck();
    void RunHandler();
    void NoteRefusal(const PathStep& step);
    void HoldAtNextHandledStep(std::size_t first);
    [[nodiscard]] bool IsErrand(const PathStep& step) const;

    [[nodiscard]] bool IsSame(const StepSubject& a, const StepSubject& b) const;
    [[nodiscard]] bool IsClosed(const StepSubject& subject) const;
    [[nodiscard]] bool HasClosedSteps() const;
    /// Sets the door that the bot has yet to ask about, so that no crowd pushes it in first.
    void Await(const std::optional<StepSubject>& subject);
    /// Whether the bot stands in the door that last refused it. It then leaves by the side that it came from.
    [[nodiscard]] bool MustBackOut() const;
    /// Puts the way back to where it stopped for that door before a plan from there.
    [[nodiscard]] Plan AfterBackingOut(Plan plan) const;
    void CloseUntil(const StepSubject& subject, double until);
    /// Reopens the steps whose time is up by then. True if there were any.
    bool Reopen(double time);

    [[nodiscard]] SidedPosition StartOfPlan() const;
    [[nodiscard]] IPlanner& PlannerInUse() const;
    [[nodiscard]] bool HasGoalMoved() const;
    [[nodiscard]] std::uint64_t DatabaseRevision() const;
    /// Whether a change since the last plan could give a route that is missing or partial a better end.
    [[nodiscard]] bool MayHaveOpened() const;
    /// False if the update has no time left, so that planning must wait for a later one.
    [[nodiscard]] bool MayPlan() const;
    void PlanAtOnce();
    void PlanWhenDue();
    void AskPlanner();
    void PollSearch();
    void CancelSearch();
    bool TakeRoute(const Plan& plan);
    void BlameClosedStep(const Plan& plan);
    void GoWithoutRoute();
    bool SeekWayOff();
    void TakeWayOff(const Plan& plan);
    void WaitOrFail();

    /// Counts the trips that have ended, so that code which has called back can tell whether it still
    /// applies.
    std::uint32_t endCount_ = 0;
    Vec3f goal_;
    std::shared_ptr<Navigator::Target> target_;
    float reach_ = 0;
    Vec3f endedAt_;
    /// Since the last plan, something that is not in the database may have opened a way.
    bool hasNewHope_ = false;
    bool isCallingBack_ = false;

    Search search_ = Search::None;
    std::unique_ptr<IPlanner> wayOffPlanner_;  ///< Made on first use.
    std::optional<Plan> answer_;
    bool wantsPlan_ = false;
    bool isWalkingOff_ = false;  ///< The last route was not for the goal, and only left forbidden ground.
    bool awaitsSector_ = false;  ///< The route stops short for want of a sector.
    bool usesDefaultPlanner_ = true;
    double plannedAt_ = -HUGE_VAL;
    SidedPosition plannedFrom_{{}};
    Vec3f plannedGoal_;
    std::uint64_t plannerRevision_ = 0;
    std::uint64_t routeRevision_ = 0;  ///< The planner's revision when it was asked for the route in use.
    std::uint64_t databaseRevision_ = 0;
    std::optional<double> withoutRouteSince_;

    std::optional<double> offMeshSince_;
    bool isRouteOffMesh_ = false;
    std::uint64_t labelsRevision_ = 0;  ///< The database's revision that `steps` were last right for.
    std::size_t heldFor_ = 0;           ///< The step that the bot's hold point is for.

    std::optional<Errand> errand_;
    std::vector<StepSubject> refusals_;
    std::optional<PathStep> refusedAt_;
    Vec3f stuckAt_;
    std::uint32_t stuckCount_ = 0;
};

}  // namespace wend::detail
