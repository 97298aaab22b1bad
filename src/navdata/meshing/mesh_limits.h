#pragma once

#include <cstdint>

namespace wend::detail {

// What one NavData may hold. A larger world is made of several.
inline constexpr std::uint32_t kMaxSectorTriangles = 1U << 24;
inline constexpr std::uint32_t kMaxSectorTags = 1U << 20;
inline constexpr std::uint32_t kMaxSectorLinks = 1U << 20;
inline constexpr std::uint32_t kMaxTrianglesInCell = 1024;
inline constexpr std::uint32_t kMaxPolygonCorners = 1U << 16;

}  // namespace wend::detail
