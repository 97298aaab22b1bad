#pragma once

#include <cstdint>

#include "core/box_tree.h"
#include "mesh/cell_geometry.h"
#include "navdata/meshing/convex_merge.h"
#include "wend/navdata/detail/nav_data_storage.h"

namespace wend::detail {

/// What follows from a cell's triangles alone, wherever they are put in a mesh.
struct CellLayout {
    ConvexMerge merge;
    BoxTree triangleTree;           ///< Its values are places in `merge.triangles`.
    std::uint32_t vertexCount = 0;  ///< About how many it adds to a mesh.

    /// The ticks of Effort that it takes to make.
    [[nodiscard]] std::uint64_t CountTicks() const { return 1000 + 250 * merge.triangles.size(); }
    [[nodiscard]] std::size_t GetMemoryUsage() const;
};

/// How far ground may be from what is taken for it, in metres: the body's climb, within reason.
inline float HeightAllowanceFor(const AgentShape& agent) {
    return std::clamp(agent.climb, 0.02F, AgentShape{}.climb);
}

CellLayout LayOutCell(const CellGeometry& geometry, const AgentShape& agent);

/// The stored triangles of a cell. Each has the number of its tag in `stored` for a surface.
void ReadStoredCell(const NavDataStorage& stored, std::uint32_t cell, CellGeometry& geometry);

}  // namespace wend::detail
