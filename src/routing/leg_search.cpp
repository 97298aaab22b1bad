#include "routing/leg_search.h"

namespace wend::detail {
namespace {

/// How often a search by tables may begin again, for a broken rule or a changed database.
constexpr std::uint32_t kMostAttempts = 6;

/// A table's cost is too high by up to this share of the coarseness, as measured. The route that it picks is
/// too dear by less, once it is refined.
constexpr float kCostError = 0.3F;
constexpr float kRouteError = 0.12F;

/// A route seldom costs more than this many times its straight line.
constexpr float kUsualDetour = 3;
/// How long a direct search may try before tables are asked; on open ground, more for each space between
/// points.
constexpr float kStepsOfProbe = 40;
constexpr float kStepsOfProbePerSpace = 20;
constexpr std::uint64_t kStepsOfGuidedProbe = 400;

/// What it costs to go from one of the tables' points to the next, at the two ends of a route together.
float CoarsenessOf(const Rules& rules, const Region& from, float startCost, const Region& to,
                   float goalCost) {
    return (from.widestGap * startCost + to.widestGap * goalCost) * rules.SlopeCost(1, 0);
}

}  // namespace

float LegSearch::ReachOfDirectSearch(const Rules& rules, const Guidance& guidance, const Location& start,
                                     float tolerance) {
    const Region* leaf = guidance.Tables() != nullptr ? guidance.LeafAt(start) : nullptr;
    if (leaf == nullptr || tolerance < kLeastToleranceOfTables) return HUGE_VALF;
    const float cost = rules.FaceCost(rules.FaceOf(start.triangle));
    return kRouteError * CoarsenessOf(rules, *leaf, cost, *leaf, cost) / tolerance;
}

void LegSearch::Begin(const Rules& rules, const Upkeep& upkeep, const Location& start, const Location& goal,
                      float tolerance, Want want) {
    start_ = start;
    goal_ = goal;
    tolerance_ = tolerance;
    want_ = want;
    hasBegunDirect_ = false;
    attempts_ = 0;
    directSteps_ = otherSteps_ = 0;
    guidance_.Begin(rules, upkeep);
    Plan(rules);
}

void LegSearch::Plan(const Rules& rules) {
    mayUseTables_ = guidance_.Tables() != nullptr && !guidance_.Survey().hasInvalid &&
                    (tolerance_ >= kLeastToleranceOfTables || want_ == Want::Existence);
    const Region* from = mayUseTables_ ? guidance_.LeafAt(start_) : nullptr;
    const Region* to = mayUseTables_ ? guidance_.LeafAt(goal_) : nullptr;
    if (from == nullptr || to == nullptr) {
        GiveUpTables(rules, false);
        return;
    }
    regions_.UseTables(rules, guidance_);

    const float startCost = rules.FaceCost(rules.FaceOf(start_.triangle));
    const float goalCost = rules.FaceCost(rules.FaceOf(goal_.triangle));
    coarseness_ = CoarsenessOf(rules, *from, startCost, *to, goalCost);
    const float metres = PlanDistance(start_.Position(), goal_.Position());
    const float leastCost = kRouteError * coarseness_ / tolerance_;
    // Landmarks know the cost nearly, and spare a route that is too short the tables.
    constexpr float kLandmarkShortfall = 1.1F;
    if (want_ != Want::Existence && !hasBegunDirect_ && guidance_.HasLandmarks() &&
        guidance_.Survey().least * metres < leastCost &&
        kLandmarkShortfall * direct_.Estimate(rules, guidance_, start_, goal_) < leastCost) {
        phase_ = Phase::Probe;
        allowance_ = kStepsOfGuidedProbe;
        return;
    }
    const bool mayBeTooShort =
        want_ != Want::Existence && !guidance_.HasLandmarks() &&
        kUsualDetour * metres * std::max(guidance_.Survey().least, std::min(startCost, goalCost)) < leastCost;
    // On open ground the straight line is so good an estimate that the direct search is the quicker.
    const bool isOpen = guidance_.Survey().uniform > 0 && want_ != Want::Existence && from->isWideOpen &&
                        to->isWideOpen && MayBeGentle(*rules.mesh, guidance_, start_, goal_, tolerance_);
    if (!isOpen && !mayBeTooShort) {
        BeginTables(rules);
        return;
    }
    phase_ = Phase::Probe;
    const float spaces = isOpen ? metres / std::min(from->spacing, to->spacing) : 0;
    allowance_ = directSteps_ + static_cast<std::uint64_t>(kStepsOfProbe + kStepsOfProbePerSpace * spaces);
}

void LegSearch::BeginTables(const Rules& rules) {
    if (++attempts_ > kMostAttempts) {
        GiveUpTables(rules, false);
        return;
    }
    phase_ = Phase::Tables;
    regions_.Begin(rules, guidance_, start_, goal_);
}

/// A direct search that has no goal to find can take far longer than a flood, so in time it yields to one.
void LegSearch::GiveUpTables(const Rules& rules, bool isReachable) {
    constexpr std::uint64_t kLeastAllowance = 2000;
    mayUseTables_ = false;
    phase_ = isReachable ? Phase::Direct : Phase::Probe;
    allowance_ = kLeastAllowance + Live(*rules.mesh).TriangleCount() / 4;
}

PathResult LegSearch::Run(const Rules& rules, ReadLog& log, const Upkeep& upkeep, std::uint64_t& steps) {
    if (guidance_.Resume(rules, upkeep) && mayUseTables_) Plan(rules);
    PathResult outcome = PathResult::NotDone;
    while (outcome == PathResult::NotDone && steps > 0) {
        if (phase_ == Phase::Probe || phase_ == Phase::Direct) {
            outcome = RunDirect(rules, log, steps);
            continue;
        }
        const std::uint64_t before = steps;
        outcome = phase_ == Phase::Flood ? RunFlood(rules, log, steps) : RunTables(rules, log, steps);
        otherSteps_ += before - steps;
    }
    if (outcome != PathResult::NotDone) Report(rules, outcome);
    return outcome;
}

PathResult LegSearch::RunDirect(const Rules& rules, ReadLog& log, std::uint64_t& steps) {
    if (phase_ == Phase::Probe && directSteps_ >= allowance_) {
        if (mayUseTables_) {
            BeginTables(rules);
        } else {
            phase_ = Phase::Flood;
            flood_.Begin(Live(*rules.mesh), rules.Layer());
            for (const std::uint32_t face : FacesOfStart(rules, start_)) {
                if (IsUsable(rules.FaceCost(face))) flood_.AddStart(face);
            }
        }
        return PathResult::NotDone;
    }
    if (!std::exchange(hasBegunDirect_, true))
        direct_.Begin(rules, log, guidance_, start_, goal_, tolerance_);
    const std::uint64_t granted = phase_ == Phase::Probe ? std::min(steps, allowance_ - directSteps_) : steps;
    std::uint64_t left = granted;
    const PathResult outcome = direct_.Run(rules, log, guidance_, left, route_);
    steps -= granted - left;
    directSteps_ = direct_.StepsTaken();
    if (outcome != PathResult::Found) return outcome;
    if (want_ != Want::Existence) slider_.Slide(route_, rules, finisher_);
    cost_ = CostOf(route_);
    return outcome;
}

PathResult LegSearch::RunFlood(const Rules& rules, ReadLog& log, std::uint64_t& steps) {
    PolicyGround ground(rules, log);
    const bool isOver = flood_.Run(ground, steps);
    if (ground.SawInvalidCost()) return PathResult::InvalidCost;
    if (!isOver) return PathResult::NotDone;
    phase_ = Phase::Direct;
    if (std::ranges::none_of(FacesOfGoal(rules, goal_),
                             [this](std::uint32_t face) { return flood_.HasReached(face); }))
        return PathResult::Unreachable;
    return want_ == Want::Existence ? PathResult::Found : PathResult::NotDone;
}

PathResult LegSearch::RunTables(const Rules& rules, ReadLog& log, std::uint64_t& steps) {
    PolicyGround ground(rules, log);
    const RegionSearch::Outcome outcome = regions_.Run(ground, steps);
    if (ground.SawInvalidCost()) return PathResult::InvalidCost;
    if (outcome == RegionSearch::Outcome::Found) return FinishTables(rules);
    if (outcome == RegionSearch::Outcome::Unsure) GiveUpTables(rules, false);
    return outcome == RegionSearch::Outcome::Unreachable ? PathResult::Unreachable : PathResult::NotDone;
}

PathResult LegSearch::FinishTables(const Rules& rules) {
    const bool mayBreakRules = rules.ChecksTransitions() || rules.closed != nullptr;
    cost_ = regions_.Cost();
    // Coarse ground between fine ends adds less, since a route seldom bends beside its points.
    coarseness_ = std::max(coarseness_, 0.6F * regions_.WidestGap() * guidance_.Survey().least);
    const bool refines =
        want_ == Want::Points || (want_ == Want::Cost && kCostError * coarseness_ > tolerance_ * cost_);
    if (want_ != Want::Existence && kRouteError * coarseness_ > tolerance_ * cost_) {
        GiveUpTables(rules, !mayBreakRules);
        return PathResult::NotDone;
    }
    if (refines || mayBreakRules) {
        const RegionRoute::Outcome outcome = regionRoute_.Trace(rules, regions_, start_, goal_);
        if (outcome == RegionRoute::Outcome::BreaksRules) BeginTables(rules);
        if (outcome == RegionRoute::Outcome::Lost) GiveUpTables(rules, false);
        if (outcome != RegionRoute::Outcome::Traced) return PathResult::NotDone;
    }
    if (!refines) return PathResult::Found;
    refiner_.SetLeastMultiplier(rules.PricesSlopes() ? 0 : guidance_.Survey().least);
    regionRoute_.Refine(rules, regions_.Stops(), refiner_, tolerance_, route_);
    finisher_.FinishPriced(route_, rules, tolerance_);
    // Where all costs are equal, a route that is far from straight shows that the straight line is blocked.
    if (guidance_.Survey().uniform == 0 ||
        CostOf(route_) <=
            (1 + 2 * tolerance_) * guidance_.Survey().uniform * Distance(start_.Position(), goal_.Position()))
        finisher_.GoStraightIfCheaper(route_, rules, start_, goal_);
    slider_.Slide(route_, rules, finisher_);
    cost_ = CostOf(route_);
    return PathResult::Found;
}

void LegSearch::Report(const Rules& rules, PathResult outcome) const {
    constexpr std::uint64_t kStepsOfShortSearch = 40;
    // Landmarks say little that the straight line does not, unless the route is this much dearer.
    constexpr float kDetour = 1.04F;
    const bool isExact = tolerance_ < kLeastToleranceOfTables && want_ != Want::Existence;
    const bool isLong =
        outcome == PathResult::Found && directSteps_ > kStepsOfShortSearch &&
        cost_ > kDetour * guidance_.Survey().least * PlanDistance(start_.Position(), goal_.Position());
    Need need{.tables = isExact ? 0 : 1 + StepsTaken()};
    if (isLong && !guidance_.HasLandmarks()) {
        if (NeedsLandmarks(rules, tolerance_)) {
            need.urgentLandmarks = directSteps_;
        } else if (!guidance_.AwaitsTables()) {
            need.landmarks = directSteps_;
        }
    }
    guidance_.Report(need);
}

}  // namespace wend::detail
