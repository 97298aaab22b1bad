// When a Trip asks for a route, and what it makes of the answer.
#include <algorithm>
#include <utility>

#include "bot/bot_access.h"
#include "core/describe_place.h"
#include "core/scope_exit.h"
#include "navigator/plan_failure.h"
#include "navigator/prepared_route.h"
#include "navigator/trip.h"
#include "walk/own_side.h"
#include "wend/bot/planners.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// Reports a search that ran for the bot, as if it were its own.
void Report(const Bot& bot, PathResult result) {
    if (BotRecord* record = RecordOf(bot)) ReportSearch(*record, result);
}

}  // namespace

void Trip::SetPlanner(std::unique_ptr<IPlanner> replacement) {
    CancelSearch();
    Wake();
    planning_.usesDefaultPlanner = !replacement;
    planning_.planner = replacement ? std::move(replacement) : MakeNavMeshPlanner();
    KeepToGrid(planning_.planner->GetGridOfRoute());
    AskForPlan();
    RaiseHope();
}

void Trip::Replan() {
    planning_.hasNewHope = true;
    Wake();
    if (!IsActive()) return;
    PlanAtOnce();
    PlanWhenDue();
}

void Trip::OnRulesChanged() {
    CancelReview();
    planning_.hasNewHope = true;
    Wake();
    if (planning_.search == PlanSearch::None) {
        AskForPlan();
        return;
    }
    // The search under way points at the old user data, which may be about to go.
    CancelSearch();
    planning_.asked.from = StartOfPlan();
    planning_.search = PlanSearch::ForRoute;
    AskPlanner();
}

void Trip::RestartPlanning(Vec3f goal) {
    planning_.count = 0;
    // A new order is not held up, unless it only repeats one that has just ended.
    AskForPlan(Distance(goal, planning_.asked.goal) > settings_.goalSlack ? PlanNeed::AtOnce
                                                                          : PlanNeed::WhenDue);
}

void Trip::AskForPlan(PlanNeed need) {
    planning_.need = std::max(planning_.need, need);
}

void Trip::RaiseHope() {
    planning_.hasNewHope = true;
}

void Trip::PlanAtOnce() {
    CancelSearch();
    AskForPlan(PlanNeed::AtOnce);
    // It waits where it is held, and the handler is not asked again meanwhile.
    if (status_.state == NavigatorState::Handling) Enter(NavigatorState::Planning);
}

bool Trip::HasGoalMoved() const {
    if (route_.end == RouteEnd::Ahead) return false;
    const float slack =
        std::max(settings_.goalSlack, 0.1F * Distance(bot.GetPosition(), planning_.asked.goal));
    return Distance(order_.goal, planning_.asked.goal) >
           (status_.state == NavigatorState::WaitingForRoute ? 0 : slack);
}

std::uint64_t Trip::DatabaseRevision() const {
    return bot.GetDatabase() != nullptr ? bot.GetDatabase()->GetRevision() : 0;
}

bool Trip::MayHaveOpened() const {
    const bool isWaiting = status_.state == NavigatorState::WaitingForRoute;
    if (!route_.IsPartial() && !isWaiting) return false;
    if (planning_.hasNewHope || (planning_.asked.wasAloft && !IsAloft(bot))) return true;
    // Such a route is long, and while there is some of it left, only another sector is worth a search.
    if (route_.end == RouteEnd::SectorEdge && !isWaiting && bot.GetDatabase() != nullptr)
        return RulesOf(bot).mesh->sectorRevision > planning_.asked.databaseRevision;
    return DatabaseRevision() != planning_.asked.databaseRevision;
}

bool Trip::MayPlan() const {
    return RecordOf(bot) == nullptr || Access::GetSystem(bot)->MayPlan(bot.GetId());
}

void Trip::PlanWhenDue() {
    WatchPlannersData();
    // A route from the middle of a link cannot be planned, and one from its start would be out of date.
    if (planning_.search != PlanSearch::None || bot.IsTraversingLink()) return;
    // Ticks add up to the interval only to within their rounding.
    if (planning_.need != PlanNeed::AtOnce &&
        clock_.now - planning_.asked.time + 1e-6 < settings_.replanInterval)
        return;

    const bool isOutdated = planning_.need != PlanNeed::None || MayHaveOpened() ||
                            planning_.planner->GetRevision() != planning_.asked.plannerRevision;
    // Opening a door changes the world, which is no reason to walk away from it.
    if (!HasGoalMoved() && (!isOutdated || status_.state == NavigatorState::Handling)) return;
    if (!MayPlan()) return;

    planning_.need = PlanNeed::None;
    planning_.hasNewHope = false;
    ++planning_.count;
    planning_.asked = {clock_.now,
                       StartOfPlan(),
                       PlaceAheadOfGoal().value_or(order_.goal),
                       planning_.planner->GetRevision(),
                       DatabaseRevision(),
                       IsAloft(bot),
                       bot.GetState() == BotState::Stuck};
    planning_.search = PlanSearch::ForRoute;
    AskPlanner();
    // A failure waits for the update, which is the only place that calls back.
    if (planning_.answer && planning_.answer->failure == NavigationFailure::None) PollSearch();
}

void Trip::AskPlanner() {
    const auto counting = CountAsPlanning(bot);
    const auto retry = OnException([this] { PlanAtOnce(); });
    if (planning_.search == PlanSearch::ForWayOff) {
        planning_.answer =
            planning_.wayOffPlanner->MakePlan({bot, bot.GetPosition(), bot.GetPosition(), kMaxCoordinate});
        return;
    }
    const bool ignoresClosed = planning_.search == PlanSearch::ForCause;
    const auto setInForce = [&](bool inForce) {
        if (ignoresClosed)
            ChangeClosures(bot,
                           [&](Closures& closures) { closures.SetStepsInForce(RulesOf(bot).mesh, inForce); });
    };
    setInForce(false);
    const ScopeExit restore([&] { setInForce(true); });
    const Vector<StepSubject> closed =
        ignoresClosed || !HasClosedSteps() ? Vector<StepSubject>() : ClosuresOf(bot)->Subjects();
    planning_.answer = planning_.planner->MakePlan({bot, planning_.asked.from.position, planning_.asked.goal,
                                                    order_.leader ? kMaxCoordinate : settings_.closest,
                                                    closed, planning_.asked.from.triangle});

    if (!planning_.answer || planning_.answer->failure != NavigationFailure::None) return;
    const bool isSound =
        std::ranges::all_of(planning_.answer->steps, IsInRange, &PathStep::position) &&
        std::ranges::all_of(planning_.answer->path.Points(), IsInRange, &PathPoint::position) &&
        (planning_.answer->path.IsEmpty() ? planning_.answer->steps.size()
                                          : planning_.answer->path.Points().size()) >= 2;
    if (!isSound) {
        planning_.answer = {
            NavigationFailure::InvalidInput,
            "the planner '" + planning_.planner->GetName() + "' gave no route of two or more finite points"};
    }
}

SidedPosition Trip::StartOfPlan() const {
    if (MustBackOut()) return errands_.refusedAt->position;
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
    return planning_.search == PlanSearch::ForWayOff ? *planning_.wayOffPlanner : *planning_.planner;
}

void Trip::CancelSearch() {
    if (planning_.search != PlanSearch::None) PlannerInUse().Cancel();
    planning_.search = PlanSearch::None;
    planning_.answer.reset();
}

void Trip::GiveUpSearch() {
    CancelSearch();
    planning_.asked.databaseRevision = DatabaseRevision();
    planning_.asked.wasAloft = true;
}

void Trip::SkipPlan() {
    CancelSearch();
    planning_.need = PlanNeed::None;
    planning_.asked = {planning_.asked.time, bot.GetPosition(), order_.goal, planning_.planner->GetRevision(),
                       DatabaseRevision()};
}

void Trip::SearchForWayOff() {
    if (!planning_.wayOffPlanner) planning_.wayOffPlanner = MakeNavMeshPlanner();
    planning_.search = PlanSearch::ForWayOff;
    PollSearch();
}

void Trip::PollSearch() {
    if (planning_.search == PlanSearch::None) return;
    if (!planning_.answer) AskPlanner();
    if (!planning_.answer || !MayPlan()) return;
    const auto retry = OnException([this] { PlanAtOnce(); });
    const Plan plan = *std::exchange(planning_.answer, std::nullopt);
    const PlanSearch kind = std::exchange(planning_.search, PlanSearch::None);

    if (bot.IsTraversingLink()) {
        // It set off along a link while the search ran, so the answer is for the wrong side.
        AskForPlan();
    } else if (kind == PlanSearch::ForWayOff) {
        TakeWayOff(plan);
    } else if (kind == PlanSearch::ForCause) {
        BlameClosedStep(plan);
        GoWithoutRoute();
    } else if (plan.failure == NavigationFailure::None) {
        const bool backsOut = !plan.path.IsEmpty() && MustBackOut() &&
                              planning_.asked.from.position == errands_.refusedAt->position;
        if (!TakeRoute(backsOut ? AfterBackingOut(plan) : plan)) return;
        Report(bot, route_.IsPartial() ? PathResult::Partial : PathResult::Found);
    } else if (status_.state == NavigatorState::Moving && PlaceAheadOfGoal()) {
        // The goal itself may have a curve, though the place ahead of it has none.
        Enter(NavigatorState::Planning);
        AskForPlan(PlanNeed::AtOnce);
    } else {
        Report(bot, SearchResultOf(plan.failure));
        Explain(plan.failure, plan.reason);
        if (!HasClosedSteps()) {
            GoWithoutRoute();
            return;
        }
        planning_.search = PlanSearch::ForCause;
        PollSearch();
    }
}

void Trip::BlameClosedStep(const Plan& plan) {
    if (plan.failure != NavigationFailure::None) return;
    const auto counting = CountAsPlanning(bot);
    for (const PathStep& step : StepsOfPlan(bot, plan)) {
        if (step.label.empty() || !IsClosed(step.subject)) continue;
        Explain(NavigationFailure::Closed, "'" + step.label + "' at " + DescribePlace(step.subject.place) +
                                               " is closed for this bot, and there is no other way to " +
                                               DescribePlace(planning_.asked.goal));
        return;
    }
}

}  // namespace wend::detail
