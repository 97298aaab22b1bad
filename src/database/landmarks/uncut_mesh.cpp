#include "database/landmarks/uncut_mesh.h"

#include <algorithm>

#include "core/memory/containers.h"
#include "core/search_support.h"
#include "database/edits/cell_rebuilder.h"
#include "mesh/locate.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

bool UncutMesh::Advance(LiveMesh& live, std::uint64_t& steps) {
    constexpr std::uint64_t kSearchStepsPerEditStep = 200;
    if (isWhole_) return true;
    if (steps == 0) return false;
    if (!std::exchange(hasBegun_, true)) {
        for (const LiveSector& sector : live.sectors) {
            if (sector.cellCount == 0) continue;
            const std::uint32_t slot = change_.AddSector(sector.data, sector.cellTree, nullptr);
            LiveSector& copy = change_.GetArrival(slot);
            copy.firstStoredVertex = sector.firstStoredVertex;
            for (std::uint32_t cell = 0; cell < sector.cellCount; ++cell) {
                change_.AddStoredCell(slot, copy.firstCell + cell);
                cells_.emplace_back(sector.firstCell + cell, copy.firstCell + cell);
            }
        }
        Spend(steps, cells_.size());
    }
    Effort effort(steps / kSearchStepsPerEditStep + 1);
    const auto copy = [&](std::size_t index) {
        CopyCell(live, cells_[index].first, cells_[index].second, effort);
    };
    if (!isShown_ && effort.WorkUpTo(copied_, cells_.size(), copy) && change_.Build(effort)) {
        Vector<std::uint32_t> changed;
        change_.Show(changed, effort);
        isShown_ = true;
    }
    const bool isDone = isShown_ && change_.Clear(effort);
    Spend(steps, kSearchStepsPerEditStep * effort.CountSteps());
    if (!isDone) return false;
    CopyLinks(live);
    isWhole_ = true;
    return true;
}

void UncutMesh::CopyCell(LiveMesh& live, std::uint32_t cell, std::uint32_t copy, Effort& effort) {
    CellGeometry geometry = UncutGeometry(live, cell);
    if (mesh_.surfaces.size() < live.surfaces.size()) mesh_.surfaces.resize(live.surfaces.size());
    for (const CellGeometry::Triangle& triangle : geometry.triangles) {
        mesh_.surfaces[triangle.surface].tag = live.surfaces[triangle.surface].tag;
        mesh_.surfaces[triangle.surface].storedTag = live.surfaces[triangle.surface].storedTag;
    }
    change_.SetCell(copy, std::move(geometry), effort);
}

void UncutMesh::CopyLinks(const LiveMesh& live) {
    mesh_.links = live.links;
    for (const LinkTable::TagUse& use : live.links.tags) linkTagIds_[use.tag] = TagTable::IdOf(*use.tag);
    OrderedMap<std::uint32_t, Vector<std::uint32_t>> nodesOfCell;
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
