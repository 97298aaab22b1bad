// The cost through fixed gates is convex in the shares, with corners. Newton's method minimises a copy with
// rounded corners and barriers at the edges' ends, while the rounding shrinks.
#include "support/oracle/oracle_slide.h"

#include <algorithm>
#include <vector>

namespace wend::test::oracle {
namespace {

/// A value with its first and second derivatives by the shares a and b at a leg's ends.
struct Jet {
    double value = 0;
    double a = 0;
    double b = 0;
    double aa = 0;
    double ab = 0;
    double bb = 0;

    friend Jet operator+(const Jet& f, const Jet& g) {
        return {f.value + g.value, f.a + g.a, f.b + g.b, f.aa + g.aa, f.ab + g.ab, f.bb + g.bb};
    }
    friend Jet operator*(const Jet& f, double k) {
        return {f.value * k, f.a * k, f.b * k, f.aa * k, f.ab * k, f.bb * k};
    }
    friend Jet operator*(const Jet& f, const Jet& g) {
        return {f.value * g.value,
                f.a * g.value + f.value * g.a,
                f.b * g.value + f.value * g.b,
                f.aa * g.value + 2 * f.a * g.a + f.value * g.aa,
                f.ab * g.value + f.a * g.b + f.b * g.a + f.value * g.ab,
                f.bb * g.value + 2 * f.b * g.b + f.value * g.bb};
    }
    [[nodiscard]] Jet Inverse() const {
        const double r = 1 / value;
        return Jet{value, -a, -b, 2 * a * a * r - aa, 2 * a * b * r - ab, 2 * b * b * r - bb} * (r * r);
    }
};

/// The rounded length of `move`, whose derivatives are `byA` and `byB`.
Jet SoftNorm(Point move, Point byA, Point byB, double rounding) {
    const double length = std::sqrt(Inner(move, move) + rounding * rounding);
    const double r = 1 / length;
    const double a = Inner(move, byA) * r;
    const double b = Inner(move, byB) * r;
    return {length,
            a,
            b,
            (Inner(byA, byA) - a * a) * r,
            (Inner(byA, byB) - a * b) * r,
            (Inner(byB, byB) - b * b) * r};
}

Jet SoftEffort(const Rules& rules, Point move, Point byA, Point byB, double rounding) {
    const Jet length = SoftNorm(move, byA, byB, rounding);
    if (!rules.HasSlopeCosts()) return length;
    const Jet climb = SoftNorm({move.y}, {byA.y}, {byB.y}, rounding) * ((rules.uphill + rules.downhill) / 2) +
                      Jet{move.y, byA.y, byB.y} * ((rules.uphill - rules.downhill) / 2);
    return length + length * climb * SoftNorm(move.Flat(), byA.Flat(), byB.Flat(), rounding).Inverse();
}

class Slider {
public:
    Slider(const Gates& gates, std::span<const Stop> stops, double softness)
        : gates_(gates),
          stops_(stops.begin(), stops.end()),
          trial_(stops_),
          rows_(stops.size()),
          steps_(stops.size()) {
        for (std::size_t index = 0; index < stops_.size(); ++index) {
            if (!IsFree(index)) continue;
            const Gate& gate = gates[stops_[index].gate];
            const double inset = std::min(0.25, softness / (gate.multiplier * Norm(gate.span)));
            stops_[index].share = std::clamp(stops_[index].share, inset, 1 - inset);
        }
    }

    /// `softness` is about how much the rounding may add to each leg's cost.
    void Minimise(double softness) {
        constexpr int kMostSteps = 40;
        softness_ = softness;
        double value = Measure(stops_);
        for (int step = 0; step < kMostSteps; ++step) {
            const double promise = Solve();
            if (!(promise > 0.2 * softness) || !Descend(value)) break;
        }
    }

    [[nodiscard]] const std::vector<Stop>& Stops() const { return stops_; }

private:
    /// A stop's part of the gradient and of the tridiagonal Hessian.
    struct Row {
        double slope = 0;
        double curve = 0;
        double withNext = 0;
    };

    [[nodiscard]] bool IsFree(std::size_t index) const {
        return index > 0 && index + 1 < stops_.size() && gates_.IsEdge(stops_[index].gate);
    }

    /// Returns the rounded cost, and fills the rows.
    double Measure(const std::vector<Stop>& stops) {
        double value = 0;
        rows_[0] = {};
        for (std::size_t index = 0; index + 1 < stops.size(); ++index) {
            const Gate& gate = gates_[stops[index].gate];
            const Jet leg =
                SoftEffort(gates_.GetRules(), gates_.EntryOf(stops[index + 1]) - gates_.ExitOf(stops[index]),
                           gate.span * -1, gates_[stops[index + 1].gate].span, softness_ / gate.multiplier) *
                gate.multiplier;
            value += leg.value;
            rows_[index + 1] = {leg.b, leg.bb, 0};
            Row& row = rows_[index];
            if (!IsFree(index)) {
                row = {0, 1, 0};
                continue;
            }
            const double low = 1 / stops[index].share;
            const double high = 1 / (1 - stops[index].share);
            value += softness_ * std::log(low * high);
            row.slope += leg.a + softness_ * (high - low);
            row.curve += leg.aa + softness_ * (high * high + low * low);
            row.withNext = IsFree(index + 1) ? leg.ab : 0;
        }
        rows_.back() = {0, 1, 0};
        return value;
    }

    /// Turns the rows into Newton's step, and returns the fall in cost that its slope promises.
    double Solve() {
        double promise = 0;
        for (std::size_t index = 1; index < rows_.size(); ++index) {
            const Row& before = rows_[index - 1];
            Row& row = rows_[index];
            const double factor = before.withNext / before.curve;
            row.curve = std::max(std::fabs(row.curve - factor * before.withNext), softness_);
            row.slope -= factor * before.slope;
            promise += row.slope * row.slope / row.curve;
        }
        for (std::size_t index = rows_.size() - 1; index-- > 0;)
            steps_[index] =
                -(rows_[index].slope + rows_[index].withNext * steps_[index + 1]) / rows_[index].curve;
        return promise;
    }

    /// Takes as much of the step as lowers `value`. False if none does.
    bool Descend(double& value) {
        constexpr int kMostCuts = 14;
        double part = 1;
        for (std::size_t index = 0; index < stops_.size(); ++index) {
            const double room = steps_[index] < 0 ? stops_[index].share : 1 - stops_[index].share;
            if (steps_[index] != 0) part = std::min(part, 0.9 * room / std::fabs(steps_[index]));
        }
        for (int cut = 0; cut < kMostCuts; ++cut, part *= 0.35) {
            for (std::size_t index = 0; index < stops_.size(); ++index)
                trial_[index].share = stops_[index].share + part * steps_[index];
            const double tried = Measure(trial_);
            if (!(tried < value)) continue;
            value = tried;
            stops_.swap(trial_);
            return true;
        }
        return false;
    }

    const Gates& gates_;
    std::vector<Stop> stops_;
    std::vector<Stop> trial_;
    std::vector<Row> rows_;
    std::vector<double> steps_;
    double softness_ = 0;
};

}  // namespace

double Slide(const Gates& gates, std::span<Stop> stops) {
    const double before = gates.CostOf(stops);
    if (stops.size() < 3 || before == 0) return before;
    const double legCost = before / static_cast<double>(stops.size());
    Slider slider(gates, stops, 1e-2 * legCost);
    for (const double softness : {1e-2, 1e-3, 1e-4, 1e-5}) slider.Minimise(softness * legCost);
    const double after = gates.CostOf(slider.Stops());
    if (!(after < before)) return before;
    std::ranges::copy(slider.Stops(), stops.begin());
    return after;
}

}  // namespace wend::test::oracle
