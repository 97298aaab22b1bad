#include "wend/database/database.h"

#include <algorithm>

#include "core/maths/ordering.h"
#include "core/maths/standard_floats.h"
#include "database/database_state.h"
#include "navdata/tag_order.h"
#include "wend/core/detail/memory.h"

namespace wend {

Database::Database(const DatabaseSettings& settings)
    : Database(detail::MakeOwned<detail::DatabaseState>(settings)) {}

Database::Database(detail::Owned<detail::DatabaseState> state)
    : state_(std::move(state)), mesh_(&state_->mesh) {
    state_->self = this;
}

Database::Database(const NavData& navData, const DatabaseSettings& settings) : Database(settings) {
    // The first sector has nothing to overlap, so it cannot be refused.
    static_cast<void>(AddNavData(navData));
    state_->upkeep.ExpectSearches();
    Update();
    state_->upkeep.ExpectShortRoutes(state_->mesh);
    Update();
}

Database::~Database() = default;

NavGraph& Database::GetNavGraph() {
    return state_->graph;
}

const NavGraph& Database::GetNavGraph() const {
    return state_->graph;
}

Result<SectorId> Database::AddNavData(const NavData& navData) {
    const detail::StandardFloats floats;
    Result<SectorId> sector = state_->ground.AddSector(navData, nullptr);
    if (sector) state_->graph.AddSectorLinks(*sector, navData.GetLinks());
    return sector;
}

Result<SectorId> Database::AddNavData(const PreparedSector& sector) {
    const detail::StandardFloats floats;
    Result<SectorId> id = state_->ground.AddSector(sector.GetNavData(), detail::Access::GetState(sector));
    if (id) state_->graph.AddSectorLinks(*id, sector.GetNavData().GetLinks());
    return id;
}

Status Database::ReplaceNavData(SectorId sector, const NavData& navData) {
    const detail::StandardFloats floats;
    return state_->ground.ReplaceSector(sector, navData, nullptr);
}

Status Database::ReplaceNavData(SectorId sector, const PreparedSector& prepared) {
    const detail::StandardFloats floats;
    return state_->ground.ReplaceSector(sector, prepared.GetNavData(), detail::Access::GetState(prepared));
}

Status Database::RemoveNavData(SectorId sector) {
    const detail::StandardFloats floats;
    Status status = state_->ground.RemoveSector(sector);
    if (status) state_->graph.RemoveSectorLinks(sector);
    return status;
}

bool Database::HasPendingEdits() const {
    return state_->HasOwnEdits() || state_->bodies.HasPendingEdits();
}

bool Database::HasPendingUpkeep() const {
    return state_->upkeep.IsPending(state_->mesh) || state_->bodies.HasPendingUpkeep();
}

std::uint64_t Database::GetRevision() const {
    return mesh_->revision;
}

std::size_t Database::GetTriangleCount() const {
    return state_->mesh.TriangleCount();
}

Box3f Database::GetBounds() const {
    const detail::StandardFloats floats;
    Box3f bounds;
    for (const detail::LiveSector& sector : state_->mesh.sectors) bounds.Include(sector.data.GetBounds());
    return bounds;
}

const AgentShape& Database::GetAgentShape() const {
    return state_->ground.GetAgentShape();
}

std::vector<NavTag> Database::GetTags() const {
    detail::Vector<NavTag> tags;
    for (const detail::Surface& surface : mesh_->surfaces) {
        if (surface.triangleCount != 0) tags.push_back(*surface.tag);
    }
    for (const detail::LinkTable::TagUse& use : state_->mesh.links.tags) tags.push_back(*use.tag);
    detail::Sort(tags, {}, detail::TagOrder);
    tags.erase(std::unique(tags.begin(), tags.end()), tags.end());
    return detail::ToStdVector(std::move(tags));
}

NavTriangle Database::GetTriangle(TriangleId id) const {
    const detail::Mesh* mesh = mesh_;
    if (!mesh->IsLive(id))
        mesh = mesh_->Home().IsLive(id) ? &mesh_->Home() : state_->Home().bodies.FindMeshOf(id);
    return mesh != nullptr ? detail::Access::Make<NavTriangle>(*mesh, id.index) : NavTriangle();
}

void Database::ForEachTriangle(FunctionRef<void(NavTriangle)> visit) const {
    for (const detail::Cell& cell : mesh_->cells) {
        for (std::uint32_t offset = 0; offset < cell.triangleCount; ++offset)
            visit(detail::Access::Make<NavTriangle>(*mesh_, cell.firstTriangle + offset));
    }
}

Status Database::Validate() const {
    const detail::StandardFloats floats;
    return detail::ValidateLiveMesh(state_->mesh);
}

}  // namespace wend
