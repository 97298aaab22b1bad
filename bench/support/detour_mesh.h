#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <cstddef>
#include <span>
#include <vector>

#include "bench/support/tag_costs.h"
#include "wend/navdata/nav_data.h"

namespace wend::bench {

/// The ground of a NavData in the form that suits Detour best: one tile of convex polygons with up to
/// six corners, the exact vertices, a detail mesh, a BV tree, and an area for each distinct cost.
/// Links are left out. One tile holds about 70,000 triangles; a larger mesh ends the program.
class DetourMesh {
public:
    explicit DetourMesh(const NavData& navData, const TagCosts& costs = {});
    /// The sectors of a generated world, as a square of tiles that are all loaded. All ground costs the same.
    DetourMesh(std::span<const NavData> sectors, float sectorSide);

    /// Adds or removes the tile of a sector.
    void SetLoaded(std::size_t sector, bool isLoaded);

    [[nodiscard]] dtNavMesh& GetNavMesh() { return navMesh_; }
    [[nodiscard]] const dtNavMesh& GetNavMesh() const { return navMesh_; }
    /// The costs, divided by the smallest so that Detour's fixed heuristic is a tight lower bound.
    [[nodiscard]] const dtQueryFilter& GetFilter() const { return filter_; }
    [[nodiscard]] int GetPolygonCount() const { return navMesh_.getTile(0)->header->polyCount; }
    [[nodiscard]] std::size_t GetMemoryUsage() const;

private:
    struct Tile {
        std::vector<unsigned char> bytes;
        dtTileRef ref = 0;
    };

    std::vector<Tile> tiles_;
    dtNavMesh navMesh_;
    dtQueryFilter filter_;
};

}  // namespace wend::bench
