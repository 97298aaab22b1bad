#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "wend/core/detail/arithmetic.h"

// Code that calls a policy is compiled with the game's flags, and under -ffast-math a float cannot even be
// compared with infinity. So that code handles multipliers as integers. Positive floats are in the same order
// as their bits.
namespace wend::detail {

/// A multiplier as the library holds it is usable, kForbidden or kInvalidCost.
inline constexpr float kForbidden = kInfinity;
inline constexpr float kInvalidCost = -1;
/// Beyond these, sums of costs would overflow or vanish in single precision.
inline constexpr float kLeastMultiplier = 1e-12F;
inline constexpr float kGreatestMultiplier = 1e18F;

/// For the library's own code.
constexpr bool IsUsable(float multiplier) {
    return multiplier > 0 && multiplier < kForbidden;
}

/// A float as its bits.
struct CostBits {
    static constexpr std::uint32_t kSign = 0x80000000U;
    static constexpr std::uint32_t kOfInfinity = 0x7F800000U;

    static constexpr CostBits Of(const float& value) { return {std::bit_cast<std::uint32_t>(value)}; }
    void StoreIn(float& value) const { std::memcpy(&value, &bits, sizeof value); }
    /// For the library's own code.
    constexpr operator float() const { return std::bit_cast<float>(bits); }

    [[nodiscard]] constexpr bool IsUsable() const { return bits - 1 < kOfInfinity - 1; }
    [[nodiscard]] constexpr bool IsForbidden() const { return bits == kOfInfinity; }
    /// For one that is not negative.
    [[nodiscard]] constexpr CostBits Within(const float& least, const float& greatest) const {
        if (bits < Of(least).bits) return Of(least);
        return bits > Of(greatest).bits ? Of(greatest) : *this;
    }

    std::uint32_t bits = 0;
};

inline constexpr CostBits kForbiddenBits{CostBits::kOfInfinity};

/// What a policy has answered, as the library holds it.
constexpr CostBits Judge(bool allowed, const float& multiplier) {
    const CostBits given = CostBits::Of(multiplier);
    if (!allowed || given.IsForbidden()) return kForbiddenBits;
    return given.IsUsable() ? given.Within(kLeastMultiplier, kGreatestMultiplier)
                            : CostBits::Of(kInvalidCost);
}

/// The least and greatest usable multiplier of a set.
struct CostRange {
    float least = kForbidden;
    float greatest = 0;
    bool hasForbidden = false;
    bool hasInvalid = false;

    void Include(CostBits multiplier) {
        if (!multiplier.IsUsable()) {
            (multiplier.IsForbidden() ? hasForbidden : hasInvalid) = true;
            return;
        }
        if (multiplier.bits < CostBits::Of(least).bits) multiplier.StoreIn(least);
        if (multiplier.bits > CostBits::Of(greatest).bits) multiplier.StoreIn(greatest);
    }
    void Include(float multiplier) { Include(CostBits::Of(multiplier)); }
};

}  // namespace wend::detail
