#pragma once

#include "navdata/meshing/connect.h"
#include "navdata/meshing/work_mesh.h"

namespace wend::detail {

/// Where two walls run along each other, within rounding in plan and the step limit in height, gives both
/// the same vertices. It sets no twins and may turn triangles over. False if there was nothing to do.
bool MatchFacingWalls(WorkMesh& mesh, StepLimit stepLimit, WallFilter mayMatch);

}  // namespace wend::detail
