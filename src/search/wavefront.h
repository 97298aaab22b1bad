#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "core/search_support.h"
#include "core/simd.h"
#include "search/point_spacing.h"
#include "wend/logic/detail/rules.h"

namespace wend::detail {

/// Four positions.
struct Positions4 {
    Float4 x;
    Float4 y;
    Float4 z;

    static Positions4 All(Vec3f p) { return {Float4::All(p.x), Float4::All(p.y), Float4::All(p.z)}; }
    /// Those at these distances along a line.
    static Positions4 Along(const EdgeLine& line, Float4 along) {
        const Positions4 start = All(line.start);
        const Positions4 unit = All(line.unit);
        return {start.x + unit.x * along, start.y + unit.y * along, start.z + unit.z * along};
    }
};

/// The routes that are moving into a face, from one point or over a part of one edge. Between two points of
/// an edge their cost is taken to change evenly, and a route may leave from anywhere there. So it has every
/// direction to choose from, however thin the face.
class Wavefront {  // NOLINT(*-member-init): the arrays are written before they are read.
public:
    /// The cheapest ways to four positions.
    struct Arrivals {
        Float4 cost;
        Float4 via;     ///< How far along the edge each leaves it.
        Float4 parent;  ///< The bits of the reference of the cheaper point beside that place.
    };

    /// Sets what the face costs. `slopes` are the rules if they price slopes, and else null.
    void Enter(float multiplier, const Rules* slopes) {
        multiplier_ = multiplier;
        slopes_ = slopes;
    }
    void SetPoint(Vec3f at, float cost, std::uint32_t reference) {
        line_ = {at, {}, 0};
        count_ = 1;
        ends_[0] = ends_[1] = pivot_[0] = gradient_[0] = lean_[0] = 0;
        base_[0] = cost;
        parent_[0] = std::bit_cast<float>(reference);
    }
    /// Takes two or more points of an edge, whose references start at `first`. Four more numbers may be read
    /// beyond each span.
    void SetEdge(const EdgeLine& line, std::span<const float> along, const float* costs,
                 std::uint32_t first) {
        line_ = line;
        count_ = static_cast<std::uint32_t>(along.size() - 1);
        const auto [backward, forward] =
            slopes_ != nullptr ? RatesAlongEdge() : std::pair(multiplier_, multiplier_);
        for (std::uint32_t at = 0; at < count_; at += 4) {
            const Float4 low = Float4::Load(&along[at]);
            const Float4 high = Float4::Load(&along[at + 1]);
            const Float4 atLow = Float4::Load(costs + at);
            const Float4 atHigh = Float4::Load(costs + at + 1);
            const Float4 falls = atHigh < atLow;
            // No cost rises faster than walking along the edge in this face makes it.
            const Float4 rate = Select(falls, Float4::All(backward), Float4::All(forward));
            const Float4 one = Float4::All(1);
            const Float4 cosine = Max(Min((atHigh - atLow) / ((high - low) * rate), one), Float4::All(-1));
            low.Store(&ends_[at]);
            high.Store(&ends_[at + 1]);
            Select(falls, high, low).Store(&pivot_[at]);
            // Every move costs a little, even one round a vertex, so that costs tell which came first.
            (Min(atLow, atHigh) + Max(atLow, atHigh) * Float4::All(kCostRounding / 2)).Store(&base_[at]);
            (cosine * rate).Store(&gradient_[at]);
            (cosine / Sqrt(Max(one - cosine * cosine, Float4::All(1e-12F)))).Store(&lean_[at]);
            const unsigned fallen = falls.Bits();
            for (std::uint32_t lane = 0; lane < 4; ++lane)
                parent_[at + lane] = std::bit_cast<float>(first + at + lane + (fallen >> lane & 1));
        }
    }

    [[nodiscard]] float Multiplier() const { return multiplier_; }
    [[nodiscard]] bool SawInvalidSlope() const { return sawInvalidSlope_; }
    void ForgetInvalidSlope() { sawInvalidSlope_ = false; }
    /// Where the routes are cheapest, which is where they fan out from.
    [[nodiscard]] Vec3f Cheapest() const {
        const auto index = std::min_element(base_.begin(), base_.begin() + count_) - base_.begin();
        return line_.At(pivot_[static_cast<std::size_t>(index)]);
    }

    [[gnu::always_inline]] Arrivals Reach(const Positions4& to) {
        const Positions4 start = Positions4::All(line_.start);
        const Positions4 unit = Positions4::All(line_.unit);
        const Positions4 offset{to.x - start.x, to.y - start.y, to.z - start.z};
        const Float4 foot = offset.x * unit.x + offset.y * unit.y + offset.z * unit.z;
        const Positions4 off{offset.x - unit.x * foot, offset.y - unit.y * foot, offset.z - unit.z * foot};
        const Float4 square = off.x * off.x + off.y * off.y + off.z * off.z;
        const Target target{foot, Sqrt(square), square, offset.y};
        if (slopes_ != nullptr) [[unlikely]]
            return ReachOverSlope(target);

        Arrivals best = Leave(0, target);
        for (std::uint32_t index = 1; index < count_; ++index) {
            const Arrivals next = Leave(index, target);
            const Float4 isBetter = next.cost < best.cost;
            best = {Min(next.cost, best.cost), Select(isBetter, next.via, best.via),
                    Select(isBetter, next.parent, best.parent)};
        }
        return best;
    }

private:
    /// Four positions as the edge sees them.
    struct Target {
        Float4 foot;  ///< How far along the edge's line they are.
        Float4 depth;
        Float4 squaredDepth;
        Float4 height;  ///< Above the edge's start.
    };
    struct Stretches;

    /// The ways from the stretch between two points, by Snell's law.
    [[gnu::always_inline]] [[nodiscard]] Arrivals Leave(std::uint32_t index, const Target& target) const {
        const Float4 ideal = target.foot - Float4::All(lean_[index]) * target.depth;
        const Float4 via = Min(Max(ideal, Float4::All(ends_[index])), Float4::All(ends_[index + 1]));
        const Float4 there =
            Float4::All(base_[index]) + Float4::All(gradient_[index]) * (via - Float4::All(pivot_[index]));
        const Float4 aside = via - target.foot;
        return {there + Float4::All(multiplier_) * Sqrt(aside * aside + target.squaredDepth), via,
                Float4::All(parent_[index])};
    }

    /// What a metre along the edge costs, toward its start and toward its end.
    std::pair<float, float> RatesAlongEdge();
    Arrivals ReachOverSlope(const Target& target);
    Float4 CostOverSlope(const Stretches& from, Float4 via, const Target& target);

    using Numbers = std::array<float, kMostPointsOnEdge + 4>;

    EdgeLine line_;
    float multiplier_ = 1;
    const Rules* slopes_ = nullptr;
    bool sawInvalidSlope_ = false;
    /// On each stretch the cost is `base` at its cheaper end, `pivot`, and changes by `gradient` a metre.
    std::uint32_t count_ = 0;
    Numbers ends_;
    Numbers pivot_;
    Numbers base_;
    Numbers gradient_;
    Numbers lean_;  ///< How far along the edge a route goes for each metre that it goes away from it.
    Numbers parent_;
};

/// What four straight moves cost for each metre at multiplier 1. Sets `sawInvalid` if the policy errs.
inline Float4 SlopeCosts(const Rules& rules, Float4 squaredLength, Float4 rise, bool& sawInvalid) {
    const Float4 run = Sqrt(Max(squaredLength - rise * rise, Float4::All(kMetresPerUnit * kMetresPerUnit)));
    std::array<float, 4> slopes{};
    (rise * Float4::All(rules.isReversed ? -1.0F : 1.0F) / run).Store(slopes.data());
    sawInvalid = !rules.logic->slopeCosts(rules.userData, slopes) || sawInvalid;
    return Float4::Load(slopes.data());
}

}  // namespace wend::detail
