#pragma once

#include "bake/tile_set.h"
#include "wend/core/detail/memory.h"

// Puts freshly baked ground into a finished mesh.
namespace wend::detail {

/// Bakes a block of cells and nothing around it. Small islands are still in it.
Result<WorkMesh> BakePatch(const LevelFacets& facets, const SquareRange& cells, const BakeSettings& settings);

/// Adds a patch that fills a rectangle in which the mesh has no ground, and joins the two along its sides.
void JoinPatch(WorkMesh& mesh, const WorkMesh& patch, const LatticeRectangle& frame, const BakePlan& plan);

/// Bakes a block of cells and puts it in place of the ground there. Of the vertices along the joint it leaves
/// only those that walls, borders or heights need.
Status ReplaceWithPatch(WorkMesh& mesh, const LevelFacets& facets, const SquareRange& cells,
                        const BakeSettings& settings);

/// Replaces the links, or the parts of wide ones, that start in a rectangle. Parts that continue each other
/// across its sides become one, and a link that comes out as it was stays exactly so.
Vector<LinkDesc> ReplaceLinks(std::span<const LinkDesc> old, Vector<LinkDesc> patch,
                              const LatticeRectangle& frame);

/// Whether `fresh` has ground between two rectangles, the inner one's sides included, that `old` lacks. Walls
/// that two bakes simplified differently make no difference.
bool HasNewGround(const NavData& fresh, const NavData& old, const LatticeRectangle& inner,
                  const LatticeRectangle& outer, const BakePlan& plan);

}  // namespace wend::detail
