#pragma once

#include "navdata/meshing/work_mesh.h"

namespace wend::detail {

/// Mends every triangle that is flat or turned over, without moving a vertex. Twins must be set.
void Repair(WorkMesh& mesh);

}  // namespace wend::detail
