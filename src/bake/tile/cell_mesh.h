#pragma once

#include "bake/tile/voxel_tile.h"
#include "navdata/meshing/work_mesh.h"

namespace wend::detail {

/// Covers exactly the walkable cells of the tile proper with a sound mesh that follows their heights to
/// within about `heightTolerance`. Its walls are staircases; simplifying it makes the navmesh.
///
/// Recast's own contours and polygons are not used: they overlap and turn over now and then, and have
/// no bound on their error in height.
WorkMesh MeshCells(const VoxelTile& tile, float heightTolerance);

}  // namespace wend::detail
