// The part of MeshChange that puts faces into the mesh's arrays, and takes them out again.
#include <algorithm>
#include <utility>

#include "mesh/mesh_change.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// Marks an unused vertex while old cells still name it.
constexpr std::uint8_t kFreedVertex = 0x80;

template <class T>
void FillUpTo(Vector<T>& array, std::size_t size) {
    if (size > array.size()) array.resize(size);
}

}  // namespace

bool MeshChange::Grow(Effort& effort) {
    const auto grow = [&]<class T>(Vector<T>& array, std::size_t size) {
        return std::get<ArrayGrowth<T>>(growth_).Advance(array, size, effort);
    };
    const std::size_t triangles = mesh_.triangleRanges_.End();
    const std::size_t polygons = mesh_.polygonRanges_.End();
    const std::size_t polygonEdges = mesh_.polygonEdgeRanges_.End();
    return mesh_.triangleGrowth_.Advance(mesh_.triangles.faces, triangles, effort) &&
           grow(mesh_.triangles.edges, 3 * triangles) && grow(mesh_.corners, 3 * triangles) &&
           grow(mesh_.polygonOfTriangle, triangles) &&
           mesh_.polygonGrowth_.Advance(mesh_.polygons.faces, polygons, effort) &&
           grow(mesh_.firstTriangleOfPolygon, polygons) && grow(mesh_.polygons.edges, polygonEdges) &&
           grow(mesh_.triangleEdgeOfPolygonEdge, polygonEdges) &&
           grow(mesh_.vertices, mesh_.vertices.size() - mesh_.freeVertices_.size() + newVertices_);
}

void MeshChange::Place(Draft& draft, Effort& effort) {
    if (draft.isStored) mesh_.ReadStoredGeometry(draft.cell, stored_);
    PlaceTriangles(draft, draft.isStored ? stored_ : draft.geometry);
    PlacePolygons(draft);
    draft.geometry = {};
    draft.merge = {};
    CountSurfaces(draft.ranges, 1);
    OfferRim(draft);
    effort.Spend(1000 + 220 * std::uint64_t{draft.ranges.triangleCount});
}

void MeshChange::PlaceTriangles(Draft& draft, const CellGeometry& geometry) {
    const Cell& ranges = draft.ranges;
    if (ranges.triangleCount == 0) return;
    const std::size_t end = ranges.firstTriangle + ranges.triangleCount;
    FillUpTo(mesh_.triangles.faces, end);
    FillUpTo(mesh_.triangles.edges, 3 * end);
    FillUpTo(mesh_.corners, 3 * end);
    FillUpTo(mesh_.polygonOfTriangle, end);
    placeOf_.resize(ranges.triangleCount);
    for (std::uint32_t index = 0; index < ranges.triangleCount; ++index)
        placeOf_[draft.merge.triangles[index]] = ranges.firstTriangle + index;

    const LiveSector& sector = mesh_.SectorOf(draft.cell);
    CellContents& contents = draft.contents;
    contents.lowest = mesh_.cellDetails[draft.cell].bounds.min.y;
    contents.highest = mesh_.cellDetails[draft.cell].bounds.max.y;
    for (const std::uint32_t index : draft.merge.triangles) {
        const CellGeometry::Triangle& source = geometry.triangles[index];
        const std::uint32_t triangle = placeOf_[index];
        Face& face = mesh_.triangles.faces[triangle];
        face = {3 * triangle, 3, Face::kNoExit, 0, source.surface, draft.cell};
        if (source.corners[0].y != source.corners[1].y || source.corners[0].y != source.corners[2].y)
            face.flags = Face::kSloped;
        const std::uint32_t piece = sector.patches ? sector.patches->ofTriangle[source.stored] : kNone;
        mesh_.patches.Place(triangle, piece == kNone ? kNone : sector.patchParts[piece]);
        for (std::uint32_t k = 0; k < 3; ++k) {
            const CellGeometry::Corner& corner = source.corners[k];
            Edge edge{corner.plan, kNone, kNone, source.twin[k]};
            if (edge.twin < kInnerWall) {
                edge.neighbour = placeOf_[edge.twin / 3];
                edge.twin = 3 * edge.neighbour + edge.twin % 3;
            }
            if (edge.twin == kInnerWall) contents.innerWalls.push_back(3 * triangle + k);
            mesh_.triangles.edges[3 * triangle + k] = edge;
            mesh_.corners[3 * triangle + k] = {
                corner.y, corner.stored == kNone ? kNone : sector.firstStoredVertex + corner.stored};
            contents.lowest = std::min(contents.lowest, corner.y);
            contents.highest = std::max(contents.highest, corner.y);
        }
    }
}

void MeshChange::PlacePolygons(Draft& draft) {
    const Cell& ranges = draft.ranges;
    if (ranges.polygonCount == 0) return;
    const std::uint32_t firstEdge = draft.contents.firstPolygonEdge;
    const std::uint32_t endEdge = firstEdge + draft.contents.polygonEdgeCount;
    FaceLayer& polygons = mesh_.polygons;
    FillUpTo(polygons.faces, ranges.firstPolygon + ranges.polygonCount);
    FillUpTo(mesh_.firstTriangleOfPolygon, ranges.firstPolygon + ranges.polygonCount);
    FillUpTo(polygons.edges, endEdge);
    FillUpTo(mesh_.triangleEdgeOfPolygonEdge, endEdge);

    std::uint32_t polygon = ranges.firstPolygon;
    std::uint32_t triangle = ranges.firstTriangle;
    std::uint32_t edge = firstEdge;
    for (const std::uint8_t count : draft.merge.edgeCounts) {
        const auto parts = std::span(mesh_.triangles.faces).subspan(triangle, count - 2U);
        polygons.faces[polygon] = {edge, count, Face::kNoExit, 0, parts.front().surface, draft.cell};
        for (const Face& part : parts) polygons.faces[polygon].flags |= part.flags;
        mesh_.firstTriangleOfPolygon[polygon] = triangle;
        std::fill_n(mesh_.polygonOfTriangle.begin() + triangle, count - 2, polygon++);
        triangle += count - 2U;
        edge += count;
    }
    edge = firstEdge;
    for (const std::uint32_t local : draft.merge.edges)
        mesh_.triangleEdgeOfPolygonEdge[edge++] = 3 * placeOf_[local / 3] + local % 3;
    for (edge = firstEdge; edge < endEdge; ++edge) {
        Edge& side = polygons.edges[edge] = mesh_.triangles.edges[mesh_.triangleEdgeOfPolygonEdge[edge]];
        if (side.IsWall()) continue;
        side.neighbour = mesh_.polygonOfTriangle[side.neighbour];
        side.twin = PolygonEdgeOf(side.twin);
    }
}

void MeshChange::CountSurfaces(const Cell& ranges, std::int32_t sign) {
    if (ranges.triangleCount == 0) return;
    surfaceGains_.resize(mesh_.surfaces.size());
    triangleGain_ += std::int64_t{sign} * ranges.triangleCount;
    for (const Face& face :
         std::span(mesh_.triangles.faces).subspan(ranges.firstTriangle, ranges.triangleCount)) {
        if (surfaceGains_[face.surface] == 0) surfacesCounted_.push_back(face.surface);
        surfaceGains_[face.surface] += sign;
        slopedGain_ += (face.flags & Face::kSloped) != 0 ? sign : 0;
    }
}

// No vertex is handed out between Show() and the end of Clear(), so the mark lasts as long as it is needed.
void MeshChange::Free(Draft& old, Effort& effort) {
    const Cell& ranges = old.ranges;
    for (std::uint32_t edge = 3 * ranges.firstTriangle;
         edge < 3 * (ranges.firstTriangle + ranges.triangleCount); ++edge) {
        const std::uint32_t vertex = mesh_.triangles.edges[edge].vertex;
        if (vertex != kNone && std::exchange(mesh_.vertices[vertex].flags, kFreedVertex) != kFreedVertex)
            mesh_.freeVertices_.push_back(vertex);
    }
    mesh_.triangleRanges_.Free(ranges.firstTriangle, ranges.triangleCount);
    mesh_.polygonRanges_.Free(ranges.firstPolygon, ranges.polygonCount);
    mesh_.polygonEdgeRanges_.Free(old.contents.firstPolygonEdge, old.contents.polygonEdgeCount);
    if (old.isTile && old.isRemoved) mesh_.cellRanges_.Free(old.cell, 1);
    roles_[old.cell] = {};
    effort.Spend(ranges.triangleCount == 0 ? 100 : 800 + 15 * std::uint64_t{ranges.triangleCount});
}

}  // namespace wend::detail
