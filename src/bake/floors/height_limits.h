#pragma once

#include <span>

#include "bake/floors/clearance.h"

namespace wend::detail {

/// Says how far the mesh may be below and above each floor. A level floor keeps its height. Elsewhere the
/// mesh has its tolerance, as far as a body on it keeps its head from the ceiling and its knees from the
/// ground around it. On steep stairs that lifts the floor toward the noses of the steps. Floors at which no
/// height will do are shut.
void LimitHeights(const BakePlan& plan, std::span<const Facet> facets, Clearance& clearance, FloorGrid& grid);

}  // namespace wend::detail
