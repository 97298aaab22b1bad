#include "bake/patching.h"

#include "bake/joined_mesh.h"
#include "bake/tile/outline_corners.h"
#include "bake/tile/thinning.h"
#include "navdata/make_nav_data.h"
#include "navdata/meshing/compact.h"
#include "navdata/meshing/connect.h"
#include "navdata/meshing/cut.h"
#include "navdata/meshing/mesh_editor.h"
#include "navdata/meshing/pinch.h"
#include "wend/navdata/detail/nav_data_storage.h"

namespace wend::detail {
namespace {

bool IsOnFrame(const LatticeRectangle& frame, Point point) {
    return frame.Holds(point) && frame.IsOnSide(point);
}

/// Whether a triangle passes within `reach` of a vertex in plan, on the same floor.
bool IsBeside(const WorkMesh& mesh, std::uint32_t triangle, const StoredVertex& vertex, double reach,
              float floorReach) {
    const Vec3f at = ToMetres(vertex.plan, vertex.y);
    if (const std::optional<double> y = MeshFacet(mesh, triangle).HeightOver(at.x, at.z))
        return std::abs(*y - vertex.y) <= floorReach;
    for (std::uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
        if (SquaredDistanceToSegment(mesh.FromPoint(edge), mesh.ToPoint(edge), vertex.plan) <=
                reach * reach &&
            std::abs(HeightOnEdge(mesh, edge, vertex.plan) - vertex.y) <= floorReach) {
            return true;
        }
    }
    return false;
}

}  // namespace

Result<WorkMesh> BakePatch(const LevelFacets& facets, const SquareRange& cells,
                           const BakeSettings& settings) {
    Result<TileSet> tiles = TileSet::PlanCells(facets, cells);
    if (!tiles) return tiles.GetError();
    // A patch is over too soon for a share of the progress, but it can be cancelled.
    Result<WorkMesh> mesh = tiles->Bake(settings, 0);
    if (mesh) DissolveSeams(*mesh, *facets.plan, *tiles, facets.plan->RectangleOf(cells));
    return mesh;
}

void JoinPatch(WorkMesh& mesh, const WorkMesh& patch, const LatticeRectangle& frame, const BakePlan& plan) {
    AppendMesh(patch, mesh);
    const auto stepLimit = [&](std::uint32_t /*wall*/, std::uint32_t /*other*/) { return plan.floorReach; };
    StitchWalls(mesh, stepLimit, [&](std::uint32_t wall) {
        return frame.IsOnSide(mesh.FromPoint(wall)) && frame.IsOnSide(mesh.ToPoint(wall));
    });
}

void ReplaceWithPatch(WorkMesh& mesh, const WorkMesh& patch, const LatticeRectangle& frame,
                      const BakePlan& plan) {
    const LatticePrism column = WholeColumn(frame.min, frame.max);
    CutPrisms(mesh, std::array{PrismCut{&column, kHoleTag}});
    JoinPatch(mesh, patch, frame, plan);
    Compact(mesh);

    SplitPinchVertices(mesh);
    std::vector<bool> isKept(mesh.vertices.size());
    for (std::size_t vertex = 0; vertex < isKept.size(); ++vertex)
        isKept[vertex] = !IsOnFrame(frame, mesh.vertices[vertex].plan);
    KeepOutlineCorners(mesh, kRoundingOnly, plan.sector, isKept);
    // Nothing is known of the ground outside the patch, so no height may change.
    const auto never = [](const Facet& /*facet*/) { return false; };
    RemoveVertices(mesh, isKept, never);
    ImproveShapes(mesh, never);
}

bool HasNewGround(const NavData& fresh, const NavData& old, const LatticeRectangle& inner,
                  const LatticeRectangle& outer, const BakePlan& plan) {
    const double reach = 0.08 * kUnitsPerMetre + (plan.wallDistance - plan.agent.radius) * kUnitsPerMetre;
    const WorkMesh before = AsWorkMesh(Access::GetStorage(old));
    const Box3f area = Grown(outer.Column(), static_cast<float>(reach * kMetresPerUnit), 0);
    std::vector<std::pair<Box3f, std::uint32_t>> near;
    for (std::uint32_t triangle = 0; triangle < before.TriangleCount(); ++triangle) {
        const Box3f bounds = Grown(TriangleBounds(before, triangle),
                                   static_cast<float>(reach * kMetresPerUnit), plan.floorReach);
        if (bounds.Overlaps(area)) near.emplace_back(bounds, triangle);
    }
    return std::ranges::any_of(Access::GetStorage(fresh).vertices, [&](const StoredVertex& vertex) {
        if (!outer.Holds(vertex.plan) || (inner.Holds(vertex.plan) && !inner.IsOnSide(vertex.plan)))
            return false;
        const Vec3f at = ToMetres(vertex.plan, vertex.y);
        return std::ranges::none_of(near, [&](const auto& entry) {
            return entry.first.Overlaps({at, at}) &&
                   IsBeside(before, entry.second, vertex, reach, plan.floorReach);
        });
    });
}

}  // namespace wend::detail
