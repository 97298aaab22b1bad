#pragma once

#include <algorithm>
#include <cmath>

#include "wend/core/detail/arithmetic.h"
#include "wend/core/detail/lattice.h"

namespace wend::detail {

/// A position or an offset in plan, fine enough for slow steps far from the origin. The conversions take it
/// to be in metres.
struct Vec2d {
    double x = 0;
    double z = 0;

    static Vec2d Of(Vec2f p) { return {p.x, p.z}; }
    static Vec2d Of(Vec3f p) { return {p.x, p.z}; }
    static Vec2d Of(Point p) { return {p.x / kUnitsPerMetre, p.z / kUnitsPerMetre}; }
    /// The same in lattice units, which the other conversions do not take.
    static Vec2d InUnits(Point p) { return {static_cast<double>(p.x), static_cast<double>(p.z)}; }
    [[nodiscard]] Vec2f Narrow() const { return {static_cast<float>(x), static_cast<float>(z)}; }
    [[nodiscard]] Vec3f At(float y) const { return {static_cast<float>(x), y, static_cast<float>(z)}; }
    [[nodiscard]] Point Lattice() const { return ToLattice(x, z); }

    friend bool operator==(Vec2d, Vec2d) = default;
    friend Vec2d operator+(Vec2d a, Vec2d b) { return {a.x + b.x, a.z + b.z}; }
    friend Vec2d operator-(Vec2d a, Vec2d b) { return {a.x - b.x, a.z - b.z}; }
    friend Vec2d operator*(Vec2d a, double k) { return {a.x * k, a.z * k}; }
    friend double Dot(Vec2d a, Vec2d b) { return a.x * b.x + a.z * b.z; }
    friend double Cross(Vec2d a, Vec2d b) { return a.x * b.z - a.z * b.x; }
    friend double Length(Vec2d a) { return Sqrt(Dot(a, a)); }
};

/// A quarter turn from +X toward +Z.
inline Vec2d LeftOf(Vec2d direction) {
    return {-direction.z, direction.x};
}

/// `direction`, turned as the x axis is to the unit vector `turn`.
inline Vec2d TurnedBy(Vec2d direction, Vec2d turn) {
    return direction * turn.x + LeftOf(direction) * turn.z;
}

/// The point between two different ends that is nearest to `point`.
inline Vec2d NearestOnChord(Vec2d point, Vec2d a, Vec2d b) {
    const Vec2d along = b - a;
    return a + along * std::clamp(Dot(point - a, along) / Dot(along, along), 0.0, 1.0);
}

}  // namespace wend::detail
