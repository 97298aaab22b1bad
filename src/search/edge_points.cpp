#include "search/edge_points.h"
#include "wend/core/detail/memory.h"

#include <tuple>

namespace wend::detail {
namespace {

/// Says into how many pieces the stretch after each point is to be cut, and returns how many points that
/// adds.
std::uint32_t SharePoints(std::span<const float> errorShares, std::span<std::uint32_t> pieces) {
    constexpr std::uint32_t kMostPieces = 5;
    std::ranges::fill(pieces, 1);
    std::uint32_t added = 0;
    for (; pieces.size() + added < kMostPointsOnEdge; ++added) {
        std::size_t worst = 0;
        float greatest = 0;
        for (std::size_t index = 0; index < errorShares.size(); ++index) {
            // The error falls with the square of the spacing, unless routes fan out from very near.
            const float left = errorShares[index] / static_cast<float>(pieces[index] * pieces[index]);
            if (left > greatest && pieces[index] < kMostPieces)
                std::tie(greatest, worst) = std::pair(left, index);
        }
        if (greatest <= 1 && added % 4 == 0) break;
        ++pieces[worst];
    }
    return added;
}

}  // namespace

void EdgePoints::Clear(const Location& centre) {
    centre_ = centre;
    portals_.clear();
    origins_.clear();
    portalOfEdge_.Clear();
    pointCount_ = 0;
}

void EdgePoints::Grow() {
    const std::size_t size = std::size_t{2} * (pointCount_ + 2 * kMostPointsOnEdge);
    for (Vector<float>* numbers : {&along_, &cost_, &remaining_, &parent_, &via_}) numbers->resize(size);
}

void EdgePoints::AddPoints(const SlopePricer& slopes, PointPortal& portal,
                           std::span<const float> errorShares) {
    std::array<std::uint32_t, kMostPointsOnEdge> pieces;  // NOLINT(*-member-init): written before read.
    const std::uint32_t added = SharePoints(errorShares, std::span(pieces).first(portal.count));
    MakeRoom();
    std::uint32_t to = pointCount_;
    const auto append = [&](float along, float cost, const Passage& passage) {
        along_[to] = along;
        cost_[to] = cost;
        parent_[to] = std::bit_cast<float>(passage.before.from + passage.side * kSideBit);
        via_[to++] = passage.before.via;
    };
    for (std::uint32_t low = portal.first; low < portal.first + portal.count; ++low) {
        append(along_[low], cost_[low], PassageAt(low));
        const std::uint32_t count = pieces[low - portal.first];
        for (std::uint32_t piece = 1; piece < count; ++piece) {
            const float along = along_[low] + (along_[low + 1] - along_[low]) * static_cast<float>(piece) /
                                                  static_cast<float>(count);
            const Passage cheaper = PassageAt(cost_[low + 1] < cost_[low] ? low + 1 : low);
            const float cost = cheaper.before.cost == HUGE_VALF ? HUGE_VALF : CostBetween(low, along);
            append(
                along, cost,
                cost == HUGE_VALF ? cheaper : PassageBetween(slopes, portal, low, along).value_or(cheaper));
        }
    }
    portal.first = pointCount_;
    portal.count += added;
    pointCount_ += 2 * portal.count;
    for (std::uint32_t at = portal.first; at < to; ++at)
        along_[at + portal.count] = 0.5F * (along_[at] + along_[std::min(at + 1, to - 1)]);
    for (PointPortal::Range& range : portal.waiting) {
        if (range.end != 0) range = {0, static_cast<std::uint8_t>(portal.count)};
    }
}

/// The first of the two points between which a way passes.
std::uint32_t EdgePoints::PointBefore(const PointWay& way) const {
    const PointPortal& portal = portals_[way.from];
    std::uint32_t low = portal.first + (along_[portal.first + 1] < way.via ? 1 : 0) +
                        (along_[portal.first + 2] < way.via ? 1 : 0);
    while (low + 2 < portal.first + portal.count && along_[low + 1] < way.via) ++low;
    return low;
}

float EdgePoints::CostBetween(std::uint32_t low, float along) const {
    const float share = (along - along_[low]) / (along_[low + 1] - along_[low]);
    return std::max(cost_[low] + share * (cost_[low + 1] - cost_[low]), std::min(cost_[low], cost_[low + 1]));
}

/// Of the points that are cheaper than a way, the one from which a walk along the edge, in `face`, gets most
/// cheaply to where the way passed; and that cost.
std::pair<std::uint32_t, float> EdgePoints::PointBehind(const SlopePricer& slopes, const PointWay& way,
                                                        std::uint32_t face) const {
    const PointPortal& portal = portals_[way.from];
    bool sawInvalid = false;
    const auto rate = [&](float sign) {
        const Float4 level = Float4::All(sign * portal.multiplier[portal.face[0] == face ? 0 : 1]);
        return slopes
                   ? level * slopes.Price(Float4::All(1), Float4::All(sign * portal.line.unit.y), sawInvalid)
                   : level;
    };
    const Float4 forward = rate(1);
    const Float4 backward = rate(-1);
    std::uint32_t best = kNone;
    float least = HUGE_VALF;
    for (std::uint32_t at = portal.first; at < portal.first + portal.count; at += 4) {
        const Float4 walk = Float4::All(way.via) - Float4::Load(&along_[at]);
        const Float4 own = Float4::Load(&cost_[at]);
        const Float4 costs = Select(own < Float4::All(way.cost), own + Max(forward * walk, backward * walk),
                                    Float4::All(HUGE_VALF));
        if (!(Least(costs) < least)) continue;
        least = Least(costs);
        best = at + static_cast<std::uint32_t>(std::countr_one((Float4::All(least) < costs).Bits()));
    }
    WEND_ASSERT(best != kNone, "a way is cheaper than all that it could come from");
    return {best, least};
}

/// The way to a place on a portal that comes over what the way to one of its points did.
EdgePoints::Passage EdgePoints::PassageLike(const SlopePricer& slopes, const PointPortal& portal,
                                            std::uint32_t point, float along) const {
    Passage passage = PassageAt(point);
    PointWay& way = passage.before;
    Wavefront front;
    front.Enter(portal.multiplier[passage.side], slopes);
    if (IsOrigin(way.from)) {
        front.SetPoint({Local(Origin(way.from).location)}, 0, Origin(way.from).cost);
    } else if (way.from == ReferenceOf(portal)) {
        // It ran along the edge and turned back, so it does so again from the cheaper point beside the place.
        const std::uint32_t low = PointBefore({0, way.from, along});
        const std::uint32_t cheaper = cost_[low] < cost_[low + 1] ? low : low + 1;
        Gather(portal, cheaper, cheaper + 1, front);
    } else {
        const PointPortal& earlier = portals_[way.from];
        Gather(earlier, earlier.first, earlier.first + earlier.count, front);
    }
    const Wavefront::Arrivals arrivals = front.Reach(portal.line, Float4::All(along));
    way = {Least(arrivals.cost), way.from, Least(arrivals.via)};
    return passage;
}

/// How a place between two points is reached. They may have been by quite different routes. There is no
/// answer if it would lead back to nothing cheaper.
std::optional<EdgePoints::Passage> EdgePoints::PassageBetween(const SlopePricer& slopes,
                                                              const PointPortal& portal, std::uint32_t low,
                                                              float along) const {
    const float share = (along - along_[low]) / (along_[low + 1] - along_[low]);
    Passage passage = PassageAt(share > 0.5F ? low + 1 : low);
    const bool isAlike = ParentOf(low) == ParentOf(low + 1);
    if (portal.isLong || (!isAlike && portal.multiplier[0] != portal.multiplier[1])) {
        passage = PassageLike(slopes, portal, low, along);
        const Passage other = isAlike ? passage : PassageLike(slopes, portal, low + 1, along);
        if (other.before.cost < passage.before.cost) passage = other;
    } else if (isAlike) {
        passage.before.via = via_[low] + share * (via_[low + 1] - via_[low]);
    }
    PointWay& way = passage.before;
    way.cost = CostBetween(low, along);
    if (IsOrigin(way.from)) return passage;
    // One that ran along the edge and turned back did so from the cheaper point, or from beyond it.
    if (way.from == ReferenceOf(portal)) way.via = along_[cost_[low] < cost_[low + 1] ? low : low + 1];
    const std::uint32_t earlier = PointBefore(way);
    return std::min(cost_[earlier], cost_[earlier + 1]) < way.cost ? std::optional(passage) : std::nullopt;
}

/// The cost of the way falls with every crossing, so that it cannot run in a circle.
PointCrossing EdgePoints::Crossing(const SlopePricer& slopes, const PointWay& way, std::uint32_t face) const {
    const PointPortal& portal = portals_[way.from];
    const auto [behind, costFromBehind] = PointBehind(slopes, way, face);
    const std::uint32_t low = PointBefore(way);
    const bool isBetween = std::min(way.via - along_[low], along_[low + 1] - way.via) > kMetresPerUnit;
    std::optional<Passage> passage;
    if (isBetween &&
        CostBetween(low, way.via) < std::min(way.cost, costFromBehind * (1 + 10 * kCostRounding)))
        passage = PassageBetween(slopes, portal, low, way.via);
    const float along = (passage ? way.via : along_[behind]) / portal.line.length;
    const auto [side, before] = passage.value_or(PassageAt(behind));
    return {portal.face[side], portal.edge[side], side == 0 ? along : 1 - along, before};
}

}  // namespace wend::detail
