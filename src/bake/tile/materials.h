#pragma once

#include <span>

#include "bake/floors/floor_index.h"
#include "bake/level/bake_plan.h"
#include "navdata/meshing/work_mesh.h"

namespace wend::detail {

/// Cuts a tile's mesh along the borders between the level's materials, and gives each triangle the tag
/// of the surface under it. Leaves many needless vertices. Returns whether it cut anything.
bool PaintMaterials(WorkMesh& mesh, const BakePlan& plan, const SquareRange& cells, const FloorIndex& ground,
                    std::span<const Facet> facets);

}  // namespace wend::detail
