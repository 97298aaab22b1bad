#pragma once

#include "bake/tile/cut_cell.h"
#include "navdata/meshing/work_mesh.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// A corner of a polygon, and the direction of the grid in which its outline goes on. Without one it is a
/// wall.
struct OutlineEdge {
    std::uint32_t from = kNone;
    std::optional<CellSide> direction;
};

/// A cell of a grid: its floors, and the node at its low corner.
struct PlacedCell {
    CellCorners corners{};
    int x = 0;
    int z = 0;
};

/// Builds a mesh from polygons that meet along the lines of a grid, and joins them there.
class GridMesh {
public:
    explicit GridMesh(const FloorGrid& grid)
        : grid_(&grid), vertexOf_(grid.floors.size(), kNone), firstCutOf_(2 * grid.floors.size(), kNone) {}

    /// These give the vertex at a place, and make it if need be. The cuts on one side of a cell must first be
    /// asked for one after the other.
    std::uint32_t VertexAtNode(std::uint32_t floor, int x, int z);
    std::uint32_t VertexInCell(const PlacedCell& cell, Point offset);

    /// Appends the vertices that there are on a line of the grid, but for its last node, which it returns.
    std::uint32_t Trace(std::uint32_t floor, CellSide direction, int length,
                        Vector<OutlineEdge>& outline) const;
    /// Adds a convex polygon as a fan from its first corner, which must be in line with no other side.
    void AddFromFirstCorner(std::span<const OutlineEdge> outline);
    /// The same as a fan from a new vertex midway between the first corner and the one at `opposite`.
    void AddFromCentre(std::span<const OutlineEdge> outline, std::size_t opposite);

    WorkMesh Take() { return std::move(mesh_); }

private:
    [[nodiscard]] float HeightInCell(const CellCorners& corners, Point offset) const;
    void JoinToNeighbour(std::uint32_t edge, std::optional<CellSide> direction);

    const FloorGrid* grid_;
    Vector<std::uint32_t> vertexOf_;
    Vector<std::uint32_t> firstCutOf_;  ///< For each floor, a vertex on its side along z, and along x.
    Vector<std::array<std::uint32_t, 4>> leaving_;  ///< For each vertex, its outline edge by CellSide.
    WorkMesh mesh_;
};

}  // namespace wend::detail
