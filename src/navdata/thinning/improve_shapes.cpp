#include "navdata/meshing/mesh_editor.h"
#include "navdata/thinning/outline_corners.h"
#include "navdata/thinning/retriangulation.h"
#include "navdata/thinning/thinning.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

bool ShouldFlipForShape(const WorkMesh& mesh, std::uint32_t edge, HeightCheck fits) {
    const WorkVertex& from = mesh.vertices[mesh.From(edge)];
    const WorkVertex& to = mesh.vertices[mesh.To(edge)];
    const WorkVertex& left = mesh.vertices[mesh.Apex(edge)];
    const WorkVertex& right = mesh.vertices[mesh.Apex(mesh.Twin(edge))];
    // The margin is far above the rounding error, so four points on a circle are not flipped for ever.
    const double extent =
        Norm(to.plan - from.plan) + Norm(left.plan - from.plan) + Norm(right.plan - from.plan);
    if (InCircle(from.plan, to.plan, left.plan, right.plan) <= 1e-14 * extent * extent * extent * extent)
        return false;
    if (!CanFlip(mesh, edge)) return false;
    return DiagonalGap(from, right, to, left) <= kNoHeightChange ||
           (fits({from, right, left}) && fits({to, left, right}));
}

}  // namespace

void ImproveShapes(WorkMesh& mesh, HeightCheck fits) {
    std::uint32_t cursor = 0;
    Effort unlimited;
    ImproveShapes(mesh, fits, cursor, unlimited);
}

bool ImproveShapes(WorkMesh& mesh, HeightCheck fits, std::uint32_t& cursor, Effort& effort) {
    MeshEditor editor(mesh);
    Vector<std::uint32_t> suspects;
    for (; cursor < mesh.EdgeCount(); ++cursor) {
        if (!effort.IsLeft()) return false;
        if (mesh.Twin(cursor) < cursor) suspects.push_back(cursor);
        while (!suspects.empty()) {
            const std::uint32_t edge = suspects.back();
            suspects.pop_back();
            effort.Spend(100);
            if (IsOutline(mesh, edge) || !ShouldFlipForShape(mesh, edge, fits)) continue;
            editor.Flip(edge);
            for (const std::uint32_t triangle : editor.Changed()) {
                suspects.insert(suspects.end(), {3 * triangle, 3 * triangle + 1, 3 * triangle + 2});
            }
            editor.ForgetChanges();
        }
    }
    // Flipping made pairs of triangles count as one flat face, whose edges a later cut would flip freely.
    for (std::uint32_t triangle = 0; triangle < mesh.TriangleCount(); ++triangle)
        mesh.triangles[triangle].source = triangle;
    return true;
}

}  // namespace wend::detail
