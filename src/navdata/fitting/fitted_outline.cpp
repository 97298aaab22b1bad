#include "navdata/fitting/fitted_outline.h"

#include <algorithm>

#include "navdata/meshing/compact.h"
#include "navdata/meshing/pinch.h"
#include "navdata/thinning/outline_corners.h"
#include "navdata/thinning/thinning.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

void DropCrumbs(WorkMesh& mesh) {
    constexpr double kLeastMeanWidth = 8;  // In lattice units.
    RemoveIslands(mesh, [&](std::span<const std::uint32_t> island) {
        double doubleArea = 0;
        double rim = 0;
        for (const std::uint32_t triangle : island) {
            doubleArea += static_cast<double>(mesh.DoubleArea(triangle));
            for (std::uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge)
                rim += mesh.IsWall(edge) ? Norm(mesh.ToPoint(edge) - mesh.FromPoint(edge)) : 0;
        }
        return doubleArea >= kLeastMeanWidth * rim;
    });
    SplitPinchVertices(mesh);
    Compact(mesh);
}

void StraightenWalls(WorkMesh& mesh) {
    RemoveVertices(mesh, FindFittedCorners(mesh, 0), [](const WorkCorners& /*corners*/) { return false; });
}

Vector<bool> FindFittedCorners(const WorkMesh& mesh, double bandWidth) {
    Vector<bool> isCorner(mesh.vertices.size());
    KeepOutlineCorners(mesh, kRoundingOnly, {}, isCorner);
    Vector<bool> isKept(mesh.vertices.size());
    for (std::uint32_t edge = 0; edge < mesh.EdgeCount(); ++edge) {
        if (mesh.Twin(edge) != kNone && IsOutline(mesh, edge))
            isKept[mesh.From(edge)] = isCorner[mesh.From(edge)];
    }
    constexpr double kMostShift = 0.012;
    const double shift = std::max(kRoundingOnly.inward, std::min(kMostShift, bandWidth / 2) * kUnitsPerMetre);
    // The corners of a band lie outside it, so it is the other way that there is room to move.
    KeepOutlineCorners(mesh, {std::max(kRoundingOnly.inward, shift / 3), shift}, {}, isKept);
    return isKept;
}

}  // namespace wend::detail
