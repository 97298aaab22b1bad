#pragma once

#include <array>
#include <span>

#include "wend/core/vec.h"

namespace wend::detail {

/// A 4x4 matrix in glTF's order: column after column.
using GltfMatrix = std::array<double, 16>;
inline constexpr GltfMatrix kIdentityMatrix{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

GltfMatrix Multiply(const GltfMatrix& outer, const GltfMatrix& inner);
bool Mirrors(const GltfMatrix& m);
/// Translation, rotation and scale; an empty one does nothing.
GltfMatrix Compose(std::span<const double> shift, std::span<const double> turn,
                   std::span<const double> scale);
/// Where the matrix takes a point of three numbers.
Vec3f Transform(const GltfMatrix& m, std::span<const double> p);

}  // namespace wend::detail
