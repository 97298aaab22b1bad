#include "bake/tile/grid_mesh.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

std::uint32_t GridMesh::VertexAtNode(std::uint32_t floor, int x, int z) {
    if (vertexOf_[floor] == kNone)
        vertexOf_[floor] =
            mesh_.AddVertex({x * grid_->cellUnits, z * grid_->cellUnits}, grid_->floors[floor].y);
    return vertexOf_[floor];
}

/// Between the heights of the corners, and within what those allow that have a share in it.
float GridMesh::HeightInCell(const CellCorners& corners, Point offset) const {
    const auto units = static_cast<float>(grid_->cellUnits);
    const float x = static_cast<float>(offset.x) / units;
    const float z = static_cast<float>(offset.z) / units;
    const std::array shares{(1 - x) * (1 - z), x * (1 - z), x * z, (1 - x) * z};
    const float first = grid_->floors[corners[0]].y;
    float rise = 0;
    float lowest = -HUGE_VALF;
    float highest = HUGE_VALF;
    for (std::size_t k = 0; k < 4; ++k) {
        if (shares[k] == 0) continue;
        const GridFloor& floor = grid_->floors[corners[k]];
        rise += shares[k] * (floor.y - first);
        lowest = std::max(lowest, floor.lowest);
        highest = std::min(highest, floor.highest);
    }
    // Right beside a node, a change of height would make a cliff.
    constexpr float kSteepestChange = 3;
    const float most = kSteepestChange * static_cast<float>(grid_->cellSize) *
                       std::max(std::min(x, 1 - x), std::min(z, 1 - z));
    const float y = first + rise;
    return std::clamp(lowest <= highest ? std::clamp(y, lowest, highest) : (lowest + highest) / 2, y - most,
                      y + most);
}

std::uint32_t GridMesh::VertexInCell(const PlacedCell& cell, Point offset) {
    const std::int32_t units = grid_->cellUnits;
    const int right = offset.x == units ? 1 : 0;
    const int ahead = offset.z == units ? 1 : 0;
    const std::uint32_t floor = cell.corners[ahead == 1 ? 3 - right : right];
    const bool isOnColumn = offset.x == right * units;
    const bool isOnRow = offset.z == ahead * units;
    if (isOnColumn && isOnRow) return VertexAtNode(floor, cell.x + right, cell.z + ahead);

    const Point at = Point{cell.x * units, cell.z * units} + offset;
    const auto add = [&] { return mesh_.AddVertex(at, HeightInCell(cell.corners, offset)); };
    if (!isOnColumn && !isOnRow) return add();
    std::uint32_t& first = firstCutOf_[2 * std::size_t{floor} + (isOnRow ? 1 : 0)];
    if (first == kNone) return first = add();
    if (mesh_.vertices[first].plan == at) return first;
    return first + 1 == mesh_.vertices.size() ? add() : first + 1;
}

std::uint32_t GridMesh::Trace(std::uint32_t floor, CellSide direction, int length,
                              Vector<OutlineEdge>& outline) const {
    for (int step = 0; step < length; ++step, floor = grid_->Step(floor, direction)) {
        if (vertexOf_[floor] != kNone) outline.push_back({vertexOf_[floor], direction});
    }
    return floor;
}

void GridMesh::JoinToNeighbour(std::uint32_t edge, std::optional<CellSide> direction) {
    if (!direction) return;
    leaving_.resize(mesh_.vertices.size(), {kNone, kNone, kNone, kNone});
    leaving_[mesh_.From(edge)][*direction] = edge;
    mesh_.Join(edge, leaving_[mesh_.To(edge)][Opposite(*direction)]);
}

void GridMesh::AddFromFirstCorner(std::span<const OutlineEdge> outline) {
    for (std::size_t k = 1; k + 1 < outline.size(); ++k) {
        const std::uint32_t edge =
            3 * mesh_.AddTriangle({outline[0].from, outline[k].from, outline[k + 1].from}, 0);
        if (k == 1) {
            JoinToNeighbour(edge, outline[0].direction);
        } else {
            mesh_.Join(edge, edge - 1);
        }
        JoinToNeighbour(edge + 1, outline[k].direction);
        if (k + 2 == outline.size()) JoinToNeighbour(edge + 2, outline[k + 1].direction);
    }
}

void GridMesh::AddFromCentre(std::span<const OutlineEdge> outline, std::size_t opposite) {
    const WorkVertex low = mesh_.vertices[outline[0].from];
    const WorkVertex high = mesh_.vertices[outline[opposite].from];
    const Point across = high.plan - low.plan;
    const std::uint32_t centre =
        mesh_.AddVertex(low.plan + Point{across.x / 2, across.z / 2}, (low.y + high.y) / 2);
    const std::uint32_t first = mesh_.EdgeCount();
    for (std::size_t k = 0; k < outline.size(); ++k) {
        const std::uint32_t to = outline[(k + 1) % outline.size()].from;
        const std::uint32_t edge = 3 * mesh_.AddTriangle({outline[k].from, to, centre}, 0);
        JoinToNeighbour(edge, outline[k].direction);
        if (k > 0) mesh_.Join(edge + 2, edge - 2);
    }
    mesh_.Join(first + 2, mesh_.EdgeCount() - 2);
}

}  // namespace wend::detail
