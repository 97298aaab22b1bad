#include "navdata/meshing/compact.h"
#include "wend/core/detail/memory.h"

#include <utility>

namespace wend::detail {

void AppendMesh(const WorkMesh& part, WorkMesh& whole) {
    Vector<std::uint32_t> newVertex(part.vertices.size(), kNone);
    Vector<std::uint32_t> newTriangle(part.triangles.size(), kNone);
    for (std::uint32_t triangle = 0; triangle < part.TriangleCount(); ++triangle) {
        const WorkTriangle& old = part.triangles[triangle];
        if (old.IsRemoved()) continue;
        std::array<std::uint32_t, 3> corners = old.vertex;
        for (std::uint32_t& corner : corners) {
            if (newVertex[corner] == kNone) {
                newVertex[corner] = whole.AddVertex(part.vertices[corner].plan, part.vertices[corner].y);
            }
            corner = newVertex[corner];
        }
        newTriangle[triangle] = whole.AddTriangle(corners, old.tag);
        for (std::uint32_t k = 0; k < 3; ++k) {
            const std::uint32_t twin = old.twin[k];
            if (twin / 3 < triangle)
                whole.Join(3 * newTriangle[triangle] + k, 3 * newTriangle[twin / 3] + twin % 3);
        }
    }
}

void Compact(WorkMesh& mesh) {
    WorkMesh compact;
    AppendMesh(mesh, compact);
    mesh = std::move(compact);
}

}  // namespace wend::detail
