#pragma once

#include <array>
#include <cstdint>

#include "wend/core/detail/lattice.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

struct WorkVertex {
    Point plan;
    float y = 0;
    std::uint32_t source = kNone;  ///< The caller's own number. kNone on vertices that an operation adds.
};

/// Edge k runs from corner k to the next, and has the number 3 * triangle + k. The pieces of a split
/// triangle inherit its `source` and `tag`.
struct WorkTriangle {
    std::array<std::uint32_t, 3> vertex{kNone, kNone, kNone};  ///< Orient() > 0 in a sound mesh.
    std::array<std::uint32_t, 3> twin{kNone, kNone, kNone};    ///< The neighbour's edge; kNone at a wall.
    /// The flat face that it is a piece of. Only edges between pieces of one face are ever flipped for
    /// the sake of shape, so heights stay as they are.
    std::uint32_t source = 0;
    std::uint32_t tag = 0;
    /// For each edge, the entry of WorkMesh::lines that it follows, or kNone. Callers leave it alone.
    std::array<std::uint32_t, 3> line{kNone, kNone, kNone};

    [[nodiscard]] bool IsRemoved() const { return vertex[0] == kNone; }
};

/// A border as it was before any rounded point was put on it. New points are computed from this, so
/// that rounding errors do not add up.
struct WorkLine {
    Point from;
    Point to;
};

constexpr std::uint32_t NextEdge(std::uint32_t edge) {
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}
constexpr std::uint32_t PreviousEdge(std::uint32_t edge) {
    return edge % 3 == 0 ? edge + 2 : edge - 1;
}

/// An editable triangle mesh on the lattice: what import, baking and run-time cutting work on.
/// Operations leave removed triangles and unused vertices in place, so numbers stay valid.
///
/// The usual order is AddPolygon(), Connect(), CutPrisms(), Refine(), MakeNavData().
struct WorkMesh {
    Vector<WorkVertex> vertices;
    Vector<WorkTriangle> triangles;
    Vector<WorkLine> lines;
    /// Faces too thin to tell which way they are wound. Connect() takes that from their neighbours.
    Vector<std::array<std::uint32_t, 3>> flatFaces;

    std::uint32_t AddVertex(Point plan, float y, std::uint32_t source = kNone) {
        vertices.push_back({plan, y, source});
        return static_cast<std::uint32_t>(vertices.size() - 1);
    }
    /// Adds a triangle that has no neighbours yet and is its own source.
    std::uint32_t AddTriangle(std::array<std::uint32_t, 3> corners, std::uint32_t tag) {
        const std::uint32_t triangle = TriangleCount();
        triangles.push_back({.vertex = corners, .source = triangle, .tag = tag});
        return triangle;
    }

    [[nodiscard]] std::uint32_t TriangleCount() const { return static_cast<std::uint32_t>(triangles.size()); }
    [[nodiscard]] std::uint32_t EdgeCount() const { return 3 * TriangleCount(); }
    [[nodiscard]] bool IsRemovedEdge(std::uint32_t edge) const { return triangles[edge / 3].IsRemoved(); }
    [[nodiscard]] std::uint32_t Twin(std::uint32_t edge) const { return triangles[edge / 3].twin[edge % 3]; }
    [[nodiscard]] bool IsWall(std::uint32_t edge) const {
        return Twin(edge) == kNone && !IsRemovedEdge(edge);
    }
    [[nodiscard]] std::uint32_t Line(std::uint32_t edge) const { return triangles[edge / 3].line[edge % 3]; }

    /// The vertices at the start of an edge, at its end and opposite it.
    [[nodiscard]] std::uint32_t From(std::uint32_t edge) const {
        return triangles[edge / 3].vertex[edge % 3];
    }
    [[nodiscard]] std::uint32_t To(std::uint32_t edge) const { return From(NextEdge(edge)); }
    [[nodiscard]] std::uint32_t Apex(std::uint32_t edge) const { return From(PreviousEdge(edge)); }
    [[nodiscard]] Point FromPoint(std::uint32_t edge) const { return vertices[From(edge)].plan; }
    [[nodiscard]] Point ToPoint(std::uint32_t edge) const { return vertices[To(edge)].plan; }
    [[nodiscard]] Point ApexPoint(std::uint32_t edge) const { return vertices[Apex(edge)].plan; }

    [[nodiscard]] std::int64_t SquaredLength(std::uint32_t edge) const {
        return Dot(ToPoint(edge) - FromPoint(edge), ToPoint(edge) - FromPoint(edge));
    }
    /// Twice the signed area in plan.
    [[nodiscard]] std::int64_t DoubleArea(std::uint32_t triangle) const {
        return Orient(FromPoint(3 * triangle), ToPoint(3 * triangle), ApexPoint(3 * triangle));
    }

    /// Makes two edges each other's twin. Either may be kNone, which makes the other a wall.
    void Join(std::uint32_t edge, std::uint32_t other) {
        if (edge != kNone) triangles[edge / 3].twin[edge % 3] = other;
        if (other != kNone) triangles[other / 3].twin[other % 3] = edge;
    }
    /// Puts a wall between an edge and its twin.
    void Part(std::uint32_t edge) {
        Join(Twin(edge), kNone);
        Join(edge, kNone);
    }
    /// Removes a triangle and leaves walls around it.
    void Remove(std::uint32_t triangle) {
        for (std::uint32_t k = 0; k < 3; ++k) Part(3 * triangle + k);
        triangles[triangle] = {};
    }
};

/// Positive if d is inside the circle through a, b and c, which turn left.
inline double InCircle(Point a, Point b, Point c, Point d) {
    const auto term = [&](Point lifted, Point from, Point to) {
        return static_cast<double>(Dot(lifted - d, lifted - d)) * static_cast<double>(Orient(d, from, to));
    };
    return term(a, b, c) + term(b, c, a) + term(c, a, b);
}

}  // namespace wend::detail
