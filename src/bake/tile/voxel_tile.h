#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "bake/level/bake_plan.h"
#include "bake/level/facet.h"

namespace wend::detail {

/// Recast's numbering of the sides of a cell.
enum CellSide : std::uint8_t { kMinusX, kPlusZ, kPlusX, kMinusZ };

/// One cell of one floor that has headroom.
struct FloorCell {
    std::array<std::uint32_t, 4> neighbour{};  ///< By CellSide: the cell that can be stepped to, or kNone.
    float y = 0;                               ///< The height of the level's own surface at its centre.
    bool isLevel = false;     ///< The surface has no slope there, nor a step or slope nearby.
    bool isWalkable = false;  ///< The agent's centre fits.
};

/// The floors of one tile and its border.
struct VoxelTile {
    int side = 0;  ///< In cells, with the border.
    int border = 0;
    Point origin;  ///< The low corner of the tile proper.
    std::int32_t cellUnits = 0;
    std::vector<std::uint32_t> columnStarts;  ///< Row by row, and one more for the end.
    std::vector<FloorCell> cells;             ///< Within a column, from the bottom up.

    /// The range of `cells` in a column of the tile proper.
    [[nodiscard]] std::array<std::uint32_t, 2> Column(int x, int z) const {
        const std::size_t column = static_cast<std::size_t>(z + border) * side + x + border;
        return {columnStarts[column], columnStarts[column + 1]};
    }
};

/// Has Recast find the floors among `facets`, which are all that reach the tile or its border.
/// The tile has no cells if none of them is walkable.
Result<VoxelTile> VoxelizeTile(const BakePlan& plan, Point origin, std::span<const Facet> facets,
                               std::vector<std::string>& warnings);

}  // namespace wend::detail
