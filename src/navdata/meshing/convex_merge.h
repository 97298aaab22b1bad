#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "wend/core/detail/lattice.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Searches look at every edge of a polygon that they enter, so larger ones stop paying.
inline constexpr std::uint32_t kMostPolygonEdges = 16;

struct MergeTriangle {
    std::array<Point, 3> corners;         ///< Orient() > 0.
    std::array<std::uint32_t, 3> twin{};  ///< An edge (3 * triangle + k); any larger number at a rim.
    std::uint32_t surface = 0;
    std::array<float, 3> heights{};
};

/// Triangles grouped into convex polygons of one surface, each of them nearly a plane.
struct ConvexMerge {
    /// Polygon by polygon, the triangles that make it: two fewer than it has edges.
    Vector<std::uint32_t> triangles;
    /// Polygon by polygon, the triangle edges around it, in order.
    Vector<std::uint32_t> edges;
    Vector<std::uint8_t> edgeCounts;
};

/// A straight line across a polygon keeps within `heightError` metres of its triangles, and is at most about
/// 0.1% shorter than the way over them. Merging the triangles of some of the polygons again, in the same
/// order, gives the same polygons.
ConvexMerge MergeIntoConvexPolygons(std::span<const MergeTriangle> triangles, float heightError = 0);

}  // namespace wend::detail
