#pragma once

#include <span>

#include "wend/core/detail/memory.h"
#include "wend/debug/svg_picture.h"

namespace wend::detail {

/// The corners of the part of a triangle that lies in the box. There are none if it only touches.
Vector<Vec3f> ClipTriangle(const std::array<Vec3f, 3>& corners, const Box3f& box);

/// The parts of the shapes that lie in the box. A triangle that is cut may become a fan of several.
Vector<DrawnShape> ClipShapes(std::span<const DrawnShape> shapes, const Box3f& box);

}  // namespace wend::detail
