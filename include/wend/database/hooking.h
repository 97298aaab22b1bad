#pragma once

namespace wend {

/// How far from a position its floor may be, in metres. Of the floors in reach the nearest is taken, so
/// a position just off a ledge hooks onto the ledge and not onto the storey below.
struct HookingTolerance {
    float up = 1;           ///< The floor may be this far above the position.
    float down = 2;         ///< The floor may be this far below the position.
    float sideways = 0.5F;  ///< The floor may be this far away in plan. 2 mm are always allowed.

    /// False if a distance is negative or NaN.
    [[nodiscard]] constexpr bool IsValid() const { return up >= 0 && down >= 0 && sideways >= 0; }
    /// True if all parts are equal.
    friend constexpr bool operator==(const HookingTolerance&, const HookingTolerance&) = default;
};

}  // namespace wend
