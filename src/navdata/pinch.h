#pragma once

#include "navdata/work_mesh.h"

namespace wend::detail {

/// Gives each fan of edge-adjacent triangles a vertex of its own. Copies keep the original's `source`.
void SplitPinchVertices(WorkMesh& mesh);

}  // namespace wend::detail
