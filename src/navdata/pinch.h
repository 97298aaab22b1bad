#pragma once

#include "navdata/work_mesh.h"

namespace wend::detail {

/// Gives each fan of edge-adjacent triangles a vertex of its own. Copies keep the original's `source`.
/// A fan that goes round its vertex more than once is first trimmed or parted.
void SplitPinchVertices(WorkMesh& mesh);

}  // namespace wend::detail
