#pragma once

#include <span>

#include "bake/level/bake_plan.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// The triangles that face upward, by whether they can be stood on.
struct UpwardFacets {
    Vector<Facet> walkable;
    Vector<Facet> steep;
};

/// A small steep triangle is walkable if the ground across it is, over a stride in which the steepest ground
/// rises by the climb. So are the bevel of a kerb, a corrugated floor and the bumps of a hill. Only the
/// triangles over a block of cells are judged rightly.
UpwardFacets SortUpwardFacets(const BakePlan& plan, const SquareRange& cells, std::span<const Facet> facets);

}  // namespace wend::detail
