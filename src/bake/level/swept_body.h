#pragma once

#include <array>

#include "wend/core/vec.h"

namespace wend::detail {

/// The space that an upright cylinder sweeps: all within `radius` of a box in plan, and between its heights.
struct SweptBody {
    Box3f core;
    float radius = 0;
};

/// True if the triangle reaches into the space.
bool Touches(const SweptBody& body, const std::array<Vec3f, 3>& triangle);

}  // namespace wend::detail
