#pragma once

#include "navdata/meshing/work_mesh.h"
#include "wend/core/result.h"

namespace wend::detail {

/// The least that a largest edge length may be, in metres.
inline constexpr float kMinEdgeLimit = 0.05F;

/// Fails with InvalidArgument for a length under 5 cm.
Status CheckEdgeLimit(float maxEdgeLength);

/// Splits edges of a sound mesh until none is longer than `maxEdgeLength` metres in plan. Fails, and
/// changes nothing, if the length is too small or would make too many triangles.
Status Refine(WorkMesh& mesh, float maxEdgeLength);

}  // namespace wend::detail
