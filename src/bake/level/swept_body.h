#pragma once

#include <span>

#include "bake/level/facet.h"

namespace wend::detail {

/// The space that an upright cylinder sweeps on a level move.
struct SweptBody {
    Vec2f from;
    Vec2f to;
    float radius = 0;
    float bottom = 0;
    float top = 0;
};

/// True if none of the triangles reaches into the space.
bool IsClear(const SweptBody& body, std::span<const Facet> facets);

}  // namespace wend::detail
