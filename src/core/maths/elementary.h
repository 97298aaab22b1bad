#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>

#include "wend/core/detail/arithmetic.h"

// Functions whose last bits differ from one C or C++ library to the next. These use only the four operations
// and the square root, which IEEE 754 defines exactly. Each is within a few units in the last place of a
// double.
namespace wend::detail {

/// Beyond a million radians the angle itself is reduced less exactly.
double Sin(double radians);
double Cos(double radians);
double Atan2(double y, double x);
/// The natural one, of a finite number above zero.
double Logarithm(double x);

inline double Tan(double radians) {
    return Sin(radians) / Cos(radians);
}
inline float Sin(float radians) {
    return static_cast<float>(Sin(double{radians}));
}
inline float Cos(float radians) {
    return static_cast<float>(Cos(double{radians}));
}
inline float Atan2(float y, float x) {
    return static_cast<float>(Atan2(double{y}, double{x}));
}

/// A build that inlines nothing might get the game's copy of std::isnan, which -ffast-math makes false.
constexpr bool IsNan(double value) {
    return !(value < 0) && !(value >= 0);
}

/// For lengths whose squares a double holds.
inline double Hypot(double x, double y, double z = 0) {
    return Sqrt(x * x + y * y + z * z);
}

/// The value at `t` on the way from `a` (0) to `b` (1). It is exact at both ends, and never passes `b` early.
template <std::floating_point Real>
constexpr Real Blend(Real a, Real b, Real t) {
    if (std::min(a, b) <= 0 && std::max(a, b) >= 0) return t * b + (1 - t) * a;
    if (t == 1) return b;
    const Real along = a + t * (b - a);
    return (t < 1) == (a < b) ? std::min(along, b) : std::max(along, b);
}

}  // namespace wend::detail
