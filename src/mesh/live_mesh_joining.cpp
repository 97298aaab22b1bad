// The part of LiveMesh that joins cells at their rims and gives each fan its vertex.
#include <algorithm>
#include <cmath>
#include <tuple>

#include "mesh/fan.h"
#include "mesh/live_mesh.h"

namespace wend::detail {
namespace {

/// Edges may always be this far apart in height and still be joined; sectors also by their climb.
constexpr float kLeastJoinHeight = 0.05F;

/// An edge without a neighbour that might get one, with its ends in sorted order.
struct RimEdge {
    Point low;
    Point high;
    float lowY = 0;
    float highY = 0;
    bool startsLow = false;
    bool isOuter = false;
    std::uint32_t edge = 0;
    std::uint32_t sector = 0;
    float joinHeight = 0;

    [[nodiscard]] auto Order() const {
        return std::tuple(low.x, low.z, high.x, high.z, lowY + highY, startsLow);
    }
    [[nodiscard]] bool HasSameEnds(const RimEdge& other) const {
        return low == other.low && high == other.high;
    }

    /// The step in height to an edge with the same ends, or infinity if they must not be joined.
    [[nodiscard]] float StepTo(const RimEdge& other) const {
        const bool isKin = isOuter == other.isOuter && isOuter == (sector != other.sector);
        const float step = std::max(std::fabs(lowY - other.lowY), std::fabs(highY - other.highY));
        const bool fits =
            startsLow != other.startsLow && isKin && step <= std::min(joinHeight, other.joinHeight);
        return fits ? step : HUGE_VALF;
    }
};

void CollectRim(const LiveMesh& mesh, std::uint32_t cell, bool withOuter, std::vector<RimEdge>& rim) {
    const Cell& ranges = mesh.cells[cell];
    const std::uint32_t sector = mesh.cellDetails[cell].sector;
    const float joinHeight = std::max(kLeastJoinHeight, mesh.sectors[sector].data.GetAgentShape().climb);
    const auto add = [&](std::uint32_t edge) {
        const Edge& side = mesh.triangles.edges[edge];
        std::uint32_t low = edge;
        std::uint32_t high = mesh.triangles.faces[edge / 3].Next(edge);
        if (mesh.triangles.edges[high].from < side.from) std::swap(low, high);
        rim.push_back({mesh.triangles.edges[low].from, mesh.triangles.edges[high].from, mesh.corners[low].y,
                       mesh.corners[high].y, low == edge, side.twin == kOuterWall, edge, sector, joinHeight});
    };
    for (const std::uint32_t edge : mesh.cellDetails[cell].innerWalls) add(edge);
    if (!withOuter) return;
    for (std::uint32_t edge = 3 * ranges.firstTriangle;
         edge < 3 * (ranges.firstTriangle + ranges.triangleCount); ++edge) {
        if (mesh.triangles.edges[edge].twin == kOuterWall) add(edge);
    }
}

/// The open edges of the rebuilt cells and of those around them. Stored walls count only where
/// sectors come near each other.
std::vector<RimEdge> CollectRims(const LiveMesh& mesh, std::span<const std::uint32_t> rebuilt) {
    std::vector<std::pair<std::uint32_t, bool>> nearby;
    for (const std::uint32_t cell : rebuilt) {
        const CellDetail& detail = mesh.cellDetails[cell];
        if (detail.sector == kNone) continue;
        bool isAtSeam = false;
        mesh.ForEachCell(detail.reach, [&](std::uint32_t other) {
            const bool isForeign = mesh.cellDetails[other].sector != detail.sector;
            nearby.emplace_back(other, isForeign);
            isAtSeam = isAtSeam || isForeign;
        });
        nearby.emplace_back(cell, isAtSeam);
    }
    std::ranges::sort(nearby);
    std::vector<RimEdge> rim;
    for (std::size_t index = 0; index < nearby.size(); ++index) {
        const auto [cell, withOuter] = nearby[index];
        if (index + 1 == nearby.size() || nearby[index + 1].first != cell)
            CollectRim(mesh, cell, withOuter, rim);
    }
    std::ranges::sort(rim, [](const RimEdge& a, const RimEdge& b) {
        return a.low.x != b.low.x ? a.low.x < b.low.x : a.Order() < b.Order();
    });
    return rim;
}

/// Whether the faces round a vertex come back to the direction of the wall that they start at, above or below
/// it.
bool WindsPast(const FaceLayer& layer, Spoke first, Point wall) {
    bool windsPast = false;
    ForEachSpoke(layer, first, [&](Spoke spoke) {
        const Face& face = layer.faces[spoke.face];
        const Point centre = layer.edges[spoke.edge].from;
        windsPast = windsPast || (Cross(layer.edges[face.Next(spoke.edge)].from - centre, wall) > 0 &&
                                  Cross(wall, layer.edges[face.Previous(spoke.edge)].from - centre) >= 0);
    });
    return windsPast;
}

}  // namespace

std::uint32_t LiveMesh::PolygonEdgeOf(std::uint32_t triangleEdge) const {
    std::uint32_t edge = polygons.faces[polygonOfTriangle[triangleEdge / 3]].firstEdge;
    while (triangleEdgeOfPolygonEdge[edge] != triangleEdge) ++edge;
    return edge;
}

void LiveMesh::SetTwin(std::uint32_t triangleEdge, std::uint32_t twin) {
    const bool isWall = twin >= kInnerWall;
    Edge& fine = triangles.edges[triangleEdge];
    CellDetail& detail = cellDetails[triangles.faces[triangleEdge / 3].cell];
    detail.bridgesGained += isWall ? -1 : 1;
    if (twin == kInnerWall) detail.innerWalls.push_back(triangleEdge);
    fine.twin = twin;
    fine.neighbour = isWall ? kNone : twin / 3;
    Edge& merged = polygons.edges[PolygonEdgeOf(triangleEdge)];
    merged.twin = isWall ? twin : PolygonEdgeOf(twin);
    merged.neighbour = isWall ? kNone : polygonOfTriangle[twin / 3];
    Touch(triangles.faces[triangleEdge / 3].cell);
}

void LiveMesh::JoinRims() {
    const std::vector<RimEdge> rim = CollectRims(*this, rebuilt_);
    const auto isOpen = [this](const RimEdge& candidate) { return triangles.edges[candidate.edge].IsWall(); };
    for (std::size_t first = 0; first < rim.size(); ++first) {
        if (!isOpen(rim[first])) continue;
        std::uint32_t partner = kNone;
        float least = HUGE_VALF;
        for (std::size_t other = first + 1; other < rim.size() && rim[first].HasSameEnds(rim[other]);
             ++other) {
            const float step = rim[first].StepTo(rim[other]);
            if (step < least && isOpen(rim[other]))
                std::tie(least, partner) = std::pair(step, rim[other].edge);
        }
        if (partner == kNone) continue;
        for (const std::uint32_t edge : {rim[first].edge, partner}) {
            ReleaseVertex(edge);
            ReleaseVertex(triangles.faces[edge / 3].Next(edge));
        }
        SetTwin(rim[first].edge, partner);
        SetTwin(partner, rim[first].edge);
        const auto storedTagAt = [this](std::uint32_t edge) {
            return surfaces[triangles.faces[edge / 3].surface].storedTag;
        };
        if (storedTagAt(partner) == storedTagAt(rim[first].edge))
            patches.Join(partner / 3, rim[first].edge / 3);
    }
}

void LiveMesh::ReleaseVertex(std::uint32_t triangleEdge, std::uint32_t clearedCell) {
    const std::uint32_t vertex = triangles.edges[triangleEdge].vertex;
    if (vertex == kNone) return;
    freeVertices_.push_back(vertex);
    ForEachSpoke(triangles, {triangleEdge / 3, triangleEdge}, [&](Spoke spoke) {
        triangles.edges[spoke.edge].vertex = kNone;
        if (triangles.faces[spoke.face].cell == clearedCell) return;
        released_.push_back(spoke.edge);
        Touch(triangles.faces[spoke.face].cell);
    });
}

void LiveMesh::AssignVertex(std::uint32_t triangleEdge) {
    if (freeVertices_.empty()) {
        freeVertices_.push_back(static_cast<std::uint32_t>(vertices.size()));
        vertices.emplace_back();
    }
    const std::uint32_t id = freeVertices_.back();
    freeVertices_.pop_back();

    Vertex vertex;
    const Point centre = triangles.edges[triangleEdge].from;
    const std::uint32_t surface = triangles.faces[triangleEdge / 3].surface;
    Point wallOut;
    Point wallIn;
    bool isOnSlope = false;
    const Spoke first{triangleEdge / 3, triangleEdge};
    const bool isClosed = ForEachSpoke(triangles, first, [&](Spoke spoke) {
        const Face& face = triangles.faces[spoke.face];
        isOnSlope = isOnSlope || (face.flags & Face::kSloped) != 0;
        Edge& edge = triangles.edges[spoke.edge];
        const Edge& before = triangles.edges[face.Previous(spoke.edge)];
        edge.vertex = id;
        vertex.stored = std::min(vertex.stored, corners[spoke.edge].stored);
        if (face.surface != surface) vertex.flags |= Vertex::kOnBorder;
        if (edge.IsWall()) wallOut = triangles.edges[face.Next(spoke.edge)].from - centre;
        if (before.IsWall()) wallIn = before.from - centre;
    });
    if (!isClosed) {
        constexpr std::int64_t kSharpness = 16;
        const bool isSharp = std::abs(Cross(wallOut, wallIn)) < Dot(wallOut, wallIn) / kSharpness;
        vertex.flags |= isSharp || (isOnSlope && WindsPast(triangles, first, wallOut))
                            ? Vertex::kOnWall | Vertex::kSharp
                            : Vertex::kOnWall;
    }
    vertices[id] = vertex;
}

void LiveMesh::CopyVerticesToPolygon(std::uint32_t polygon) {
    const Face& face = polygons.faces[polygon];
    for (std::uint32_t edge = face.firstEdge; edge < face.EndEdge(); ++edge) {
        polygons.edges[edge].vertex = triangles.edges[triangleEdgeOfPolygonEdge[edge]].vertex;
    }
}

// Every edge without a vertex is new or was released, so its cell is already touched.
void LiveMesh::AssignVertices() {
    for (const std::uint32_t cell : rebuilt_) {
        const Cell& ranges = cells[cell];
        for (std::uint32_t edge = 3 * ranges.firstTriangle;
             edge < 3 * (ranges.firstTriangle + ranges.triangleCount); ++edge) {
            if (triangles.edges[edge].vertex == kNone) AssignVertex(edge);
        }
        for (std::uint32_t offset = 0; offset < ranges.polygonCount; ++offset)
            CopyVerticesToPolygon(ranges.firstPolygon + offset);
    }
    std::erase_if(released_, [this](std::uint32_t edge) { return triangles.faces[edge / 3].edgeCount == 0; });
    for (const std::uint32_t edge : released_) {
        if (triangles.edges[edge].vertex == kNone) AssignVertex(edge);
    }
    for (const std::uint32_t edge : released_) CopyVerticesToPolygon(polygonOfTriangle[edge / 3]);
    released_.clear();
}

}  // namespace wend::detail
