#pragma once

#include <span>

#include "bake/level/bake_plan.h"
#include "bake/tile/height_samples.h"
#include "navdata/meshing/work_mesh.h"

namespace wend::detail {

struct BakedTile {
    WorkMesh mesh;          ///< Finished, but for the vertices on its frame.
    HeightSamples heights;  ///< Coarse ones, for removing those vertices once the tiles are joined.
};

/// Bakes a block of cells from the triangles and volumes that reach it or its border. Depends on nothing
/// else, so any thread may do it, for any sector. `shellBounds` are by Facet::shell.
BakedTile BakeTile(const BakePlan& plan, const SquareRange& cells, std::span<const Facet> facets,
                   std::span<const Box3f> shellBounds);

}  // namespace wend::detail
