#pragma once

#include "core/memory/heap_bytes.h"
#include "routing/regions/leaf_walk.h"
#include "routing/regions/region_search.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Turns what a RegionSearch has found into the edges that it crosses, and those into a refined route.
class RegionRoute {
public:
    enum class Outcome : std::uint8_t { Traced, BreaksRules, Lost };

    /// Where the route breaks the rules, it opens those leaves in `search`.
    Outcome Trace(const Rules& rules, RegionSearch& search, const Location& start, const Location& goal);
    /// After Traced.
    void Refine(const Rules& rules, const LinkStops& stops, CorridorRefiner& refiner, float tolerance,
                Route& route) const;
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(way_, stretches_, walk_); }

private:
    /// The part of a route between two links, or an end.
    struct Stretch {
        Location start;
        Location end;
        std::uint32_t firstFace = kNone;
        std::size_t firstCrossing = 0;
        std::size_t crossingCount = 0;
        std::uint32_t stop = kNone;  ///< The one that it starts at.
    };

    bool TraceStretch(std::span<const Waypoint> way, Stretch& stretch);
    bool Price(const Stretch& stretch);
    [[nodiscard]] LeafView ViewOf(const Waypoint& waypoint) const;

    const Rules* rules_ = nullptr;
    RegionSearch* search_ = nullptr;
    Vector<Waypoint> way_;
    Vector<Stretch> stretches_;  ///< The last comes first.
    LeafWalk walk_;
};

}  // namespace wend::detail
