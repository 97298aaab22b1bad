#pragma once

#include <span>
#include <vector>

#include "navdata/meshing/work_mesh.h"
#include "wend/core/result.h"
#include "wend/navdata/nav_data.h"

namespace wend::detail {

/// Packs a sound mesh: splits pinch vertices, drops what is unused, groups triangles into cells and
/// validates. A triangle's `tag` is an index into `tags`, which may hold repeats and unused entries.
/// Fails with NoWalkableGround if there is no triangle.
Result<NavData> MakeNavData(WorkMesh mesh, std::span<const NavTag> tags, std::vector<LinkDesc> links,
                            const AgentShape& agent);

}  // namespace wend::detail
