#pragma once

#include <span>

#include "bake/floors/clearance.h"

namespace wend::detail {

/// Keeps the body from ground whose top surface has a tag that cannot be stood on.
void BarUnwalkableTags(const BakePlan& plan, const FloorGrid& grid, std::span<const Facet> facets,
                       Clearance& clearance);

}  // namespace wend::detail
