#pragma once

#include <optional>

#include "navdata/meshing/work_mesh.h"
#include "navdata/thinning/lattice_rectangle.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// How far walls and tag borders may move, in lattice units.
struct OutlineTolerance {
    double inward;   ///< So that there is less ground.
    double outward;  ///< So that there is more.
};

/// Just enough to straighten a line whose points were rounded to the lattice.
inline constexpr OutlineTolerance kRoundingOnly{1.5, 1.5};

/// True for a wall or a border between tags.
inline bool IsOutline(const WorkMesh& mesh, std::uint32_t edge) {
    const std::uint32_t twin = mesh.Twin(edge);
    return twin == kNone || mesh.triangles[twin / 3].tag != mesh.triangles[edge / 3].tag;
}

/// Adds to `isKept` the vertices without which a wall or tag border would move too far. Where the mesh
/// ends at `frame`, its outline does not move at all, not even in height, so that it still meets its
/// neighbour's. The mesh must have no pinch vertices.
void KeepOutlineCorners(const WorkMesh& mesh, OutlineTolerance tolerance,
                        const std::optional<LatticeRectangle>& frame, Vector<bool>& isKept);

}  // namespace wend::detail
