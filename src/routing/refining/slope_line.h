#pragma once

#include <array>

#include "core/memory/heap_bytes.h"
#include "routing/refining/corridor.h"
#include "wend/core/detail/memory.h"
#include "wend/logic/detail/rules.h"

namespace wend::detail {

/// Finds the cheapest line through a corridor where slopes have a price, which may be any function of them.
/// It picks the best of a few places on each gate, and then again of places ever nearer to those.
class SlopeLine {
public:
    /// Moves the crossing of every gate, makes each a bend, and returns the line's cost in lattice units.
    double Settle(const Rules& rules, Corridor& corridor);
    /// What the line through the crossings costs as they are.
    static double CostOf(const Rules& rules, const Corridor& corridor);
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(trials_); }

private:
    static constexpr std::size_t kPlaces = 8;

    /// The places that are being tried on one gate.
    struct Trial {
        std::array<double, kPlaces> along;
        std::array<float, kPlaces> before;  ///< The best place on the gate before, for each.
    };

    static Trial ChoosePlaces(const Corridor& corridor, std::size_t index, double reach, bool shiftsHeight);
    /// Returns whether a crossing moved as far as it could.
    bool Improve(const Rules& rules, Corridor& corridor, double reach, bool shiftsHeight);

    Vector<Trial> trials_;
};

}  // namespace wend::detail
