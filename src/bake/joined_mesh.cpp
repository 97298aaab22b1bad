#include "bake/joined_mesh.h"

#include "navdata/make_nav_data.h"
#include "navdata/meshing/compact.h"
#include "navdata/meshing/cut.h"
#include "navdata/meshing/pinch.h"
#include "navdata/meshing/refine.h"
#include "navdata/thinning/outline_corners.h"
#include "navdata/thinning/thinning.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

LatticePrism WholeColumn(Point low, Point high) {
    return {{low, {high.x, low.z}, high, {low.x, high.z}}, -kMaxCoordinate, kMaxCoordinate};
}

void DropSmallIslands(WorkMesh& mesh, float leastArea, const std::optional<LatticeRectangle>& frame) {
    const auto touchesFrame = [&](std::uint32_t triangle) {
        return frame && std::ranges::any_of(mesh.triangles[triangle].vertex, [&](std::uint32_t vertex) {
                   return frame->IsOnSide(mesh.vertices[vertex].plan);
               });
    };
    RemoveIslands(mesh, [&](std::span<const std::uint32_t> island) {
        double area = 0;
        for (const std::uint32_t triangle : island)
            area += static_cast<double>(mesh.DoubleArea(triangle)) / 2;
        return area >= leastArea * kUnitsPerMetre * kUnitsPerMetre ||
               std::ranges::any_of(island, touchesFrame);
    });
    Compact(mesh);
}

void ClipToSector(WorkMesh& mesh, const LatticeRectangle& sector) {
    constexpr Point kMargin{1024, 1024};
    Point low = sector.min;
    Point high = sector.max;
    for (const WorkVertex& vertex : mesh.vertices) {
        low = {std::min(low.x, vertex.plan.x), std::min(low.z, vertex.plan.z)};
        high = {std::max(high.x, vertex.plan.x), std::max(high.z, vertex.plan.z)};
    }
    low = low - kMargin;
    high = high + kMargin;
    const std::array outside{
        WholeColumn(low, {sector.min.x, high.z}), WholeColumn({sector.max.x, low.z}, high),
        WholeColumn(low, {high.x, sector.min.z}), WholeColumn({low.x, sector.max.z}, high)};
    Vector<PrismCut> cuts;
    cuts.reserve(outside.size());
    for (const LatticePrism& prism : outside) cuts.push_back({&prism, kHoleTag});
    CutPrisms(mesh, cuts);
}

void DissolveSeams(WorkMesh& mesh, const BakePlan& plan, const TileSet& tiles,
                   const std::optional<LatticeRectangle>& frame) {
    SplitPinchVertices(mesh);
    Vector<bool> isKept(mesh.vertices.size());
    for (std::size_t vertex = 0; vertex < isKept.size(); ++vertex) {
        const Point at = mesh.vertices[vertex].plan;
        const bool isOnSeam = at.x % plan.TileUnits() == 0 || at.z % plan.TileUnits() == 0;
        isKept[vertex] = !isOnSeam && !(frame && frame->IsOnSide(at));
    }
    KeepOutlineCorners(mesh, kRoundingOnly, frame, isKept);
    const auto fits = [&](const WorkCorners& corners) { return tiles.Fits(MeshFacet(corners)); };
    RemoveVertices(mesh, isKept, fits);
    ImproveShapes(mesh, fits);
    Compact(mesh);
}

Result<NavData> FinishMesh(WorkMesh mesh, std::span<const NavTag> tags, Vector<LinkDesc> links,
                           const BakeSettings& settings) {
    if (settings.maxEdgeLength > 0) {
        if (Status status = Refine(mesh, settings.maxEdgeLength); !status) return status.GetError();
    }
    return MakeNavData(std::move(mesh), tags, std::move(links), settings.agent);
}

}  // namespace wend::detail
