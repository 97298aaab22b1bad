#pragma once

#include <optional>

#include "logic/policy_ground.h"
#include "mesh/link_lanes.h"
#include "search/link_stops.h"

namespace wend::detail {

/// Gives one search the lanes of a wide link that are worth having for one route, beside a lane that all
/// searches see. Those are up to a metre apart, which is too coarse near the place where a route starts,
/// turns or ends.
class ExtraLanes {
public:
    /// None unless the node is an end of a wide link that the search may take.
    static std::optional<ExtraLanes> Beside(PolicyGround& ground, LinkStops& stops,
                                            const LaneApproach& approach);

    [[nodiscard]] bool LandsWithin(float metres, Point place) const {
        return Length(ToMetres(place - far_->ground.plan)) < metres;
    }
    /// Adds the best lanes for going on to `goal`, straight or by a corner close by, that save more than a
    /// share of the whole cost.
    void AddToward(Point goal, float leastShare);
    /// Adds the lanes that the ground beyond needs, for a search that has no goal and ends at the cost
    /// `bound`.
    void AddForSpreading(float bound);

private:
    ExtraLanes(PolicyGround& ground, LinkStops& stops, const LaneApproach& approach, const LinkArc& arc,
               const WideLink& link);

    /// `across` and `beyond` are the multipliers of the link and of the ground after it.
    void AddBestFor(Point target, float across, float beyond, float leastGain);
    /// `offset` is in metres along the link from the node's lane.
    void Add(float offset);

    PolicyGround* ground_;
    LinkStops* stops_;
    LaneApproach approach_;
    const LinkNode* near_;
    const LinkNode* far_;
    std::uint32_t farNumber_;
    LinkLane lane_;  ///< That of the node, in the direction of travel.
    float width_;
    Vec2f nearStep_;  ///< How far the near end moves for a metre along the link.
    Vec2f farStep_;
};

}  // namespace wend::detail
