#pragma once

#include "routing/refining/corridor.h"
#include "wend/core/detail/arithmetic.h"
#include "wend/logic/detail/rules.h"

namespace wend::detail {

/// Follows a line over the ground, and says for how long one straight edge of a path can stand for it: while
/// that keeps near the ground, and costs what the line does.
class Chord {
public:
    /// `heightAllowance` is LiveMesh::HeightAllowance(), of which the polygons have taken a quarter.
    Chord(const Rules& rules, float heightAllowance, const Spot& start)
        : rules_(rules), stray_(0.15 * heightAllowance * kUnitsPerMetre), start_(start), end_(start) {}

    /// Goes on to a spot, straight over ground with this multiplier. Returns whether the chord still holds.
    [[gnu::always_inline]] bool Extend(const Spot& to, float multiplier, bool isOnSlope) {
        const Spot step = to - std::exchange(end_, to);
        const double length = Sqrt(Dot(step, step));
        const double run = Length(step.plan);
        length_ += length;
        run_ += run;
        runCost_ += run * multiplier;
        cost_ += length * multiplier * SlopeCost(step);
        isLevel_ = isLevel_ && !isOnSlope;
        if (isLevel_ || length_ <= kSlack) return true;

        // A line of length l strays from its chord c by at most half the root of l * l - c * c.
        const Spot chord = to - start_;
        if (length_ * length_ - Dot(chord, chord) > 4 * stray_ * stray_) return false;
        // A slope's price changes at the least fold or turn, so then a path keeps nearly all of them.
        if (rules_.PricesSlopes() && Length(chord.plan) < (1 - 5e-7) * run_) return false;
        const double costError = rules_.PricesSlopes() ? 1e-4 : 1e-3;
        return std::fabs(Sqrt(Dot(chord, chord)) * runCost_ * SlopeCost(chord) - cost_ * run_) <=
               costError * cost_ * run_;
    }

private:
    [[nodiscard]] double SlopeCost(const Spot& step) const {
        return rules_.PricesSlopes()
                   ? rules_.SlopeCost(Length(step.plan) * kMetresPerUnit, step.y * kMetresPerUnit)
                   : 1;
    }

    const Rules& rules_;
    double stray_;
    Spot start_;
    Spot end_;
    double length_ = 0;
    double cost_ = 0;
    double run_ = 0;      ///< The length in plan.
    double runCost_ = 0;  ///< The cost in plan.
    bool isLevel_ = true;
};

}  // namespace wend::detail
