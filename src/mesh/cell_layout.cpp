#include "mesh/cell_layout.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

std::size_t CellLayout::GetMemoryUsage() const {
    return (merge.triangles.capacity() + merge.edges.capacity()) * sizeof(std::uint32_t) +
           merge.edgeCounts.capacity() + triangleTree.GetMemoryUsage();
}

CellLayout LayOutCell(const CellGeometry& geometry, const AgentShape& agent) {
    Vector<MergeTriangle> triangles;
    triangles.reserve(geometry.triangles.size());
    std::size_t wallCount = 0;
    for (const auto& [corners, twin, surface, stored] : geometry.triangles) {
        triangles.push_back({{corners[0].plan, corners[1].plan, corners[2].plan},
                             twin,
                             surface,
                             {corners[0].y, corners[1].y, corners[2].y}});
        for (const std::uint32_t other : twin) wallCount += other > kInnerWall ? 1 : 0;
    }
    // By Euler's formula, less the islands and plus the holes.
    CellLayout layout{.merge = MergeIntoConvexPolygons(triangles, HeightAllowanceFor(agent) / 4),
                      .vertexCount = static_cast<std::uint32_t>((triangles.size() + wallCount) / 2 + 1)};
    Vector<BoxTree::Item> items;
    items.reserve(triangles.size());
    for (const std::uint32_t index : layout.merge.triangles) {
        PlanBox box;
        for (const Point corner : triangles[index].corners) box.Include(corner);
        items.push_back({box, static_cast<std::uint32_t>(items.size())});
    }
    layout.triangleTree.Build(items);
    return layout;
}

void ReadStoredCell(const NavDataStorage& stored, std::uint32_t cell, CellGeometry& geometry) {
    const StoredCell& run = stored.cells[cell];
    geometry.triangles.resize(run.triangleCount);
    for (std::uint32_t index = 0; index < run.triangleCount; ++index) {
        const StoredTriangle& source = stored.triangles[run.firstTriangle + index];
        CellGeometry::Triangle& triangle = geometry.triangles[index];
        triangle.surface = source.tag;
        triangle.stored = run.firstTriangle + index;
        for (std::uint32_t k = 0; k < 3; ++k) {
            const StoredVertex& vertex = stored.vertices[source.vertex[k]];
            triangle.corners[k] = {vertex.plan, vertex.y, source.vertex[k]};
            const std::uint32_t local = source.twin[k] - 3 * run.firstTriangle;
            const std::uint32_t inner = local < 3 * run.triangleCount ? local : kInnerWall;
            triangle.twin[k] = source.twin[k] == kNone ? kOuterWall : inner;
        }
    }
}

}  // namespace wend::detail
