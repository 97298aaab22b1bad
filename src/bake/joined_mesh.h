#pragma once

#include "bake/tile_set.h"
#include "wend/core/detail/memory.h"

// What is done to the mesh once its tiles are joined.
namespace wend::detail {

/// A rectangle, at all heights.
LatticePrism WholeColumn(Point low, Point high);

/// Removes connected ground that is smaller than `leastArea` square metres in plan, unless it touches
/// the side of `frame`, beyond which it may go on.
void DropSmallIslands(WorkMesh& mesh, float leastArea, const std::optional<LatticeRectangle>& frame);

/// Removes the ground outside a rectangle.
void ClipToSector(WorkMesh& mesh, const LatticeRectangle& sector);

/// Removes the vertices that only the tiling needed. No wall or border moves by more than rounding, so
/// routes do not depend on which tiles were baked together. `frame` is where the mesh was cut off, if it was.
void DissolveSeams(WorkMesh& mesh, const BakePlan& plan, const TileSet& tiles,
                   const std::optional<LatticeRectangle>& frame);

/// Limits the length of edges, if the settings ask for it, and packs a mesh that has triangles.
Result<NavData> FinishMesh(WorkMesh mesh, std::span<const NavTag> tags, Vector<LinkDesc> links,
                           const BakeSettings& settings);

}  // namespace wend::detail
