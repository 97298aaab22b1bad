#pragma once

#include "navdata/meshing/work_mesh.h"
#include "wend/core/detail/memory.h"

// Tidying the outline of a mesh that holes have been cut into.
namespace wend::detail {

/// Ground with this tag or a higher one is that of neighbouring sectors.
inline constexpr std::uint32_t kFirstNeighbourTag = 0x80000000U;

/// Removes the islands, a few millimetres wide, that rounding leaves between holes, and packs the mesh.
void DropCrumbs(WorkMesh& mesh);

/// Removes the vertices that neither an outline nor any height needs.
void StraightenWalls(WorkMesh& mesh);

/// The vertices that the outlines need, once a band of this width in metres has been cut along the walls.
/// Borders between tags and seams stay where they are, and walls move by about a centimetre at most.
Vector<bool> FindFittedCorners(const WorkMesh& mesh, double bandWidth);

}  // namespace wend::detail
