#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "wend/core/detail/lattice.h"

namespace wend::detail {

/// Searches look at every edge of a polygon that they enter, so larger ones stop paying.
inline constexpr std::uint32_t kMostPolygonEdges = 16;

struct MergeTriangle {
    std::array<Point, 3> corners;         ///< Orient() > 0.
    std::array<std::uint32_t, 3> twin{};  ///< An edge (3 * triangle + k); any larger number at a rim.
    std::uint32_t surface = 0;
};

/// Triangles grouped into convex polygons of one surface.
struct ConvexMerge {
    /// Polygon by polygon, the triangles that make it: two fewer than it has edges.
    std::vector<std::uint32_t> triangles;
    /// Polygon by polygon, the triangle edges around it, in order.
    std::vector<std::uint32_t> edges;
    std::vector<std::uint8_t> edgeCounts;
};

/// Merging the triangles of some of the polygons again, in the same order, gives the same polygons.
ConvexMerge MergeIntoConvexPolygons(std::span<const MergeTriangle> triangles);

}  // namespace wend::detail
