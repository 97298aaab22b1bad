#pragma once

#include <cstdint>

#include "wend/core/assertions.h"
#include "wend/core/detail/cost_bits.h"
#include "wend/core/detail/lattice.h"
#include "wend/core/detail/memory.h"
#include "wend/core/export.h"
#include "wend/database/ids.h"
#include "wend/navdata/body.h"
#include "wend/navdata/nav_tag.h"

// The live mesh as queries read it. Indices depend on the order of edits, so they never break a tie.
namespace wend::detail {

/// One side of a face, which lies on its left. It ends where the face's next edge starts.
struct Edge {
    Point from;
    std::uint32_t vertex = kNone;     ///< The vertex at `from`.
    std::uint32_t neighbour = kNone;  ///< The face across it; kNone at a wall.
    std::uint32_t twin = kNone;       ///< The same edge in that face. At a wall it holds a WallKind.

    [[nodiscard]] bool IsWall() const { return neighbour == kNone; }
};

/// A triangle, or a polygon that is convex in plan. Corners of a polygon may be straight.
struct Face {
    static constexpr std::uint8_t kNoExit = 0xFF;
    /// An end of a link is attached here.
    static constexpr std::uint16_t kHasLinks = 1;
    /// A dead end that has one surface throughout.
    static constexpr std::uint16_t kPlainDeadEnd = 2;
    /// Its corners are not all at one height.
    static constexpr std::uint16_t kSloped = 4;

    std::uint32_t firstEdge = 0;
    std::uint8_t edgeCount = 0;
    /// In a dead end (a tree of polygons without links), which edge leads toward the only way out.
    std::uint8_t exit = kNoExit;
    std::uint16_t flags = 0;
    std::uint32_t surface = 0;
    std::uint32_t cell = 0;

    [[nodiscard]] std::uint32_t EndEdge() const { return firstEdge + edgeCount; }
    [[nodiscard]] std::uint32_t Next(std::uint32_t edge) const {
        return edge + 1 == EndEdge() ? firstEdge : edge + 1;
    }
    [[nodiscard]] std::uint32_t Previous(std::uint32_t edge) const {
        return (edge == firstEdge ? EndEdge() : edge) - 1;
    }
    [[nodiscard]] bool IsDeadEndBehind(std::uint32_t entry) const { return entry - firstEdge == exit; }
};

/// The whole ground as faces. It exists twice, as triangles and merged into polygons, with the same
/// vertices and borders, so one walk or search serves both.
struct FaceLayer {
    Vector<Face> faces;
    Vector<Edge> edges;
};

/// Whether `p` is inside the face or on its rim.
inline bool Holds(const FaceLayer& layer, std::uint32_t face, Point p) {
    const Face& shape = layer.faces[face];
    Point previous = layer.edges[shape.EndEdge() - 1].from - p;
    std::int64_t signs = 0;
    for (std::uint32_t edge = shape.firstEdge; edge < shape.EndEdge(); ++edge) {
        const Point corner = layer.edges[edge].from - p;
        signs |= Cross(previous, corner);
        previous = corner;
    }
    return signs >= 0;
}

/// One fan of edge-adjacent faces around a point.
struct Vertex {
    static constexpr std::uint8_t kOnWall = 1;
    static constexpr std::uint8_t kOnBorder = 2;  ///< Its faces have different surfaces.
    /// The tip of a wall that is thin as a needle, or the corner of a ramp that runs under or over its own
    /// fan.
    static constexpr std::uint8_t kSharp = 4;

    std::uint32_t stored = kNone;  ///< Its number among all stored vertices; kNone if an edit made it.
    std::uint8_t flags = 0;
};

/// What the triangle edge of the same index has at its start.
struct Corner {
    float y = 0;
    std::uint32_t stored = kNone;
};

/// Ground with one stored tag under one set of volumes. Polygons never merge across surfaces, so a
/// volume can be retagged, or closed for one query, without a re-cut.
struct Surface {
    const NavTag* tag =
        nullptr;  ///< The tag in force. One object for each distinct tag; null in an unused slot.
    std::uint32_t storedTag = 0;  ///< The id of the tag that the ground has without volumes.
    std::uint32_t triangleCount = 0;
    Vector<VolumeId> volumes;
};

/// The ranges that a cell occupies, and when it last changed, as values of Mesh::revision.
struct Cell {
    std::uint32_t firstTriangle = 0;
    std::uint32_t triangleCount = 0;
    std::uint32_t firstPolygon = 0;
    std::uint32_t polygonCount = 0;
    std::uint32_t generation = 0;    ///< Differs after each rebuild, and is never zero in a live cell.
    std::uint64_t revision = 0;      ///< Its faces, their neighbours, their tags or its links changed.
    std::uint64_t costRevision = 0;  ///< A triangle cost map changed here.
};

struct Mesh {
    FaceLayer triangles;  ///< Triangle t has the edges 3t, 3t + 1 and 3t + 2.
    FaceLayer polygons;
    Vector<Corner> corners;
    Vector<Vertex> vertices;
    Vector<Surface> surfaces;
    Vector<Cell> cells;

    Vector<std::uint32_t> polygonOfTriangle;
    /// A polygon with n edges is made of the n - 2 triangles from this one on.
    Vector<std::uint32_t> firstTriangleOfPolygon;
    Vector<std::uint32_t> triangleEdgeOfPolygonEdge;

    std::uint32_t owner = 0;              ///< The mark that the ids of its database bear.
    std::uint64_t revision = 0;           ///< Grows with every change.
    std::uint64_t sectorRevision = 0;     ///< When the set of sectors last changed.
    std::uint64_t shapeRevision = 0;      ///< When anything but a triangle cost map last changed.
    std::uint64_t costBoundRevision = 0;  ///< When the least multiplier of a cost map last changed.

    Body body;                ///< What it is room for.
    Vector<Body> linkLimits;  ///< By the index of a link's id. Links beyond its end have none.
    /// In the mesh of a larger body, the database's own mesh, whose ids of volumes, patches and links it
    /// shares.
    const Mesh* base = nullptr;

    [[nodiscard]] const Mesh& Home() const { return base != nullptr ? *base : *this; }
    /// The triangle of `base` under the centre of one of this mesh; kNone if there is none.
    [[nodiscard]] WEND_API std::uint32_t BaseTriangleOf(std::uint32_t triangle) const;
    /// The mean multiplier of the triangles of `base` under one of this mesh, by their shares of it. It is
    /// unusable if any of theirs is.
    [[nodiscard]] WEND_API CostBits CostOnBase(std::uint32_t triangle,
                                               CostBits (*costOf)(void*, const Mesh&, std::uint32_t),
                                               void* userData) const;
    [[nodiscard]] bool IsTriangles(const FaceLayer& layer) const { return &layer == &triangles; }
    [[nodiscard]] std::uint32_t FaceOfTriangle(const FaceLayer& layer, std::uint32_t triangle) const {
        return IsTriangles(layer) ? triangle : polygonOfTriangle[triangle];
    }
    [[nodiscard]] std::uint32_t TriangleEdge(const FaceLayer& layer, std::uint32_t edge) const {
        return IsTriangles(layer) ? edge : triangleEdgeOfPolygonEdge[edge];
    }
    [[nodiscard]] Vec3f CornerPosition(std::uint32_t triangleEdge) const {
        return ToMetres(triangles.edges[triangleEdge].from, corners[triangleEdge].y);
    }
    /// The height at the start of an edge.
    [[nodiscard]] float HeightOf(const FaceLayer& layer, std::uint32_t edge) const {
        return corners[TriangleEdge(layer, edge)].y;
    }
    [[nodiscard]] const NavTag& TagOf(const Face& face) const { return *surfaces[face.surface].tag; }
    [[nodiscard]] TriangleId IdOf(std::uint32_t triangle) const {
        WEND_ASSERT(triangle < triangles.faces.size(), "the triangle is not one of this mesh");
        return {triangle, cells[triangles.faces[triangle].cell].generation, owner};
    }
    /// Null on ground without a label.
    [[nodiscard]] WEND_API PatchId PatchOf(std::uint32_t triangle) const;
    [[nodiscard]] PatchId PatchOf(const FaceLayer& layer, std::uint32_t face) const {
        return PatchOf(IsTriangles(layer) ? face : firstTriangleOfPolygon[face]);
    }
    /// False in an unused slot, and for a face that an edit has yet to bring in or to clear away.
    [[nodiscard]] bool IsLive(const FaceLayer& layer, std::uint32_t face) const {
        const Cell& cell = cells[layer.faces[face].cell];
        return IsTriangles(layer) ? face - cell.firstTriangle < cell.triangleCount
                                  : face - cell.firstPolygon < cell.polygonCount;
    }
    [[nodiscard]] bool IsLive(TriangleId id) const {
        return id.index < triangles.faces.size() && IsLive(triangles, id.index) && IdOf(id.index) == id &&
               !IsForeign(id, owner);
    }
};

/// A point of the mesh, with a triangle that holds it to within the slack.
struct Location {
    std::uint32_t triangle = kNone;
    Point plan;
    float y = 0;
    /// On a border it is on the side of its triangle. Otherwise it is on every face that touches it.
    bool hasSide = false;

    explicit operator bool() const { return triangle != kNone; }
    [[nodiscard]] Vec3f Position() const { return ToMetres(plan, y); }
};

}  // namespace wend::detail
