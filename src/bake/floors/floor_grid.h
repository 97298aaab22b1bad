#pragma once

#include <array>
#include <ranges>
#include <span>

#include "bake/floors/node_rows.h"
#include "bake/floors/upward_facets.h"
#include "bake/level/bake_plan.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Directions along the grid. Each is opposite the one that is two places on.
enum CellSide : std::uint8_t { kMinusX, kPlusZ, kPlusX, kMinusZ };
inline constexpr std::array<CellSide, 4> kCellSides{kMinusX, kPlusZ, kPlusX, kMinusZ};
inline constexpr std::array<Point, 4> kCellSteps{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};

constexpr CellSide Opposite(CellSide side) {
    return static_cast<CellSide>((side + 2) % 4);
}

/// Ground at one node of the grid. It also stands for the cell that has it at its low x and z.
struct GridFloor {
    std::array<std::uint32_t, 4> neighbour{kNone, kNone, kNone, kNone};  ///< By CellSide, and mutual.
    int x = 0;                                                           ///< Of its node.
    float y = 0;       ///< The height of the level's own surface.
    float lowest = 0;  ///< With `highest`, where the mesh may lie. LimitHeights() sets them.
    float highest = 0;
    bool isLevel = false;  ///< The surface has no slope there.
};

/// The floors at the corners of a block of cells, and in a border round it. They say at what heights there
/// is ground and how it hangs together; a Clearance says where the body fits.
struct FloorGrid {
    SquareRange cells;  ///< Those to be meshed.
    SquareRange nodes;
    std::int32_t cellUnits = 0;
    double cellSize = 0;
    Vector<std::uint32_t> columnStarts;  ///< Row by row, and one more for the end.
    Vector<GridFloor> floors;            ///< Within a column, from the top down.

    /// The numbers of the floors at one of the nodes.
    [[nodiscard]] auto Column(int x, int z) const {
        const std::size_t column = nodes.IndexOf(x, z);
        return std::views::iota(columnStarts[column], columnStarts[column + 1]);
    }
    [[nodiscard]] std::uint32_t Step(std::uint32_t floor, CellSide side) const {
        return floors[floor].neighbour[side];
    }
    /// Calls `visit(floor, x, z)` for each floor at some of the nodes.
    template <class Visit>
    void ForEachFloor(const SquareRange& range, const Visit& visit) const {
        for (int z = range.firstZ; z <= range.lastZ; ++z) {
            const std::size_t column = nodes.IndexOf(range.firstX, z);
            const std::uint32_t end = columnStarts[column + range.Width()];
            for (std::uint32_t floor = columnStarts[column]; floor < end; ++floor)
                visit(floor, floors[floor].x, z);
        }
    }
};

/// Samples the floors of `upward`, which is all that reaches the cells or their border. The grid has no
/// floors if none of the triangles is walkable.
FloorGrid FindFloors(const BakePlan& plan, const SquareRange& cells, const UpwardFacets& upward,
                     std::span<const Facet> rims, std::span<const Facet> ledges);

}  // namespace wend::detail
