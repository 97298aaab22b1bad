#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>

#include "wend/core/detail/lattice.h"

namespace wend::detail {

/// Rounding one point to the lattice moves it by less than this many units.
inline constexpr double kRoundingError = 0.75;

/// The gap between neighbouring floats at this place, in lattice units.
inline double FloatSpacing(Point at) {
    const auto largest = static_cast<std::uint32_t>(std::max({std::abs(at.x), std::abs(at.z), 1}));
    return std::bit_floor(largest) * 0x1p-23;
}

/// How far from an edge a point may lie, in lattice units, if it was on that edge before both were
/// rounded to floats and then to the lattice.
inline double RoundingReach(Point at) {
    const double spacing = FloatSpacing(at);
    return spacing < 1 ? std::max(1.5, 1.42 * (1 + spacing)) : 1.5 * spacing;
}

inline bool IsWithin(double distance, Point a, Point b) {
    return static_cast<double>(Dot(b - a, b - a)) <= distance * distance;
}

inline bool IsWithin(double distance, Point from, Point to, Point point) {
    return SquaredDistanceToSegment(from, to, point) <= distance * distance;
}

/// True if c and d lie strictly on opposite sides of the line through a and b.
inline bool Separates(Point a, Point b, Point c, Point d) {
    const std::int64_t first = Orient(a, b, c);
    const std::int64_t second = Orient(a, b, d);
    return (first > 0 && second < 0) || (first < 0 && second > 0);
}

}  // namespace wend::detail
