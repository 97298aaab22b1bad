#include "routing/spreading_search.h"

#include "routing/cost_field.h"
#include "routing/goal_set.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// Routes are refined as an AStarQuery's are at this tolerance.
constexpr float kTolerance = 0.01F;
/// A field states the costs of its points, which no refining corrects.
constexpr float kPointError = 0.001F;

}  // namespace

template <class Aim>
class SpreadingSearch::Client : public PolicyGround {
public:
    Client(const Rules& rules, SpreadingSearch& search, Aim& aim)
        : PolicyGround(rules, search.log_), search_(search), aim_(aim) {}

    float FaceCost(std::uint32_t face) { return Noted(PolicyGround::FaceCost(face)); }
    float CostAcross(std::uint32_t face, std::uint32_t edge) {
        return Noted(PolicyGround::CostAcross(face, edge));
    }
    [[nodiscard]] bool IsRestricted() const { return search_.UsesCones() || GetRules().ChecksTransitions(); }
    /// True if a search by cones has met a slope, or costs that have become unequal since it began.
    [[nodiscard]] bool SawOtherCost() const { return sawOtherCost_; }

    [[nodiscard]] float Bound() const { return sawOtherCost_ ? 0 : aim_.Bound(); }
    [[nodiscard]] bool Wants(std::uint32_t face) const { return aim_.Wants(face); }
    template <class... Place>
    float Priority(const Place&... place) {
        return aim_.Priority(*this, place...);
    }
    void AddLanes(LinkStops& stops, const LaneApproach& approach) {
        if (auto lanes = ExtraLanes::Beside(*this, stops, approach)) aim_.AddLanes(*lanes);
    }
    void Estimate(const EdgeEstimate& points) { aim_.Estimate(*this, points); }
    void Visit(const ConeView& view) {
        sawOtherCost_ = sawOtherCost_ || (Layer().faces[view.face].flags & Face::kSloped) != 0;
        aim_.Visit(view);
    }
    void Visit(std::uint32_t face) { aim_.Visit(*this, face); }

private:
    float Noted(float multiplier) {
        const float uniform = search_.plan_.survey.uniform;
        sawOtherCost_ = sawOtherCost_ || (uniform > 0 && multiplier != uniform && multiplier != kForbidden);
        return multiplier;
    }

    SpreadingSearch& search_;
    Aim& aim_;
    bool sawOtherCost_ = false;
};

template <class Aim>
void SpreadingSearch::Begin(const Rules& rules, const Plan& plan, Aim& aim) {
    plan_ = plan;
    if (plan_.survey.hasInvalid) return;
    aim.Clear(rules, *this);
    const Rules searched = AsSearched(rules);
    Client<Aim> client(searched, *this, aim);
    if (UsesCones()) {
        cones_.Begin(Live(*rules.mesh), rules.Layer(), plan_.survey.uniform);
        cones_.AddStart(client, plan_.origin, FacesOfStart(searched, plan_.origin));
    } else {
        points_.Begin(Live(*rules.mesh), rules.Layer(),
                      {plan_.origin, kPointError, plan_.leastCost,
                       rules.FaceCost(rules.FaceOf(plan_.origin.triangle)) * SlopeCostOfRounding(rules)});
        points_.AddStart(client, plan_.origin, FacesOfStart(searched, plan_.origin));
    }
    plan_.survey.hasInvalid = client.SawInvalidCost();
    if (client.SawOtherCost() && !client.SawInvalidCost()) BeginByPoints(rules, aim);
}

template <class Aim>
void SpreadingSearch::BeginByPoints(const Rules& rules, Aim& aim) {
    Plan plan = plan_;
    plan.survey = SurveyCosts(rules);
    plan.survey.uniform = 0;
    Begin(rules, plan, aim);
}

template <class Aim>
PathResult SpreadingSearch::Run(const Rules& rules, Aim& aim, std::uint64_t& steps) {
    if (plan_.survey.hasInvalid) return PathResult::InvalidCost;
    aim.Resume(rules);
    const Rules searched = AsSearched(rules);
    Client<Aim> client(searched, *this, aim);
    const bool isOver = UsesCones() ? cones_.Run(client, steps) : points_.Run(client, steps);
    if (client.SawInvalidCost() || (!UsesCones() && points_.SawInvalidSlope()))
        return PathResult::InvalidCost;
    if (client.SawOtherCost()) {
        BeginByPoints(rules, aim);
        return Run(rules, aim, steps);
    }
    return isOver ? PathResult::Found : PathResult::NotDone;
}

void SpreadingSearch::WritePath(const Rules& rules, const SpreadWay& way, const Location& place, Path& path) {
    const Location end = EndInFace(*rules.mesh, rules.Layer(), place, way.face);
    if (UsesCones()) {
        TraceCones(cones_, rules, way.from, end, route_);
        route_.front().location.y = plan_.origin.y;
    } else {
        refiner_.Trace(points_, AsSearched(rules), way, way.face, end, kTolerance, route_);
    }
    if (plan_.isInward) TurnRound(route_);
    if (UsesCones()) {
        finisher_.FinishUniform(route_, rules, plan_.survey.uniform);
    } else {
        finisher_.FinishPriced(route_, rules, kTolerance);
        finisher_.GoStraightIfCheaper(route_, rules, plan_.isInward ? place : plan_.origin,
                                      plan_.isInward ? plan_.origin : place);
    }
    slider_.Slide(route_, rules, finisher_);
    path.Clear();
    AppendToPath(*rules.mesh, route_, route_.size(), path);
}

template void SpreadingSearch::Begin(const Rules&, const Plan&, CostField&);
template PathResult SpreadingSearch::Run(const Rules&, CostField&, std::uint64_t&);
template void SpreadingSearch::Begin(const Rules&, const Plan&, GoalSet&);
template PathResult SpreadingSearch::Run(const Rules&, GoalSet&, std::uint64_t&);

}  // namespace wend::detail
