#include <string>

#include "mesh/fan.h"
#include "mesh/live_mesh.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

const char* FindEdgeFault(const LiveMesh& mesh, const FaceLayer& layer, std::uint32_t face,
                          std::uint32_t edge) {
    const Face& shape = layer.faces[face];
    const Edge& side = layer.edges[edge];
    const Edge& next = layer.edges[shape.Next(edge)];
    const Point in = side.from - layer.edges[shape.Previous(edge)].from;
    const Point out = next.from - side.from;
    const bool isStraight = shape.edgeCount > 3 && Cross(in, out) == 0 && Dot(in, out) > 0;
    if (Cross(in, out) <= 0 && !isStraight) return "is flat, inverted or not convex";
    if (side.vertex >= mesh.vertices.size()) return "has no vertex";
    if (!IsFiniteNumber(mesh.corners[mesh.TriangleEdge(layer, edge)].y)) return "has no finite height";
    if (!mesh.cellDetails[shape.cell].reach.Overlaps({side.from, side.from})) return "lies outside its cell";
    if (side.IsWall()) return side.twin >= kInnerWall ? nullptr : "has a twin across a wall";

    if (side.neighbour >= layer.faces.size() || side.neighbour == face) return "has a neighbour out of range";
    if (!mesh.IsLive(layer, side.neighbour)) return "has a neighbour that is in no cell";
    const Face& beyond = layer.faces[side.neighbour];
    if (side.twin < beyond.firstEdge || side.twin >= beyond.EndEdge())
        return "has a twin outside its neighbour";
    const Edge& twin = layer.edges[side.twin];
    if (twin.twin != edge || twin.neighbour != face) return "is not its neighbour's neighbour";
    if (twin.from != next.from || twin.vertex != next.vertex)
        return "does not share its neighbour's vertices";
    return nullptr;
}

Error FaceError(const FaceLayer& layer, std::uint32_t face, const char* fault) {
    const Vec2f at = ToMetres(layer.edges[layer.faces[face].firstEdge].from);
    return {ErrorCode::InvalidMesh,
            "the face at (" + std::to_string(at.x) + ", " + std::to_string(at.z) + ") " + fault};
}

Status ValidateFaces(const LiveMesh& mesh, const FaceLayer& layer, std::uint32_t first, std::uint32_t count) {
    for (std::uint32_t face = first; face < first + count; ++face) {
        for (std::uint32_t edge = layer.faces[face].firstEdge; edge < layer.faces[face].EndEdge(); ++edge) {
            if (const char* fault = FindEdgeFault(mesh, layer, face, edge))
                return FaceError(layer, face, fault);
        }
    }
    return {};
}

Status ValidateCell(const LiveMesh& mesh, std::uint32_t cell) {
    const Cell& ranges = mesh.cells[cell];
    if (ranges.triangleCount == 0) return {};
    bool isIndexed = false;
    const Point corner = mesh.triangles.edges[std::size_t{3} * ranges.firstTriangle].from;
    mesh.ForEachCell({corner, corner}, [&](std::uint32_t found) { isIndexed = isIndexed || found == cell; });
    if (!isIndexed) return FaceError(mesh.triangles, ranges.firstTriangle, "cannot be found by its place");
    if (Status status = ValidateFaces(mesh, mesh.triangles, ranges.firstTriangle, ranges.triangleCount);
        !status)
        return status;
    return ValidateFaces(mesh, mesh.polygons, ranges.firstPolygon, ranges.polygonCount);
}

Status ValidateTriangles(const LiveMesh& mesh) {
    Vector<std::uint32_t> surfaceCounts(mesh.surfaces.size());
    Vector<std::uint32_t> unmetCorners(mesh.vertices.size());
    Vector<bool> isSeen(mesh.vertices.size());
    const FaceLayer& layer = mesh.triangles;
    for (std::uint32_t triangle = 0; triangle < layer.faces.size(); ++triangle) {
        if (!mesh.IsLive(layer, triangle)) continue;
        const Face& face = layer.faces[triangle];
        ++surfaceCounts[face.surface];
        if (mesh.polygons.faces[mesh.polygonOfTriangle[triangle]].surface != face.surface) {
            return FaceError(layer, triangle, "has another surface than its polygon");
        }
        for (std::uint32_t edge = face.firstEdge; edge < face.EndEdge(); ++edge) {
            const std::uint32_t vertex = layer.edges[edge].vertex;
            if (!isSeen[vertex]) {
                isSeen[vertex] = true;
                const bool isClosed =
                    ForEachSpoke(layer, {triangle, edge}, [&](Spoke) { ++unmetCorners[vertex]; });
                if (isClosed == ((mesh.vertices[vertex].flags & Vertex::kOnWall) != 0)) {
                    return FaceError(layer, triangle, "has a vertex with the wrong wall flag");
                }
            }
            if (unmetCorners[vertex]-- == 0) return FaceError(layer, triangle, "has a vertex with two fans");
        }
    }
    for (std::size_t surface = 0; surface < surfaceCounts.size(); ++surface) {
        if (surfaceCounts[surface] != mesh.surfaces[surface].triangleCount) {
            return Error{ErrorCode::InvalidMesh, "a surface has lost count of its triangles"};
        }
    }
    return {};
}

Status ValidateLinkNodes(const LiveMesh& mesh) {
    for (std::uint32_t node = 0; node < mesh.links.nodes.size(); ++node) {
        const Location& ground = mesh.links.nodes[node].ground;
        if (!ground) continue;
        bool isListed = false;
        if (ground.triangle < mesh.triangles.faces.size()) {
            mesh.ForEachLinkNode(mesh.triangles, ground.triangle,
                                 [&](std::uint32_t listed) { isListed |= listed == node; });
        }
        if (!isListed)
            return Error{ErrorCode::InvalidMesh,
                         "the end of a link stands on a triangle that does not list it"};
    }
    return {};
}

}  // namespace

Status ValidateLiveMesh(const LiveMesh& mesh) {
    for (std::uint32_t cell = 0; cell < mesh.cells.size(); ++cell) {
        if (Status status = ValidateCell(mesh, cell); !status) return status;
    }
    if (Status status = ValidateTriangles(mesh); !status) return status;
    return ValidateLinkNodes(mesh);
}

}  // namespace wend::detail
