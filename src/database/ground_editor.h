#pragma once

#include <cstdint>
#include <vector>

#include "core/slot_map.h"
#include "database/live_mesh.h"
#include "wend/database/ids.h"

namespace wend::detail {

/// Holds the sectors that the game has asked for, and brings the mesh's cells in line with them.
class GroundEditor {
public:
    Result<SectorId> AddSector(const NavData& data);
    Status RemoveSector(SectorId id);

    /// Applies waiting edits, rebuilding about `steps` cells. Returns the cells that were set or removed.
    std::vector<std::uint32_t> Apply(LiveMesh& mesh, std::uint64_t steps);
    [[nodiscard]] bool IsPending() const { return !added_.empty() || !removed_.empty(); }
    [[nodiscard]] const AgentShape& GetAgentShape() const { return agent_; }

private:
    struct Sector {
        NavData data;
        std::uint32_t slot = kNone;  ///< In LiveMesh::sectors, once it is there.
    };

    SlotMap<SectorId, Sector> sectors_;
    std::vector<SectorId> added_;
    std::vector<std::uint32_t> removed_;
    AgentShape agent_;
};

}  // namespace wend::detail
