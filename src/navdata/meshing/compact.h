#pragma once

#include "navdata/meshing/work_mesh.h"

namespace wend::detail {

/// Copies what is in use of one mesh into another, with each triangle as a face of its own.
void AppendMesh(const WorkMesh& part, WorkMesh& whole);

/// Drops removed triangles and unused vertices, and makes each triangle a face of its own.
void Compact(WorkMesh& mesh);

}  // namespace wend::detail
