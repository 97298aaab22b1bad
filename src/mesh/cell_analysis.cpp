#include <algorithm>

#include "core/spread.h"
#include "mesh/live_mesh.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

void ResetFlags(LiveMesh& mesh, const Cell& ranges, const CellContents& contents) {
    for (std::uint32_t index = 0; index < ranges.triangleCount; ++index)
        mesh.triangles.faces[ranges.firstTriangle + index].flags &= Face::kSloped;
    for (std::uint32_t index = 0; index < ranges.polygonCount; ++index) {
        Face& polygon = mesh.polygons.faces[ranges.firstPolygon + index];
        polygon.flags &= Face::kSloped;
        polygon.exit = Face::kNoExit;
    }
    for (const std::uint32_t node : contents.linkNodes) {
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
void MarkDeadEnds(LiveMesh& mesh, const Cell& ranges) {
    for (std::uint32_t index = 0; index < ranges.polygonCount; ++index) {
        std::uint32_t polygon = ranges.firstPolygon + index;
        while (polygon - ranges.firstPolygon < ranges.polygonCount)
            polygon = TryToPeel(mesh.polygons, polygon);
    }
}

void FindIslands(const LiveMesh& mesh, const Cell& ranges, CellContents& contents) {
    contents.islandOfPolygon.assign(ranges.polygonCount, kNone);
    contents.islandCount = 0;
    contents.bridges.clear();
    const auto claim = [&](std::uint32_t local) {
        if (contents.islandOfPolygon[local] != kNone) return false;
        contents.islandOfPolygon[local] = contents.islandCount;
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
                contents.bridges.push_back({contents.islandCount, edge});
            }
        }
    };
    Vector<std::uint32_t> island;
    island.reserve(ranges.polygonCount);
    for (std::uint32_t seed = 0; seed < ranges.polygonCount; ++seed) {
        if (contents.islandOfPolygon[seed] != kNone) continue;
        Spread(seed, island, claim, neighbours);
        ++contents.islandCount;
    }
}

}  // namespace

void AnalyseCell(LiveMesh& mesh, const Cell& ranges, CellContents& contents) {
    std::erase_if(contents.innerWalls,
                  [&](std::uint32_t edge) { return !mesh.triangles.edges[edge].IsWall(); });
    if (contents.innerWalls.empty()) contents.innerWalls.shrink_to_fit();
    // The neighbours of a rebuilt cell are mostly parted from it and joined again just as they were.
    const auto isGone = [&](const CellDetail::Bridge& bridge) {
        return mesh.polygons.edges[bridge.edge].IsWall();
    };
    if (!contents.needsAnalysis && contents.bridgesGained == 0 &&
        std::ranges::none_of(contents.bridges, isGone))
        return;
    contents.needsAnalysis = false;
    contents.bridgesGained = 0;
    ResetFlags(mesh, ranges, contents);
    MarkDeadEnds(mesh, ranges);
    FindIslands(mesh, ranges, contents);
}

}  // namespace wend::detail
