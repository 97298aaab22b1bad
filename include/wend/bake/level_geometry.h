#pragma once

#include <cstdint>
#include <vector>

#include "wend/core/coord_system.h"
#include "wend/core/export.h"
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

/// A level that was filled from an engine's own arrays, in Wend's space. Triangles keep their front.
[[nodiscard]] WEND_TOOLS_API LevelGeometry ToWend(LevelGeometry level, const CoordSystem& coords);
/// A level of Wend's, with the axes, units and winding of an engine's arrays.
[[nodiscard]] WEND_TOOLS_API LevelGeometry FromWend(LevelGeometry level, const CoordSystem& coords);

}  // namespace wend
