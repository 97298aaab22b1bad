#include "search/point_search.h"

namespace wend::detail {
namespace {

/// Which of four points have another after them.
Float4 AreStretches(const PointPortal& portal, std::uint32_t offset) {
    constexpr std::array<float, 4> kLanes{1, 2, 3, 4};
    return Float4::Load(kLanes.data()) < Float4::All(static_cast<float>(portal.count - offset));
}

}  // namespace

void PointSearch::Begin(const LiveMesh& mesh, const FaceLayer& layer, const PointPlan& plan, float weight) {
    mesh_ = &mesh;
    layer_ = &layer;
    plan_ = plan;
    hasOneHeight_ = mesh.HasOneHeight();
    costWeight_ = 1;
    estimateWeight_ = weight;
    Clear(plan.centre);
    open_.Clear();
    stops_.Begin();
    isStopLeft_.clear();
    constexpr float kCarefulError = 0.001F;
    front_.Begin(plan.error < kCarefulError);
}

PointWay PointSearch::WayTo(Wavefront& front, std::uint32_t source, Vec3f local) {
    const Wavefront::Arrivals arrivals = front.Reach({local}, Float4::All(0));
    return {Least(arrivals.cost), source, Least(arrivals.via)};
}

/// For the stretches after four points of a long portal, given the costs at their middles. What remains may
/// dip between a point and a middle, and beyond a few times the error that is allowed for.
Float4 PointSearch::PriorityBetween(const PointPortal& portal, std::uint32_t at, Float4 cost) const {
    const Float4 dip =
        (Float4::Load(&along_[at + 1]) - Float4::Load(&along_[at])) * Float4::All(portal.leastMultiplier / 4);
    const Float4 zero = Float4::All(0);
    const Float4 remaining = Float4::Load(&remaining_[at + portal.count]) -
                             Max(dip - Float4::All(TUNE(DIP, 2) * plan_.error * plan_.leastCost), zero);
    return Float4::All(costWeight_) * cost + Float4::All(estimateWeight_) * Max(remaining, zero);
}

/// Compares the cost midway between two points with the mean of theirs, as they would be after this
/// wavefront. They differ where routes fan out from near the edge, and where two fronts meet on it.
bool PointSearch::MeasureErrors(const PointPortal& portal, float bound, float& between) {
    for (std::uint32_t offset = 0; offset < portal.count; offset += 4) {
        const Wavefront::Arrivals arrivals =
            front_.Reach(portal.line, Float4::Load(&along_[portal.first + offset]));
        arrivals.cost.Store(&arrivalCosts_[offset]);
        arrivals.via.Store(&arrivalVias_[offset]);
    }
    const Float4 half = Float4::All(0.5F);
    const Float4 zero = Float4::All(0);
    Float4 priorities = Float4::All(HUGE_VALF);
    unsigned tooGreat = 0;
    for (std::uint32_t offset = 0; offset < portal.count; offset += 4) {
        const std::uint32_t at = portal.first + offset;
        const Float4 midway = Float4::Load(&along_[at + portal.count]);
        const Float4 arriving = front_.Reach(portal.line, midway).cost;
        const std::array<Float4, 2> known{Float4::Load(&cost_[at]), Float4::Load(&cost_[at + 1])};
        const std::array<Float4, 2> own{Float4::Load(&arrivalCosts_[offset]),
                                        Float4::Load(&arrivalCosts_[offset + 1])};
        const std::array<Float4, 2> ends{Min(own[0], known[0]), Min(own[1], known[1])};
        const Float4 middle = Min(arriving, half * (known[0] + known[1]));
        const Float4 gains = AreStretches(portal, offset) & ((ends[0] < known[0]) | (ends[1] < known[1]) |
                                                             (arriving < half * (known[0] + known[1])));
        const Float4 gap = half * (ends[0] + ends[1]) - middle;
        const Float4 length = Float4::Load(&along_[at + 1]) - Float4::Load(&along_[at]);
        // A front that is sharply curved may gain somewhere else than at the three places that were tried.
        const Float4 hidden =
            half * (own[0] + own[1]) - arriving - half * Min(own[0] - ends[0], own[1] - ends[1]);
        const Float4 error = Max(Max(gap, zero - gap), hidden * Float4::All(TUNE(HID, 1)));
        const Float4 total =
            middle + Float4::Load(&remaining_[at + portal.count]) - length * Float4::All(front_.Multiplier());
        const Float4 allowed = Float4::All(plan_.error) * Max(total, Float4::All(plan_.leastCost));
        // Nearer than this, points could not be told apart.
        const Float4 maySplit = (Float4::All(kMetresPerUnit + 1e-5F * portal.line.length) < length) &
                                (total < Float4::All(bound));
        const Float4 share = AreStretches(portal, offset) & maySplit & (error / allowed);
        share.Store(&errorShares_[offset]);
        tooGreat |= (Float4::All(1) < share).Bits();
        priorities = Min(priorities, Select(gains,
                                            Min(PriorityBetween(portal, at, middle),
                                                Min(PriorityOf(ends[0], at), PriorityOf(ends[1], at + 1))),
                                            priorities));
    }
    between = Least(priorities);
    return tooGreat == 0;
}

void PointSearch::Requeue(float bound) {
    open_.Clear();
    for (std::uint32_t index = 0; index < portals_.size(); ++index) {
        PointPortal& portal = portals_[index];
        for (std::uint32_t side = 0; side < 2; ++side) {
            const PointPortal::Range range = portal.waiting[side];
            if (range.end == 0) continue;
            Float4 priorities = Float4::All(HUGE_VALF);
            for (std::uint32_t at = portal.first + range.begin; at < portal.first + range.end; at += 4)
                priorities = Min(priorities, PriorityOf(Float4::Load(&cost_[at]), at));
            for (std::uint32_t offset = 0; portal.isLong && offset < portal.count; offset += 4) {
                const std::uint32_t at = portal.first + offset;
                const Float4 middle =
                    Float4::All(0.5F) * (Float4::Load(&cost_[at]) + Float4::Load(&cost_[at + 1]));
                priorities = Min(priorities, Select(AreStretches(portal, offset),
                                                    PriorityBetween(portal, at, middle), priorities));
            }
            portal.queuedAt[side] = Least(priorities);
            if (portal.queuedAt[side] < bound) open_.Push(portal.queuedAt[side], 4 * index + side);
        }
    }
}

}  // namespace wend::detail
