#pragma once

#include "bake/level/shells.h"
#include "wend/core/detail/memory.h"
#include "wend/navdata/detail/nav_data_storage.h"

namespace wend::detail {

/// Of the triangles that are offered, those that are the lowest overhead somewhere within reach of a sector's
/// ground, and less than `limit` above it. Only their parts over `area` count. They keep their order.
Vector<Ceiling> FindCeilings(const NavData& ground, float limit, std::uint32_t facetCount,
                             FunctionRef<Facet(std::uint32_t)> facetAt, const Box3f& area = kEverywhere);

Facet AsFacet(const Ceiling& ceiling);

}  // namespace wend::detail
