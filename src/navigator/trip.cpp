#include "navigator/trip.h"

#include <algorithm>
#include <utility>

#include "bot/bot_access.h"
#include "core/scope_exit.h"
#include "navigator/plan_failure.h"
#include "wend/bot/planners.h"
#include "wend/query/path_tools.h"

// Orders to the bot fail only once it is gone, which OnBotRemoved() deals with, so their status is dropped.
namespace wend::detail {

Trip::Trip(Bot navigated) : bot(std::move(navigated)), planner(MakeNavMeshPlanner()) {
    static_cast<void>(bot.SetController(this));
}

void Trip::Release() {
    if (bot.GetController() == this) static_cast<void>(bot.SetController(nullptr));
}

void Trip::OnReplaced() {
    End(NavigatorState::Idle);
    Reopen(HUGE_VAL);
}

std::size_t Trip::GetMemoryUsage() const {
    return sizeof(Trip) + HeapBytes(planner, handlers, reason, steps, refusals_);
}

bool Trip::IsActive() const {
    return state != NavigatorState::Idle && state != NavigatorState::Arrived &&
           state != NavigatorState::Failed;
}

bool Trip::WouldEndTheSame(Vec3f goal, float reach) const {
    const Vec3f position = bot.GetPosition();
    const bool isSameGoal = Distance(goal, goal_) <= kSameGoal;
    if (state == NavigatorState::Arrived && !isPartial) {
        // In a crowd it arrives short of the goal, and may be jostled there.
        const float slack = Distance(endedAt_, goal_) + settings.goalSlack;
        return isSameGoal ? Distance(position, goal) <= slack
                          : std::max(Distance(goal, goal_), Distance(position, goal)) <= reach;
    }
    const bool isWorldTheSame =
        !hasNewHope_ && DatabaseRevision() == databaseRevision_ && planner->GetRevision() == plannerRevision_;
    return state != NavigatorState::Idle && failure != NavigationFailure::Stuck && isSameGoal &&
           isWorldTheSame && Distance(position, endedAt_) <= settings.goalSlack;
}

void Trip::Begin(Vec3f goal, std::shared_ptr<Navigator::Target> target, float reach) {
    // Whoever gives a single order, or one from the callback, may be waiting for the next callback.
    const bool isStandingOrder = (std::exchange(isOrdered_, true) || wasOrdered_) && !isCallingBack_;
    if (!IsActive()) {
        if (isStandingOrder && WouldEndTheSame(goal, reach)) return;
        state = NavigatorState::Planning;
        failure = NavigationFailure::None;
        reason.clear();
        isPartial = isWalkingOff_ = awaitsSector_ = false;
        steps.clear();
        planCount = 0;
        stuckCount_ = 0;
        refusals_.clear();
        withoutRouteSince_.reset();
        errand_.reset();
        wantsPlan_ = true;
        // A new order is not held up, unless it only repeats one that has just ended.
        if (Distance(goal, plannedGoal_) > settings.goalSlack) plannedAt_ = -HUGE_VAL;
    }
    isCruising_ = false;
    goal_ = goal;
    target_ = std::move(target);
    reach_ = reach;
    PlanWhenDue();
}

void Trip::End(NavigatorState how) {
    CancelSearch();
    Await(std::nullopt);
    if (IsActive() && bot.GetState() != BotState::Arrived) static_cast<void>(bot.Stop());
    if (how != NavigatorState::Failed) failure = NavigationFailure::None;
    if (how == NavigatorState::Idle) reason.clear();
    state = how;
    endedAt_ = bot.GetPosition();
    target_ = {};
    isCruising_ = false;
    ++endCount_;
}

void Trip::Finish(NavigatorState how) {
    End(how);
    const std::shared_ptr<Navigator::FinishHandler> callback = onFinished;
    const auto callingBack = RaiseFlag(isCallingBack_);
    if (callback && *callback) (*callback)(*owner);
}

void Trip::Fail(NavigationFailure cause, std::string text) {
    failure = cause;
    reason = std::move(text);
    Finish(NavigatorState::Failed);
}

void Trip::OnBotRemoved() {
    if (!IsActive()) return;
    failure = NavigationFailure::BotRemoved;
    reason = "the bot was removed";
    End(NavigatorState::Failed);
}

void Trip::OnWorldUpdated(float seconds) {
    now_ += seconds;
    wasOrdered_ = std::exchange(isOrdered_, false);
    if (isCruising_) {
        const BotOutput output = bot.GetOutput();
        if (output.state == BotState::Moving && !output.needsNewPath && !MayHaveNewLabels()) return;
    }
    isCruising_ = false;
    if (Reopen(now_)) hasNewHope_ = true;
    if (!IsActive()) return;

    // Each stage may call back, and what follows is void if that ended the trip.
    const std::shared_ptr<Trip> alive = self.lock();
    const std::uint32_t ends = endCount_;
    for (const auto stage : {&Trip::FollowTarget, &Trip::PollSearch, &Trip::WatchFooting, &Trip::WatchLabels,
                             &Trip::WatchBot, &Trip::RunHandler, &Trip::PlanWhenDue}) {
        (this->*stage)();
        if (ends != endCount_) return;
    }
    isCruising_ = state == NavigatorState::Moving && search_ == Search::None && !wantsPlan_ && !isPartial &&
                  !target_ && goal_ == plannedGoal_ && !errand_ && !HasClosedSteps() && usesDefaultPlanner_ &&
                  !offMeshSince_;
}

void Trip::FollowTarget() {
    if (!target_) return;
    const std::shared_ptr<Navigator::Target> target = target_;
    const std::optional<Vec3f> position = (*target)();
    if (target != target_) return;
    if (!position || !IsInRange(*position)) {
        Fail(NavigationFailure::TargetLost, "the target was lost after " + DescribePlace(goal_));
        return;
    }
    goal_ = *position;
    const bool isInReach = state == NavigatorState::Moving && !isWalkingOff_ && !bot.IsTraversingLink() &&
                           !bot.GetHoldPoint() && Distance(bot.GetPosition(), goal_) <= reach_ &&
                           bot.GetProgress().remainingDistance <= reach_ + settings.goalSlack;
    if (isInReach) Finish(NavigatorState::Arrived);
}

void Trip::WatchBot() {
    if (state == NavigatorState::WaitingForRoute && search_ == Search::None &&
        now_ - *withoutRouteSince_ >= (awaitsSector_ ? settings.waitForSector : settings.waitForRoute)) {
        Finish(NavigatorState::Failed);
    }
    if (state != NavigatorState::Moving || search_ != Search::None) return;

    // Once the bot has left a door behind, it has to deal with it afresh.
    constexpr float kLeftBehind = 2;
    if (errand_ && Distance(errand_->stop, bot.GetPosition()) > settings.stopBefore + kLeftBehind)
        errand_.reset();

    const BotOutput output = bot.GetOutput();
    const PathProgress progress = bot.GetProgress();
    const bool isOnlyDearer = progress.isDearer && !progress.blockedAt &&
                              (output.state == BotState::Moving || output.state == BotState::Waiting);
    if (output.state == BotState::Arrived) {
        // The slack spares plans on the way, but the trip ends at the goal as it is now.
        wantsPlan_ = isWalkingOff_ || Distance(goal_, plannedGoal_) > kSameGoal;
        if (!wantsPlan_) Finish(NavigatorState::Arrived);
    } else if (progress.isWaitingForSector) {
        WaitForSector();
    } else if (output.state == BotState::Stuck ||
               (output.state == BotState::Blocked && DatabaseRevision() == databaseRevision_)) {
        // Blocked with nothing changed, it may well be given the same route again.
        if (!wantsPlan_) NoteStuck();
    } else if (output.state == BotState::Idle ||
               (output.needsNewPath && (settings.replanWhenDearer || !isOnlyDearer))) {
        wantsPlan_ = true;
    } else if (progress.isAtHoldPoint) {
        state = NavigatorState::Handling;
    }
}

void Trip::WaitForSector() {
    state = NavigatorState::WaitingForRoute;
    failure = NavigationFailure::NotLoaded;
    reason = FailedPlan(failure, {bot, bot.GetPosition(), goal_}).reason;
    withoutRouteSince_ = now_;
}

void Trip::WatchFooting() {
    // The game may have the bot in the air for a moment.
    constexpr double kLongestFlight = 3;
    if (state != NavigatorState::Moving || bot.GetState() != BotState::OffMesh) {
        offMeshSince_.reset();
        return;
    }
    if (!offMeshSince_) offMeshSince_ = now_;
    if (now_ - *offMeshSince_ < kLongestFlight) return;
    CancelSearch();
    Plan failed = FailedPlan(NavigationFailure::StartOutside, {bot, bot.GetPosition(), goal_});
    failure = failed.failure;
    reason = std::move(failed.reason);
    databaseRevision_ = DatabaseRevision();
    GoWithoutRoute();
}

bool Trip::MayHaveNewLabels() const {
    return !handlers.empty() && !isRouteOffMesh_ && bot.GetProgress().checkedRevision > labelsRevision_;
}

/// A door that shuts on the way neither blocks the path nor makes it dearer, but it is a new step.
void Trip::WatchLabels() {
    if (state != NavigatorState::Moving || !MayHaveNewLabels() || bot.GetDatabase() == nullptr) return;
    const auto isNew = [&](const PathStep& found) {
        return handlers.contains(found.label) && std::ranges::none_of(steps, [&](const PathStep& known) {
                   return known.label == found.label && IsSame(known.subject, found.subject);
               });
    };
    if (std::ranges::any_of(ReadSteps(*bot.GetDatabase(), RulesOf(bot), bot.GetPath()), isNew)) PlanAtOnce();
    labelsRevision_ = bot.GetProgress().checkedRevision;
}

/// Off the mesh no wall stops a bot, so it must halt if its way closes before it can plan and brake.
void Trip::WatchPlannersData() {
    if (state != NavigatorState::Moving || !isRouteOffMesh_ || planner->GetRevision() == routeRevision_)
        return;
    const BotSettings body = bot.GetSettings();
    float room =
        body.radius + body.maxSpeed * (settings.replanInterval + body.maxSpeed / (2 * body.maxAcceleration));
    const std::span<const PathPoint> points = bot.GetPath().Points();
    Vec3f from = bot.GetPosition();
    for (std::size_t next = bot.GetProgress().nextPoint; next < points.size() && room > 0; ++next) {
        const float length = Distance(from, points[next].position);
        if (planner->IsBarred(bot, from,
                              Lerp(from, points[next].position, length > room ? room / length : 1))) {
            static_cast<void>(bot.Teleport(bot.GetPosition()));
            PlanAtOnce();
            return;
        }
        from = points[next].position;
        room -= length;
    }
}

void Trip::NoteStuck() {
    constexpr float kSamePlace = 1;
    if (stuckCount_ == 0 || Distance(stuckAt_, bot.GetPosition()) > kSamePlace) {
        stuckAt_ = bot.GetPosition();
        stuckCount_ = 0;
    }
    wantsPlan_ = true;
    if (stuckCount_++ == settings.maxRetries)
        Fail(NavigationFailure::Stuck, "the bot is stuck at " + DescribePlace(stuckAt_));
}

bool Trip::IsErrand(const PathStep& step) const {
    return errand_ && errand_->label == step.label && IsSame(errand_->subject, step.subject);
}

void Trip::RunHandler() {
    if (state != NavigatorState::Handling) return;
    const std::size_t index = bot.GetHoldPoint() ? heldFor_ : steps.size();
    if (index >= steps.size()) {
        // The game has teleported or stopped the bot.
        state = NavigatorState::Moving;
        return;
    }
    const PathStep step = steps[index];
    if (!IsErrand(step) || errand_->isDone) errand_ = {step.subject, step.label, step.position, now_};

    const std::uint32_t order = endCount_;
    const auto entry = handlers.find(step.label);
    const std::shared_ptr<Navigator::StepHandler> handler = entry != handlers.end() ? entry->second : nullptr;
    const StepOutcome outcome =
        handler ? (*handler)(*owner, step, static_cast<float>(now_ - errand_->begunAt)) : StepOutcome::Done;
    if (order != endCount_ || outcome == StepOutcome::Working) return;

    if (outcome == StepOutcome::Refused) {
        NoteRefusal(step);
    } else if (state == NavigatorState::Handling) {
        errand_->isDone = true;
        state = NavigatorState::Moving;
        HoldAtNextHandledStep(index + 1);
    }
}

void Trip::NoteRefusal(const PathStep& step) {
    errand_.reset();
    refusedAt_ = step;
    if (!IsClosed(step.subject)) CloseUntil(step.subject, now_ + settings.closeSeconds);
    PlanAtOnce();
    refusals_.push_back(step.subject);
    const auto count = std::ranges::count_if(
        refusals_, [&](const StepSubject& other) { return IsSame(other, step.subject); });
    if (static_cast<std::size_t>(count) > settings.maxRetries) {
        Fail(NavigationFailure::Closed,
             "'" + step.label + "' at " + DescribePlace(step.subject.place) + " keeps refusing the bot");
    }
}

void Trip::PlanAtOnce() {
    CancelSearch();
    wantsPlan_ = true;
    plannedAt_ = -HUGE_VAL;
    // It waits where it is held, and the handler is not asked again meanwhile.
    if (state == NavigatorState::Handling) state = NavigatorState::Planning;
}

void Trip::SetHandler(const std::string& label, Navigator::StepHandler handler) {
    handlers.erase(label);
    if (handler && !label.empty())
        handlers[label] = std::make_shared<Navigator::StepHandler>(std::move(handler));
    if (state == NavigatorState::Moving && !bot.GetProgress().isAtHoldPoint)
        HoldAtNextHandledStep(bot.GetProgress().nextPoint);
}

void Trip::HoldAtNextHandledStep(std::size_t first) {
    const std::span<const PathPoint> points = bot.GetPath().Points();
    const auto isInAir = [&](std::size_t index) {
        return index > 0 && points[index].link && points[index - 1].link && !points[index].triangle;
    };
    std::optional<std::size_t> hold;
    for (std::size_t index = first; !hold && index < std::min(steps.size(), points.size()); ++index) {
        if (!handlers.contains(steps[index].label)) continue;
        // It cannot wait in the air, so it asks before it leaves the ground.
        std::size_t ground = index;
        while (isInAir(ground)) --ground;
        if (ground >= bot.GetProgress().nextPoint) hold = ground;
        heldFor_ = index;
    }
    static_cast<void>(bot.SetHoldPoint(hold));
    const bool isNewDoor =
        hold && !steps[heldFor_].subject.link && !(IsErrand(steps[heldFor_]) && errand_->isDone);
    Await(isNewDoor ? std::optional(steps[heldFor_].subject) : std::nullopt);
}

}  // namespace wend::detail
