#include "database/ground_editor.h"

namespace wend::detail {

Result<SectorId> GroundEditor::AddSector(const NavData& data) {
    agent_ = data.GetAgentShape();
    added_.push_back(sectors_.Insert({data}));
    return added_.back();
}

Status GroundEditor::RemoveSector(SectorId id) {
    const Sector* sector = sectors_.Find(id);
    if (sector == nullptr) return Error{ErrorCode::StaleId, "the sector is not in this database"};
    if (sector->slot != kNone) removed_.push_back(sector->slot);
    sectors_.Erase(id);
    return {};
}

std::vector<std::uint32_t> GroundEditor::Apply(LiveMesh& mesh, std::uint64_t /*steps*/) {
    for (const std::uint32_t slot : std::exchange(removed_, {})) mesh.RemoveSector(slot);
    for (const SectorId id : std::exchange(added_, {})) {
        Sector* sector = sectors_.Find(id);
        if (sector == nullptr || sector->data.GetTriangleCount() == 0) continue;
        sector->slot = mesh.AddSector(sector->data);
        const LiveSector& live = mesh.sectors[sector->slot];
        for (std::uint32_t cell = live.firstCell; cell < live.firstCell + live.cellCount; ++cell) {
            mesh.SetCell(cell, mesh.StoredGeometry(cell));
        }
    }
    return mesh.Commit();
}

}  // namespace wend::detail
