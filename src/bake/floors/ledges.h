#pragma once

#include <span>

#include "bake/level/bake_plan.h"
#include "bake/level/plan_bins.h"
#include "wend/core/detail/memory.h"

// Where walkable ground ends. Edges are given as triangles with no width, as from Facet::Edge().
namespace wend::detail {

/// The edges of walkable triangles that they do not share with another.
Vector<Facet> FindRims(std::span<const Facet> walkable);

/// The parts of the rims beyond which there is no ground to step to, within a crack's width and the climb.
/// Only those over a block of cells are right.
Vector<Facet> FindLedges(const BakePlan& plan, const SquareRange& cells, std::span<const Facet> walkable,
                         std::span<const Facet> rims);

}  // namespace wend::detail
