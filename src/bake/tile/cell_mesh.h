#pragma once

#include "bake/floors/clearance.h"
#include "navdata/meshing/work_mesh.h"

namespace wend::detail {

/// Covers the room in the grid's cells with a sound mesh that keeps within the heights of their
/// floors. Its walls have a vertex at each line of the grid; simplifying it makes the navmesh.
WorkMesh MeshCells(const FloorGrid& grid, const Clearance& clearance);

}  // namespace wend::detail
