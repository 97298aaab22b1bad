#include "routing/estimates/guidance.h"

#include <algorithm>

namespace wend::detail {

CostRange PriceGround(const Rules& rules, GroundCosts& costs) {
    costs.isByTriangle = rules.logic->kind == LogicKind::PerTriangle;
    costs.pricesSlopes = rules.PricesSlopes();
    costs.multipliers.assign(
        costs.isByTriangle ? rules.mesh->triangles.faces.size() : rules.mesh->surfaces.size(),
        GroundCosts::kUnknown);
    return rules.logic->priceGround(rules.userData, *rules.mesh, costs.multipliers);
}

bool SkipsScan(const Rules& rules) {
    constexpr std::size_t kMostSurfacesOfShortScan = 1000;
    return rules.logic->hasOwnHeuristic && (rules.logic->kind == LogicKind::PerTriangle ||
                                            rules.mesh->surfaces.size() > kMostSurfacesOfShortScan);
}

bool NeedsLandmarks(const Rules& rules, float tolerance) {
    return tolerance < kLeastToleranceOfTables || SkipsScan(rules) ||
           (rules.PricesSlopes() && !Live(*rules.mesh).IsLevel());
}

void Guidance::Begin(const Rules& rules, const Upkeep& upkeep) {
    upkeep_ = &upkeep;
    mesh_ = &Live(*rules.mesh);
    version_ = upkeep.Version();
    revision_ = mesh_->shapeRevision;
    match_ = {};
    hasTables_ = false;
    isPriced_ =
        rules.logic->priceGround != nullptr && upkeep.sets.KnowsSurfacesOf(*mesh_) && !SkipsScan(rules);
    const CostRange range = isPriced_ ? PriceGround(rules, costs_) : CostRange{};
    survey_ = SurveyCosts(rules, isPriced_ ? &range : nullptr);
    scale_ = rules.SlopeCost(1, 0);
    isPriced_ = isPriced_ && !range.hasInvalid && IsUsable(range.least) && IsUsable(scale_);
    if (!isPriced_) return;

    isEven_ = IsEven(range);
    if (ArePlain(costs_, range)) {
        match_ = {&upkeep.sets.Plain(), true};
        scale_ = range.least;
    } else {
        match_ = upkeep.sets.Find(costs_);
    }
    hasTables_ = match_.set != nullptr && upkeep.regions.HasNoticed(*mesh_) &&
                 2 * match_.set->freshLeaves > upkeep.regions.LeafCount();
}

bool Guidance::Resume(const Rules& rules, const Upkeep& upkeep) {
    if (version_ == upkeep.Version() && revision_ == rules.mesh->shapeRevision) return false;
    Begin(rules, upkeep);
    return true;
}

const Region* Guidance::LeafAt(const Location& location) const {
    if (!Regions().HasNoticed(*mesh_)) return nullptr;
    const std::uint32_t leaf = Regions().LeafOf(*mesh_, mesh_->polygonOfTriangle[location.triangle]);
    return leaf != kNone && Regions()[leaf].isSurveyed ? &Regions()[leaf] : nullptr;
}

bool Guidance::AwaitsTables() const {
    return isPriced_ && (match_.set == nullptr || !match_.set->hasTables || !match_.set->chores.IsEmpty() ||
                         upkeep_->regions.IsPending());
}

void Guidance::Report(Need need) const {
    if (!HasOwnLandmarks() && need.landmarks + need.urgentLandmarks != 0) {
        upkeep_->sets.Report(upkeep_->sets.Plain(), {0, need.landmarks, need.urgentLandmarks});
        need = {need.tables};
    }
    if (match_.set != nullptr) upkeep_->sets.Report(*match_.set, match_.isWhole ? need : Need{});
    if (isPriced_ && !match_.isWhole) upkeep_->sets.Wish(costs_, need);
}

void Guidance::ForEachDifference(FunctionRef<void(std::uint32_t)> visit) const {
    if (match_.isWhole || !costs_.isByTriangle) return;
    const GroundCosts& known = match_.set->costs;
    for (std::uint32_t triangle = 0; triangle < costs_.multipliers.size(); ++triangle) {
        if (costs_.multipliers[triangle] != known.At(triangle) &&
            costs_.multipliers[triangle] != GroundCosts::kUnknown)
            visit(triangle);
    }
}

bool Guidance::HasLandmarks() const {
    const CostSet* best = LandmarkSets()[HasOwnLandmarks() ? 0 : 1];
    return best != nullptr && best->LandmarksFor(*mesh_) != nullptr;
}

std::array<const CostSet*, 2> Guidance::LandmarkSets() const {
    return {HasOwnLandmarks() ? match_.set : nullptr, &upkeep_->sets.Plain()};
}

}  // namespace wend::detail
