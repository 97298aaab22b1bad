#pragma once

#include <span>

#include "routing/margins/rib.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Pulls a string taut through the rooms of a row of ribs. The first and the last have no room but their
/// feet.
class RibString {
public:
    /// Where the string bends.
    struct Knot {
        std::uint32_t rib = 0;
        double offset = 0;
    };

    /// A bend that moves the string by less than `stray` is left out. The ends are among the knots.
    std::span<const Knot> Pull(std::span<const Rib> ribs, double stray);
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(gates_, knots_); }

private:
    struct Gate {
        Vec2d right;
        Vec2d left;
        CrossSection::Room room;
    };

    void PullThroughGates();
    void PlaceHinges(std::span<const Rib> ribs);
    void DropSlightBends(std::span<const Rib> ribs, double stray);

    Vector<Gate> gates_;
    Vector<Knot> knots_;
};

}  // namespace wend::detail
