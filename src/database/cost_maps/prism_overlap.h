#pragma once

#include <array>

#include "wend/core/vec.h"
#include "wend/navdata/prism.h"

namespace wend::detail {

/// Whether a triangle has a point in a box. Touching the box from the side does not count, unless the
/// box is flat that way.
bool ReachesInto(const std::array<Vec3f, 3>& triangle, const Box3f& box);
/// Whether the segment from `a` to `b` has a point in a prism.
bool ReachesInto(Vec3f a, Vec3f b, const Prism& prism);

}  // namespace wend::detail
