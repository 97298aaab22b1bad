#include <algorithm>
#include <utility>

#include "bot/bot_access.h"
#include "core/scope_exit.h"
#include "navigator/plan_failure.h"
#include "navigator/prepared_route.h"
#include "navigator/trip.h"
#include "walk/own_side.h"
#include "wend/bot/planners.h"
#include "wend/query/path_tools.h"

namespace wend::detail {
namespace {

/// Reports a search that ran for the bot, as if it were its own.
void Report(const Bot& bot, PathResult result) {
    if (BotRecord* record = RecordOf(bot)) ReportSearch(*record, result);
}

}  // namespace

void Trip::SetPlanner(std::unique_ptr<IPlanner> replacement) {
    CancelSearch();
    isCruising_ = false;
    usesDefaultPlanner_ = !replacement;
    planner = replacement ? std::move(replacement) : MakeNavMeshPlanner();
    wantsPlan_ = hasNewHope_ = true;
}

void Trip::SetSettings(const NavigatorSettings& chosen) {
    if (std::exchange(settings, chosen) != chosen) hasNewHope_ = true;
}

void Trip::Replan() {
    hasNewHope_ = true;
    isCruising_ = false;
    if (!IsActive()) return;
    PlanAtOnce();
    PlanWhenDue();
}

void Trip::OnRulesChanged() {
    hasNewHope_ = true;
    isCruising_ = false;
    if (search_ == Search::None) {
        wantsPlan_ = true;
        return;
    }
    // The search under way points at the old user data, which may be about to go.
    CancelSearch();
    plannedFrom_ = StartOfPlan();
    search_ = Search::ForRoute;
    AskPlanner();
}

bool Trip::HasGoalMoved() const {
    const float slack = std::max(settings.goalSlack, 0.1F * Distance(bot.GetPosition(), plannedGoal_));
    return Distance(goal_, plannedGoal_) > (state == NavigatorState::WaitingForRoute ? 0 : slack);
}

std::uint64_t Trip::DatabaseRevision() const {
    return bot.GetDatabase() != nullptr ? bot.GetDatabase()->GetRevision() : 0;
}

bool Trip::MayHaveOpened() const {
    const bool isWaiting = state == NavigatorState::WaitingForRoute;
    if (!isPartial && !isWaiting) return false;
    if (hasNewHope_) return true;
    // Such a route is long, and while there is some of it left, only another sector is worth a search.
    if (awaitsSector_ && !isWaiting && bot.GetDatabase() != nullptr)
        return Access::GetMesh(*bot.GetDatabase()).sectorRevision > databaseRevision_;
    return DatabaseRevision() != databaseRevision_;
}

bool Trip::MayPlan() const {
    return RecordOf(bot) == nullptr || Access::GetSystem(bot)->MayPlan(bot.GetId());
}

void Trip::PlanWhenDue() {
    WatchPlannersData();
    // A route from the middle of a link cannot be planned, and one from its start would be out of date.
    if (search_ != Search::None || bot.IsTraversingLink()) return;
    // Ticks add up to the interval only to within their rounding.
    if (now_ - plannedAt_ + 1e-6 < settings.replanInterval) return;

    const bool isOutdated = wantsPlan_ || MayHaveOpened() || planner->GetRevision() != plannerRevision_;
    // Opening a door changes the world, which is no reason to walk away from it.
    if (!HasGoalMoved() && (!isOutdated || state == NavigatorState::Handling)) return;
    if (!MayPlan()) return;

    wantsPlan_ = hasNewHope_ = false;
    ++planCount;
    plannedAt_ = now_;
    plannedFrom_ = StartOfPlan();
    plannedGoal_ = goal_;
    plannerRevision_ = planner->GetRevision();
    databaseRevision_ = DatabaseRevision();
    search_ = Search::ForRoute;
    AskPlanner();
    // A failure waits for the update, which is the only place that calls back.
    if (answer_ && answer_->failure == NavigationFailure::None) PollSearch();
}

void Trip::AskPlanner() {
    const auto counting = CountAsPlanning(bot);
    const auto retry = OnException([this] { PlanAtOnce(); });
    if (search_ == Search::ForWayOff) {
        answer_ = wayOffPlanner_->MakePlan({bot, bot.GetPosition(), bot.GetPosition(), kMaxCoordinate});
        return;
    }
    const bool ignoresClosed = search_ == Search::ForCause;
    const auto setInForce = [&](bool inForce) {
        if (ignoresClosed)
            ChangeClosures(bot,
                           [&](Closures& closures) { closures.SetStepsInForce(RulesOf(bot).mesh, inForce); });
    };
    setInForce(false);
    const ScopeExit restore([&] { setInForce(true); });
    const std::vector<StepSubject> closed =
        ignoresClosed || !HasClosedSteps() ? std::vector<StepSubject>() : ClosuresOf(bot)->Subjects();
    answer_ = planner->MakePlan(
        {bot, plannedFrom_.position, plannedGoal_, settings.closest, closed, plannedFrom_.triangle});

    if (!answer_ || answer_->failure != NavigationFailure::None) return;
    const bool isSound =
        std::ranges::all_of(answer_->steps, IsInRange, &PathStep::position) &&
        std::ranges::all_of(answer_->path.Points(), IsInRange, &PathPoint::position) &&
        (answer_->path.IsEmpty() ? answer_->steps.size() : answer_->path.Points().size()) >= 2;
    if (!isSound) {
        answer_ = {NavigationFailure::InvalidInput,
                   "the planner '" + planner->GetName() + "' gave no route of two or more finite points"};
    }
}

SidedPosition Trip::StartOfPlan() const {
    if (MustBackOut()) return refusedAt_->position;
    const BotRecord* record = RecordOf(bot);
    if (record == nullptr) return Vec3f{};
    const SidedPosition start = SearchStart(*record);
    if (!start.triangle) return start;
    // A game's own planner may look at the position alone.
    const Location own{start.triangle.index, ToLattice(start.position), start.position.y};
    const Location rounded = RoundToOwnSide(record->rules, own);
    return rounded.plan == own.plan
               ? start
               : SidedPosition(rounded.Position(), record->rules.mesh->IdOf(rounded.triangle));
}

IPlanner& Trip::PlannerInUse() const {
    return search_ == Search::ForWayOff ? *wayOffPlanner_ : *planner;
}

void Trip::CancelSearch() {
    if (search_ != Search::None) PlannerInUse().Cancel();
    search_ = Search::None;
    answer_.reset();
}

void Trip::PollSearch() {
    if (search_ == Search::None) return;
    if (!answer_) AskPlanner();
    if (!answer_ || !MayPlan()) return;
    const auto retry = OnException([this] { PlanAtOnce(); });
    const Plan plan = *std::exchange(answer_, std::nullopt);
    const Search kind = std::exchange(search_, Search::None);

    if (bot.IsTraversingLink()) {
        // It set off along a link while the search ran, so the answer is for the wrong side.
        wantsPlan_ = true;
    } else if (kind == Search::ForWayOff) {
        TakeWayOff(plan);
    } else if (kind == Search::ForCause) {
        BlameClosedStep(plan);
        GoWithoutRoute();
    } else if (plan.failure == NavigationFailure::None) {
        const bool backsOut =
            !plan.path.IsEmpty() && MustBackOut() && plannedFrom_.position == refusedAt_->position;
        if (!TakeRoute(backsOut ? AfterBackingOut(plan) : plan)) return;
        isWalkingOff_ = false;
        Report(bot, isPartial ? PathResult::Partial : PathResult::Found);
    } else {
        Report(bot, SearchResultOf(plan.failure));
        failure = plan.failure;
        reason = plan.reason;
        if (!HasClosedSteps()) {
            GoWithoutRoute();
            return;
        }
        search_ = Search::ForCause;
        PollSearch();
    }
}

bool Trip::TakeRoute(const Plan& plan) {
    const auto counting = CountAsPlanning(bot);
    PreparedRoute route = PrepareRoute(bot, plan, settings);
    // A route that leads no further does not end the wait.
    if (plan.awaitsSector && state == NavigatorState::WaitingForRoute &&
        bot.GetProgress().isWaitingForSector && route.path.Length() <= settings.goalSlack)
        return true;
    if (!bot.FollowPath(route.path, route.options)) {
        wantsPlan_ = true;
        return false;
    }
    steps = std::move(route.steps);
    state = NavigatorState::Moving;
    failure = NavigationFailure::None;
    reason = plan.reason;
    isPartial = plan.isPartial || plan.awaitsSector;
    awaitsSector_ = plan.awaitsSector;
    isRouteOffMesh_ = route.options.ignoresMesh;
    routeRevision_ = plannerRevision_;
    labelsRevision_ = DatabaseRevision();
    withoutRouteSince_.reset();

    // A bot that plans between its stop and the door has dealt with that door already.
    const auto labelled =
        std::ranges::find_if(steps, [](const PathStep& step) { return !step.label.empty(); });
    const bool isDealtWith = labelled != steps.end() && IsErrand(*labelled) && errand_->isDone;
    // Nor does it ask a door that it is being led out of.
    const bool isLeaving =
        labelled - steps.begin() < static_cast<std::ptrdiff_t>(route.options.escapeEdges) &&
        IsClosed(labelled->subject);
    HoldAtNextHandledStep(isDealtWith || isLeaving ? static_cast<std::size_t>(labelled - steps.begin()) + 1
                                                   : 0);
    return true;
}

void Trip::BlameClosedStep(const Plan& plan) {
    if (plan.failure != NavigationFailure::None) return;
    const auto counting = CountAsPlanning(bot);
    for (const PathStep& step : StepsOfPlan(bot, plan)) {
        if (step.label.empty() || !IsClosed(step.subject)) continue;
        failure = NavigationFailure::Closed;
        reason = "'" + step.label + "' at " + DescribePlace(step.subject.place) +
                 " is closed for this bot, and there is no other way to " + DescribePlace(plannedGoal_);
        return;
    }
}

bool Trip::SeekWayOff() {
    // One try is enough: the game may be holding the bot where it is.
    if (std::exchange(isWalkingOff_, false) && bot.GetState() != BotState::Moving) return false;
    if (MustBackOut()) {
        TakeWayOff(AfterBackingOut({}));
        return true;
    }
    const BotRecord* record = RecordOf(bot);
    if (record == nullptr || record->stance.standing != Standing::Forbidden) return false;
    if (!wayOffPlanner_) wayOffPlanner_ = MakeNavMeshPlanner();
    search_ = Search::ForWayOff;
    PollSearch();
    return true;
}

void Trip::TakeWayOff(const Plan& plan) {
    isWalkingOff_ =
        plan.escapeEdges != 0 && TakeRoute({.path = Path(plan.path.Points().first(plan.escapeEdges + 1)),
                                            .escapeEdges = plan.escapeEdges});
    if (!isWalkingOff_) WaitOrFail();
}

void Trip::GoWithoutRoute() {
    if (!SeekWayOff()) WaitOrFail();
}

void Trip::WaitOrFail() {
    steps.clear();
    isPartial = false;
    if (std::exchange(awaitsSector_, false) || !withoutRouteSince_) withoutRouteSince_ = now_;
    if (failure == NavigationFailure::InvalidInput || now_ - *withoutRouteSince_ >= settings.waitForRoute) {
        Finish(NavigatorState::Failed);
        return;
    }
    state = NavigatorState::WaitingForRoute;
    static_cast<void>(bot.Stop());
}

}  // namespace wend::detail
