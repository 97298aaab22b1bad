#pragma once

#include "navigator/trip_states.h"

namespace wend::detail {

/// What a Navigator is behind its interface. It is shared so that it can outlive a callback that destroys the
/// Navigator. Each of its files writes one of the states in trip_states.h, and calls on the others.
class Trip final : public IBotController {
public:
    explicit Trip(Bot navigated);
    /// Null unless a Navigator is in charge of the bot.
    static const Trip* Of(const Bot& bot);

    void OnWorldUpdated(float seconds) override;
    void OnBotRemoved() override;
    void OnRulesChanged() override;
    void OnReplaced() override;
    [[nodiscard]] std::size_t GetMemoryUsage() const override;

    void Begin(TripOrder order);
    void BeginAtPlace(std::shared_ptr<Navigator::Leader> leader, const Navigator::Pose& pose, Vec2f offset);
    /// Ends the trip without calling back.
    void End(NavigatorState how);
    void Close(const StepSubject& subject, float seconds);
    void SetHandler(const std::string& label, Navigator::StepHandler handler);
    void SetPlanner(std::unique_ptr<IPlanner> replacement);
    void SetSettings(const NavigatorSettings& chosen);
    void Replan();
    /// Lets go of the bot.
    void Release();

    [[nodiscard]] NavigatorState GetReportedState() const;
    [[nodiscard]] float GetShortBy() const;
    [[nodiscard]] const NavigatorSettings& GetSettings() const { return settings_; }
    [[nodiscard]] const TripStatus& GetStatus() const { return status_; }
    [[nodiscard]] const TripOrder& GetOrder() const { return order_; }
    [[nodiscard]] const TripPlanning& GetPlanning() const { return planning_; }
    [[nodiscard]] const TripRoute& GetRoute() const { return route_; }
    [[nodiscard]] const TripErrands& GetErrands() const { return errands_; }

    const Bot bot;

private:
    /// Saves and restores the states. What is added to them may need a place there too.
    friend class TripTransfer;

    /// Two goals that are nearer than this are one.
    static constexpr float kSameGoal = 0.05F;

    // trip.cpp
    [[nodiscard]] bool IsActive() const;
    /// True if a goal was also given in this update or the one before.
    bool NoteOrder();
    /// Has the next update look at everything.
    void Wake();
    void Enter(NavigatorState next);
    void Explain(NavigationFailure cause, std::string text);
    /// The same, in the usual words.
    void Explain(NavigationFailure cause);
    void CallBack();
    /// Ends the trip, and calls back unless the game has heard of this arrival already.
    void Finish(NavigatorState how);
    void Fail(NavigationFailure cause, std::string text);
    [[nodiscard]] bool CanCruise() const;
    [[nodiscard]] bool HasNews() const;
    /// A bot that makes way goes back by itself. A new trip for that would only shove the next one aside.
    void AllowForJostling();
    void WatchBot();

    // trip_orders.cpp
    [[nodiscard]] bool WouldEndTheSame(Vec3f goal, float reach) const;
    void SetOff(Vec3f goal);
    /// Unless the order ends for good, it keeps a leader, and a target that may yet turn out to be moving.
    void DropTarget(bool isForGood);
    /// Asks the target or the leader where the goal is now, and tracks it. None if that changed or ended the
    /// order.
    std::optional<Vec3f> LocateGoal();
    /// Sets off again if the bot is no longer in its place, or its target turns out to be moving.
    void WatchAfterEnd();
    [[nodiscard]] bool IsGoalMoving() const;
    [[nodiscard]] bool IsWithin(float reach) const;
    void FollowTarget();

    // trip_pursuit.cpp
    /// The velocity that keeps the bot level with the goal, which is `distance` away by its route.
    [[nodiscard]] Vec2f PursuitVelocity(Vec2f direction, float distance) const;
    /// How far the bot may walk straight toward a point with no door or dearer ground in its way.
    [[nodiscard]] Location WalkStraight(const Location& start, Point to, float costLimit);
    /// Where a moving goal is on the ground, if it is near and the bot could go straight to it.
    [[nodiscard]] Location SightGoal(Location& start, float& costLimit);
    /// Where a vehicle plans to, so as not to brake for a place that its goal will have left.
    [[nodiscard]] std::optional<Vec3f> PlaceAheadOfGoal();
    bool LayRouteAhead();
    void KeepPace();
    void LimitSpeed(float speed);

    // trip_review.cpp
    void RestartReview();
    void CancelReview();
    [[nodiscard]] bool HasUnreviewedEdits() const;
    void AskForCost();
    void ReviewRoute();

    // trip_planning.cpp
    void RestartPlanning(Vec3f goal);
    void AskForPlan(PlanNeed need = PlanNeed::WhenDue);
    void RaiseHope();
    void PlanAtOnce();
    [[nodiscard]] bool HasGoalMoved() const;
    [[nodiscard]] std::uint64_t DatabaseRevision() const;
    /// Whether a change since the last plan could give a route that is missing or partial a better end.
    [[nodiscard]] bool MayHaveOpened() const;
    /// False if the update has no time left, so that planning must wait for a later one.
    [[nodiscard]] bool MayPlan() const;
    void PlanWhenDue();
    void AskPlanner();
    [[nodiscard]] SidedPosition StartOfPlan() const;
    [[nodiscard]] IPlanner& PlannerInUse() const;
    void CancelSearch();
    /// Cancels it, and takes the database as it is now to have no route.
    void GiveUpSearch();
    /// Notes that the goal has got a route with no planner.
    void SkipPlan();
    void SearchForWayOff();
    void PollSearch();
    void BlameClosedStep(const Plan& plan);

    // trip_route.cpp
    void ForgetRoute();
    /// Has the bot keep to a grid while it is off the mesh, or with null to none.
    void KeepToGrid(const WalkGrid* grid) const;
    bool TakeRoute(const Plan& plan);
    /// The way round a long queue that this update has found, if the planner would agree to it.
    [[nodiscard]] const Path* OtherWay() const;
    void TakeOtherWay();
    /// How often a vehicle has taken another way by itself, to get round others.
    [[nodiscard]] std::uint32_t ReroutesOfBot() const;
    void WatchReroutes();
    /// True if the bot is a vehicle that found no curve along the route, which is then no route.
    bool GiveUpRefusedRoute();
    void TakeRouteAhead(const Path& path);
    [[nodiscard]] bool MayHaveNewLabels() const;
    void WatchLabels();
    void WatchPlannersData();
    void WaitForSector();
    bool SeekWayOff();
    void TakeWayOff(const Plan& plan);
    void GoWithoutRoute();
    [[nodiscard]] bool HasWaitedEnough() const;
    void WaitOrFail();

    // trip_errands.cpp
    void ForgetErrands();
    /// Once the bot has left a door behind, it has to deal with it afresh.
    void LeaveErrandBehind();
    [[nodiscard]] bool IsErrand(const PathStep& step) const;
    void RunHandler();
    void NoteRefusal(const PathStep& step);
    void HoldOnNewRoute(std::size_t escapeEdges);
    void HoldAtNextHandledStep(std::size_t first);

    // trip_setbacks.cpp
    void ForgetSetbacks();
    /// Whether the bot lacks a route only for being in the air, and may yet land.
    [[nodiscard]] bool MayYetLand() const;
    void WatchFooting();
    /// Looks before a new route is taken, which gives the bot a new chance and so hides that it was stuck.
    void WatchProgress();
    void NoteStuck();

    // trip_closures.cpp, whose state the bot keeps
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

    TripClock clock_;  ///< It lies beside `bot`, since they are read together.
    TripReview review_;
    TripErrands errands_;
    TripStatus status_;
    TripOrder order_;
    TripChase chase_;
    TripPursuit pursuit_;
    TripPlanning planning_;
    TripRoute route_;
    TripSetbacks setbacks_;
    NavigatorSettings settings_;

public:
    // What the Navigator sets.
    std::weak_ptr<Trip> self;
    Navigator* owner = nullptr;
    std::shared_ptr<Navigator::FinishHandler> onFinished;
};

}  // namespace wend::detail
