#pragma once

#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>

// The linker keeps one copy of an inline function, which may be the game's, compiled with the game's flags. A
// function with this mark leaves no copy.
#if defined(_MSC_VER) && !defined(__clang__)
#define WEND_ALWAYS_INLINE __forceinline
#else
#define WEND_ALWAYS_INLINE [[gnu::always_inline]] inline
#endif

namespace wend::detail {

/// Clang warns of HUGE_VALF in a header that is compiled with -ffast-math.
inline constexpr float kInfinity = std::bit_cast<float>(0x7F800000U);

/// Unlike std::isfinite, these are still right when compiled with -ffast-math.
constexpr bool IsFiniteNumber(const float& value) {
    return (std::bit_cast<std::uint32_t>(value) << 1U) < 0xFF000000U;
}
constexpr bool IsFiniteNumber(const double& value) {
    return (std::bit_cast<std::uint64_t>(value) << 1U) < 0xFFE0000000000000U;
}

/// The processor's own, even in a build that is not optimised. MinGW's library rounds a double twice.
WEND_ALWAYS_INLINE double Sqrt(double value) {
#ifdef __GNUC__
    return __builtin_sqrt(value);
#else
    return std::sqrt(value);
#endif
}
template <std::same_as<float> Float>
WEND_ALWAYS_INLINE float Sqrt(Float value) {
    return std::sqrt(value);
}

}  // namespace wend::detail
