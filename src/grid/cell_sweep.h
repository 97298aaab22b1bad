#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "navdata/meshing/work_mesh.h"
#include "wend/core/function_ref.h"

// Turns rectangular cells into triangles, for a WalkGrid's chunks and for `.map` files.
namespace wend::detail {

/// Where the cells lie. Each list rises, and has one more entry than there are cells along its axis.
struct CellLines {
    std::span<const std::int32_t> x;
    std::span<const std::int32_t> z;
    float height = 0;
};

/// The tag number of a cell, or kNone where there is no ground. It is asked once for each cell.
using CellTags = FunctionRef<std::uint32_t(std::size_t column, std::size_t row)>;

/// Covers the ground with loose triangles. They have vertices only where a wall or the border of a tag
/// turns, since each further one would slow every search. Stops early with more than `mostTriangles`.
WorkMesh SweepCells(const CellLines& lines, CellTags tagAt, std::size_t mostTriangles = SIZE_MAX);

/// Joins those triangles into the constrained Delaunay triangulation of the ground.
void JoinSweptCells(WorkMesh& mesh);

}  // namespace wend::detail
