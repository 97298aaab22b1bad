#include "wend/query/prepare_costs.h"

#include "database/database_state.h"
#include "routing/estimates/guidance.h"

namespace wend::detail {
namespace {

Status CheckTags(const LiveMesh& mesh, const BoundLogic& bound) {
    const NavTag* invalid = nullptr;
    const auto check = [&](const NavTag& tag) {
        if (bound.table->tagCost(bound.userData, tag) == kInvalidCost) invalid = &tag;
    };
    for (const Surface& surface : mesh.surfaces) {
        if (surface.triangleCount != 0) check(*surface.tag);
    }
    for (const LinkTable::TagUse& use : mesh.links.tags) check(*use.tag);
    if (invalid == nullptr) return {};
    return Error{ErrorCode::InvalidCost,
                 "the multiplier of tag '" + invalid->GetName() + "' is zero, negative or NaN"};
}

}  // namespace

Status PrepareCosts(Database& database, const BoundLogic& bound, PrepareMode mode, float tolerance) {
    if (bound.fault != UserDataFault::None) return MissingUserDataError();
    if (mode == PrepareMode::Now) database.Update({.upkeepSteps = 0});
    DatabaseState& state = Access::GetState(database);
    if (Status status = CheckTags(state.mesh, bound); !status) return status;

    const Rules rules{&state.mesh, bound.table, bound.userData};
    GroundCosts costs;
    const CostRange range = PriceGround(rules, costs);
    if (range.hasInvalid)
        return Error{ErrorCode::InvalidCost, "the multiplier of a triangle is zero, negative or NaN"};
    const bool isEven = IsEven(range);
    const bool needsLandmarks =
        NeedsLandmarks(rules, tolerance) || (Upkeep::IsSmall(state.mesh) && range.least < range.greatest);
    // Landmarks know only the costs of tags.
    const bool hasOwnLandmarks = !costs.isByTriangle && !isEven && !SkipsScan(rules);
    if (needsLandmarks && !hasOwnLandmarks) state.upkeep.PreparePlainLandmarks();
    if (!SkipsScan(rules)) {
        const GroundCosts* own = ArePlain(costs, range) ? nullptr : &costs;
        if (Status status = state.upkeep.Prepare(state.mesh, own, needsLandmarks && hasOwnLandmarks); !status)
            return status;
    }
    if (mode != PrepareMode::Now) return {};
    database.Update();
    if (isEven) state.upkeep.ExpectShortRoutes(state.mesh);
    database.Update();
    return {};
}

}  // namespace wend::detail
