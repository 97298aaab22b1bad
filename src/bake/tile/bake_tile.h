#pragma once

#include <optional>
#include <span>

#include "bake/level/bake_plan.h"
#include "bake/tile/height_samples.h"
#include "navdata/meshing/work_mesh.h"

namespace wend::detail {

/// A whole bake has too many tiles to keep more than coarse heights.
enum class KeptHeights : std::uint8_t { Coarse, All };

struct BakedTile {
    WorkMesh mesh;          ///< Finished, but for the vertices on its frame.
    HeightSamples heights;  ///< For removing those vertices once the tiles are joined.
};

/// Bakes a block of cells from the triangles and volumes that reach it or its border. Depends on nothing
/// else, so any thread may do it, for any sector. `shellBounds` are by Facet::shell.
BakedTile BakeTile(const BakePlan& plan, const SquareRange& cells, std::span<const Facet> facets,
                   std::span<const Box3f> shellBounds, KeptHeights kept);

/// Only the coarse heights of a block of cells, for a plan whose cells are twice those of the bake. None if
/// it has no ground.
std::optional<HeightSamples> MeasureHeights(const BakePlan& plan, const SquareRange& cells,
                                            std::span<const Facet> facets);

}  // namespace wend::detail
