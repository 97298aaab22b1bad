#include <algorithm>
#include <boost/container/small_vector.hpp>

#include "core/spread.h"
#include "mesh/live_mesh.h"

namespace wend::detail {
namespace {

void ResetFlags(LiveMesh& mesh, std::uint32_t cell) {
    const Cell& ranges = mesh.cells[cell];
    for (std::uint32_t index = 0; index < ranges.triangleCount; ++index)
        mesh.triangles.faces[ranges.firstTriangle + index].flags &= Face::kSloped;
    for (std::uint32_t index = 0; index < ranges.polygonCount; ++index) {
        Face& polygon = mesh.polygons.faces[ranges.firstPolygon + index];
        polygon.flags &= Face::kSloped;
        polygon.exit = Face::kNoExit;
    }
    for (const std::uint32_t node : mesh.cellDetails[cell].linkNodes) {
        const std::uint32_t triangle = mesh.links.nodes[node].ground.triangle;
        mesh.triangles.faces[triangle].flags |= Face::kHasLinks;
        mesh.polygons.faces[mesh.polygonOfTriangle[triangle]].flags |= Face::kHasLinks;
    }
}

/// Marks the polygon as a dead end if all its ways out but one are dead ends of the same cell, and
/// returns the polygon that this one way leads to.
std::uint32_t TryToPeel(FaceLayer& layer, std::uint32_t index) {
    Face& polygon = layer.faces[index];
    if (polygon.exit != Face::kNoExit || (polygon.flags & Face::kHasLinks) != 0) return kNone;
    std::uint32_t exit = kNone;
    bool isPlain = true;
    for (std::uint32_t edge = polygon.firstEdge; edge < polygon.EndEdge(); ++edge) {
        const Edge& side = layer.edges[edge];
        if (side.IsWall()) continue;
        const Face& beyond = layer.faces[side.neighbour];
        if (beyond.cell == polygon.cell && beyond.IsDeadEndBehind(side.twin)) {
            isPlain =
                isPlain && beyond.surface == polygon.surface && (beyond.flags & Face::kPlainDeadEnd) != 0;
        } else if (exit == kNone) {
            exit = edge;
        } else {
            return kNone;
        }
    }
    if (exit == kNone) return kNone;
    polygon.exit = static_cast<std::uint8_t>(exit - polygon.firstEdge);
    if (isPlain) polygon.flags |= Face::kPlainDeadEnd;
    return layer.edges[exit].neighbour;
}

/// Dead ends stop at the cell's rim, so that an edit never changes those far away.
void MarkDeadEnds(LiveMesh& mesh, std::uint32_t cell) {
    const Cell& ranges = mesh.cells[cell];
    for (std::uint32_t index = 0; index < ranges.polygonCount; ++index) {
        std::uint32_t polygon = ranges.firstPolygon + index;
        while (polygon != kNone && mesh.polygons.faces[polygon].cell == cell)
            polygon = TryToPeel(mesh.polygons, polygon);
    }
}

void FindIslands(LiveMesh& mesh, std::uint32_t cell) {
    const Cell& ranges = mesh.cells[cell];
    CellDetail& detail = mesh.cellDetails[cell];
    detail.islandOfPolygon.assign(ranges.polygonCount, kNone);
    detail.islandCount = 0;
    detail.bridges.clear();
    const auto claim = [&](std::uint32_t local) {
        if (detail.islandOfPolygon[local] != kNone) return false;
        detail.islandOfPolygon[local] = detail.islandCount;
        return true;
    };
    const auto neighbours = [&](std::uint32_t local, const auto& offer) {
        const Face& polygon = mesh.polygons.faces[ranges.firstPolygon + local];
        for (std::uint32_t edge = polygon.firstEdge; edge < polygon.EndEdge(); ++edge) {
            const Edge& side = mesh.polygons.edges[edge];
            if (side.IsWall()) continue;
            const std::uint32_t beyond = side.neighbour - ranges.firstPolygon;
            if (beyond < ranges.polygonCount) {
                offer(beyond);
            } else {
                detail.bridges.push_back({detail.islandCount, edge});
            }
        }
    };
    boost::container::small_vector<std::uint32_t, 64> island;
    for (std::uint32_t seed = 0; seed < ranges.polygonCount; ++seed) {
        if (detail.islandOfPolygon[seed] != kNone) continue;
        Spread(seed, island, claim, neighbours);
        ++detail.islandCount;
    }
}

}  // namespace

void AnalyseCell(LiveMesh& mesh, std::uint32_t cell) {
    // The neighbours of a rebuilt cell are mostly parted from it and joined again just as they were.
    CellDetail& detail = mesh.cellDetails[cell];
    const auto isGone = [&](const CellDetail::Bridge& bridge) {
        return mesh.polygons.edges[bridge.edge].IsWall();
    };
    if (!detail.needsAnalysis && detail.bridgesGained == 0 && std::ranges::none_of(detail.bridges, isGone))
        return;
    detail.needsAnalysis = false;
    detail.bridgesGained = 0;
    ResetFlags(mesh, cell);
    MarkDeadEnds(mesh, cell);
    FindIslands(mesh, cell);
}

}  // namespace wend::detail
