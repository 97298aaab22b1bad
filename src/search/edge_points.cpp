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

PointCrossing EdgePoints::Crossing(const PointWay& way) const {
    const PointPortal& portal = PortalOf(way.from);
    std::uint32_t point = way.from;
    std::uint32_t other = point;
    if (way.via > along_[point] && point + 1 < portal.first + portal.count) ++other;
    if (way.via < along_[point] && point > portal.first) --other;
    float share = other == point ? 0 : (way.via - along_[point]) / (along_[other] - along_[point]);
    // The nearer point tells best how the way came. Costs must fall all the way back, or it could circle.
    if (share > 0.5F && cost_[other] < way.cost) {
        std::swap(point, other);
        share = 1 - share;
    }
    const std::uint32_t side = ParentOf(point) / kSideBit;
    PointWay before{cost_[point], ParentOf(point) % kSideBit, via_[point]};
    const std::uint32_t beside = ParentOf(other) % kSideBit;
    if (!IsOrigin(before.from) && !IsOrigin(beside) && &PortalOf(before.from) == &PortalOf(beside)) {
        // Both came over one edge, so the way between them did too.
        const PointPortal& earlier = PortalOf(beside);
        before.via += std::clamp(share, 0.0F, 1.0F) * (via_[other] - before.via);
        const auto isPassed = [&](std::uint32_t next) {
            return next - earlier.first < earlier.count && cost_[next] < before.cost &&
                   (along_[next] - before.via) * (along_[next] - along_[before.from]) <= 0;
        };
        while (isPassed(before.from + 1)) ++before.from;
        while (isPassed(before.from - 1)) --before.from;
    }
    const float along = way.via / portal.line.length;
    return {portal.face[side], portal.edge[side], side == 0 ? along : 1 - along, before};
}

}  // namespace wend::detail
