#pragma once

#include "bake/tile/grid_mesh.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Meshes the cells that walls run through. Along a wall that is square to the grid, they make one strip.
class WallCells {
public:
    WallCells(const FloorGrid& grid, const Clearance& clearance, GridMesh& mesh)
        : grid_(&grid), clearance_(&clearance), mesh_(&mesh), stripOf_(grid.floors.size(), kNone) {}

    /// Cells must come row by row.
    void Add(const PlacedCell& cell);
    /// Adds the strips, once all other vertices of the mesh are there.
    void AddStrips();

private:
    struct Strip {
        /// Of one cell. It begins where the wall ends, so its second side is the one across from the wall.
        std::array<CutCorner, 4> outline;
        CellSide direction;  ///< Of that side.
        PlacedCell first;    ///< In that direction.
        PlacedCell last;
        int length = 1;
        std::array<std::uint32_t, 4> vertices{};
    };

    bool AddToStrip(const PlacedCell& cell, CutCell outline);

    const FloorGrid* grid_;
    const Clearance* clearance_;
    GridMesh* mesh_;
    Vector<Strip> strips_;
    Vector<std::uint32_t> stripOf_;  ///< By floor.
    Vector<OutlineEdge> outline_;
};

}  // namespace wend::detail
