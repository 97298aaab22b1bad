#pragma once

#include "navdata/work_mesh.h"

namespace wend::detail {

/// Trims or parts each fan of triangles that goes round its vertex more than once.
void UnwindFans(WorkMesh& mesh);

/// Gives each fan of edge-adjacent triangles a vertex of its own. Copies keep the original's `source`.
/// It runs UnwindFans() first.
void SplitPinchVertices(WorkMesh& mesh);

}  // namespace wend::detail
