#pragma once

#include "mesh/live_mesh.h"
#include "wend/database/hooking.h"

// Where sectors are loaded. A sector takes up its convex outline, so its walls and ponds are part of it.
namespace wend::detail {

/// Whether a floor in reach of the position would lie within the outline and the heights of some sector.
bool IsInLoadedSpace(const LiveMesh& mesh, Vec3f position, const HookingTolerance& hooking);

/// Whether, in plan, a part of the line is further than `margin` metres outside of all sectors.
bool LeavesLoadedSpace(const LiveMesh& mesh, Point from, Point to, float margin);

}  // namespace wend::detail
