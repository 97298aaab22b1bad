#include "wend/query/multi_destination_query.h"

#include "database/database_state.h"
#include "query/scratch.h"
#include "routing/goal_set.h"
#include "walk/standing.h"

namespace wend {

/// What a MultiDestinationQuery keeps between slices.
struct detail::GoalSearch {
    SpreadingSearch search;
    GoalSet goals;
    std::uint64_t serial = 0;
    bool isOver = false;
    std::size_t written = 0;  ///< How many goals have been given their answers.
};

PathResult MultiDestinationQueryBase::Search(std::uint64_t& steps, WorkingMemory& memory) {
    auto& state = detail::Access::GetScratch(memory).Get<detail::GoalSearch>();
    const bool starts =
        GetStatus() == QueryStatus::Ready || ticket_ != detail::SearchTicket{&state, state.serial};
    PathResult result = CheckInput(!starts || (detail::IsInRange(from_) && maxCost_ >= 0 && !goals_.empty() &&
                                               std::ranges::all_of(goals_, detail::IsInRange)));
    if (result != PathResult::NotDone) return result;
    const detail::Rules rules = GetRules();
    if (starts) {
        ticket_ = {&state, ++state.serial};
        result = Begin(rules, state);
        if (result != PathResult::NotDone) return result;
    } else if (state.search.HasDataChanged(rules)) {
        return PathResult::DataChanged;
    }
    if (!state.isOver) {
        result = state.search.Run(rules, state.goals, steps);
        if (result != PathResult::Found) return result;
        state.isOver = true;
    }
    return WritePaths(rules, state, steps);
}

PathResult MultiDestinationQueryBase::Begin(const detail::Rules& rules, detail::GoalSearch& state) {
    using namespace detail;
    const DatabaseState& database = detail::Access::GetState(*GetDatabase());
    state.isOver = false;
    state.written = 0;
    state.search.Reset(database.mesh);
    state.goals.Reset(database.upkeep, mode_ == DestinationMode::Each, maxCost_);
    cheapest_.reset();
    Footing start;
    const auto failure = Stand<PathResult>(rules, {from_, GetStartTriangle()}, GetHookingTolerance(), start);
    if (failure != PathResult::NotDone) return failure;

    destinations_.resize(std::max(destinations_.size(), goals_.size()));
    float nearest = HUGE_VALF;
    for (std::size_t number = 0; number < goals_.size(); ++number) {
        Destination& destination = destinations_[number];
        destination.cost = HUGE_VALF;
        destination.path.Clear();
        Footing goal;
        destination.result = Stand(rules, goals_[number], GetHookingTolerance(), goal,
                                   PathResult::GoalOutside, PathResult::GoalForbidden);
        if (destination.result == PathResult::InvalidCost) return PathResult::InvalidCost;
        if (destination.result != PathResult::NotDone) continue;
        if (!database.upkeep.components.MayConnect(database.mesh, start.location.triangle,
                                                   goal.location.triangle)) {
            destination.result = PathResult::Unreachable;
            continue;
        }
        state.goals.Add(goal.location, number);
        nearest = std::min(nearest, PlanDistance(start.location.Position(), goal.location.Position()));
    }
    if (state.goals.Goals().empty()) return PathResult::Unreachable;

    const CostSurvey survey = SurveyCosts(rules);
    const float leastCost = (survey.least > 0 ? survey.least : start.cost) * (kMetresPerUnit + nearest);
    state.search.Begin(rules, {start.location, false, survey, leastCost}, state.goals);
    return PathResult::NotDone;
}

PathResult MultiDestinationQueryBase::WritePaths(const detail::Rules& rules, detail::GoalSearch& state,
                                                 std::uint64_t& steps) {
    const auto goals = state.goals.Goals();
    for (; state.written < goals.size(); ++state.written) {
        const detail::GoalSet::Goal& goal = goals[state.written];
        if (!state.goals.IsSettled(goal)) continue;
        if (steps == 0) return PathResult::NotDone;
        Destination& destination = destinations_[goal.number];
        state.search.WritePath(rules, goal.way, goal.location, destination.path);
        detail::Spend(steps, destination.path.Points().size());
        if (destination.path.Cost() > maxCost_) {
            destination.path.Clear();
            continue;
        }
        destination.result = PathResult::Found;
        destination.cost = destination.path.Cost();
        if (!cheapest_ || destination.cost < destinations_[*cheapest_].cost) cheapest_ = goal.number;
    }
    if (cheapest_ && mode_ == DestinationMode::Cheapest) return PathResult::Found;
    for (const detail::GoalSet::Goal& goal : goals) {
        PathResult& result = destinations_[goal.number].result;
        if (result == PathResult::NotDone) result = PathResult::Unreachable;
    }
    return cheapest_ ? PathResult::Found : PathResult::Unreachable;
}

}  // namespace wend
