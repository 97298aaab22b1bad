#pragma once

#include "core/memory/heap_bytes.h"
#include "routing/refining/corridor_pricing.h"
#include "routing/refining/slope_line.h"
#include "routing/refining/taut_line.h"
#include "search/point_search.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// An edge that a route crosses.
struct EdgeCrossing {
    std::uint32_t edge = kNone;
    float multiplier = 0;  ///< Beyond it.
    double along = 0;      ///< About where, if that matters to the cost.
};

/// Turns what a search found into the cheapest route through the same faces, or through their
/// neighbours where that route presses against a vertex in open ground.
class CorridorRefiner {
public:
    /// Says that no ground is cheaper than this, which saves rays. Zero is always safe.
    void SetLeastMultiplier(float multiplier) { leastMultiplier_ = multiplier; }
    /// Sets `route` to the refined `way` to `end` in `face`. A lower tolerance refines for longer.
    void Trace(const PointSearch& search, const Rules& rules, PointWay way, std::uint32_t face,
               const Location& end, float tolerance, Route& route);
    /// The same for a walk from `start` in `face` to the last point of `route`, which it appends backwards.
    void Append(const Rules& rules, const Location& start, std::uint32_t face,
                std::span<const EdgeCrossing> crossings, float tolerance, Route& route);
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(corridor_.gates, corridor_.bends, otherGates_, otherBends_, triedVertices_, taut_,
                         slopes_);
    }

private:
    [[nodiscard]] Gate MakeGate(std::uint32_t face, std::uint32_t edge, float before, double along) const;
    const PointOrigin& GatherGates(const PointSearch& search, PointWay way);

    void Refine(float tolerance);
    void DropDetours();
    double Settle();
    double SettleOnSlopes();
    [[nodiscard]] const Edge* EndAt(const Gate& gate, double along) const;
    [[nodiscard]] bool IsCrossedAt(const Gate& gate, const Edge& corner) const;
    bool TryOtherSides();
    bool GoAround(std::uint32_t first, std::uint32_t last, Point vertex);

    const Rules* rules_ = nullptr;
    float leastMultiplier_ = 0;
    Corridor corridor_;
    bool pricesSlopes_ = false;  ///< The policy does, and the corridor has some.
    Vector<Gate> otherGates_;
    Vector<Bend> otherBends_;
    Vector<std::uint32_t> triedVertices_;
    TautLine taut_;
    SlopeLine slopes_;
};

}  // namespace wend::detail
