#pragma once

#include <array>

#include "mesh/link_lanes.h"
#include "routing/refining/route_finisher.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// What it costs to cross by a lane, or kForbidden if the rules bar it or the ground at an end.
float CostOfLane(const Rules& rules, const LinkLane& lane);

/// Moves the crossings of wide links from the lanes that a search saw to the cheapest places nearby, which
/// may be on the next link along a ledge.
class LinkSlider {
public:
    /// `route` is finished, and stays so. It gets no dearer.
    void Slide(Route& route, const Rules& rules, RouteFinisher& finisher);
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(crossings_, slid_); }

private:
    /// A place to cross, and the cheapest way from the start of the chain to its exit.
    struct Option {
        LinkLane lane;
        float linkCost = 0;
        double cost = HUGE_VAL;
        std::size_t before = 0;  ///< The option of the crossing before.
    };
    /// Where it is now, and a step to either side.
    using Options = std::array<Option, 3>;

    /// Slides the chain that starts with the link at a point: all wide links with only straight walks between
    /// them. Returns the point after the chain's last link.
    std::size_t SlideChain(Route& route, std::size_t first, bool& hasMoved);
    bool AddCrossing(const Route& route, std::size_t point);
    [[nodiscard]] bool IsStraight(const Route& route, std::size_t first, std::size_t last) const;
    /// How far one straight walk can stand for the route, from a point forward or backward.
    [[nodiscard]] std::size_t Reach(const Route& route, std::size_t point, bool isForward) const;

    /// Moves the crossings to where the chain is cheapest. False if they are there already.
    bool Settle(const Location& from, const Location& to);
    /// Moves any of the crossings by a step if that makes the chain cheaper than `cost`, which it updates.
    bool TryStep(const Location& from, const Location& to, float step, double& cost);
    [[nodiscard]] Option OptionBeside(const LinkLane& lane, float offset) const;
    [[nodiscard]] std::optional<LinkLane> LaneOfNeighbour(const LinkLane& lane, double share) const;
    bool Rewrite(Route& route, std::size_t first, std::size_t last);

    const Rules* rules_ = nullptr;
    RouteFinisher* finisher_ = nullptr;
    Vector<Options> crossings_;
    Route slid_;
};

}  // namespace wend::detail
