#pragma once

#include <span>

#include "routing/route.h"

namespace wend::detail {

/// An edge that a corridor crosses, from its right end to its left.
struct Gate {
    std::uint32_t face = kNone;  ///< The face before it.
    std::uint32_t edge = kNone;
    Point right;
    Point left;
    float before = 1;  ///< The multipliers on its two sides.
    float after = 1;
    double along = 0;  ///< Where it is crossed, from 0 to 1. Kept up only where the multiplier changes.

    [[nodiscard]] bool IsBorder() const { return before != after; }
};

/// Where a route bends: on a border, or around the end of another gate.
struct Bend {
    std::uint32_t gate = kNone;
    double along = 0;
};

struct BentCorridor {
    Location start;
    float firstMultiplier = 1;
    float leastMultiplier = 0;  ///< No ground is cheaper.
    std::uint32_t lastFace = kNone;
    std::span<const Gate> gates;
    std::span<const Bend> bends;
};

/// Rounds the bends to the lattice and appends them, last first, and then the start, to a route that so
/// far holds the corridor's end. Each edge gets the cost that a ray would give it, or is marked as needing
/// a ray because it runs along a border.
void AppendCorridorBackwards(const Rules& rules, const BentCorridor& corridor, Route& route);

}  // namespace wend::detail
