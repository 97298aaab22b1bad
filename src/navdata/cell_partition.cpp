#include "navdata/cell_partition.h"

#include <algorithm>
#include <span>
#include <utility>

namespace wend::detail {
namespace {

constexpr std::size_t kCellTriangles = 192;
// A wide cell is halved although it has room, so that an edit disturbs few searches far from it. Below
// this many triangles, the cost of one more cell outweighs that.
constexpr float kCellExtent = 64;
constexpr std::size_t kFewTriangles = 32;

struct Centroid {
    Vec3f position;
    std::uint32_t triangle = 0;
};

void SplitIntoCells(std::span<Centroid> centroids, CellPartition& partition) {
    Box3f bounds;
    for (const Centroid& centroid : centroids) bounds.Include(centroid.position);
    const Vec3f size = bounds.max - bounds.min;
    const auto axis =
        std::ranges::max({&Vec3f::x, &Vec3f::z, &Vec3f::y}, {}, [&](auto a) { return size.*a; });

    if (centroids.size() <= (size.*axis > kCellExtent ? kFewTriangles : kCellTriangles)) {
        // nth_element leaves an order that differs between standard libraries.
        std::ranges::sort(centroids, {}, &Centroid::triangle);
        for (const Centroid& centroid : centroids) partition.triangles.push_back(centroid.triangle);
        partition.cellSizes.push_back(static_cast<std::uint32_t>(centroids.size()));
        return;
    }
    const std::size_t half = centroids.size() / 2;
    std::ranges::nth_element(centroids, centroids.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [axis](const Centroid& c) { return std::pair(c.position.*axis, c.triangle); });
    SplitIntoCells(centroids.first(half), partition);
    SplitIntoCells(centroids.subspan(half), partition);
}

}  // namespace

CellPartition PartitionIntoCells(const WorkMesh& mesh) {
    std::vector<Centroid> centroids;
    centroids.reserve(mesh.triangles.size());
    for (std::uint32_t triangle = 0; triangle < mesh.TriangleCount(); ++triangle) {
        if (mesh.triangles[triangle].IsRemoved()) continue;
        Vec3f sum;
        for (const std::uint32_t vertex : mesh.triangles[triangle].vertex) {
            sum = sum + ToMetres(mesh.vertices[vertex].plan, mesh.vertices[vertex].y);
        }
        centroids.push_back({sum * (1.0F / 3), triangle});
    }
    CellPartition partition;
    partition.triangles.reserve(centroids.size());
    if (!centroids.empty()) SplitIntoCells(centroids, partition);
    return partition;
}

}  // namespace wend::detail
