#include "wend/query/prepare_costs.h"

#include "database/database_state.h"

namespace wend::detail {

Status PrepareCosts(Database& database, const BoundLogic& bound, PrepareMode mode) {
    const LogicTable& logic = *bound.table;
    if (logic.kind == LogicKind::PerTriangle) return {};
    if (bound.fault != UserDataFault::None) return MissingUserDataError();
    if (mode == PrepareMode::Now) database.Update({.upkeepSteps = 0});
    DatabaseState& state = Access::GetState(database);
    const LiveMesh& mesh = state.mesh;

    TagCosts costs{std::vector<float>(mesh.TagCount(), TagCosts::kUnknown)};
    CostRange range;
    const NavTag* invalid = nullptr;
    const auto price = [&](std::uint32_t tag) {
        costs.byTag[tag] = logic.tagCost(bound.userData, mesh.GetTag(tag));
        range.Include(costs.byTag[tag]);
        if (costs.byTag[tag] == kInvalidCost) invalid = &mesh.GetTag(tag);
    };
    for (const LiveSector& sector : mesh.sectors) {
        for (const std::uint32_t tag : sector.tagIds) price(tag);
    }
    for (const LinkTable::TagUse& use : mesh.links.tags) price(mesh.FindTag(*use.tag));
    if (invalid != nullptr) {
        return Error{ErrorCode::InvalidCost,
                     "the multiplier of tag '" + invalid->GetName() + "' is zero, negative or NaN"};
    }

    // Where all costs are alike, the landmarks for plain distance serve as well.
    if (IsUsable(range.least) && (range.least != range.greatest || range.hasForbidden)) {
        costs.fallback = range.least;
        if (Status status = state.upkeep.Prepare(mesh, std::move(costs)); !status) return status;
    }
    if (mode == PrepareMode::Now) database.Update();
    return {};
}

}  // namespace wend::detail
