#pragma once

namespace wend {

/// An upright cylinder that stands on the ground, in metres. Zero stands for the size that the mesh was made
/// for.
struct Body {
    float radius = 0;  ///< From its centre to its side.
    float height = 0;  ///< From its feet to its top.

    /// False if a size is negative, NaN or over 1,000 m.
    [[nodiscard]] constexpr bool IsValid() const {
        constexpr float kLargest = 1000;
        return radius >= 0 && radius <= kLargest && height >= 0 && height <= kLargest;
    }
    /// True if all parts are equal.
    friend constexpr bool operator==(const Body&, const Body&) = default;
};

}  // namespace wend
