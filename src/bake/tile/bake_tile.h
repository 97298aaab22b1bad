#pragma once

#include <span>
#include <string>
#include <vector>

#include "bake/level/bake_plan.h"
#include "bake/tile/height_samples.h"
#include "navdata/meshing/work_mesh.h"

namespace wend::detail {

struct BakedTile {
    WorkMesh mesh;          ///< Finished, but for the vertices on its frame.
    HeightSamples heights;  ///< Coarse ones, for removing those vertices once the tiles are joined.
    std::vector<std::string> warnings;
};

/// Bakes the tile at (x, z) from the triangles and volumes that reach it. Depends on nothing else, so
/// any thread may do it, for any sector.
Result<BakedTile> BakeTile(const BakePlan& plan, int x, int z, std::span<const Facet> facets);

}  // namespace wend::detail
