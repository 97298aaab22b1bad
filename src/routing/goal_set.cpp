#include "routing/goal_set.h"

namespace wend::detail {

void GoalSet::Reset(const Guidance& guidance, bool wantsEach, float maxCost) {
    guidance_ = &guidance;
    wantsEach_ = wantsEach;
    maxCost_ = maxCost;
    goals_.clear();
}

void GoalSet::Clear(const Rules& rules, SpreadingSearch& search) {
    constexpr float kDoubtOfPoints = 1.03F;
    constexpr float kTrustInLandmarks = 0.98F;
    search_ = &search;
    doubt_ = search.UsesCones() ? 1 : kDoubtOfPoints;
    bound_ = std::nextafter(maxCost_ * doubt_ * (1 + kCostRounding), HUGE_VALF);
    unreached_ = goals_.size();
    entries_.clear();
    firstEntry_.Clear();
    firstEntry_.Fit(rules.Layer().faces.size());
    const SpreadingSearch::Plan& plan = search.GetPlan();
    for (std::uint32_t index = 0; index < goals_.size(); ++index) {
        goals_[index].way = {};
        Index(rules, index);
        if (!IsGuided()) continue;
        guides_[index].estimate.Begin(rules, *guidance_, plan.survey, goals_[index].location,
                                      kTrustInLandmarks);
        guides_[index].uniformCost = plan.survey.uniform;
    }
}

void GoalSet::Index(const Rules& rules, std::uint32_t goal) {
    const FaceLayer& layer = rules.Layer();
    const Location& location = goals_[goal].location;
    for (std::uint32_t face : FacesOfGoal(rules, location)) {
        search_->Log().Read(layer.faces[face]);
        const auto entry = static_cast<std::uint32_t>(entries_.size());
        entries_.push_back({goal, std::exchange(firstEntry_.Get(face, kNone), entry)});
        while (layer.faces[face].exit != Face::kNoExit) {
            face = layer.edges[layer.faces[face].firstEdge + layer.faces[face].exit].neighbour;
            if (Wants(face)) break;
            firstEntry_.Set(face, kNone);
        }
    }
}

void GoalSet::Resume(const Rules& rules) {
    firstEntry_.Fit(rules.Layer().faces.size());
    for (std::size_t index = 0; IsGuided() && index < goals_.size(); ++index)
        guides_[index].estimate.Resume(rules);
}

std::uint32_t GoalSet::FirstEntry(std::uint32_t face) const {
    const std::uint32_t* entry = firstEntry_.Find(face);
    return entry != nullptr ? *entry : kNone;
}

void GoalSet::AddLanes(ExtraLanes& lanes) const {
    constexpr float kLeastGain = 0.002F;
    // The lanes that all searches see serve a goal that is further away to within a few centimetres.
    constexpr float kNear = 4;
    for (const Goal& goal : goals_) {
        if (IsGuided() || lanes.LandsWithin(kNear, goal.location.plan))
            lanes.AddToward(goal.location.plan, kLeastGain);
    }
}

void GoalSet::Visit(const ConeView& view) {
    for (std::uint32_t entry = FirstEntry(view.face); entry != kNone; entry = entries_[entry].next) {
        Goal& goal = goals_[entries_[entry].goal];
        if (search_->Cones().Reaches(view, goal.location.plan))
            Arrive(goal, {{search_->Cones().CostTo(view, goal.location.plan), view.root, 0}, view.face});
    }
}

void GoalSet::Visit(PolicyGround& /*ground*/, std::uint32_t face) {
    for (std::uint32_t entry = FirstEntry(face); entry != kNone; entry = entries_[entry].next) {
        Goal& goal = goals_[entries_[entry].goal];
        Arrive(goal, {search_->Points().CheapestWayTo(goal.location), face});
    }
}

void GoalSet::Arrive(Goal& goal, const SpreadWay& way) {
    if (way.cost >= goal.way.cost) return;
    const float before = std::exchange(goal.way, way).cost;
    if (!wantsEach_) {
        bound_ = std::min(bound_, way.cost * doubt_);
        return;
    }
    unreached_ -= before == HUGE_VALF ? 1 : 0;
    if (unreached_ != 0 || before < bound_) return;
    bound_ =
        std::min(bound_, std::ranges::max(goals_, {}, [](const Goal& one) { return one.way.cost; }).way.cost);
}

void GoalSet::Estimate(PolicyGround& ground, const EdgeEstimate& points) {
    std::ranges::fill(points.remaining, IsGuided() ? HUGE_VALF : 0);
    for (std::size_t index = 0; IsGuided() && index < goals_.size(); ++index) {
        PointSeeker(ground.GetRules(), search_->Log(), guides_[index], search_->Points())
            .Estimate({points.portal, points.first, points.last, points.along, remaining_, points.error});
        for (std::size_t at = 0; at < points.along.size(); at += 4)
            Min(Float4::Load(&points.remaining[at]), Float4::Load(&remaining_[at]))
                .Store(&points.remaining[at]);
    }
}

}  // namespace wend::detail
