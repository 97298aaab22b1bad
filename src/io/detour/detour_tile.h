#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wend/navdata/nav_data.h"

// Detour's own loader trusts its input, so tiles are parsed here and never handed to it.
namespace wend::detail {

inline constexpr std::uint32_t kDetourSetMagic = 0x4D534554;
inline constexpr std::uint32_t kDetourSetVersion = 1;
inline constexpr std::size_t kDetourMaxCorners = 6;
inline constexpr int kDetourAreaCount = 64;
/// Marks an edge on the side of a tile. The low bits say which: 0 is +x, 2 is +z, 4 is -x and 6 is -z.
inline constexpr std::uint16_t kDetourPortal = 0x8000;

struct DetourPolygon {
    std::array<std::uint16_t, kDetourMaxCorners> corners{};
    /// 0 for a wall, a polygon's number plus one, or a portal.
    std::array<std::uint16_t, kDetourMaxCorners> neighbours{};
    std::uint16_t flags = 0;
    std::uint8_t cornerCount = 0;
    std::uint8_t area = 0;

    std::uint32_t firstDetailVertex = 0;
    std::uint32_t firstDetailTriangle = 0;
    std::uint8_t detailVertexCount = 0;
    std::uint8_t detailTriangleCount = 0;
};

struct DetourConnection {
    Vec3f from;
    Vec3f to;
    float radius = 0;
    bool twoWay = false;
    std::uint32_t userId = 0;
    std::uint16_t flags = 0;
    std::uint8_t area = 0;
};

/// A tile in which every index and number has been checked.
struct DetourTile {
    std::int32_t x = 0;
    std::int32_t z = 0;
    std::int32_t layer = 0;
    AgentShape agent;
    std::vector<Vec3f> vertices;
    std::vector<DetourPolygon> polygons;  ///< Ground only.
    std::vector<Vec3f> detailVertices;
    /// An index below the polygon's corner count is a corner, and the rest are its detail vertices.
    std::vector<std::array<std::uint8_t, 3>> detailTriangles;
    std::vector<DetourConnection> connections;
};

/// Reads a tile with references of either width. Refusals begin with `place`.
DetourTile ParseDetourTile(std::span<const std::byte> bytes, const std::string& place);

/// True if the bytes start as a file of Detour's does, even one that cannot be imported.
bool LooksLikeDetour(std::string_view bytes);
/// Reads a tile set with references of either width, or one bare tile.
std::vector<DetourTile> ParseDetourSet(std::string_view bytes, const std::string& file);

}  // namespace wend::detail
