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
    const bool isByTriangle = bound.table->kind == LogicKind::PerTriangle;
    if (bound.fault != UserDataFault::None) return isByTriangle ? Status() : MissingUserDataError();
    if (mode == PrepareMode::Now) database.Update({.upkeepSteps = 0});
    DatabaseState& state = Access::GetState(database);
    if (Status status = CheckTags(state.mesh, bound); !status) return status;

    GroundCosts costs;
    const CostRange range = PriceGround({&state.mesh, bound.table, bound.userData}, costs);
    if (range.hasInvalid) return {};
    const bool isEven = !range.hasForbidden && range.least >= range.greatest;
    // Tables serve neither strict searches, nor hills on which slopes have a price, nor short routes.
    const bool needsLandmarks = tolerance < kLeastToleranceOfTables ||
                                (costs.pricesSlopes && !state.mesh.IsLevel()) ||
                                (Upkeep::IsSmall(state.mesh) && range.least < range.greatest);
    // Landmarks know only the costs of tags.
    const bool hasOwnLandmarks = !isByTriangle && !isEven;
    if (needsLandmarks && !hasOwnLandmarks)
        static_cast<void>(state.upkeep.Prepare(state.mesh, nullptr, true));
    if (Status status = state.upkeep.Prepare(state.mesh, ArePlain(costs, range) ? nullptr : &costs,
                                             needsLandmarks && hasOwnLandmarks);
        !status)
        return status;
    if (mode != PrepareMode::Now) return {};
    database.Update();
    if (isEven) state.upkeep.ExpectShortRoutes(state.mesh);
    database.Update();
    return {};
}

}  // namespace wend::detail
