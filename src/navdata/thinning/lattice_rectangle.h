#pragma once

#include "wend/core/detail/lattice.h"

namespace wend::detail {

/// A rectangle of the lattice that includes its sides.
struct LatticeRectangle {
    Point min;
    Point max;

    [[nodiscard]] bool Holds(Point p) const {
        return p.x >= min.x && p.x <= max.x && p.z >= min.z && p.z <= max.z;
    }
    /// The space over and under it.
    [[nodiscard]] Box3f Column() const { return {ToMetres(min, -HUGE_VALF), ToMetres(max, HUGE_VALF)}; }
    [[nodiscard]] bool IsOnSide(Point p) const {
        return p.x == min.x || p.x == max.x || p.z == min.z || p.z == max.z;
    }
};

}  // namespace wend::detail
