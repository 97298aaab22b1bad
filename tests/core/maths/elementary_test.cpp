// Against the C library, which is right to the last place or so, although not the same everywhere.
#include "core/maths/elementary.h"

#include <gtest/gtest.h>

#include <cfloat>
#include <numbers>

#include "core/random.h"

namespace wend::detail {
namespace {

constexpr double kPi = std::numbers::pi;

/// Of either sign, and of any size from 2 to the one power up to 2 to the other.
double AnySize(Random& random, int leastPower, int greatestPower) {
    const double fraction = static_cast<double>(random.Next() >> 11U) * 0x1p-52 - 1;
    return std::ldexp(fraction, leastPower + static_cast<int>(random.Below(greatestPower - leastPower)));
}

void ExpectClose(double value, double truth, double given) {
    EXPECT_NEAR(value, truth, 4 * DBL_EPSILON * std::fabs(truth)) << "of " << given;
}

TEST(Elementary, SineAndCosineAreRightToAFewLastPlaces) {
    Random random(1);
    for (int trial = 0; trial < 20'000; ++trial) {
        const double angle = AnySize(random, -30, 19);
        ExpectClose(Sin(angle), std::sin(angle), angle);
        ExpectClose(Cos(angle), std::cos(angle), angle);
    }
    EXPECT_EQ(Sin(0.0), 0);
    EXPECT_EQ(Cos(0.0), 1);
    EXPECT_EQ(Sin(kPi / 2), 1);
    EXPECT_EQ(Cos(kPi), -1);
    EXPECT_NEAR(Sin(kPi), 1.2246467991473532e-16, 1e-31);
}

TEST(Elementary, AHugeAngleStillNamesADirection) {
    for (const double angle : {1e6, -3e9, 1e30, double{FLT_MAX}, -DBL_MAX})
        EXPECT_NEAR(Hypot(Sin(angle), Cos(angle)), 1, 1e-15) << angle;
    EXPECT_NEAR(Sin(3e9), std::sin(3e9), 1e-6);
    EXPECT_TRUE(IsNan(Sin(HUGE_VAL)));
    EXPECT_TRUE(IsNan(Cos(double{NAN})));
}

TEST(Elementary, TheArcTangentIsRightInEveryQuadrantAndOnTheAxes) {
    Random random(2);
    for (int trial = 0; trial < 20'000; ++trial) {
        const int spread = trial % 2 == 0 ? 1 : 40;
        const double y = AnySize(random, -spread, spread);
        const double x = AnySize(random, -spread, spread);
        ExpectClose(Atan2(y, x), std::atan2(y, x), y / x);
    }
    for (const double y : {-HUGE_VAL, -1.0, -0.0, 0.0, 1.0, HUGE_VAL}) {
        for (const double x : {-HUGE_VAL, -1.0, -0.0, 0.0, 1.0, HUGE_VAL})
            EXPECT_DOUBLE_EQ(Atan2(y, x), std::atan2(y, x)) << y << ", " << x;
    }
}

TEST(Elementary, TheLogarithmIsRightToAFewLastPlaces) {
    Random random(3);
    for (int trial = 0; trial < 20'000; ++trial) {
        const double x = std::fabs(AnySize(random, trial % 2 == 0 ? 0 : -900, trial % 2 == 0 ? 2 : 900));
        ExpectClose(Logarithm(x), std::log(x), x);
    }
    EXPECT_EQ(Logarithm(1), 0);
}

TEST(Elementary, ABlendIsExactAtItsEndsAndStaysBetweenThem) {
    Random random(4);
    for (int trial = 0; trial < 5000; ++trial) {
        const double a = AnySize(random, -20, 20);
        const double b = AnySize(random, -20, 20);
        const double t = trial % 2 == 0 ? std::fabs(AnySize(random, -1, 0)) : 1 - DBL_EPSILON;
        EXPECT_EQ(Blend(a, b, 0.0), a);
        EXPECT_EQ(Blend(a, b, 1.0), b);
        EXPECT_EQ(Blend(a, a, t), a);
        EXPECT_EQ(std::clamp(Blend(a, b, t), std::min(a, b), std::max(a, b)), Blend(a, b, t));
        EXPECT_NEAR(Blend(a, b, t), std::lerp(a, b, t), 2 * DBL_EPSILON * Hypot(a, b));
    }
}

}  // namespace
}  // namespace wend::detail
