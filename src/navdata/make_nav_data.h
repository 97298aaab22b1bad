#pragma once

#include <span>

#include "navdata/meshing/work_mesh.h"
#include "wend/core/detail/memory.h"
#include "wend/core/result.h"
#include "wend/navdata/detail/nav_data_storage.h"

namespace wend::detail {

/// Packs a sound mesh: splits pinch vertices, drops what is unused, groups triangles into cells and
/// validates. A triangle's `tag` is an index into `tags`, which may hold repeats and unused entries.
/// Fails with NoWalkableGround if there is no triangle.
Result<NavData> MakeNavData(WorkMesh mesh, std::span<const NavTag> tags, Vector<LinkDesc> links,
                            const AgentShape& agent);

/// The same sector with other headroom, which is validated.
Result<NavData> ReplaceHeadroom(const NavData& navData, Headroom headroom);

/// The way back: a mesh with the same numbers for vertices, triangles and tags.
WorkMesh AsWorkMesh(const NavDataStorage& stored);

}  // namespace wend::detail
