#pragma once

#include <cstdint>
#include <vector>

#include "wend/navdata/detail/nav_data_storage.h"

namespace wend::bench {

/// Triangles of one tag that form a convex polygon.
struct RecastPolygon {
    std::vector<std::uint32_t> edges;  ///< The stored edges around it, in order.
    std::vector<std::uint32_t> triangles;
};

/// Merges triangles by Recast's rule: longest shared edge first, for as long as the result is strictly
/// convex and has at most six corners.
std::vector<RecastPolygon> MergeLikeRecast(const detail::NavDataStorage& mesh);

/// The vertex at which a stored edge starts.
inline std::uint32_t EdgeStart(const detail::NavDataStorage& mesh, std::uint32_t edge) {
    return mesh.triangles[edge / 3].vertex[edge % 3];
}

/// The same edge in the neighbouring triangle, or kNone.
inline std::uint32_t EdgeTwin(const detail::NavDataStorage& mesh, std::uint32_t edge) {
    return mesh.triangles[edge / 3].twin[edge % 3];
}

}  // namespace wend::bench
