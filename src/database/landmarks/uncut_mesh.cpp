#include "database/landmarks/uncut_mesh.h"

#include <algorithm>
#include <map>

#include "core/search_support.h"
#include "database/ground/cell_rebuilder.h"
#include "mesh/locate.h"

namespace wend::detail {

bool UncutMesh::Advance(LiveMesh& live, std::uint64_t& steps) {
    constexpr std::uint64_t kStepsPerTriangle = 8;
    if (isWhole_) return true;
    if (!std::exchange(hasBegun_, true)) {
        for (const LiveSector& sector : live.sectors) {
            if (sector.cellCount == 0) continue;
            LiveSector& copy = mesh_.sectors[mesh_.AddSector(sector.data)];
            copy.firstStoredVertex = sector.firstStoredVertex;
            for (std::uint32_t cell = 0; cell < sector.cellCount; ++cell) {
                cells_.emplace_back(sector.firstCell + cell, copy.firstCell + cell);
            }
        }
        Spend(steps, cells_.size());
    }
    for (; copied_ < cells_.size() && steps > 0; ++copied_) {
        const auto [cell, copy] = cells_[copied_];
        CopyCell(live, cell, copy);
        Spend(steps, kStepsPerTriangle * mesh_.cells[copy].triangleCount);
    }
    mesh_.Commit();
    if (copied_ < cells_.size()) return false;
    CopyLinks(live);
    isWhole_ = true;
    return true;
}

void UncutMesh::CopyCell(LiveMesh& live, std::uint32_t cell, std::uint32_t copy) {
    const CellGeometry geometry = UncutGeometry(live, cell);
    if (mesh_.surfaces.size() < live.surfaces.size()) mesh_.surfaces.resize(live.surfaces.size());
    for (const CellGeometry::Triangle& triangle : geometry.triangles) {
        mesh_.surfaces[triangle.surface].tag = live.surfaces[triangle.surface].tag;
        mesh_.surfaces[triangle.surface].storedTag = live.surfaces[triangle.surface].storedTag;
    }
    mesh_.SetCell(copy, geometry);
}

void UncutMesh::CopyLinks(LiveMesh& live) {
    mesh_.links = live.links;
    for (const LinkTable::TagUse& use : live.links.tags) linkTagIds_[use.tag] = live.InternTag(*use.tag);
    std::map<std::uint32_t, std::vector<std::uint32_t>> nodesOfCell;
    for (LinkNode& node : mesh_.links.nodes) node.ground = {};
    for (const CellDetail& detail : live.cellDetails) {
        for (const std::uint32_t index : detail.linkNodes) {
            constexpr HookingTolerance kSamePlace{0.5F, 0.5F, 0.01F};
            Location& ground = mesh_.links.nodes[index].ground;
            ground = Hook(mesh_, live.links.nodes[index].ground.Position(), kSamePlace);
            if (ground) nodesOfCell[mesh_.triangles.faces[ground.triangle].cell].push_back(index);
        }
    }
    for (auto& [cell, nodes] : nodesOfCell) mesh_.SetLinkNodes(cell, std::move(nodes));
    mesh_.Commit();
}

}  // namespace wend::detail
