#pragma once

#include <array>
#include <cstdint>

#include "wend/core/detail/lattice.h"
#include "wend/core/detail/memory.h"
#include "wend/navdata/nav_data.h"

namespace wend::detail {

/// A vertex belongs to one fan of edge-adjacent triangles. Where two walls touch there is one a side.
struct StoredVertex {
    Point plan;
    float y = 0;
};

/// Its corners have Orient() > 0. Edge k runs from corner k to the next, and has the number
/// 3 * triangle + k.
struct StoredTriangle {
    std::array<std::uint32_t, 3> vertex{};
    std::array<std::uint32_t, 3> twin{};  ///< The same edge in the neighbour; kNone at a wall.
    std::uint32_t tag = 0;
};

/// A run of triangles that lie close together: the unit of rebuilding and of revisions. Cells group
/// triangles and never cut them, so their boxes may overlap.
struct StoredCell {
    std::uint32_t firstTriangle = 0;
    std::uint32_t triangleCount = 0;
    Box3f bounds;

    [[nodiscard]] bool Holds(std::uint32_t triangle) const {
        return triangle - firstTriangle < triangleCount;
    }
};

/// A triangle of the level that hangs over ground. It has any winding, and may be edge-on in plan.
using Ceiling = std::array<StoredVertex, 3>;

/// What a body that is taller than the sector's own would run into.
struct Headroom {
    float limit = 0;  ///< It is known up to this far above the ground. Zero if it is not known at all.
    /// They hold the lowest part of the level over each place where the sector's own body can stand.
    Vector<Ceiling> ceilings;
};

struct NavDataStorage {
    Vector<StoredVertex> vertices;
    Vector<StoredTriangle> triangles;
    Vector<StoredCell> cells;  ///< In order; together they hold every triangle once.
    Vector<NavTag> tags;       ///< Distinct, and each used by a triangle.
    Vector<LinkDesc> links;
    AgentShape agent;
    Headroom headroom;
    Box3f bounds;
    Vector<Point> hull;  ///< The convex outline of all vertices, turning left.

    /// A mesh that does not is room for the centre of any body.
    [[nodiscard]] bool StatesBody() const { return agent.radius > 0 || headroom.limit > 0; }
    [[nodiscard]] std::uint32_t Twin(std::uint32_t edge) const { return triangles[edge / 3].twin[edge % 3]; }
    /// The vertex at the start of an edge.
    [[nodiscard]] const StoredVertex& From(std::uint32_t edge) const {
        return vertices[triangles[edge / 3].vertex[edge % 3]];
    }
};

}  // namespace wend::detail
