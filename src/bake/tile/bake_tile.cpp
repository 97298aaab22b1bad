#include "bake/tile/bake_tile.h"

#include "bake/floors/barred_ground.h"
#include "bake/floors/height_limits.h"
#include "bake/floors/ledges.h"
#include "bake/floors/solid_insides.h"
#include "bake/tile/cell_mesh.h"
#include "bake/tile/materials.h"
#include "navdata/meshing/compact.h"
#include "navdata/meshing/cut.h"
#include "navdata/meshing/pinch.h"
#include "navdata/thinning/outline_corners.h"
#include "navdata/thinning/thinning.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// Fewer vertices cut the round corners of obstacles a little, and take a little from those of rooms.
OutlineTolerance WallTolerance(const BakePlan& plan) {
    const double intoBody = std::min(0.075 * plan.agent.radius, 0.03);
    return {.inward = 0.015 * kUnitsPerMetre,
            .outward = (plan.wallDistance - plan.agent.radius + intoBody) * kUnitsPerMetre};
}

void SimplifyTile(WorkMesh& mesh, OutlineTolerance tolerance, const LatticeRectangle& frame,
                  HeightCheck fits) {
    SplitPinchVertices(mesh);
    Vector<bool> isKept(mesh.vertices.size());
    KeepOutlineCorners(mesh, tolerance, frame, isKept);
    RemoveVertices(mesh, isKept, fits);
    Compact(mesh);
    ImproveShapes(mesh, fits);
}

/// Returns whether any volume reaches the tile.
bool CutVolumes(WorkMesh& mesh, const BakePlan& plan, const LatticeRectangle& frame) {
    const Box3f column = frame.Column();
    Vector<PrismCut> cuts;
    for (const PlannedVolume& volume : plan.volumes) {
        if (volume.prism.bounds.Overlaps(column)) cuts.push_back({&volume.prism, volume.tag});
    }
    if (!cuts.empty()) CutPrisms(mesh, cuts);
    return !cuts.empty();
}

struct TileGround {
    FloorGrid grid;
    Vector<Facet> ledges;
};

TileGround FindGround(const BakePlan& plan, const SquareRange& cells, std::span<const Facet> facets) {
    const SquareRange view = cells.Grown(plan.BorderCells());
    const UpwardFacets sorted = SortUpwardFacets(plan, view, facets);
    const Vector<Facet> rims = FindRims(sorted.walkable);
    Vector<Facet> ledges = FindLedges(plan, view, sorted.walkable, rims);
    FloorGrid grid = FindFloors(plan, cells, sorted, rims, ledges);
    return {std::move(grid), std::move(ledges)};
}

Clearance FindClearance(const BakePlan& plan, const TileGround& ground, std::span<const Facet> facets) {
    Clearance clearance(plan, ground.grid);
    for (const Facet& ledge : ground.ledges) clearance.KeepFromLedge(ledge);
    clearance.KeepFromObstacles(facets);
    return clearance;
}

}  // namespace

BakedTile BakeTile(const BakePlan& plan, const SquareRange& cells, std::span<const Facet> facets,
                   std::span<const Box3f> shellBounds, KeptHeights kept) {
    TileGround ground = FindGround(plan, cells, facets);
    FloorGrid& grid = ground.grid;
    BakedTile tile;
    if (grid.floors.empty()) return tile;

    Clearance clearance = FindClearance(plan, ground, facets);
    BarUnwalkableTags(plan, grid, facets, clearance);
    ShutInsideSolids(plan, grid, facets, shellBounds, clearance);
    clearance.KeepFromMissingFloors();
    LimitHeights(plan, facets, clearance, grid);
    tile.mesh = MeshCells(grid, clearance);
    if (tile.mesh.triangles.empty()) return tile;

    const LatticeRectangle frame = plan.RectangleOf(cells);
    HeightSamples heights(grid, 1, 0);
    const auto fits = [&](const WorkCorners& corners) { return heights.Fits(MeshFacet(corners)); };
    SimplifyTile(tile.mesh, WallTolerance(plan), frame, fits);
    if (PaintMaterials(tile.mesh, plan, grid.cells, clearance.Unshut(), facets))
        SimplifyTile(tile.mesh, kRoundingOnly, frame, fits);
    if (CutVolumes(tile.mesh, plan, frame)) SimplifyTile(tile.mesh, kRoundingOnly, frame, fits);
    tile.heights =
        kept == KeptHeights::All ? std::move(heights) : HeightSamples(grid, 2, plan.heightTolerance / 5);
    return tile;
}

std::optional<HeightSamples> MeasureHeights(const BakePlan& plan, const SquareRange& cells,
                                            std::span<const Facet> facets) {
    TileGround ground = FindGround(plan, cells, facets);
    if (ground.grid.floors.empty()) return {};
    Clearance clearance = FindClearance(plan, ground, facets);
    clearance.KeepFromMissingFloors();
    LimitHeights(plan, facets, clearance, ground.grid);
    // With the caution of seams, most triangles that a tile has made on rough ground could not be made again.
    return HeightSamples(ground.grid, 1, plan.heightTolerance / 10);
}

}  // namespace wend::detail
