#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "wend/core/detail/arithmetic.h"

#if (defined(__SSE2__) || defined(_M_X64)) && !defined(WEND_NO_SIMD)
#define WEND_SSE2 1
#include <emmintrin.h>
#endif

// Short vectors. Every operation is correctly rounded, so the portable forms give the same bits.
// NOLINTBEGIN(portability-simd-intrinsics)
namespace wend::detail {

#ifdef WEND_SSE2
namespace sse2 {

/// Four floats. A comparison gives a mask, whose lanes have all bits set or none.
struct Float4 {
    __m128 lanes;

    static Float4 All(float value) { return {_mm_set1_ps(value)}; }
    static Float4 OfBits(std::uint32_t bits) {
        return {_mm_castsi128_ps(_mm_set1_epi32(static_cast<int>(bits)))};
    }
    static Float4 Load(const float* values) { return {_mm_loadu_ps(values)}; }
    void Store(float* values) const { _mm_storeu_ps(values, lanes); }
    /// One of its numbers in all lanes.
    template <int kLane>
    [[nodiscard]] Float4 Lane() const {
        return {_mm_castsi128_ps(_mm_shuffle_epi32(_mm_castps_si128(lanes), kLane * 0x55))};
    }
    /// Two neighbouring numbers of each, from this lane on.
    template <int kLane>
    static Float4 Pairs(Float4 a, Float4 b) {
        return {_mm_shuffle_ps(a.lanes, b.lanes, (kLane + 4 * (kLane + 1)) * 0x11)};
    }
    /// One bit for each lane of a mask.
    [[nodiscard]] unsigned Bits() const { return static_cast<unsigned>(_mm_movemask_ps(lanes)); }

    friend Float4 operator+(Float4 a, Float4 b) { return {_mm_add_ps(a.lanes, b.lanes)}; }
    friend Float4 operator-(Float4 a, Float4 b) { return {_mm_sub_ps(a.lanes, b.lanes)}; }
    friend Float4 operator*(Float4 a, Float4 b) { return {_mm_mul_ps(a.lanes, b.lanes)}; }
    friend Float4 operator/(Float4 a, Float4 b) { return {_mm_div_ps(a.lanes, b.lanes)}; }
    friend Float4 operator<(Float4 a, Float4 b) { return {_mm_cmplt_ps(a.lanes, b.lanes)}; }
    friend Float4 operator&(Float4 a, Float4 b) { return {_mm_and_ps(a.lanes, b.lanes)}; }
    friend Float4 operator|(Float4 a, Float4 b) { return {_mm_or_ps(a.lanes, b.lanes)}; }
    friend Float4 Sqrt(Float4 a) { return {_mm_sqrt_ps(a.lanes)}; }
    friend Float4 Min(Float4 a, Float4 b) { return {_mm_min_ps(a.lanes, b.lanes)}; }
    friend Float4 Max(Float4 a, Float4 b) { return {_mm_max_ps(a.lanes, b.lanes)}; }
    friend Float4 Select(Float4 mask, Float4 a, Float4 b) {
        return {_mm_or_ps(_mm_and_ps(mask.lanes, a.lanes), _mm_andnot_ps(mask.lanes, b.lanes))};
    }
    friend float Least(Float4 a) {
        const __m128 halves = _mm_min_ps(a.lanes, _mm_movehl_ps(a.lanes, a.lanes));
        return _mm_cvtss_f32(_mm_min_ss(halves, _mm_shuffle_ps(halves, halves, 1)));
    }
};

/// Eight unsigned 16-bit numbers.
struct Short8 {
    __m128i lanes;

    static Short8 All(std::uint16_t value) { return {_mm_set1_epi16(static_cast<short>(value))}; }
    static Short8 Load(const std::uint16_t* values) {
        return {_mm_loadu_si128(reinterpret_cast<const __m128i*>(values))};
    }
    void Store(std::uint16_t* values) const { _mm_storeu_si128(reinterpret_cast<__m128i*>(values), lanes); }
    /// One bit for each lane that is zero.
    [[nodiscard]] unsigned ZeroBits() const {
        const __m128i zero = _mm_setzero_si128();
        return static_cast<unsigned>(_mm_movemask_epi8(_mm_packs_epi16(_mm_cmpeq_epi16(lanes, zero), zero)));
    }

    friend Short8 operator|(Short8 a, Short8 b) { return {_mm_or_si128(a.lanes, b.lanes)}; }
    /// The difference, stopping at 0.
    friend Short8 Excess(Short8 a, Short8 b) { return {_mm_subs_epu16(a.lanes, b.lanes)}; }
    /// The sum, stopping at 65535.
    friend Short8 CappedSum(Short8 a, Short8 b) { return {_mm_adds_epu16(a.lanes, b.lanes)}; }
    friend Short8 Max(Short8 a, Short8 b) { return CappedSum(Excess(a, b), b); }
    friend std::uint16_t Greatest(Short8 a) {
        a = Max(a, Short8{_mm_srli_si128(a.lanes, 8)});
        a = Max(a, Short8{_mm_srli_si128(a.lanes, 4)});
        a = Max(a, Short8{_mm_srli_si128(a.lanes, 2)});
        return static_cast<std::uint16_t>(_mm_cvtsi128_si32(a.lanes));
    }
};

}  // namespace sse2
#endif

namespace portable {

struct Float4 {
    std::array<float, 4> lanes;

    template <class Lane>
    static Float4 Make(const Lane& lane) {
        return {{lane(0), lane(1), lane(2), lane(3)}};
    }
    static Float4 All(float value) { return {{value, value, value, value}}; }
    static Float4 OfBits(std::uint32_t bits) { return All(std::bit_cast<float>(bits)); }
    [[nodiscard]] std::uint32_t BitsOf(unsigned lane) const {
        return std::bit_cast<std::uint32_t>(lanes[lane]);
    }
    static Float4 Load(const float* values) { return {{values[0], values[1], values[2], values[3]}}; }
    void Store(float* values) const {
        for (unsigned i = 0; i < 4; ++i) values[i] = lanes[i];
    }
    template <int kLane>
    [[nodiscard]] Float4 Lane() const {
        return All(lanes[kLane]);
    }
    template <int kLane>
    static Float4 Pairs(Float4 a, Float4 b) {
        return {{a.lanes[kLane], a.lanes[kLane + 1], b.lanes[kLane], b.lanes[kLane + 1]}};
    }
    [[nodiscard]] unsigned Bits() const {
        unsigned bits = 0;
        for (unsigned i = 0; i < 4; ++i) bits |= (BitsOf(i) >> 31) << i;
        return bits;
    }

    // clang-format off
    friend Float4 operator+(Float4 a, Float4 b) { return Make([&](unsigned i) { return a.lanes[i] + b.lanes[i]; }); }
    friend Float4 operator-(Float4 a, Float4 b) { return Make([&](unsigned i) { return a.lanes[i] - b.lanes[i]; }); }
    friend Float4 operator*(Float4 a, Float4 b) { return Make([&](unsigned i) { return a.lanes[i] * b.lanes[i]; }); }
    friend Float4 operator/(Float4 a, Float4 b) { return Make([&](unsigned i) { return a.lanes[i] / b.lanes[i]; }); }
    friend Float4 operator<(Float4 a, Float4 b) { return Make([&](unsigned i) { return std::bit_cast<float>(a.lanes[i] < b.lanes[i] ? ~0U : 0U); }); }
    friend Float4 operator&(Float4 a, Float4 b) { return Make([&](unsigned i) { return std::bit_cast<float>(a.BitsOf(i) & b.BitsOf(i)); }); }
    friend Float4 operator|(Float4 a, Float4 b) { return Make([&](unsigned i) { return std::bit_cast<float>(a.BitsOf(i) | b.BitsOf(i)); }); }
    friend Float4 Sqrt(Float4 a) { return Make([&](unsigned i) { return Sqrt(a.lanes[i]); }); }
    friend Float4 Select(Float4 mask, Float4 a, Float4 b) { return Make([&](unsigned i) { return mask.BitsOf(i) != 0 ? a.lanes[i] : b.lanes[i]; }); }
    // clang-format on
    friend Float4 Min(Float4 a, Float4 b) { return Select(a < b, a, b); }
    friend Float4 Max(Float4 a, Float4 b) { return Select(b < a, a, b); }
    friend float Least(Float4 a) {
        const Float4 halves = Min(a, Float4{{a.lanes[2], a.lanes[3], 0, 0}});
        return halves.lanes[0] < halves.lanes[1] ? halves.lanes[0] : halves.lanes[1];
    }
};

struct Short8 {
    std::array<std::uint16_t, 8> lanes;

    template <class Lane>
    static Short8 Make(const Lane& lane) {
        Short8 result{};
        for (unsigned i = 0; i < 8; ++i) {
            const int value = lane(i);
            result.lanes[i] = static_cast<std::uint16_t>(value < 0 ? 0 : (value > 0xFFFF ? 0xFFFF : value));
        }
        return result;
    }
    void Store(std::uint16_t* values) const {
        for (unsigned i = 0; i < 8; ++i) values[i] = lanes[i];
    }
    [[nodiscard]] unsigned ZeroBits() const {
        unsigned bits = 0;
        for (unsigned i = 0; i < 8; ++i) bits |= (lanes[i] == 0 ? 1U : 0U) << i;
        return bits;
    }

    // clang-format off
    static Short8 All(std::uint16_t value) { return Make([&](unsigned) { return value; }); }
    static Short8 Load(const std::uint16_t* values) { return Make([&](unsigned i) { return values[i]; }); }
    friend Short8 operator|(Short8 a, Short8 b) { return Make([&](unsigned i) { return a.lanes[i] | b.lanes[i]; }); }
    friend Short8 Excess(Short8 a, Short8 b) { return Make([&](unsigned i) { return a.lanes[i] - b.lanes[i]; }); }
    friend Short8 CappedSum(Short8 a, Short8 b) { return Make([&](unsigned i) { return a.lanes[i] + b.lanes[i]; }); }
    // clang-format on
    friend Short8 Max(Short8 a, Short8 b) { return CappedSum(Excess(a, b), b); }
    friend std::uint16_t Greatest(Short8 a) {
        std::uint16_t greatest = 0;
        for (const std::uint16_t lane : a.lanes) greatest = lane > greatest ? lane : greatest;
        return greatest;
    }
};

}  // namespace portable

#ifdef WEND_SSE2
using sse2::Float4;
using sse2::Short8;
#else
using portable::Float4;
using portable::Short8;
#endif

}  // namespace wend::detail
// NOLINTEND(portability-simd-intrinsics)
