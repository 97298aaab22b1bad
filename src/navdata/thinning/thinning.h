#pragma once

#include <vector>

#include "navdata/meshing/work_mesh.h"
#include "wend/core/function_ref.h"

namespace wend::detail {

/// The corners of a triangle, turning left.
using WorkCorners = std::array<WorkVertex, 3>;

/// Says whether a triangle is near enough to the real ground in height.
using HeightCheck = FunctionRef<bool(const WorkCorners&)>;

/// Removes every vertex that is not kept and that the heights do not need. A vertex on a wall or tag
/// border takes its corner with it, so call KeepOutlineCorners() first. The mesh stays sound throughout.
void RemoveVertices(WorkMesh& mesh, const std::vector<bool>& isKept, HeightCheck fits);

/// Flips edges within each tag toward a Delaunay mesh, as far as the heights allow.
void ImproveShapes(WorkMesh& mesh, HeightCheck fits);

}  // namespace wend::detail
