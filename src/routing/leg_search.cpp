#include "routing/leg_search.h"

#include "routing/border_sides.h"

namespace wend::detail {
namespace {

/// More than this gains no speed, and weighted estimates could overflow.
constexpr float kMostTolerance = 100;

/// How the point search spends a tolerance. The factors were fitted so that the worst excess over many
/// paintings stays near the tolerance itself.
struct PointEffort {
    explicit PointEffort(float tolerance)
        : spacing(0.006F + 4.7F * tolerance),
          pointsPerWidth(3 / (1 + 50 * tolerance)),
          trust(std::min(1.0F, 0.98F + tolerance)),
          weight(1 + 2 * tolerance),
          rounds(tolerance < 0.01F ? 48 : 24) {}

    float spacing;  ///< Between points, as a share of the estimated cost.
    float pointsPerWidth;
    float trust;  ///< In prepared landmarks, which may be a little high.
    float weight;
    int rounds;
};

}  // namespace

void LegSearch::Begin(const Rules& rules, ReadLog& log, const Upkeep& upkeep, const Location& start,
                      const Location& goal, float tolerance) {
    start_ = start;
    goal_ = goal;
    tolerance_ = std::min(tolerance, kMostTolerance);
    survey_ = SurveyCosts(rules);
    if (!survey_.hasInvalid) Start(rules, log, upkeep);
}

void LegSearch::Start(const Rules& rules, ReadLog& log, const Upkeep& upkeep) {
    const LiveMesh& mesh = Live(*rules.mesh);
    const FaceLayer& layer = rules.Layer();
    const PointEffort effort(tolerance_);
    state_.estimate.Begin(rules, upkeep, survey_, start_, goal_, effort.trust);
    state_.uniformCost = survey_.uniform;
    state_.bestCost = HUGE_VALF;
    state_.goalFaces.Clear();
    state_.wantedDeadEnds.Clear();
    for (const std::uint32_t face : FacesOfGoal(rules, goal_)) {
        log.Read(layer.faces[face]);
        state_.goalFaces.Insert(face);
        state_.wantedDeadEnds.InsertWayInto(layer, face);
    }

    if (survey_.uniform > 0) {
        state_.weight = 1 + tolerance_;
        cones_.Begin(mesh, layer, survey_.uniform, state_.weight);
        ConeSeeker seeker(rules, log, state_, cones_);
        cones_.AddStart(seeker, start_, FacesOfStart(rules, start_));
        survey_.hasInvalid = seeker.SawInvalidCost();
        return;
    }
    state_.weight = effort.weight;
    const std::uint32_t face = rules.FaceOf(start_.triangle);
    const float multiplier = rules.FaceCost(face);
    const float expected =
        std::max(state_.estimate.FromPoint(layer, face, start_.plan, multiplier),
                 1e-3F * multiplier * (1 + PlanDistance(start_.Position(), goal_.Position())));
    points_.Begin(mesh, layer, start_.plan, effort.spacing * expected, effort.pointsPerWidth);
    PointSeeker seeker(rules, log, state_, points_);
    points_.AddStart(seeker, start_, FacesOfStart(rules, start_));
    survey_.hasInvalid = seeker.SawInvalidCost();
}

LegSearch::Outcome LegSearch::Run(const Rules& rules, ReadLog& log, const Upkeep& upkeep,
                                  std::uint64_t& steps, std::uint64_t& taken) {
    if (survey_.hasInvalid) return Outcome::InvalidCost;
    state_.estimate.Resume(rules);
    bool isOver = false;
    if (survey_.uniform > 0) {
        ConeSeeker seeker(rules, log, state_, cones_);
        isOver = cones_.Run(seeker, steps);
        taken += cones_.StepsTaken();
        survey_.hasInvalid = seeker.SawInvalidCost();
        if (seeker.SawOtherCost()) {
            // A volume or the user data changed between slices.
            survey_ = SurveyCosts(rules);
            survey_.uniform = 0;
            Start(rules, log, upkeep);
        }
    }
    if (survey_.uniform == 0) {
        PointSeeker seeker(rules, log, state_, points_);
        isOver = points_.Run(seeker, steps);
        taken += points_.StepsTaken();
        survey_.hasInvalid = survey_.hasInvalid || seeker.SawInvalidCost();
    }
    if (survey_.hasInvalid) return Outcome::InvalidCost;
    if (!isOver) return Outcome::Paused;
    if (state_.bestCost == HUGE_VALF) return Outcome::Unreachable;
    Finish(rules);
    return Outcome::Found;
}

void LegSearch::Finish(const Rules& rules) {
    const Location end = EndInFace(*rules.mesh, rules.Layer(), goal_, state_.bestFace);
    if (survey_.uniform > 0) {
        TraceCones(cones_, rules, state_.bestFrom, end, route_);
        route_.front().location.y = start_.y;
        FinishUniformRoute(route_, survey_.uniform);
    } else {
        refiner_.SetLeastMultiplier(survey_.least);
        refiner_.Trace(points_, rules, state_.bestFrom, state_.bestFace, end, PointEffort(tolerance_).rounds,
                       route_);
        FinishPricedRoute(route_, rules, tolerance_);
        KeepOffOneWayBorders(rules, route_, SideMatters::ForPrice);
    }
}

}  // namespace wend::detail
