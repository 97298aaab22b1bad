#include "routing/refining/slope_line.h"

#include "logic/policy_ground.h"
#include "wend/core/detail/arithmetic.h"

namespace wend::detail {
namespace {

/// The first is where the crossing is, so that of equal costs it stays.
constexpr std::array<double, 8> kOffsets{0, 0.15, -0.15, 0.45, -0.45, 1, -1, 0};
constexpr std::array<std::size_t, 2> kFarthest{5, 6};

/// Slopes are taken to be a little steeper than they are. Where the price jumps, the best line runs right at
/// that slope, and rounding must not tip it over.
constexpr float kSteeper = 1.005F;

/// Places on one gate, in metres from its present crossing, and the least cost of coming to each.
struct Places {
    std::array<float, 8> x{};
    std::array<float, 8> y{};
    std::array<float, 8> z{};
    std::array<float, 8> cost{};
};

Vec3f InMetres(const Spot& spot) {
    return (spot.plan * kMetresPerUnit).At(static_cast<float>(spot.y * kMetresPerUnit));
}

/// Sets the costs of `to`, whose crossing is `step` on from that of `from`, and says which place each comes
/// from.
void Advance(const Rules& rules, const Places& from, Vec3f step, float multiplier, Places& to,
             std::array<float, 8>& before) {
    bool sawInvalid = false;  // Such a move is priced too high to be chosen.
    for (std::size_t at = 0; at < to.cost.size(); at += 4) {
        Float4 best = Float4::All(HUGE_VALF);
        Float4 chosen = Float4::All(0);
        for (std::size_t place = 0; place < from.cost.size(); ++place) {
            const Float4 dx = Float4::Load(&to.x[at]) + Float4::All(step.x - from.x[place]);
            const Float4 dy = Float4::Load(&to.y[at]) + Float4::All(step.y - from.y[place]);
            const Float4 dz = Float4::Load(&to.z[at]) + Float4::All(step.z - from.z[place]);
            const Float4 square = dx * dx + dy * dy + dz * dz;
            const Float4 cost = Float4::All(from.cost[place]) +
                                Float4::All(multiplier) *
                                    SlopesOf(rules).Price(square, dy * Float4::All(kSteeper), sawInvalid) *
                                    Sqrt(square);
            chosen = Select(cost < best, Float4::All(static_cast<float>(place)), chosen);
            best = Min(cost, best);
        }
        best.Store(&to.cost[at]);
        chosen.Store(&before[at]);
    }
    // Only the differences matter, and they keep their precision this way.
    const float least = std::ranges::min(to.cost);
    for (float& cost : to.cost) cost -= least;
}

}  // namespace

double SlopeLine::CostOf(const Rules& rules, const Corridor& corridor) {
    double cost = 0;
    Spot from;
    const auto walkTo = [&](const Spot& to, float multiplier) {
        const Spot step = to - std::exchange(from, to);
        const float slopeCost =
            rules.SlopeCost(Length(step.plan) * kMetresPerUnit, kSteeper * step.y * kMetresPerUnit);
        cost +=
            Sqrt(Dot(step, step)) * multiplier * (IsUsable(slopeCost) ? slopeCost : kGreatestSlopeMultiplier);
    };
    for (const Gate& gate : corridor.gates) walkTo(corridor.Crossing(gate), gate.before);
    walkTo(corridor.End(), corridor.gates.empty() ? corridor.firstMultiplier : corridor.gates.back().after);
    return cost;
}

double SlopeLine::Settle(const Rules& rules, Corridor& corridor) {
    constexpr int kMostPasses = 24;
    // How far to either side places are tried, as a share of the mean length of a leg.
    constexpr double kLeastReach = 0.005;
    double reach = 0.5;
    double length = 1;
    Spot from;
    for (const Gate& gate : corridor.gates)
        length += Length((corridor.Crossing(gate) - std::exchange(from, corridor.Crossing(gate))).plan);
    const double leg =
        (length + Length((corridor.End() - from).plan)) / static_cast<double>(corridor.gates.size() + 1);
    for (int pass = 0; pass < kMostPasses && reach > kLeastReach && !corridor.gates.empty(); ++pass) {
        const bool movedFar = Improve(rules, corridor, reach * leg, false);
        reach *= Improve(rules, corridor, reach * leg, true) || movedFar ? 0.6 : 0.25;
    }
    corridor.bends.clear();
    for (std::uint32_t index = 0; index < corridor.gates.size(); ++index)
        corridor.bends.push_back({index, corridor.gates[index].along});
    return CostOf(rules, corridor);
}

SlopeLine::Trial SlopeLine::ChoosePlaces(const Corridor& corridor, std::size_t index, double reach,
                                         bool shiftsHeight) {
    const Gate& gate = corridor.gates[index];
    const double rise = corridor.Left(gate).y - corridor.Right(gate).y;
    double share = reach / Norm(gate.left - gate.right);
    // A run along a contour can move only if all its crossings rise alike.
    constexpr double kUsualGradient = 0.2;
    if (shiftsHeight && rise != 0) share = kUsualGradient * reach / rise;
    Trial trial{};
    for (std::size_t place = 0; place < kPlaces; ++place)
        trial.along[place] = std::clamp(gate.along + share * kOffsets[place], 0.0, 1.0);
    // The last is level with the crossing before, since the level way often lies in a sharp dip of the cost.
    if (rise != 0) {
        const double level = index == 0 ? 0 : corridor.Crossing(corridor.gates[index - 1]).y;
        trial.along.back() = std::clamp((level - corridor.Right(gate).y) / rise, 0.0, 1.0);
    }
    return trial;
}

bool SlopeLine::Improve(const Rules& rules, Corridor& corridor, double reach, bool shiftsHeight) {
    trials_.clear();
    Places from;
    Spot crossing;
    for (const Gate& gate : corridor.gates) {
        Trial& trial = trials_.emplace_back(ChoosePlaces(corridor, trials_.size(), reach, shiftsHeight));
        Places to;
        for (std::size_t place = 0; place < kPlaces; ++place) {
            const Vec3f at =
                InMetres((corridor.Left(gate) - corridor.Right(gate)) * (trial.along[place] - gate.along));
            std::tie(to.x[place], to.y[place], to.z[place]) = std::tuple(at.x, at.y, at.z);
        }
        const Spot earlier = std::exchange(crossing, corridor.Crossing(gate));
        Advance(rules, from, InMetres(crossing - earlier), gate.before, to, trial.before);
        from = to;
    }
    Places end;
    std::array<float, kPlaces> last{};
    Advance(rules, from, InMetres(corridor.End() - crossing), corridor.gates.back().after, end, last);

    bool movedFar = false;
    auto place = static_cast<std::size_t>(last[0]);
    for (std::size_t index = trials_.size(); index-- > 0;) {
        movedFar = movedFar || place == kFarthest[0] || place == kFarthest[1];
        corridor.gates[index].along = trials_[index].along[place];
        place = static_cast<std::size_t>(trials_[index].before[place]);
    }
    return movedFar;
}

}  // namespace wend::detail
