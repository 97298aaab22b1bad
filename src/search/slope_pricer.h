#pragma once

#include <array>
#include <span>

#include "core/maths/simd.h"
#include "wend/core/detail/lattice.h"

namespace wend::detail {

/// A policy's prices for slopes, as a search asks for them. It is false if the policy has none.
struct SlopePricer {
    bool (*slopeCosts)(void*, std::span<float>) = nullptr;  ///< As in LogicTable.
    void* userData = nullptr;
    bool isReversed = false;  ///< The search runs against the direction of travel.

    explicit operator bool() const { return slopeCosts != nullptr; }

    /// The slope multipliers of four straight moves. Sets `sawInvalid` if the policy errs.
    Float4 Price(Float4 squaredLength, Float4 rise, bool& sawInvalid) const {
        const Float4 run =
            Sqrt(Max(squaredLength - rise * rise, Float4::All(kMetresPerUnit * kMetresPerUnit)));
        std::array<float, 4> slopes{};
        (rise * Float4::All(isReversed ? -1.0F : 1.0F) / run).Store(slopes.data());
        sawInvalid = !slopeCosts(userData, slopes) || sawInvalid;
        return Float4::Load(slopes.data());
    }
};

}  // namespace wend::detail
