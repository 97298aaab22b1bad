#include "search/edge_points.h"

namespace wend::detail {

void EdgePoints::Clear(const Location& centre) {
    centre_ = centre;
    portals_.clear();
    origins_.clear();
    portalOfEdge_.Clear();
    pointCount_ = 0;
}

void EdgePoints::Grow() {
    const std::size_t size = std::size_t{2} * (pointCount_ + kMostPointsOnEdge);
    for (std::vector<float>* numbers : {&along_, &cost_, &remaining_, &parent_, &via_}) numbers->resize(size);
    portalOfBlock_.resize(size / 4);
}

/// The two points beside the place where a way passed may have been reached by quite different routes. It
/// came as did the one from which that place costs less.
std::uint32_t EdgePoints::PointBehind(const Rules& rules, const PointWay& way, std::uint32_t face,
                                      std::uint32_t low) const {
    const PointPortal& portal = PortalOf(way.from);
    const float multiplier = portal.multiplier[portal.face[0] == face ? 0 : 1];
    const auto costFrom = [&](std::uint32_t point) {
        const float walk = way.via - along_[point];
        const float rise = walk < 0 ? -portal.line.unit.y : portal.line.unit.y;
        const float slopeCost =
            rules.PricesSlopes() ? rules.SlopeCost(Length(portal.line.unit.Plan()), rise) : 1;
        return cost_[point] + multiplier * std::fabs(slopeCost * walk);
    };
    const std::uint32_t better = costFrom(low) <= costFrom(low + 1) ? low : low + 1;
    // Costs must fall all the way back, or the way could run in a circle.
    if (cost_[better] < way.cost) return better;
    const std::uint32_t other = 2 * low + 1 - better;
    return cost_[other] < way.cost ? other : way.from;
}

PointCrossing EdgePoints::Crossing(const Rules& rules, const PointWay& way, std::uint32_t face) const {
    const PointPortal& portal = PortalOf(way.from);
    std::uint32_t low = std::min(way.from, portal.first + portal.count - 2);
    while (low > portal.first && along_[low] > way.via) --low;
    while (low + 2 < portal.first + portal.count && along_[low + 1] < way.via) ++low;

    const std::uint32_t point = PointBehind(rules, way, face, low);
    const std::uint32_t side = ParentOf(point) / kSideBit;
    PointWay before{cost_[point], ParentOf(point) % kSideBit, via_[point]};
    const auto isAlike = [&](std::uint32_t other) {
        const std::uint32_t parent = ParentOf(other) % kSideBit;
        return !IsOrigin(parent) && portalOfBlock_[parent / 4] == portalOfBlock_[before.from / 4];
    };
    if (!IsOrigin(before.from) && &PortalOf(before.from) != &portal && isAlike(low) && isAlike(low + 1)) {
        // Both came over one edge, so the way between them did too.
        const float share = (way.via - along_[low]) / (along_[low + 1] - along_[low]);
        before.via = via_[low] + std::clamp(share, 0.0F, 1.0F) * (via_[low + 1] - via_[low]);
    }
    const float along = way.via / portal.line.length;
    return {portal.face[side], portal.edge[side], side == 0 ? along : 1 - along, before};
}

}  // namespace wend::detail
