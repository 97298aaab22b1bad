#include "wend/query/multi_destination_query.h"

#include "core/hooks/zone.h"
#include "core/maths/ordering.h"
#include "database/database_state.h"
#include "query/scratch.h"
#include "routing/goal_set.h"
#include "routing/leg_search.h"
#include "walk/standing.h"
#include "wend/core/detail/memory.h"

namespace wend {

/// What a MultiDestinationQuery keeps between slices. One search spreads to all goals if there are no tables
/// or very many goals; else at most to the cheapest, if that is near. Each that it leaves open then has a leg
/// of its own.
struct detail::GoalSearch {
    enum class Phase : std::uint8_t { Spreading, Writing, Legs, CheapestPath };
    struct Goal {
        float leastCost = 0;
        std::size_t number = 0;
        Location location;
    };

    SpreadingSearch search;
    Guidance guidance;
    GoalSet near;
    LegSearch leg;
    Location start;
    detail::Vector<Goal> goals;  ///< Those that may be reachable.
    float reach = 0;             ///< Of the spreading search.
    std::uint64_t serial = 0;
    std::uint64_t spreadSteps = 0;
    Phase phase = Phase::Spreading;
    std::size_t cursor = 0;  ///< How many goals the phase has dealt with.
    bool isOnLeg = false;

    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(search, guidance, near, leg, goals); }
};

PathResult MultiDestinationQueryBase::Search(std::uint64_t& steps, WorkingMemory& memory) {
    const detail::Zone zone("Wend destinations");
    auto& state = detail::Access::GetScratch(memory).Get<detail::GoalSearch>();
    const bool starts =
        GetStatus() == QueryStatus::Ready || ticket_ != detail::SearchTicket{&state, state.serial};
    PathResult result = CheckInput(!starts || (detail::IsInRange(from_) && maxCost_ >= 0 && tolerance_ >= 0 &&
                                               detail::IsFiniteNumber(tolerance_) && !goals_.empty() &&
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
    if (state.phase < detail::GoalSearch::Phase::Legs) {
        result = Spread(rules, state, steps);
        if (result != PathResult::Found) return result;
    }
    result = AskTables(rules, state, steps);
    return result == PathResult::Found ? Finish() : result;
}

PathResult MultiDestinationQueryBase::Begin(const detail::Rules& rules, detail::GoalSearch& state) {
    using namespace detail;
    const DatabaseState& database = detail::Access::GetState(GetGround());
    state.search.Reset(database.mesh);
    state.goals.clear();
    cheapest_.reset();
    Footing start;
    const auto failure = Stand<PathResult>(rules, {from_, GetStartTriangle()}, GetHookingTolerance(), start);
    if (failure != PathResult::NotDone) return failure;
    state.start = start.location;
    state.search.Log().Read(database.mesh.triangles.faces[state.start.triangle]);
    state.guidance.Begin(rules, database.upkeep);
    const float leastPerMetre = database.mesh.links.shortcuts.empty() ? state.guidance.Survey().least : 0;

    destinations_.resize(std::max(destinations_.size(), goals_.size()));
    for (std::size_t number = 0; number < goals_.size(); ++number) {
        Destination& destination = destinations_[number];
        destination.cost = HUGE_VALF;
        destination.path.Clear();
        Footing goal;
        destination.result = Stand(rules, goals_[number], GetHookingTolerance(), goal,
                                   PathResult::GoalOutside, PathResult::GoalForbidden);
        if (destination.result == PathResult::InvalidCost) return PathResult::InvalidCost;
        if (destination.result != PathResult::NotDone) continue;
        if (!database.upkeep.components.MayConnect(database.mesh, state.start.triangle,
                                                   goal.location.triangle)) {
            destination.result = PathResult::Unreachable;
            continue;
        }
        state.search.Log().Read(database.mesh.triangles.faces[goal.location.triangle]);
        const float metres = PlanDistance(state.start.Position(), goal.location.Position());
        state.goals.push_back({(1 - kCostRounding) * leastPerMetre * metres, number, goal.location});
    }
    if (state.goals.empty()) return PathResult::Unreachable;
    Divide(rules, state, start);
    return PathResult::NotDone;
}

/// Decides how far to spread, and begins that.
void MultiDestinationQueryBase::Divide(const detail::Rules& rules, detail::GoalSearch& state,
                                       const detail::Footing& start) {
    using namespace detail;
    // A search spreads over so many triangles in the time that a leg takes.
    constexpr std::size_t kTrianglesPerLeg = 40;
    const bool areLegsQuicker = rules.logic->kind != LogicKind::PerTriangle &&
                                state.goals.size() * kTrianglesPerLeg < Live(*rules.mesh).TriangleCount();
    state.reach = areLegsQuicker
                      ? 2 * LegSearch::ReachOfDirectSearch(rules, state.guidance, state.start, tolerance_)
                      : HUGE_VALF;
    // To reach every goal that is too near for tables takes longer than their legs do.
    if (state.reach != HUGE_VALF && mode_ != DestinationMode::Cheapest) state.reach = 0;
    state.reach = std::min(state.reach, maxCost_);
    state.near.Reset(state.guidance, mode_ != DestinationMode::Cheapest, state.reach);
    float nearest = HUGE_VALF;
    for (const GoalSearch::Goal& goal : state.goals) {
        if (goal.leastCost > state.reach) continue;
        state.near.Add(goal.location, goal.number);
        nearest = std::min(nearest, PlanDistance(state.start.Position(), goal.location.Position()));
    }
    Sort(state.goals, {}, [](const auto& goal) { return std::pair(goal.leastCost, goal.number); });
    state.cursor = state.spreadSteps = 0;
    state.isOnLeg = false;
    state.phase = state.near.Goals().empty() ? GoalSearch::Phase::Legs : GoalSearch::Phase::Spreading;
    if (state.near.Goals().empty()) return;
    const CostSurvey& survey = state.guidance.Survey();
    const float leastCost = (survey.least > 0 ? survey.least : start.cost) * (kMetresPerUnit + nearest);
    state.search.Begin(rules, {state.start, false, survey, leastCost}, state.near);
}

void MultiDestinationQueryBase::Settle(std::size_t number, float cost) {
    Destination& destination = destinations_[number];
    destination.result = PathResult::Found;
    destination.cost = cost;
    if (!cheapest_ || std::pair(cost, number) < std::pair(destinations_[*cheapest_].cost, *cheapest_))
        cheapest_ = number;
}

/// Returns Found once it is over.
PathResult MultiDestinationQueryBase::Spread(const detail::Rules& rules, detail::GoalSearch& state,
                                             std::uint64_t& steps) {
    using Phase = detail::GoalSearch::Phase;
    if (state.phase == Phase::Spreading) {
        state.guidance.Resume(rules, detail::Access::GetState(GetGround()).upkeep);
        const std::uint64_t before = steps;
        const PathResult result = state.search.Run(rules, state.near, steps);
        state.spreadSteps += before - steps;
        if (result != PathResult::Found) return result;
        if (tolerance_ >= detail::kLeastToleranceOfTables &&
            rules.logic->kind != detail::LogicKind::PerTriangle)
            state.guidance.Report({.tables = state.spreadSteps});
        state.phase = Phase::Writing;
    }
    for (; state.cursor < state.near.Goals().size(); ++state.cursor) {
        const detail::GoalSet::Goal& goal = state.near.Goals()[state.cursor];
        if (!state.near.IsSettled(goal)) continue;
        if (steps == 0) return PathResult::NotDone;
        Path& path = destinations_[goal.number].path;
        state.search.WritePath(rules, goal.way, goal.location, path);
        detail::Spend(steps, path.Points().size());
        if (path.Cost() <= state.reach) Settle(goal.number, path.Cost());
        if (path.Cost() > state.reach || mode_ == DestinationMode::EachCost) path.Clear();
    }
    const bool isOver = state.reach == maxCost_ || (cheapest_ && mode_ == DestinationMode::Cheapest);
    state.phase = isOver ? Phase::CheapestPath : Phase::Legs;
    state.cursor = 0;
    return PathResult::Found;
}

/// To the goal at the cursor.
PathResult MultiDestinationQueryBase::RunLeg(const detail::Rules& rules, detail::GoalSearch& state,
                                             std::uint64_t& steps) {
    using Want = detail::LegSearch::Want;
    if (steps == 0) return PathResult::NotDone;
    const detail::Upkeep& upkeep = detail::Access::GetState(GetGround()).upkeep;
    const detail::GoalSearch::Goal& goal = state.goals[state.cursor];
    const bool isChosen = state.phase == detail::GoalSearch::Phase::CheapestPath;
    const Want want = isChosen || mode_ == DestinationMode::Each ? Want::Points : Want::Cost;
    if (!state.isOnLeg) state.leg.Begin(rules, upkeep, state.start, goal.location, tolerance_, want);
    const PathResult result = state.leg.Run(rules, state.search.Log(), upkeep, steps);
    state.isOnLeg = result == PathResult::NotDone;
    // The chosen goal is within the limit by its cost, even if its path rounds to a little more.
    if (result != PathResult::Found || (state.leg.GetCost() > maxCost_ && !isChosen)) return result;
    Path& path = destinations_[goal.number].path;
    if (want == Want::Points)
        AppendToPath(*rules.mesh, state.leg.GetRoute(), state.leg.GetRoute().size(), path);
    Settle(goal.number, want == Want::Points ? path.Cost() : state.leg.GetCost());
    return result;
}

/// Returns Found once it is over. To find the cheapest goal it compares costs, and then makes one path.
PathResult MultiDestinationQueryBase::AskTables(const detail::Rules& rules, detail::GoalSearch& state,
                                                std::uint64_t& steps) {
    using Goal = detail::GoalSearch::Goal;
    using Phase = detail::GoalSearch::Phase;
    const bool seeksCheapest = mode_ == DestinationMode::Cheapest;
    for (; state.phase == Phase::Legs && state.cursor < state.goals.size(); ++state.cursor) {
        const Goal& goal = state.goals[state.cursor];
        if (goal.leastCost > (seeksCheapest && cheapest_ ? destinations_[*cheapest_].cost : maxCost_)) break;
        if (destinations_[goal.number].result != PathResult::NotDone) continue;
        const PathResult result = RunLeg(rules, state, steps);
        if (result == PathResult::NotDone || result == PathResult::InvalidCost) return result;
    }
    state.phase = Phase::CheapestPath;
    if (!seeksCheapest || !cheapest_ || !destinations_[*cheapest_].path.IsEmpty()) return PathResult::Found;
    for (const Goal& goal : state.goals) {
        destinations_[goal.number].result = PathResult::NotDone;
        destinations_[goal.number].cost = HUGE_VALF;
    }
    state.cursor = static_cast<std::size_t>(std::ranges::find(state.goals, *cheapest_, &Goal::number) -
                                            state.goals.begin());
    const PathResult result = RunLeg(rules, state, steps);
    return result == PathResult::Unreachable ? PathResult::DataChanged : result;
}

PathResult MultiDestinationQueryBase::Finish() {
    if (cheapest_ && mode_ == DestinationMode::Cheapest) return PathResult::Found;
    for (Destination& destination : std::span(destinations_).first(goals_.size())) {
        if (destination.result == PathResult::NotDone) destination.result = PathResult::Unreachable;
    }
    return cheapest_ ? PathResult::Found : PathResult::Unreachable;
}

}  // namespace wend
