#pragma once

#include <span>

#include "bake/floors/clearance.h"

namespace wend::detail {

/// Shuts the floors that run on inside solids. Of the shells that enclose a place, the smallest says
/// whether it is solid: a crate may stand in a room, and a room lie within a building's outer walls.
/// `shellBounds` are by Facet::shell.
void ShutInsideSolids(const BakePlan& plan, const FloorGrid& grid, std::span<const Facet> facets,
                      std::span<const Box3f> shellBounds, Clearance& clearance);

}  // namespace wend::detail
