#include "navdata/cell_partition.h"

#include <algorithm>
#include <span>
#include <utility>

#include "core/maths/ordering.h"
#include "navdata/meshing/convex_merge.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

// Splits aim at the usual size. An edit takes time by it, and memory and searches gain from larger cells.
constexpr std::size_t kUsualCellTriangles = 39;
constexpr std::size_t kCellTriangles = 56;
// A wide cell is halved although it has room, so that an edit disturbs few searches far from it. Below
// this many triangles, the cost of one more cell outweighs that.
constexpr float kCellExtent = 64;
constexpr std::size_t kFewTriangles = 32;

/// Triangles that a Database will merge into one polygon, if they are in one cell.
struct FuturePolygon {
    Vec3f centre;
    std::span<const std::uint32_t> triangles;
};

void SplitIntoCells(std::span<FuturePolygon> polygons, CellPartition& partition) {
    Box3f bounds;
    std::size_t count = 0;
    for (const FuturePolygon& polygon : polygons) {
        bounds.Include(polygon.centre);
        count += polygon.triangles.size();
    }
    const Vec3f size = bounds.max - bounds.min;
    const auto axis =
        std::ranges::max({&Vec3f::x, &Vec3f::z, &Vec3f::y}, {}, [&](auto a) { return size.*a; });

    if (count <= (size.*axis > kCellExtent ? kFewTriangles : kCellTriangles)) {
        Vector<std::uint32_t>& all = partition.triangles;
        for (const FuturePolygon& polygon : polygons)
            all.insert(all.end(), polygon.triangles.begin(), polygon.triangles.end());
        // nth_element leaves an order that differs between standard libraries.
        Sort(all.end() - static_cast<std::ptrdiff_t>(count), all.end());
        partition.cellSizes.push_back(static_cast<std::uint32_t>(count));
        return;
    }
    const std::size_t cellCount =
        std::max<std::size_t>(2, (count + kUsualCellTriangles / 2) / kUsualCellTriangles);
    const std::size_t half = polygons.size() * (cellCount / 2) / cellCount;
    SelectNth(polygons, polygons.begin() + static_cast<std::ptrdiff_t>(half), {},
              [axis](const FuturePolygon& p) { return std::pair(p.centre.*axis, p.triangles.front()); });
    SplitIntoCells(polygons.first(half), partition);
    SplitIntoCells(polygons.subspan(half), partition);
}

ConvexMerge MergeWorkMesh(const WorkMesh& mesh) {
    Vector<MergeTriangle> triangles;
    triangles.reserve(mesh.triangles.size());
    for (std::uint32_t index = 0; index < mesh.TriangleCount(); ++index) {
        const WorkTriangle& triangle = mesh.triangles[index];
        MergeTriangle& copy = triangles.emplace_back(MergeTriangle{{}, {kNone, kNone, kNone}, triangle.tag});
        if (triangle.IsRemoved()) continue;
        copy.corners = {mesh.FromPoint(3 * index), mesh.ToPoint(3 * index), mesh.ApexPoint(3 * index)};
        copy.twin = triangle.twin;
    }
    return MergeIntoConvexPolygons(triangles);
}

}  // namespace

CellPartition PartitionIntoCells(const WorkMesh& mesh) {
    const ConvexMerge merge = MergeWorkMesh(mesh);
    Vector<FuturePolygon> polygons;
    polygons.reserve(merge.edgeCounts.size());
    std::size_t first = 0;
    for (const std::uint8_t edgeCount : merge.edgeCounts) {
        const auto triangles = std::span(merge.triangles).subspan(first, edgeCount - 2U);
        first += triangles.size();
        if (mesh.triangles[triangles.front()].IsRemoved()) continue;
        Box3f bounds;
        for (const std::uint32_t triangle : triangles) {
            for (const std::uint32_t vertex : mesh.triangles[triangle].vertex) {
                bounds.Include(ToMetres(mesh.vertices[vertex].plan, mesh.vertices[vertex].y));
            }
        }
        polygons.push_back({Lerp(bounds.min, bounds.max, 0.5F), triangles});
    }
    CellPartition partition;
    partition.triangles.reserve(merge.triangles.size());
    if (!polygons.empty()) SplitIntoCells(polygons, partition);
    return partition;
}

}  // namespace wend::detail
