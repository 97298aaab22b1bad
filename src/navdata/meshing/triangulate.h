#pragma once

#include <cstdint>
#include <span>

#include "navdata/meshing/work_mesh.h"
#include "wend/core/vec.h"

namespace wend::detail {

/// Adds a polygon of either winding, convex or not, as triangles with vertices of their own. Call
/// Connect() after the last one. The corners must be in range. A polygon with no area in plan only
/// helps Connect() to join its neighbours. False, with nothing added, if the polygon
/// crosses itself.
bool AddPolygon(WorkMesh& mesh, std::span<const Vec3f> corners, std::uint32_t tag);

}  // namespace wend::detail
