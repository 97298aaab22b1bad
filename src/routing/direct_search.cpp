#include "routing/direct_search.h"

namespace wend::detail {
namespace {

/// More than this gains no speed, and weighted estimates could overflow.
constexpr float kMostTolerance = 100;

/// How the point search spends a tolerance. It first makes for the goal, with an estimate that is too high by
/// more than the tolerance, and then goes back over what that may have cost too much to pass over.
struct PointEffort {
    // Where slopes have a price, the best way may lie in a narrow dip of the cost, which takes more points to
    // find.
    PointEffort(const Rules& rules, float tolerance)
        : error(0.0003F + (rules.PricesSlopes() ? 0.07F : 0.3F) * tolerance),
          trust(std::min(1.0F, 0.99F + tolerance)),
          eagerWeight(1 + 2 * tolerance),
          carefulWeight(1 + 0.65F * tolerance) {}

    float error;
    float trust;  ///< In landmarks from the point search, which may be a little high.
    float eagerWeight;
    float carefulWeight;
};

/// On ground with slopes, the share of the tolerance that a search in plan takes. Slopes may take the rest.
constexpr float kShareOfCones = 0.6F;
/// The share of the tolerance by which a finished route may be dearer than the point search found it.
constexpr float kShareOfTracing = 0.5F;
/// The share of the tolerance that a route may lose by crossing a wide link in the wrong place.
constexpr float kShareOfLanes = 0.2F;
constexpr float kLeastLaneGain = 0.0002F;
constexpr float kLeastRetriedTolerance = 0.01F;

/// Estimates know little of dear ground round their target, so a search toward that spreads far over the
/// cheap ground before it pays to go in. One that starts there has paid already. Under transitions a bend
/// must be on the side that the route goes on from, which tracing gives only a forward search.
bool IsQuickerBackward(const Rules& rules, const Location& start, const Location& goal) {
    return !rules.ChecksTransitions() &&
           rules.FaceCost(rules.FaceOf(goal.triangle)) > rules.FaceCost(rules.FaceOf(start.triangle));
}

}  // namespace

bool MayBeGentle(const Mesh& mesh, const Guidance& guidance, const Location& start, const Location& goal,
                 float tolerance) {
    const unsigned flags =
        mesh.triangles.faces[start.triangle].flags | mesh.triangles.faces[goal.triangle].flags;
    if (Live(mesh).IsLevel() || ((flags & Face::kSloped) == 0 && start.y == goal.y)) return true;
    const Region* from = guidance.LeafAt(start);
    const Region* to = guidance.LeafAt(goal);
    if (from == nullptr || to == nullptr || !from->isGentle || !to->isGentle) return false;
    // A steady rise of r adds r * r / 2, and few are steady.
    const float rise = start.y - goal.y;
    const float run = PlanDistance(start.Position(), goal.Position());
    return rise * rise < 0.25F * (1 - kShareOfCones) * tolerance * run * run;
}

float DirectSearch::Estimate(const Rules& rules, const Guidance& guidance, const Location& start,
                             const Location& goal) {
    CostSurvey survey = guidance.Survey();
    survey.uniform = 0;
    state_.estimate.Begin(rules, guidance, survey, goal, 1);
    const std::uint32_t face = rules.FaceOf(start.triangle);
    return state_.estimate.FromPoint(rules.Layer(), face, start, rules.FaceCost(face));
}

void DirectSearch::Begin(const Rules& rules, ReadLog& log, const Guidance& guidance, const Location& start,
                         const Location& goal, float tolerance) {
    taken_ = 0;
    start_ = start;
    goal_ = goal;
    tolerance_ = std::min(tolerance, kMostTolerance);
    survey_ = guidance.Survey();
    if (!MayBeGentle(*rules.mesh, guidance, start, goal, tolerance_)) survey_.uniform = 0;
    if (!survey_.hasInvalid) Start(rules, log, guidance);
}

void DirectSearch::Start(const Rules& forward, ReadLog& log, const Guidance& guidance) {
    isBackward_ = survey_.uniform == 0 && IsQuickerBackward(forward, start_, goal_);
    const Rules rules = AsSearched(forward);
    const LiveMesh& mesh = Live(*rules.mesh);
    const FaceLayer& layer = rules.Layer();
    const PointEffort effort(rules, tolerance_);
    state_.estimate.Begin(rules, guidance, survey_, Target(), effort.trust);
    state_.uniformCost = survey_.uniform;
    state_.leastLaneGain = kLeastLaneGain + kShareOfLanes * tolerance_;
    state_.best = {};
    state_.goalFaces.Clear();
    state_.wantedDeadEnds.Clear();
    for (const std::uint32_t face : FacesOfGoal(rules, Target())) {
        log.Read(layer.faces[face]);
        state_.goalFaces.Insert(face);
        state_.wantedDeadEnds.InsertWayInto(layer, face);
    }

    if (survey_.uniform > 0) {
        state_.weight = 1 + (mesh.IsLevel() ? 1 : kShareOfCones) * tolerance_;
        cones_.Begin(mesh, layer, survey_.uniform, state_.weight);
        ConeSeeker seeker(rules, log, state_, cones_);
        cones_.AddStart(seeker, start_, FacesOfStart(rules, start_));
        survey_.hasInvalid = seeker.SawInvalidCost();
        return;
    }
    state_.weight = 1;
    isConfirming_ = false;
    const std::uint32_t face = rules.FaceOf(Origin().triangle);
    const float multiplier = rules.FaceCost(face);
    const float expected =
        std::max(state_.estimate.FromPoint(layer, face, Origin(), multiplier),
                 1e-3F * multiplier * (1 + PlanDistance(start_.Position(), goal_.Position())));
    points_.Begin(mesh, layer, {Origin(), effort.error, expected, multiplier * SlopeCostOfRounding(rules)},
                  effort.eagerWeight);
    PointSeeker seeker(rules, log, state_, points_);
    points_.AddStart(seeker, Origin(), FacesOfStart(rules, Origin()));
    survey_.hasInvalid = seeker.SawInvalidCost();
}

PathResult DirectSearch::Run(const Rules& rules, ReadLog& log, const Guidance& guidance, std::uint64_t& steps,
                             Route& route) {
    if (survey_.hasInvalid) return PathResult::InvalidCost;
    return survey_.uniform > 0 ? RunCones(rules, log, guidance, steps, route)
                               : RunPoints(rules, log, guidance, steps, route);
}

PathResult DirectSearch::RunCones(const Rules& rules, ReadLog& log, const Guidance& guidance,
                                  std::uint64_t& steps, Route& route) {
    state_.estimate.Resume(rules);
    ConeSeeker seeker(rules, log, state_, cones_);
    const bool isOver = cones_.Run(seeker, steps);
    taken_ += cones_.StepsTaken();
    if (seeker.SawInvalidCost()) return PathResult::InvalidCost;
    // Costs become unequal if a volume or the user data changes between slices.
    if (!seeker.SawOtherCost()) {
        if (!isOver) return PathResult::NotDone;
        if (state_.best.cost == HUGE_VALF) return PathResult::Unreachable;
        if (FinishCones(rules, route)) return PathResult::Found;
    }
    survey_ = SurveyCosts(rules);
    survey_.uniform = 0;
    if (!survey_.hasInvalid) Start(rules, log, guidance);
    return survey_.hasInvalid ? PathResult::InvalidCost : RunPoints(rules, log, guidance, steps, route);
}

bool DirectSearch::FinishCones(const Rules& rules, Route& route) {
    TraceCones(cones_, rules, state_.best.from, EndInFace(*rules.mesh, rules.Layer(), goal_, state_.bestFace),
               route);
    route.front().location.y = start_.y;
    const bool isLevel = finisher_.FinishUniform(route, rules, survey_.uniform);
    // No route is cheaper on the ground than in plan.
    const float least = state_.best.cost / state_.weight;
    if (!isLevel && CostOf(route) > (1 + 0.9F * tolerance_) * least) return false;
    const float straight = survey_.uniform * Distance(start_.Position(), goal_.Position());
    if (route.size() > 2 && state_.best.cost <= state_.weight * straight)
        finisher_.GoStraightIfCheaper(route, rules, start_, goal_);
    return true;
}

PathResult DirectSearch::RunPoints(const Rules& rules, ReadLog& log, const Guidance& guidance,
                                   std::uint64_t& steps, Route& route) {
    const Rules searched = AsSearched(rules);
    state_.estimate.Resume(searched);
    PointSeeker seeker(searched, log, state_, points_);
    bool isOver = points_.Run(seeker, steps);
    taken_ += points_.StepsTaken();
    if (isOver && state_.best.cost != HUGE_VALF && tolerance_ > 0 && !std::exchange(isConfirming_, true)) {
        points_.Reconsider(seeker, PointEffort(rules, tolerance_).carefulWeight);
        isOver = points_.Run(seeker, steps);
        taken_ += points_.StepsTaken();
    }
    if (seeker.SawInvalidCost() || points_.SawInvalidSlope()) return PathResult::InvalidCost;
    if (!isOver) return PathResult::NotDone;
    if (state_.best.cost == HUGE_VALF) return PathResult::Unreachable;

    refiner_.SetLeastMultiplier(rules.PricesSlopes() ? 0 : survey_.least);
    refiner_.Trace(points_, searched, state_.best, state_.bestFace,
                   EndInFace(*rules.mesh, rules.Layer(), Target(), state_.bestFace), tolerance_, route);
    if (isBackward_) TurnRound(route);
    finisher_.FinishPriced(route, rules, tolerance_);
    finisher_.GoStraightIfCheaper(route, rules, start_, goal_);
    // Where two fronts meet between an edge's points, the way back may follow the wrong one. The route is
    // then dearer than the search found, and more points tell the fronts apart.
    if (tolerance_ > 0 && CostOf(route) > (1.001F + kShareOfTracing * tolerance_) * state_.best.cost) {
        tolerance_ = tolerance_ > kLeastRetriedTolerance ? tolerance_ / 4 : 0;
        Start(rules, log, guidance);
        return survey_.hasInvalid ? PathResult::InvalidCost : PathResult::NotDone;
    }
    return PathResult::Found;
}

}  // namespace wend::detail
