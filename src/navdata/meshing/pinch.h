#pragma once

#include "navdata/meshing/work_mesh.h"

namespace wend::detail {

/// Mends the sharp spikes of wall whose two sides have come to cross, as cutting can make them.
void UncrossSpikes(WorkMesh& mesh);

/// Gives each fan of edge-adjacent triangles a vertex of its own. Copies keep the original's `source`.
/// A fan that goes round its vertex more than once is first uncrossed, or divided by a wall a few
/// millimetres long.
void SplitPinchVertices(WorkMesh& mesh);

}  // namespace wend::detail
