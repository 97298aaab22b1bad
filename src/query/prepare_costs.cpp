#include "wend/query/prepare_costs.h"

#include <algorithm>
#include "core/hooks/zone.h"
#include "core/maths/standard_floats.h"
#include "database/database_state.h"
#include "routing/estimates/guidance.h"
#include "wend/core/detail/memory.h"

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

Status AskForTables(DatabaseState& state, const BoundLogic& bound, float tolerance, bool& isEven) {
    if (Status status = CheckTags(state.mesh, bound); !status) return status;

    const Rules rules{&state.mesh, bound.table, bound.userData};
    GroundCosts costs;
    const CostRange range = PriceGround(rules, costs);
    if (range.hasInvalid)
        return Error{ErrorCode::InvalidCost, "the multiplier of a triangle is zero, negative or NaN"};
    isEven = IsEven(range);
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
    return {};
}

}  // namespace

Status PrepareCosts(Database& database, const BoundLogic& bound, PrepareMode mode, float tolerance) {
    const StandardFloats floats;
    const Zone zone("Wend prepare costs");
    if (bound.fault != UserDataFault::None) return MissingUserDataError();
    if (mode == PrepareMode::Now) database.Update({.upkeepSteps = 0});
    DatabaseState& home = Access::GetState(database);
    Status status;
    Vector<const DatabaseState*> even;
    const auto ask = [&](DatabaseState& state) {
        bool isEven = false;
        if (status) status = AskForTables(state, bound, tolerance, isEven);
        if (isEven) even.push_back(&state);
    };
    ask(home);
    const bool pricesTriangles = bound.table->kind == LogicKind::PerTriangle;
    home.bodies.ForEach([&](DatabaseState& state) {
        if (state.target.keepsTriangles == pricesTriangles) ask(state);
    });
    if (!status || mode != PrepareMode::Now) return status;
    database.Update();
    const auto expect = [&](const DatabaseState& state) {
        if (std::ranges::count(even, &state) != 0) state.upkeep.ExpectShortRoutes(state.mesh);
    };
    expect(home);
    home.bodies.ForEach(expect);
    database.Update();
    return {};
}

}  // namespace wend::detail
