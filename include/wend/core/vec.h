#pragma once

#include <cmath>

#include "wend/core/detail/arithmetic.h"

namespace wend {

/// A position or direction in plan, in metres.
struct Vec2f {
    float x = 0;  ///< Along the X axis.
    float z = 0;  ///< Along the Z axis.

    /// Exact comparison.
    friend constexpr bool operator==(const Vec2f&, const Vec2f&) = default;
};

/// A position or direction: right-handed, Y up, in metres.
struct Vec3f {
    float x = 0;  ///< Along the X axis.
    float y = 0;  ///< Upward.
    float z = 0;  ///< Along the Z axis.

    /// The same without its height.
    [[nodiscard]] constexpr Vec2f Plan() const { return {x, z}; }
    /// Exact comparison.
    friend constexpr bool operator==(const Vec3f&, const Vec3f&) = default;
};

/// @name Vector arithmetic
/// @{
/// Sum.
WEND_ALWAYS_INLINE constexpr Vec2f operator+(Vec2f a, Vec2f b) {
    return {a.x + b.x, a.z + b.z};
}
/// Difference.
WEND_ALWAYS_INLINE constexpr Vec2f operator-(Vec2f a, Vec2f b) {
    return {a.x - b.x, a.z - b.z};
}
/// Opposite.
WEND_ALWAYS_INLINE constexpr Vec2f operator-(Vec2f a) {
    return {-a.x, -a.z};
}
/// Scaling.
WEND_ALWAYS_INLINE constexpr Vec2f operator*(Vec2f a, float k) {
    return {a.x * k, a.z * k};
}
/// Sum.
WEND_ALWAYS_INLINE constexpr Vec3f operator+(Vec3f a, Vec3f b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
/// Difference.
WEND_ALWAYS_INLINE constexpr Vec3f operator-(Vec3f a, Vec3f b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
/// Opposite.
WEND_ALWAYS_INLINE constexpr Vec3f operator-(Vec3f a) {
    return {-a.x, -a.y, -a.z};
}
/// Scaling.
WEND_ALWAYS_INLINE constexpr Vec3f operator*(Vec3f a, float k) {
    return {a.x * k, a.y * k, a.z * k};
}
/// Scaling.
WEND_ALWAYS_INLINE constexpr Vec2f operator*(float k, Vec2f a) {
    return a * k;
}
/// Scaling.
WEND_ALWAYS_INLINE constexpr Vec2f operator/(Vec2f a, float k) {
    return {a.x / k, a.z / k};
}
/// Sum, in place.
WEND_ALWAYS_INLINE constexpr Vec2f& operator+=(Vec2f& a, Vec2f b) {
    return a = a + b;
}
/// Difference, in place.
WEND_ALWAYS_INLINE constexpr Vec2f& operator-=(Vec2f& a, Vec2f b) {
    return a = a - b;
}
/// Scaling, in place.
WEND_ALWAYS_INLINE constexpr Vec2f& operator*=(Vec2f& a, float k) {
    return a = a * k;
}
/// Scaling, in place.
WEND_ALWAYS_INLINE constexpr Vec2f& operator/=(Vec2f& a, float k) {
    return a = a / k;
}
/// Scaling.
WEND_ALWAYS_INLINE constexpr Vec3f operator*(float k, Vec3f a) {
    return a * k;
}
/// Scaling.
WEND_ALWAYS_INLINE constexpr Vec3f operator/(Vec3f a, float k) {
    return {a.x / k, a.y / k, a.z / k};
}
/// Sum, in place.
WEND_ALWAYS_INLINE constexpr Vec3f& operator+=(Vec3f& a, Vec3f b) {
    return a = a + b;
}
/// Difference, in place.
WEND_ALWAYS_INLINE constexpr Vec3f& operator-=(Vec3f& a, Vec3f b) {
    return a = a - b;
}
/// Scaling, in place.
WEND_ALWAYS_INLINE constexpr Vec3f& operator*=(Vec3f& a, float k) {
    return a = a * k;
}
/// Scaling, in place.
WEND_ALWAYS_INLINE constexpr Vec3f& operator/=(Vec3f& a, float k) {
    return a = a / k;
}
/// Dot product.
WEND_ALWAYS_INLINE constexpr float Dot(Vec2f a, Vec2f b) {
    return a.x * b.x + a.z * b.z;
}
/// Dot product.
WEND_ALWAYS_INLINE constexpr float Dot(Vec3f a, Vec3f b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
/// Positive when `b` is turned from `a` the way that +Z is from +X.
WEND_ALWAYS_INLINE constexpr float Cross(Vec2f a, Vec2f b) {
    return a.x * b.z - a.z * b.x;
}
/// Cross product.
WEND_ALWAYS_INLINE constexpr Vec3f Cross(Vec3f a, Vec3f b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
/// The point at `t` on the way from `a` (0) to `b` (1).
WEND_ALWAYS_INLINE constexpr Vec3f Lerp(Vec3f a, Vec3f b, float t) {
    return a + (b - a) * t;
}
/// Euclidean length.
WEND_ALWAYS_INLINE float Length(Vec2f a) {
    return detail::Sqrt(Dot(a, a));
}
/// Euclidean length.
WEND_ALWAYS_INLINE float Length(Vec3f a) {
    return detail::Sqrt(Dot(a, a));
}
/// Distance in space.
WEND_ALWAYS_INLINE float Distance(Vec3f a, Vec3f b) {
    return Length(b - a);
}
/// Distance in plan, ignoring height.
WEND_ALWAYS_INLINE float PlanDistance(Vec3f a, Vec3f b) {
    return Length(b.Plan() - a.Plan());
}
/// False if a coordinate is NaN or infinite.
WEND_ALWAYS_INLINE bool IsFinite(Vec2f a) {
    return detail::IsFiniteNumber(a.x) && detail::IsFiniteNumber(a.z);
}
/// False if a coordinate is NaN or infinite.
WEND_ALWAYS_INLINE bool IsFinite(Vec3f a) {
    return IsFinite(a.Plan()) && detail::IsFiniteNumber(a.y);
}
/// @}

/// An axis-aligned box that includes its faces. The default box is empty.
struct Box3f {
    Vec3f min{detail::kInfinity, detail::kInfinity, detail::kInfinity};     ///< The lowest corner.
    Vec3f max{-detail::kInfinity, -detail::kInfinity, -detail::kInfinity};  ///< The highest corner.

    /// True if it holds no point.
    [[nodiscard]] constexpr bool IsEmpty() const { return !Overlaps(*this); }
    /// True if the two share a point.
    [[nodiscard]] constexpr bool Overlaps(const Box3f& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y &&
               min.z <= other.max.z && other.min.z <= max.z;
    }
    /// True if the point is inside or on a face.
    [[nodiscard]] constexpr bool Contains(Vec3f point) const { return Overlaps({point, point}); }
    /// Grows the box to hold the point.
    constexpr void Include(Vec3f p) {
        min = {p.x < min.x ? p.x : min.x, p.y < min.y ? p.y : min.y, p.z < min.z ? p.z : min.z};
        max = {p.x > max.x ? p.x : max.x, p.y > max.y ? p.y : max.y, p.z > max.z ? p.z : max.z};
    }
    /// Grows the box to hold another.
    constexpr void Include(const Box3f& other) {
        if (other.IsEmpty()) return;
        Include(other.min);
        Include(other.max);
    }
    /// Exact comparison.
    friend constexpr bool operator==(const Box3f&, const Box3f&) = default;
};

}  // namespace wend
