// A Trip's updates, and how it stands.
#include <algorithm>
#include <utility>

#include "bot/bot_access.h"
#include "core/hooks/log.h"
#include "core/memory/heap_bytes.h"
#include "core/scope_exit.h"
#include "core/utf8.h"
#include "navigator/plan_failure.h"
#include "navigator/trip.h"

// Orders to the bot fail only once it is gone, which OnBotRemoved() deals with, so their status is dropped.
namespace wend::detail {
namespace {

void TellOfLeader(const Bot& bot, bool hasLeader) {
    if (BotRecord* record = RecordOf(bot)) record->control.hasLeader = hasLeader;
}

}  // namespace

Trip::Trip(Bot navigated) : bot(std::move(navigated)) {
    static_cast<void>(bot.SetController(this));
    if (bot.GetController() == this) RecordOf(bot)->isNavigated = true;
}

const Trip* Trip::Of(const Bot& bot) {
    const BotRecord* record = RecordOf(bot);
    return record != nullptr && record->isNavigated ? static_cast<const Trip*>(bot.GetController()) : nullptr;
}

void Trip::Release() {
    if (bot.GetController() == this) static_cast<void>(bot.SetController(nullptr));
}

void Trip::OnReplaced() {
    TellOfLeader(bot, false);
    End(NavigatorState::Idle);
    Reopen(HUGE_VAL);
}

std::size_t Trip::GetMemoryUsage() const {
    return sizeof(Trip) + HeapBytes(planning_.planner, errands_.handlers, status_.reason,
                                    status_.finish.reason, route_.steps, errands_.refusals, pursuit_.pieces,
                                    pursuit_.path, review_.query);
}

void Trip::SetSettings(const NavigatorSettings& chosen) {
    if (std::exchange(settings_, chosen) != chosen) RaiseHope();
}

bool Trip::IsActive() const {
    return status_.state != NavigatorState::Idle && status_.state != NavigatorState::Arrived &&
           status_.state != NavigatorState::Failed;
}

NavigatorState Trip::GetReportedState() const {
    const bool isUnderway =
        status_.state == NavigatorState::Moving || status_.state == NavigatorState::Planning;
    return isUnderway && chase_.isAlongside ? NavigatorState::Arrived : status_.state;
}

float Trip::GetShortBy() const {
    if (status_.state != NavigatorState::Arrived) {
        const bool hasEnd = route_.IsPartial() && !route_.steps.empty();
        return hasEnd ? Distance(route_.steps.back().position, order_.goal) : 0;
    }
    if (route_.IsPartial()) return Distance(bot ? bot.GetPosition() : status_.endedAt, order_.goal);
    const float shortBy = bot.GetProgress().shortBy;
    return shortBy > order_.reach ? shortBy : 0;
}

bool Trip::NoteOrder() {
    return std::exchange(clock_.updatesSinceOrder, 0) < TripClock::kLongAgo;
}

void Trip::Wake() {
    clock_.isCruising = false;
}

void Trip::Enter(NavigatorState next) {
    status_.state = next;
}

void Trip::Explain(NavigationFailure cause, std::string text) {
    status_.failure = cause;
    status_.reason = std::move(text);
}

void Trip::Explain(NavigationFailure cause) {
    Explain(cause, FailedPlan(cause, {bot, bot.GetPosition(), order_.goal}).reason);
}

void Trip::End(NavigatorState how) {
    CancelSearch();
    CancelReview();
    if (IsActive()) LimitSpeed(HUGE_VALF);
    Await(std::nullopt);
    if (IsActive() && bot.GetState() != BotState::Arrived) static_cast<void>(bot.Stop());
    if (how != NavigatorState::Failed) status_.failure = NavigationFailure::None;
    if (how == NavigatorState::Idle) status_.reason.clear();
    status_.state = how;
    status_.endedAt = bot.GetPosition();
    DropTarget(how == NavigatorState::Idle || status_.failure == NavigationFailure::TargetLost || !bot);
    clock_.isCruising = false;
    ++status_.endCount;
    if (how != NavigatorState::Failed || !bot) return;
    Log(LogLevel::Warning, [&] {
        return "the navigator of bot " + std::to_string(bot.GetId().index) + " failed with " +
               ToString(status_.failure) + ": " + EscapeStrayBytes(status_.reason);
    });
}

void Trip::CallBack() {
    const std::shared_ptr<Navigator::FinishHandler> callback = onFinished;
    const auto callingBack = RaiseFlag(status_.isCallingBack);
    if (callback && *callback) (*callback)(*owner);
}

void Trip::Finish(NavigatorState how) {
    const bool isNews = how != NavigatorState::Arrived || !chase_.isAlongside;
    End(how);
    if (!isNews) return;
    status_.finish = {status_.finish.count + 1,
                      status_.failure,
                      route_.IsPartial(),
                      GetShortBy() > 0,
                      order_.goal,
                      how == NavigatorState::Failed ? status_.reason : std::string()};
    CallBack();
}

void Trip::Fail(NavigationFailure cause, std::string text) {
    Explain(cause, std::move(text));
    Finish(NavigatorState::Failed);
}

void Trip::OnBotRemoved() {
    if (!IsActive() && !order_.leader) {
        DropTarget(true);
        return;
    }
    Explain(NavigationFailure::BotRemoved, "the bot was removed");
    End(NavigatorState::Failed);
}

bool Trip::CanCruise() const {
    return status_.state == NavigatorState::Moving && planning_.search == PlanSearch::None &&
           planning_.need == PlanNeed::None && route_.end == RouteEnd::Goal && !order_.target &&
           !order_.leader && order_.goal == planning_.asked.goal && !IsGoalMoving() && !errands_.current &&
           !HasClosedSteps() && planning_.usesDefaultPlanner && !setbacks_.offMeshSince &&
           review_.stage == ReviewStage::None;
}

bool Trip::HasNews() const {
    const BotOutput output = bot.GetOutput();
    const bool isOnItsWay = output.state == BotState::Moving ||
                            (output.state == BotState::Waiting && bot.GetProgress().isQueuing);
    return !isOnItsWay || output.needsNewPath || MayHaveNewLabels() || HasUnreviewedEdits() ||
           ReroutesOfBot() != route_.reroutes;
}

void Trip::AllowForJostling() {
    if (status_.state != NavigatorState::Arrived) return;
    const BotRecord* record = RecordOf(bot);
    if (record != nullptr && record->rest.phase != Rest::Phase::AtPost) status_.endedAt = bot.GetPosition();
}

void Trip::OnWorldUpdated(float seconds) {
    clock_.now += seconds;
    if (seconds > 0) clock_.tick = seconds;
    if (clock_.updatesSinceOrder < TripClock::kLongAgo) ++clock_.updatesSinceOrder;
    if (clock_.isCruising && !HasNews() && OtherWay() == nullptr) return;
    clock_.isCruising = false;
    TellOfLeader(bot, order_.leader != nullptr);
    if (Reopen(clock_.now)) RaiseHope();
    if (order_.leader || clock_.updatesSinceOrder < TripClock::kLongAgo) AllowForJostling();
    if (!IsActive() && !order_.leader && !order_.target) return;

    // Each stage may call back, and what follows is void if that ended the trip.
    const std::shared_ptr<Trip> alive = self.lock();
    if (!IsActive()) {
        WatchAfterEnd();
        return;
    }
    const std::uint32_t ends = status_.endCount;
    for (const auto stage :
         {&Trip::FollowTarget, &Trip::WatchProgress, &Trip::WatchReroutes, &Trip::PollSearch, &Trip::KeepPace,
          &Trip::WatchFooting, &Trip::WatchLabels, &Trip::WatchBot, &Trip::RunHandler, &Trip::TakeOtherWay,
          &Trip::ReviewRoute, &Trip::PlanWhenDue}) {
        (this->*stage)();
        if (ends != status_.endCount) return;
    }
    clock_.isCruising = CanCruise();
}

void Trip::WatchBot() {
    if (status_.state == NavigatorState::WaitingForRoute && planning_.search == PlanSearch::None &&
        HasWaitedEnough()) {
        Finish(NavigatorState::Failed);
        return;
    }
    if (status_.state != NavigatorState::Moving || planning_.search != PlanSearch::None) return;

    if (GiveUpRefusedRoute()) return;
    LeaveErrandBehind();
    const BotOutput output = bot.GetOutput();
    const PathProgress progress = bot.GetProgress();
    const bool isOnlyDearer = progress.isDearer && !progress.blockedAt &&
                              (output.state == BotState::Moving || output.state == BotState::Waiting);
    if (output.state == BotState::Arrived) {
        // The slack spares plans on the way, but the trip ends at the goal as it is now.
        if (route_.end == RouteEnd::WayOff || route_.end == RouteEnd::Ahead ||
            Distance(order_.goal, planning_.asked.goal) > kSameGoal) {
            AskForPlan();
        } else if (!IsGoalMoving() || route_.IsPartial()) {
            Finish(NavigatorState::Arrived);
        }
    } else if (progress.isWaitingForSector) {
        WaitForSector();
    } else if (output.state == BotState::Blocked && DatabaseRevision() == planning_.asked.databaseRevision) {
        // Blocked with nothing changed, it may well be given the same route again.
        if (planning_.need == PlanNeed::None) NoteStuck();
    } else if (output.state == BotState::Idle ||
               (output.needsNewPath && (settings_.replanWhenDearer || !isOnlyDearer))) {
        AskForPlan();
    } else if (progress.isAtHoldPoint) {
        status_.state = NavigatorState::Handling;
    }
}

}  // namespace wend::detail
