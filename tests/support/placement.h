#pragma once

#include <array>
#include <cmath>
#include <string>

#include "wend/core/vec.h"

namespace wend::test {

/// Where a test world is put. Geometric tests run at every one of kPlacements.
struct Placement {
    const char* name = "";
    double degrees = 0;
    Vec3f shift;

    /// The place in the world of the test's own (x, z), at height y.
    [[nodiscard]] Vec3f At(double x, double z, double y = 0) const {
        const double angle = degrees * 0.017453292519943295;
        return {static_cast<float>(x * std::cos(angle) - z * std::sin(angle) + shift.x),
                static_cast<float>(y + shift.y),
                static_cast<float>(x * std::sin(angle) + z * std::cos(angle) + shift.z)};
    }
};

inline constexpr std::array<Placement, 4> kPlacements{{
    {"Aligned", 0, {}},
    {"Turned", 30, {}},
    {"TurnedAndShifted", 137.3, {-412.37F, 25.5F, 903.11F}},
    {"NearlyAligned", 269.95, {3000.3F, -8, -2000.7F}},
}};

}  // namespace wend::test

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a class name.
/// Declares a suite whose TEST_P cases run at each placement.
#define WEND_PLACED_SUITE(Suite)                                                           \
    class Suite : public ::testing::TestWithParam<::wend::test::Placement> {};             \
    INSTANTIATE_TEST_SUITE_P(Every, Suite, ::testing::ValuesIn(::wend::test::kPlacements), \
                             [](const auto& placed) { return std::string(placed.param.name); })
// NOLINTEND(bugprone-macro-parentheses)
