// The part of MeshChange that joins cells at their rims and gives each fan its vertex.
#include <algorithm>
#include <cmath>

#include "mesh/fan.h"
#include "mesh/mesh_change.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// Edges may always be this far apart in height and still be joined; sectors also by their climb.
constexpr float kLeastJoinHeight = 0.05F;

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

void MeshChange::OfferEdge(std::uint32_t edge, std::uint32_t wall, bool isLive) {
    const Vector<Edge>& edges = mesh_.triangles.edges;
    const std::uint32_t sector = mesh_.cellDetails[CellOfEdge(edge)].sector;
    const float joinHeight = std::max(kLeastJoinHeight, mesh_.SectorAt(sector).data.GetAgentShape().climb);
    std::uint32_t low = edge;
    std::uint32_t high = mesh_.triangles.faces[edge / 3].Next(edge);
    if (edges[high].from < edges[low].from) std::swap(low, high);
    rims_.Add({edges[low].from, edges[high].from, mesh_.corners[low].y, mesh_.corners[high].y, joinHeight,
               edge, sector, low == edge, wall == kOuterWall, isLive});
}

void MeshChange::OfferWalls(const Cell& ranges, bool isLive) {
    for (std::uint32_t edge = 3 * ranges.firstTriangle;
         edge < 3 * (ranges.firstTriangle + ranges.triangleCount); ++edge) {
        if (mesh_.triangles.edges[edge].twin == kOuterWall) OfferEdge(edge, kOuterWall, isLive);
    }
}

// Stored walls count only where sectors come near each other.
void MeshChange::OfferRim(Draft& draft) {
    if (draft.ranges.triangleCount != 0) {
        for (const std::uint32_t edge : draft.contents.innerWalls) OfferEdge(edge, kInnerWall, false);
        const CellDetail& place = mesh_.cellDetails[draft.cell];
        bool isAtSeam = false;
        (sectorIndex_ ? *sectorIndex_ : mesh_.sectorIndex_)
            .ForEachCell(place.reach, [&](std::uint32_t other) {
                isAtSeam = isAtSeam || mesh_.cellDetails[other].sector != place.sector;
            });
        if (isAtSeam) OfferWalls(draft.ranges, false);
    }
    draft.endOfRim = rims_.Size();
}

// Finds the edges of cells that stay which lose their neighbour, or have none and might get one.
void MeshChange::Survey(const Draft& draft, Effort& effort) {
    const std::uint32_t offered = rims_.Size();
    const CellDetail& old = mesh_.cellDetails[draft.cell];
    CountSurfaces(mesh_.cells[draft.cell], -1);
    for (const CellDetail::Bridge& bridge : old.bridges) {
        const std::uint32_t edge = mesh_.triangleEdgeOfPolygonEdge[mesh_.polygons.edges[bridge.edge].twin];
        const std::uint32_t other = CellOfEdge(edge);
        if (roles_[other].hasDraft) continue;
        partings_.push_back({edge, mesh_.cellDetails[other].sector != old.sector ? kOuterWall : kInnerWall});
        OfferEdge(edge, partings_.back().twin, true);
    }
    std::uint64_t nearCount = 0;
    if (draft.ranges.triangleCount != 0) {
        mesh_.ForEachCell(old.reach, [&](std::uint32_t other) {
            ++nearCount;
            Role& role = roles_[other];
            if (role.hasDraft) return;
            if (!role.hasOfferedInner) {
                role.hasOfferedInner = true;
                neighbours_.push_back(other);
                for (const std::uint32_t edge : mesh_.cellDetails[other].innerWalls)
                    OfferEdge(edge, kInnerWall, true);
            }
            if (!role.hasOfferedOuter && mesh_.cellDetails[other].sector != old.sector) {
                role.hasOfferedOuter = true;
                OfferWalls(mesh_.cells[other], true);
            }
        });
    }
    effort.Spend(200 + 30 * (nearCount + old.bridges.size()) + 50 * std::uint64_t{rims_.Size() - offered});
}

void MeshChange::Join(std::size_t index, Effort& effort) {
    const auto join = [this](const RimEdge& a, const RimEdge& b) {
        if (a.isLive || b.isLive) {
            joinings_.push_back({a.edge, b.edge});
            if (!a.isLive || !b.isLive) roles_[CellOfEdge(a.isLive ? b.edge : a.edge)].joinsLiveCell = true;
        } else {
            WriteTwin(a.edge, b.edge);
            WriteTwin(b.edge, a.edge);
        }
        const auto storedTagAt = [this](std::uint32_t edge) {
            return mesh_.surfaces[mesh_.triangles.faces[edge / 3].surface].storedTag;
        };
        if (storedTagAt(a.edge) == storedTagAt(b.edge)) mesh_.patches.Join(a.edge / 3, b.edge / 3);
    };
    const std::uint32_t first = index == 0 ? 0 : drafts_[index - 1].endOfRim;
    for (std::uint32_t edge = first; edge < drafts_[index].endOfRim; ++edge) rims_.Match(edge, join);
    effort.Spend(50 + 90 * std::uint64_t{drafts_[index].endOfRim - first});
}

void MeshChange::Finish(Draft& draft, Effort& effort) {
    const Cell& ranges = draft.ranges;
    for (std::uint32_t edge = 3 * ranges.firstTriangle;
         edge < 3 * (ranges.firstTriangle + ranges.triangleCount); ++edge) {
        if (mesh_.triangles.edges[edge].vertex == kNone) AssignVertex(edge);
    }
    for (std::uint32_t offset = 0; offset < ranges.polygonCount; ++offset)
        CopyVerticesToPolygon(ranges.firstPolygon + offset);
    // The others are analysed when they have all their neighbours.
    if (!roles_[draft.cell].joinsLiveCell) AnalyseCell(mesh_, ranges, draft.contents);
    effort.Spend(300 + 160 * std::uint64_t{ranges.triangleCount});
}

void MeshChange::PartFromOldCells() {
    for (const Twins& parting : partings_) ReleaseEnds(parting.edge, false);
    for (const Twins& parting : partings_) SetLiveTwin(parting.edge, parting.twin);
}

void MeshChange::JoinToLiveCells() {
    for (const auto& [edge, twin] : joinings_) {
        ReleaseEnds(edge, true);
        ReleaseEnds(twin, true);
        SetLiveTwin(edge, twin);
        SetLiveTwin(twin, edge);
    }
    for (const std::uint32_t edge : released_) {
        if (mesh_.triangles.edges[edge].vertex == kNone) AssignVertex(edge);
    }
    for (const std::uint32_t edge : released_) CopyVerticesToPolygon(mesh_.polygonOfTriangle[edge / 3]);
}

std::uint32_t MeshChange::PolygonEdgeOf(std::uint32_t triangleEdge) const {
    std::uint32_t edge = mesh_.polygons.faces[mesh_.polygonOfTriangle[triangleEdge / 3]].firstEdge;
    while (mesh_.triangleEdgeOfPolygonEdge[edge] != triangleEdge) ++edge;
    return edge;
}

void MeshChange::WriteTwin(std::uint32_t triangleEdge, std::uint32_t twin) {
    const bool isWall = twin >= kInnerWall;
    Edge& fine = mesh_.triangles.edges[triangleEdge];
    fine.twin = twin;
    fine.neighbour = isWall ? kNone : twin / 3;
    Edge& merged = mesh_.polygons.edges[PolygonEdgeOf(triangleEdge)];
    merged.twin = isWall ? twin : PolygonEdgeOf(twin);
    merged.neighbour = isWall ? kNone : mesh_.polygonOfTriangle[twin / 3];
}

void MeshChange::SetLiveTwin(std::uint32_t triangleEdge, std::uint32_t twin) {
    CellDetail& detail = mesh_.cellDetails[CellOfEdge(triangleEdge)];
    detail.bridgesGained += twin >= kInnerWall ? -1 : 1;
    if (twin == kInnerWall) detail.innerWalls.push_back(triangleEdge);
    WriteTwin(triangleEdge, twin);
    mesh_.Touch(CellOfEdge(triangleEdge));
}

// The faces of drafted cells are the old ones before the swap, and the new ones after it.
void MeshChange::ReleaseEnds(std::uint32_t triangleEdge, bool keepsDrafted) {
    FaceLayer& triangles = mesh_.triangles;
    for (const std::uint32_t edge : {triangleEdge, triangles.faces[triangleEdge / 3].Next(triangleEdge)}) {
        const std::uint32_t vertex = triangles.edges[edge].vertex;
        if (vertex == kNone) continue;
        mesh_.freeVertices_.push_back(vertex);
        ForEachSpoke(triangles, {edge / 3, edge}, [&](Spoke spoke) {
            triangles.edges[spoke.edge].vertex = kNone;
            const std::uint32_t cell = triangles.faces[spoke.face].cell;
            if (!keepsDrafted && roles_[cell].hasDraft) return;
            released_.push_back(spoke.edge);
            mesh_.Touch(cell);
        });
    }
}

void MeshChange::AssignVertex(std::uint32_t triangleEdge) {
    if (mesh_.freeVertices_.empty()) {
        mesh_.freeVertices_.push_back(static_cast<std::uint32_t>(mesh_.vertices.size()));
        mesh_.vertices.emplace_back();
    }
    const std::uint32_t id = mesh_.freeVertices_.back();
    mesh_.freeVertices_.pop_back();

    FaceLayer& triangles = mesh_.triangles;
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
        vertex.stored = std::min(vertex.stored, mesh_.corners[spoke.edge].stored);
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
    mesh_.vertices[id] = vertex;
}

void MeshChange::CopyVerticesToPolygon(std::uint32_t polygon) {
    const Face& face = mesh_.polygons.faces[polygon];
    for (std::uint32_t edge = face.firstEdge; edge < face.EndEdge(); ++edge) {
        mesh_.polygons.edges[edge].vertex =
            mesh_.triangles.edges[mesh_.triangleEdgeOfPolygonEdge[edge]].vertex;
    }
}

}  // namespace wend::detail
