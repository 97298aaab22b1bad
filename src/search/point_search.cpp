#include "search/point_search.h"

namespace wend::detail {
namespace {

/// Which of four points have another after them.
Float4 AreStretches(const PointPortal& portal, std::uint32_t offset) {
    constexpr std::array<float, 4> kLanes{1, 2, 3, 4};
    return Float4::Load(kLanes.data()) < Float4::All(static_cast<float>(portal.count - offset));
}

/// Nearer than this, points could not be told apart.
float LeastSpacing(const PointPortal& portal) {
    return kMetresPerUnit + 1e-5F * portal.line.length;
}

}  // namespace

void PointSearch::Begin(const LiveMesh& mesh, const FaceLayer& layer, const PointPlan& plan, float weight) {
    mesh_ = &mesh;
    layer_ = &layer;
    plan_ = plan;
    plan_.leastCost = std::max(plan.leastCost, plan.leastGain / plan.error);
    hasOneHeight_ = mesh.HasOneHeight();
    isReconsidering_ = false;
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

/// For the stretches after four points of a long portal, given the costs at their starts, middles and ends.
/// What remains may dip between those places, and is taken to if that could be by more than the error.
Float4 PointSearch::PriorityOfStretches(const PointPortal& portal, std::uint32_t at, Float4 low,
                                        Float4 middle, Float4 high) const {
    const Float4 zero = Float4::All(0);
    const Float4 length = Float4::Load(&along_[at + 1]) - Float4::Load(&along_[at]);
    const Float4 dip =
        length * Float4::All(portal.leastMultiplier / 4) - Float4::All(plan_.error * plan_.leastCost);
    const Float4 least =
        Min(Min(PriorityOf(low, at), PriorityOf(high, at + 1)), PriorityOf(middle, at + portal.count));
    return Max(least - Max(dip, zero), Min(low, high));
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
        const Float4 error = Max(Max(gap, zero - gap), hidden + hidden);
        const Float4 remaining = Float4::Load(&remaining_[at + portal.count]) -
                                 half * length * Float4::All(portal.leastMultiplier);
        const Float4 total = Min(Min(ends[0], ends[1]), middle) - error - error + Max(remaining, zero);
        const Float4 allowed = Float4::All(plan_.error) * Max(total, Float4::All(plan_.leastCost));
        const Float4 maySplit = (Float4::All(LeastSpacing(portal)) < length) & (total < Float4::All(bound));
        const Float4 share = AreStretches(portal, offset) & maySplit & (error / allowed);
        share.Store(&errorShares_[offset]);
        tooGreat |= (Float4::All(1) < share).Bits();
        priorities = Min(
            priorities, Select(gains, PriorityOfStretches(portal, at, ends[0], middle, ends[1]), priorities));
    }
    between = Least(priorities);
    return tooGreat == 0 && (!front_.MayHaveSeveralDips() || MeasureAtDips(portal));
}

/// A wavefront with several dips can hide one of them from the middle of a stretch, so this looks abreast of
/// each.
bool PointSearch::MeasureAtDips(const PointPortal& portal) {
    bool willDo = true;
    const std::span<const float> along(&along_[portal.first], portal.count);
    front_.ForEachDip([&](Vec3f dip) {
        const float foot = Dot(dip - portal.line.start, portal.line.unit);
        if (!(foot > 0 && foot < portal.line.length)) return;
        const auto low =
            static_cast<std::uint32_t>(std::ranges::upper_bound(along, foot) - along.begin()) - 1;
        const auto costOf = [&](std::uint32_t point) {
            return std::min(arrivalCosts_[point], cost_[portal.first + point]);
        };
        const float length = along[low + 1] - along[low];
        const float expected = costOf(low) + (foot - along[low]) / length * (costOf(low + 1) - costOf(low));
        const float cost = Least(front_.Reach(portal.line, Float4::All(foot)).cost);
        const float share = (expected - cost) / (plan_.error * std::max(cost, plan_.leastCost));
        if (share <= 1 || length <= LeastSpacing(portal)) return;
        errorShares_[low] = std::max(errorShares_[low], share);
        willDo = false;
    });
    return willDo;
}

float PointSearch::PriorityOfLong(const PointPortal& portal) const {
    Float4 least = Float4::All(HUGE_VALF);
    for (std::uint32_t offset = 0; offset < portal.count; offset += 4) {
        const std::uint32_t at = portal.first + offset;
        const Float4 low = Float4::Load(&cost_[at]);
        const Float4 high = Float4::Load(&cost_[at + 1]);
        const Float4 priorities =
            PriorityOfStretches(portal, at, low, Float4::All(0.5F) * (low + high), high);
        least = Min(least, Select(AreStretches(portal, offset), priorities, least));
    }
    return Least(least);
}

void PointSearch::Requeue(float bound) {
    open_.Clear();
    for (std::uint32_t index = 0; index < portals_.size(); ++index) {
        PointPortal& portal = portals_[index];
        for (std::uint32_t side = 0; side < 2; ++side) {
            portal.queuedAt[side] = HUGE_VALF;
            if (portal.waiting[side].end == 0) continue;
            const float priority = portal.isLong
                                       ? PriorityOfLong(portal)
                                       : Least(PriorityOf(Float4::Load(&cost_[portal.first]), portal.first));
            if (priority < bound) Queue(index, side, priority);
        }
    }
}

}  // namespace wend::detail
