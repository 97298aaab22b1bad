#include "search/wavefront.h"

namespace wend::detail {

std::pair<float, float> Wavefront::RatesAlongEdge() {
    std::array<float, 4> rates{-line_.unit.y, line_.unit.y};
    slopes_.Price(Float4::All(1), Float4::Load(rates.data()), sawInvalidSlope_).Store(rates.data());
    return {multiplier_ * rates[0], multiplier_ * rates[1]};
}

/// There is no formula for the best place to leave from, so a few are tried, and then some around the best.
Wavefront::Arrivals Wavefront::ReachOverSlope(const Target& target) {
    Arrivals best{Float4::All(HUGE_VALF), Float4::All(0)};
    const auto consider = [&](const Stretch& from, Float4 wanted) {
        const Float4 place = from.Clamp(wanted - from.low);
        const Float4 via = from.low + place;
        const Float4 square = (via - target.foot) * (via - target.foot) + target.squaredDepth;
        const Float4 perMetre =
            multipliers_ * slopes_.Price(square, target.height - unit_[1] * via, sawInvalidSlope_);
        const Float4 cost = from.base + from.gradient * place + perMetre * Sqrt(square);
        const Float4 isBetter = cost < best.cost;
        best = {Min(cost, best.cost), Select(isBetter, via, best.via)};
        return isBetter;
    };
    Stretch chosen = stretches_[0];
    for (const Stretch& from : std::span(stretches_).first(count_)) {
        Float4 isBetter = consider(from, target.foot - from.lean * target.depth);
        // Where up and down are both dear, the best way is often the level one, in a sharp dip of the cost.
        if (line_.unit.y != 0) isBetter = isBetter | consider(from, target.height / unit_[1]);
        for (const auto part : {&Stretch::low, &Stretch::length, &Stretch::base, &Stretch::gradient})
            chosen.*part = Select(isBetter, from.*part, chosen.*part);
    }
    const Float4 aside = best.via - target.foot;
    Float4 step = Min(chosen.length, Sqrt(aside * aside + target.squaredDepth));
    for (int narrowing = 0; narrowing < narrowings_ && line_.length > 0; ++narrowing) {
        step = step * Float4::All(0.4F);
        const Float4 via = best.via;
        consider(chosen, via - step);
        consider(chosen, via + step);
    }
    return best;
}

}  // namespace wend::detail
