#pragma once

#include <algorithm>
#include <cstdint>

#include "routing/margins/cross_section.h"

namespace wend::detail {

/// A line across a taut walk, and the part of it that the moved walk may cross. In lattice units.
struct Rib {
    enum class Kind : std::uint8_t {
        Plain,
        /// At a bend that no obstacle explains. Costs or hills do, so the moved walk bends there too.
        Hinge,
        Fixed,  ///< The walk stays where it was.
    };

    Vec2d foot;  ///< On the taut walk, as an offset from its start.
    Vec2d left;  ///< Of unit length.
    CrossSection::Room room{};
    bool isNarrow = false;  ///< These two are as in CrossSection::Finding.
    double spare = HUGE_VAL;
    double along = 0;
    float y = 0;
    std::uint32_t leg = 0;  ///< At a bend, the one that ends there.
    Kind kind = Kind::Plain;
    std::uint8_t failures = 0;  ///< How often the moved walk was found blocked here.

    [[nodiscard]] double LeastOffset() const { return std::clamp(0.0, room.right, room.left); }
    [[nodiscard]] Vec2d At(double offset) const { return foot + left * offset; }
};

}  // namespace wend::detail
