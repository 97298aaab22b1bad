// The ways out of a wavefront under a policy that prices slopes, for which there is no formula.
#include "search/wavefront.h"

namespace wend::detail {

/// For each of four positions, one stretch of the edge.
struct Wavefront::Stretches {
    Float4 low;
    Float4 high;
    Float4 pivot;
    Float4 base;
    Float4 gradient;

    [[nodiscard]] Float4 Clamp(Float4 via) const { return Min(Max(via, low), high); }
    void Take(Float4 mask, const Stretches& other) {
        *this = {Select(mask, other.low, low), Select(mask, other.high, high), Select(mask, other.pivot, pivot),
                 Select(mask, other.base, base), Select(mask, other.gradient, gradient)};
    }
};

std::pair<float, float> Wavefront::RatesAlongEdge() {
    std::array<float, 4> rates{-line_.unit.y, line_.unit.y};
    SlopeCosts(*slopes_, Float4::All(1), Float4::Load(rates.data()), sawInvalidSlope_).Store(rates.data());
    return {multiplier_ * rates[0], multiplier_ * rates[1]};
}

Float4 Wavefront::CostOverSlope(const Stretches& from, Float4 via, const Target& target) {
    const Float4 aside = via - target.foot;
    const Float4 square = aside * aside + target.squaredDepth;
    const Float4 rise = target.height - Float4::All(line_.unit.y) * via;
    const Float4 perMetre = Float4::All(multiplier_) * SlopeCosts(*slopes_, square, rise, sawInvalidSlope_);
    return from.base + from.gradient * (via - from.pivot) + perMetre * Sqrt(square);
}

Wavefront::Arrivals Wavefront::ReachOverSlope(const Target& target) {
    const Float4 never = Float4::All(HUGE_VALF);
    Arrivals best{never, never, never};
    Stretches chosen{};
    const auto consider = [&](const Stretches& from, Float4 via) {
        const Float4 cost = CostOverSlope(from, via, target);
        const Float4 isBetter = cost < best.cost;
        best.cost = Min(cost, best.cost);
        best.via = Select(isBetter, via, best.via);
        return isBetter;
    };
    for (std::uint32_t index = 0; index < count_; ++index) {
        const Stretches from{Float4::All(ends_[index]), Float4::All(ends_[index + 1]), Float4::All(pivot_[index]),
                             Float4::All(base_[index]), Float4::All(gradient_[index])};
        Float4 isBetter = consider(from, from.Clamp(target.foot - Float4::All(lean_[index]) * target.depth));
        // Where up and down are both dear, the best way is often the level one, in a sharp dip of the cost.
        if (line_.unit.y != 0)
            isBetter = isBetter | consider(from, from.Clamp(target.height / Float4::All(line_.unit.y)));
        chosen.Take(isBetter, from);
        best.parent = Select(isBetter, Float4::All(parent_[index]), best.parent);
    }
    constexpr int kHalvings = 3;
    const Float4 aside = best.via - target.foot;
    Float4 step = Min(chosen.high - chosen.low, Sqrt(aside * aside + target.squaredDepth));
    for (int halving = 0; halving < kHalvings && line_.length > 0; ++halving) {
        step = step * Float4::All(0.4F);
        const Float4 via = best.via;
        consider(chosen, chosen.Clamp(via - step));
        consider(chosen, chosen.Clamp(via + step));
    }
    return best;
}

}  // namespace wend::detail
