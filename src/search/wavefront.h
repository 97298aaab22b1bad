#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "core/maths/simd.h"
#include "core/search_support.h"
#include "search/slope_pricer.h"
#include "wend/core/vec.h"

namespace wend::detail {

inline constexpr std::uint32_t kMostPointsOnEdge = 128;

/// An edge in space.
struct EdgeLine {
    Vec3f start;
    Vec3f unit;
    float length = 0;

    static EdgeLine Between(Vec3f start, Vec3f end) {
        const float length = Distance(start, end);
        return {start, (end - start) * (1 / length), length};
    }
    [[nodiscard]] Vec3f At(float along) const { return start + unit * along; }
};

/// The routes that are moving into a face, from one point or over a part of one edge. Between two points of
/// an edge their cost is taken to change evenly, or to sag, and a route may leave from anywhere there. So it
/// has every direction to choose from, however thin the face.
class Wavefront {  // NOLINT(*-member-init): the arrays are written before they are read.
public:
    /// The cheapest ways to four positions.
    struct Arrivals {
        Float4 cost;
        Float4 via;  ///< How far along the edge each leaves it.
    };

    /// Sets what the face costs.
    void Enter(float multiplier, const SlopePricer& slopes) {
        multiplier_ = multiplier;
        multipliers_ = Float4::All(multiplier);
        slopes_ = slopes;
    }
    /// Takes one point, which is `along` a line.
    void SetPoint(const EdgeLine& line, float along, float cost) {
        SetLine(line);
        count_ = 1;
        const Float4 zero = Float4::All(0);
        const Float4 base = Float4::All(cost * (1 + kCostRounding / 2));
        stretches_[0] = {Float4::All(along), zero, base, zero, zero, base};
        sag_ = zero;
    }
    /// Takes two or more points of an edge. Four more numbers may be read beyond the last of each kind.
    /// `areThirds` says that they are just its ends and its thirds.
    void SetEdge(const EdgeLine& line, std::span<const float> along, const float* costs, bool areThirds) {
        SetLine(line);
        count_ = static_cast<std::uint32_t>(along.size() - 1);
        const auto [backward, forward] = slopes_ ? RatesAlongEdge() : std::pair(multiplier_, multiplier_);
        for (std::uint32_t at = 0; at < count_; at += 3) {
            const Float4 low = Float4::Load(&along[at]);
            const Float4 length = Float4::Load(&along[at + 1]) - low;
            const Float4 atLow = Float4::Load(costs + at);
            const Float4 atHigh = Float4::Load(costs + at + 1);
            const Float4 falls = atHigh < atLow;
            // No cost rises faster than walking along the edge in this face makes it.
            const Float4 rate = Select(falls, Float4::All(backward), Float4::All(forward));
            const Float4 one = Float4::All(1);
            const Float4 cosine = Max(Min((atHigh - atLow) / (length * rate), one), Float4::All(-1));
            const Float4 gradient = cosine * rate;
            // Every move costs a little, even one round a vertex, so that costs tell which came first.
            const Float4 dearer = Min(atLow, atHigh) + Max(gradient, Float4::All(0) - gradient) * length;
            const Float4 toll = dearer * Float4::All(kCostRounding / 2);
            sag_ = areThirds && !slopes_ ? SagOf(gradient, line.length) : Float4::All(0);
            const Stretch all{low,
                              length,
                              Select(falls, dearer, atLow) + toll,
                              gradient - sag_ * length,
                              cosine / Sqrt(Max(one - cosine * cosine, Float4::All(1e-12F))),
                              Min(atLow, atHigh) + toll};
            stretches_[at] = all.Lane<0>();
            stretches_[at + 1] = all.Lane<1>();
            stretches_[at + 2] = all.Lane<2>();
        }
    }

    [[nodiscard]] float Multiplier() const { return multiplier_; }
    [[nodiscard]] bool PricesSlopes() const { return static_cast<bool>(slopes_); }
    [[nodiscard]] bool SawInvalidSlope() const { return sawInvalidSlope_; }
    /// Starts a search. Where slopes have a price, a careful one looks longer for the best place to leave
    /// from.
    void Begin(bool isCareful) {
        sawInvalidSlope_ = false;
        narrowings_ = isCareful ? 6 : 3;
    }

    [[nodiscard]] bool MayHaveSeveralDips() const { return count_ > 3; }
    /// Calls `visit(position)` for each inner point that is cheaper than those beside it.
    template <class Visit>
    void ForEachDip(const Visit& visit) const {
        const Float4 zero = Float4::All(0);
        for (std::uint32_t index = 1; index < count_; ++index) {
            if (((stretches_[index - 1].gradient < zero) & (zero < stretches_[index].gradient)).Bits() != 0)
                visit(line_.At(Least(stretches_[index].low)));
        }
    }

    /// Finds the ways to the points at these distances along a line.
    [[gnu::always_inline]] Arrivals Reach(const EdgeLine& line, Float4 along) {
        const Vec3f gap = line.start - line_.start;
        const Float4 x = Float4::All(gap.x) + Float4::All(line.unit.x) * along;
        const Float4 y = Float4::All(gap.y) + Float4::All(line.unit.y) * along;
        const Float4 z = Float4::All(gap.z) + Float4::All(line.unit.z) * along;
        const Float4 foot = x * unit_[0] + y * unit_[1] + z * unit_[2];
        const std::array<Float4, 3> off{x - unit_[0] * foot, y - unit_[1] * foot, z - unit_[2] * foot};
        const Float4 square = off[0] * off[0] + off[1] * off[1] + off[2] * off[2];
        const Float4 depth = Sqrt(square);
        if (slopes_) [[unlikely]]
            return ReachOverSlope({foot, depth, square, y});

        Arrivals best = Leave(stretches_[0], foot, depth, square);
        if (count_ == 3) {
            Keep(best, Leave(stretches_[1], foot, depth, square));
            Keep(best, Leave(stretches_[2], foot, depth, square));
        } else {
            for (std::uint32_t index = 1; index < count_; ++index)
                Keep(best, Leave(stretches_[index], foot, depth, square));
        }
        return best;
    }

private:
    /// A part of the edge between two points, in each lane.
    struct Stretch {
        Float4 low;  ///< How far along the edge it starts.
        Float4 length;
        Float4 base;      ///< The cost at its start.
        Float4 gradient;  ///< How that changes in a metre, there.
        Float4 lean;      ///< How far along the edge a route goes for each metre that it goes away from it.
        Float4 least;     ///< No route from it costs less: a little more than its cheaper end.

        template <int kLane>
        [[nodiscard]] Stretch Lane() const {
            return {low.Lane<kLane>(),      length.Lane<kLane>(), base.Lane<kLane>(),
                    gradient.Lane<kLane>(), lean.Lane<kLane>(),   least.Lane<kLane>()};
        }
        /// The nearest place on it, as a distance from its start.
        [[nodiscard]] Float4 Clamp(Float4 place) const { return Min(Max(place, Float4::All(0)), length); }
    };
    /// Four positions as the edge sees them.
    struct Target {
        Float4 foot;  ///< How far along the edge's line they are.
        Float4 depth;
        Float4 squaredDepth;
        Float4 height;  ///< Above the edge's start.
    };

    void SetLine(const EdgeLine& line) {
        line_ = line;
        unit_ = {Float4::All(line.unit.x), Float4::All(line.unit.y), Float4::All(line.unit.z)};
    }

    /// Fronts are curved, so an even change would overstate every crossing, by about 1% of a route over
    /// hills. This is the square term of a parabola, from the gradients of an edge's thirds. It goes by the
    /// lesser of their two turns, since one alone may be a kink, and makes up for that being the lesser.
    static Float4 SagOf(Float4 gradients, float length) {
        constexpr float kUsualOverLesser = 1.5F;
        const Float4 middle = gradients.Lane<1>();
        const Float4 turn = Min(middle - gradients.Lane<0>(), gradients.Lane<2>() - middle);
        return Max(turn, Float4::All(0)) * Float4::All(kUsualOverLesser * 3 / (2 * length));
    }

    /// Takes the ways from one more stretch, where they are cheaper.
    [[gnu::always_inline]] static void Keep(Arrivals& best, const Arrivals& next) {
        best = {Min(next.cost, best.cost), Select(next.cost < best.cost, next.via, best.via)};
    }

    /// The ways from one stretch, by Snell's law.
    [[gnu::always_inline]] [[nodiscard]] Arrivals Leave(const Stretch& from, Float4 foot, Float4 depth,
                                                        Float4 squaredDepth) const {
        const Float4 abreast = foot - from.low;
        const Float4 place = from.Clamp(abreast - from.lean * depth);
        const Float4 aside = place - abreast;
        const Float4 there = from.base + (from.gradient + sag_ * place) * place;
        return {Max(there + multipliers_ * Sqrt(aside * aside + squaredDepth), from.least), from.low + place};
    }

    /// What a metre along the edge costs, toward its start and toward its end.
    std::pair<float, float> RatesAlongEdge();
    Arrivals ReachOverSlope(const Target& target);

    EdgeLine line_;
    std::array<Float4, 3> unit_;
    float multiplier_ = 1;
    Float4 multipliers_;
    Float4 sag_;
    SlopePricer slopes_;
    bool sawInvalidSlope_ = false;
    int narrowings_ = 3;
    std::uint32_t count_ = 0;
    std::array<Stretch, kMostPointsOnEdge + 2> stretches_;
};

}  // namespace wend::detail
