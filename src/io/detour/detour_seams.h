#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "io/detour/detour_tile.h"

namespace wend::detail {

/// The edge that starts at a corner of a polygon.
struct DetourEdge {
    std::uint32_t tile = 0;
    std::uint32_t polygon = 0;
    std::uint32_t corner = 0;
};

/// Every pair of edges that Detour lets a path cross: within tiles, and between them by its rule for
/// portals that overlap.
std::vector<std::pair<DetourEdge, DetourEdge>> FindJoinedEdges(std::span<const DetourTile> tiles,
                                                               const std::string& file);

}  // namespace wend::detail
