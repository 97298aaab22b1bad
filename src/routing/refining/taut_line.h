#pragma once

#include "core/memory/heap_bytes.h"
#include "routing/refining/corridor.h"
#include "walk/sliding.h"
#include "wend/core/detail/memory.h"
#include "wend/logic/detail/rules.h"

namespace wend::detail {

/// How precisely crossings are placed, in lattice units.
inline constexpr double kSlidingPrecision = 4;

/// Finds the cheapest line through a corridor, where no slope has a price. The faces are first unfolded into
/// one plane, in which lengths are those along the ground.
class TautLine {
public:
    /// Sets the corridor's bends, and returns the line's cost, in lattice units.
    double Settle(Corridor& corridor);
    /// After Settle(), about what the line would gain if it need not bend at vertices in open ground.
    [[nodiscard]] double GainOfStraightening(const Rules& rules, const Corridor& corridor) const;
    /// After Settle(), sets where the line crosses every gate.
    void PlaceCrossings(Corridor& corridor) const;
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(flat_, earlierBends_, bestBends_, chain_);
    }

private:
    /// A gate in the plane.
    struct FlatGate {
        Vec2d right;
        Vec2d left;
        int doublesBack =
            0;  ///< 1 or -1 if it is in line with the gate before, beyond its left or right end.
    };

    [[nodiscard]] Vec2d PositionOf(Bend bend) const {
        const FlatGate& gate = flat_[bend.gate];
        return bend.along == 1 ? gate.left : gate.right + (gate.left - gate.right) * bend.along;
    }
    void Unfold(const Corridor& corridor);
    double PullTaut(Corridor& corridor);
    void PullRunTaut(Vector<Bend>& bends, Vec2d apex, std::uint32_t first, std::uint32_t end, Vec2d target);
    void Slide(Corridor& corridor);

    Vec2d start_;
    Vec2d end_;
    Vector<FlatGate> flat_;
    Vector<Bend> earlierBends_;
    Vector<Bend> bestBends_;
    Vector<Slider> chain_;
    SlidingSolver solver_;
};

}  // namespace wend::detail
