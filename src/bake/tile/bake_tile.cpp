#include "bake/tile/bake_tile.h"

#include "bake/tile/cell_mesh.h"
#include "bake/tile/materials.h"
#include "bake/tile/outline_corners.h"
#include "bake/tile/thinning.h"
#include "navdata/meshing/compact.h"
#include "navdata/meshing/cut.h"
#include "navdata/meshing/pinch.h"

namespace wend::detail {
namespace {

/// A slanted wall is a staircase one cell deep, and straightening it takes that much. Paths hug the
/// corners of obstacles, so there the wall keeps closer to the agent's radius.
OutlineTolerance StaircaseTolerance(const BakePlan& plan) {
    const double cell = plan.cellUnits;
    return {.inward = 1.2 * cell,
            .outward = 0.99 * cell,
            .outwardAtCorner = 0.55 * cell,
            .cornerReach = 3 * cell};
}

void SimplifyTile(WorkMesh& mesh, OutlineTolerance tolerance, const LatticeRectangle& frame,
                  HeightCheck fits) {
    SplitPinchVertices(mesh);
    std::vector<bool> isKept(mesh.vertices.size());
    KeepOutlineCorners(mesh, tolerance, frame, isKept);
    RemoveVertices(mesh, isKept, fits);
    Compact(mesh);
    ImproveShapes(mesh, fits);
}

/// Returns whether any volume reaches the tile.
bool CutVolumes(WorkMesh& mesh, const BakePlan& plan, const LatticeRectangle& frame) {
    const Box3f column{ToMetres(frame.min, -HUGE_VALF), ToMetres(frame.max, HUGE_VALF)};
    std::vector<PrismCut> cuts;
    for (const PlannedVolume& volume : plan.volumes) {
        if (volume.prism.bounds.Overlaps(column)) cuts.push_back({&volume.prism, volume.tag});
    }
    if (!cuts.empty()) CutPrisms(mesh, cuts);
    return !cuts.empty();
}

}  // namespace

Result<BakedTile> BakeTile(const BakePlan& plan, int x, int z, std::span<const Facet> facets) {
    const std::int32_t side = plan.TileUnits();
    const LatticeRectangle frame{{x * side, z * side}, {(x + 1) * side, (z + 1) * side}};
    BakedTile tile;
    const Result<VoxelTile> voxels = VoxelizeTile(plan, frame.min, facets, tile.warnings);
    if (!voxels) return voxels.GetError();
    if (voxels->cells.empty()) return tile;
    tile.mesh = MeshCells(*voxels, plan.heightTolerance);
    if (tile.mesh.triangles.empty()) return tile;

    const HeightSamples heights(*voxels, 1);
    const auto fits = [&](const Facet& facet) { return heights.Fits(facet, plan.heightTolerance); };
    SimplifyTile(tile.mesh, StaircaseTolerance(plan), frame, fits);
    if (PaintMaterials(tile.mesh, plan, *voxels, facets)) SimplifyTile(tile.mesh, kRoundingOnly, frame, fits);
    if (CutVolumes(tile.mesh, plan, frame)) SimplifyTile(tile.mesh, kRoundingOnly, frame, fits);
    tile.heights = HeightSamples(*voxels, 2);
    return tile;
}

}  // namespace wend::detail
