#pragma once

#include "bake/tile_set.h"

// What is done to the mesh once its tiles are joined.
namespace wend::detail {

/// Removes connected ground that is smaller than `leastArea` square metres in plan, unless it touches
/// the side of `frame`, beyond which it may go on.
void DropSmallIslands(WorkMesh& mesh, float leastArea, const std::optional<LatticeRectangle>& frame);

/// Removes the ground outside a rectangle.
void ClipToSector(WorkMesh& mesh, const LatticeRectangle& sector);

/// Removes the vertices that only the tiling needed. No wall or border moves by more than rounding, so
/// routes do not depend on which tiles were baked together.
void DissolveSeams(WorkMesh& mesh, const BakePlan& plan, const TileSet& tiles);

}  // namespace wend::detail
