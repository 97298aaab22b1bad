#pragma once

#include <span>

#include "core/effort.h"
#include "navdata/meshing/work_mesh.h"
#include "wend/core/detail/memory.h"
#include "wend/core/function_ref.h"

namespace wend::detail {

/// The corners of a triangle, turning left.
using WorkCorners = std::array<WorkVertex, 3>;

/// Says whether a triangle is near enough to the real ground in height.
using HeightCheck = FunctionRef<bool(const WorkCorners&)>;

/// Removes every vertex that is not kept and that the heights do not need. A vertex on a wall or tag
/// border takes its corner with it, so call KeepOutlineCorners() first. The mesh stays sound throughout.
void RemoveVertices(WorkMesh& mesh, const Vector<bool>& isKept, HeightCheck fits);

/// RemoveVertices() a slice at a time.
class VertexRemoval {
public:
    VertexRemoval(WorkMesh& mesh, Vector<bool> isKept);
    VertexRemoval(const VertexRemoval&) = delete;
    VertexRemoval& operator=(const VertexRemoval&) = delete;
    ~VertexRemoval();

    /// True when it is done.
    bool Advance(HeightCheck fits, Effort& effort);

private:
    struct State;
    Owned<State> state_;
};

/// Flips edges within each tag toward a Delaunay mesh, as far as the heights allow.
void ImproveShapes(WorkMesh& mesh, HeightCheck fits);
/// The same a slice at a time, from `cursor` on, which starts at zero. True when it is done.
bool ImproveShapes(WorkMesh& mesh, HeightCheck fits, std::uint32_t& cursor, Effort& effort);

/// Removes each connected piece of ground that `stays` does not accept. Returns how many triangles went.
std::size_t RemoveIslands(WorkMesh& mesh, FunctionRef<bool(std::span<const std::uint32_t> island)> stays);

}  // namespace wend::detail
