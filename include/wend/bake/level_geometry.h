#pragma once

#include <cstdint>
#include <vector>

#include "wend/core/vec.h"
#include "wend/navdata/nav_tag.h"

namespace wend {

/// The collision triangles of a level, in Wend's space: floors, walls and ceilings alike.
///
/// Triangles are one-sided. One with corners a, b, c can be stood on if (b - a) x (c - a) points up.
struct LevelGeometry {
    std::vector<Vec3f> vertices{};         ///< They need not be welded.
    std::vector<std::uint32_t> indices{};  ///< Three for each triangle, into `vertices`.
    /// One for each triangle, into `tags`. If empty, all ground is `ground`.
    std::vector<std::uint32_t> triangleTags{};
    std::vector<NavTag> tags{};  ///< Usually one for each material.
};

}  // namespace wend
