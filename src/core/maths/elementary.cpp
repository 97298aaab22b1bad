#include "core/maths/elementary.h"

#include <numbers>

namespace wend::detail {
namespace {

constexpr double kPi = std::numbers::pi;

/// The sine of `radians` plus so many quarter turns.
double SinTurned(double radians, int quarters) {
    if (!(std::fabs(radians) < 1e6)) radians = std::fmod(radians, 2 * kPi);
    if (IsNan(radians)) return radians;
    // A quarter turn in three parts. The first two are so short that their multiples are exact.
    constexpr double kCoarse = 0x1.921fb544p+0;
    constexpr double kFine = 0x1.0b4611a6p-34;
    constexpr double kFinest = 0x1.3198a2e037073p-69;
    const double turns = std::floor(radians * (2 / kPi) + 0.5);
    const double rest = radians - turns * kCoarse - turns * kFine - turns * kFinest;
    const int quadrant = (static_cast<int>(turns) + quarters) & 3;

    // Taylor's series from its last term inward: the sine's in even quadrants, and the cosine's in odd ones.
    const bool isSine = quadrant % 2 == 0;
    double sum = 1;
    for (int power = isSine ? 17 : 18; power > 1; power -= 2)
        sum = 1 - sum * (rest * rest / (power * (power - 1)));
    const double value = isSine ? rest * sum : sum;
    return quadrant < 2 ? value : -value;
}

/// x + s x^3 / 3 + x^5 / 5 + s x^7 / 7 and so on, for x up to 0.42 in size. It is the arc tangent if the sign
/// s is -1, and the hyperbolic one if it is 1.
double OddSeries(double x, double sign) {
    double sum = 0;
    for (int power = 43; power > 1; power -= 2) sum = (sum + 1.0 / power) * (sign * x * x);
    return x + x * sum;
}

}  // namespace

double Sin(double radians) {
    return SinTurned(radians, 0);
}

double Cos(double radians) {
    return SinTurned(radians, 1);
}

double Atan2(double y, double x) {
    const double across = std::fabs(y);
    const double along = std::fabs(x);
    const bool isSteep = across > along;
    double ratio = isSteep ? along / across : across / along;
    if (across == along) ratio = along == 0 ? 0 : 1;
    double angle = ratio < std::numbers::sqrt2 - 1 ? OddSeries(ratio, -1)
                                                   : kPi / 4 + OddSeries((ratio - 1) / (ratio + 1), -1);
    if (isSteep) angle = kPi / 2 - angle;
    return std::copysign(std::signbit(x) ? kPi - angle : angle, y);
}

double Logarithm(double x) {
    int exponent = 0;
    double fraction = std::frexp(x, &exponent);
    if (fraction < 1 / std::numbers::sqrt2) {
        fraction *= 2;
        --exponent;
    }
    return exponent * std::numbers::ln2 + 2 * OddSeries((fraction - 1) / (fraction + 1), 1);
}

}  // namespace wend::detail
