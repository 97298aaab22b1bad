#include <algorithm>
#include <utility>

#include "navigator/plan_failure.h"
#include "navigator/prepared_route.h"
#include "navigator/trip.h"
#include "wend/bot/planners.h"
#include "wend/query/path_tools.h"

namespace wend::detail {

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

void Trip::PlanWhenDue() {
    WatchPlannersData();
    // A route from the middle of a link cannot be planned, and one from its start would be out of date.
    if (search_ != Search::None || bot.IsTraversingLink()) return;
    // Ticks add up to the interval only to within their rounding.
    if (now_ - plannedAt_ + 1e-6 < settings.replanInterval) return;

    const bool mayHaveOpened = (isPartial || state == NavigatorState::WaitingForRoute) &&
                               (hasNewHope_ || DatabaseRevision() != databaseRevision_);
    const bool isOutdated = wantsPlan_ || mayHaveOpened || planner->GetRevision() != plannerRevision_;
    // Opening a door changes the world, which is no reason to walk away from it.
    if (!HasGoalMoved() && (!isOutdated || state == NavigatorState::Handling)) return;

    wantsPlan_ = hasNewHope_ = false;
    ++planCount;
    plannedAt_ = now_;
    plannedFrom_ = bot.GetSearchStart();
    plannedGoal_ = goal_;
    plannerRevision_ = planner->GetRevision();
    databaseRevision_ = DatabaseRevision();
    search_ = Search::ForRoute;
    AskPlanner();
    // A failure waits for the update, which is the only place that calls back.
    if (answer_ && answer_->failure == NavigationFailure::None) PollSearch();
}

void Trip::AskPlanner() {
    const bool ignoresClosed = search_ == Search::ForCause;
    if (ignoresClosed) closed_.SetInForce(bot, false);
    answer_ = planner->MakePlan({bot, plannedFrom_, plannedGoal_, settings.closest,
                                 ignoresClosed ? std::span<const StepSubject>() : closed_.Subjects()});
    if (ignoresClosed) closed_.SetInForce(bot, true);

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

void Trip::CancelSearch() {
    if (search_ != Search::None) planner->Cancel();
    search_ = Search::None;
    answer_.reset();
}

void Trip::PollSearch() {
    if (search_ == Search::None) return;
    if (!answer_) AskPlanner();
    if (!answer_) return;
    const Plan plan = *std::exchange(answer_, std::nullopt);
    const Search kind = std::exchange(search_, Search::None);

    if (bot.IsTraversingLink()) {
        // It set off along a link while the search ran, so the answer is for the wrong side.
        wantsPlan_ = true;
    } else if (kind == Search::ForCause) {
        BlameClosedStep(plan);
        GoWithoutRoute();
    } else if (plan.failure == NavigationFailure::None) {
        if (!TakeRoute(plan)) return;
        isWalkingOff_ = false;
        bot.ReportSearch(isPartial ? PathResult::Partial : PathResult::Found);
    } else {
        bot.ReportSearch(SearchResultOf(plan.failure));
        failure = plan.failure;
        reason = plan.reason;
        if (closed_.Subjects().empty()) {
            GoWithoutRoute();
            return;
        }
        search_ = Search::ForCause;
        PollSearch();
    }
}

bool Trip::TakeRoute(const Plan& plan) {
    // The bot's own rays know of closed volumes and links, but not of closed ground.
    const bool hasClosedGround = std::ranges::any_of(
        closed_.Subjects(), [](const StepSubject& subject) { return !subject.link && !subject.volume; });
    PreparedRoute route = PrepareRoute(bot, plan, settings, hasClosedGround);
    if (!bot.FollowPath(route.path, route.options)) {
        wantsPlan_ = true;
        return false;
    }
    steps = std::move(route.steps);
    state = NavigatorState::Moving;
    failure = NavigationFailure::None;
    reason = plan.reason;
    isPartial = plan.isPartial;
    isRouteOffMesh_ = route.options.ignoresMesh;
    isRouteNew_ = !isRouteOffMesh_;
    labelsRevision_ = DatabaseRevision();
    withoutRouteSince_.reset();

    // A bot that plans between its stop and the door has dealt with that door already.
    const auto labelled =
        std::ranges::find_if(steps, [](const PathStep& step) { return !step.label.empty(); });
    const bool isDealtWith = labelled != steps.end() && IsErrand(*labelled) && errand_->isDone;
    HoldAtNextHandledStep(isDealtWith ? static_cast<std::size_t>(labelled - steps.begin()) + 1 : 0);
    return true;
}

// The bot takes the prices that it first sees for the planned ones, so it misses a change that came in
// between.
void Trip::CheckNewRoute() {
    if (!std::exchange(isRouteNew_, false) || !settings.replanWhenDearer ||
        DatabaseRevision() == databaseRevision_)
        return;
    constexpr float kRounding = 1.01F;
    double cost = 0;
    for (const PathPiece& piece : SplitIntoPieces(*bot.GetDatabase(), bot.GetRules(), bot.GetPath()))
        cost += piece.cost;
    if (cost > bot.GetPath().Cost() * kRounding) wantsPlan_ = true;
}

void Trip::BlameClosedStep(const Plan& plan) {
    if (plan.failure != NavigationFailure::None) return;
    for (const PathStep& step : StepsOfPlan(bot, plan)) {
        if (step.label.empty() || !closed_.Contains(step.subject)) continue;
        failure = NavigationFailure::Closed;
        reason = "'" + step.label + "' at " + DescribePlace(step.subject.place) +
                 " is closed for this bot, and there is no other way to " + DescribePlace(plannedGoal_);
        return;
    }
}

bool Trip::WalkOffForbiddenGround() {
    // One try is enough: the game may be holding the bot where it is.
    if (std::exchange(isWalkingOff_, false) && bot.GetState() != BotState::Moving) return false;
    AStarQuery<> search;
    static_cast<void>(bot.PrepareSearch(search));
    search.SetClosestDistance(kMaxCoordinate);
    search.Initialize(bot.GetPosition(), bot.GetPosition());
    search.PerformQueryBlocking();
    const std::size_t edges = search.GetEscapeEdgeCount();
    isWalkingOff_ = edges != 0 && TakeRoute({.path = Path(search.GetPath().Points().first(edges + 1)),
                                             .escapeEdges = edges});
    return isWalkingOff_;
}

void Trip::GoWithoutRoute() {
    if (WalkOffForbiddenGround()) return;
    steps.clear();
    isPartial = false;
    if (!withoutRouteSince_) withoutRouteSince_ = now_;
    if (failure == NavigationFailure::InvalidInput || now_ - *withoutRouteSince_ >= settings.waitForRoute) {
        Finish(NavigatorState::Failed);
        return;
    }
    state = NavigatorState::WaitingForRoute;
    static_cast<void>(bot.Stop());
}

}  // namespace wend::detail
