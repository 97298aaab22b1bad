#pragma once

#include <algorithm>
#include <bit>

#include "wend/database/detail/mesh.h"

// The high byte of Face::flags holds roughly how wide the face is, as the top bits of a float.
namespace wend::detail {

inline constexpr std::uint32_t kNarrowestWidthBits = std::bit_cast<std::uint32_t>(kMetresPerUnit);
inline constexpr unsigned kWidthShift = 20;

/// The flags of a face that say nothing but its width: its depth behind its longest edge.
inline std::uint16_t WidthFlags(const FaceLayer& layer, const Face& face) {
    Point start;
    Point longest;
    for (std::uint32_t edge = face.firstEdge; edge < face.EndEdge(); ++edge) {
        const Point along = layer.edges[face.Next(edge)].from - layer.edges[edge].from;
        if (Dot(along, along) <= Dot(longest, longest)) continue;
        start = layer.edges[edge].from;
        longest = along;
    }
    std::int64_t depth = 0;
    for (std::uint32_t edge = face.firstEdge; edge < face.EndEdge(); ++edge) {
        depth = std::max(depth, Cross(longest, layer.edges[edge].from - start));
    }
    const float metres =
        static_cast<float>(std::max(1.0, static_cast<double>(depth) / Norm(longest))) * kMetresPerUnit;
    return static_cast<std::uint16_t>((std::bit_cast<std::uint32_t>(metres) - kNarrowestWidthBits) >>
                                      kWidthShift << 8);
}

/// The width of the wider of two faces, in metres.
inline float GreaterWidth(const Face& a, const Face& b) {
    const std::uint32_t code = std::max(a.flags, b.flags) >> 8U;
    return std::bit_cast<float>((code << kWidthShift) + kNarrowestWidthBits);
}

}  // namespace wend::detail
