#include "wend/core/detail/cost_bits.h"

#include <gtest/gtest.h>

#include <cfloat>

#include "wend/core/vec.h"

namespace wend::detail {
namespace {

TEST(CostBits, JudgeEveryKindOfFloat) {
    for (const float usable : {kLeastMultiplier, 0.5F, 1.0F, kGreatestMultiplier}) {
        EXPECT_EQ(float{Judge(true, usable)}, usable);
        EXPECT_TRUE(Judge(false, usable).IsForbidden());
    }
    for (const float tiny : {FLT_TRUE_MIN, FLT_MIN, 1e-13F})
        EXPECT_EQ(float{Judge(true, tiny)}, kLeastMultiplier);
    for (const float huge : {2e18F, FLT_MAX}) EXPECT_EQ(float{Judge(true, huge)}, kGreatestMultiplier);
    for (const float invalid : {0.0F, -0.0F, -FLT_TRUE_MIN, -2.0F, -HUGE_VALF, NAN, -NAN}) {
        EXPECT_EQ(float{Judge(true, invalid)}, kInvalidCost);
        EXPECT_TRUE(Judge(false, invalid).IsForbidden());
    }
    EXPECT_EQ(float{Judge(true, HUGE_VALF)}, kForbidden);
}

TEST(CostBits, TellFiniteNumbersAsTheStandardDoes) {
    for (const double value : {0.0, -0.0, -1.0, DBL_TRUE_MIN, -DBL_MAX, HUGE_VAL, -HUGE_VAL, double{NAN}})
        EXPECT_EQ(IsFiniteNumber(value), std::isfinite(value)) << value;
    for (const float value : {0.0F, -0.0F, -1.0F, FLT_TRUE_MIN, -FLT_MAX, HUGE_VALF, -HUGE_VALF, NAN})
        EXPECT_EQ(IsFiniteNumber(value), std::isfinite(value)) << value;
}

}  // namespace
}  // namespace wend::detail
