#include "core/format_number.h"

#include <gtest/gtest.h>

namespace wend::test {
namespace {

using detail::FormatNumber;

TEST(FormatNumber, GivesTheFewestDigitsThatReadBack) {
    EXPECT_EQ(FormatNumber(0.1F), "0.1");
    EXPECT_EQ(FormatNumber(double{0.1F}), "0.10000000149011612");
    EXPECT_EQ(FormatNumber(100000.0), "100000");
    EXPECT_EQ(FormatNumber(-0.0F), "0");
    EXPECT_EQ(FormatNumber(2.5e-7), "2.5e-07");
    EXPECT_EQ(FormatNumber(1e30F), "1e+30");
}

TEST(FormatNumber, RoundsWithoutPaddingOrASignedZero) {
    EXPECT_EQ(FormatNumber(1.499, 2), "1.5");
    EXPECT_EQ(FormatNumber(-0.125, 2), "-0.13");
    EXPECT_EQ(FormatNumber(-0.0004, 3), "0");
    EXPECT_EQ(FormatNumber(499999.9996, 3), "500000");
    EXPECT_EQ(FormatNumber(1e308, 3), "1e+308");
}

}  // namespace
}  // namespace wend::test
