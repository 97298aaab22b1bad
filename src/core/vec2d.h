#pragma once

#include <cmath>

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
    [[nodiscard]] Vec2f Narrow() const { return {static_cast<float>(x), static_cast<float>(z)}; }
    [[nodiscard]] Vec3f At(float y) const { return {static_cast<float>(x), y, static_cast<float>(z)}; }
    [[nodiscard]] Point Lattice() const { return ToLattice(x, z); }

    friend bool operator==(Vec2d, Vec2d) = default;
    friend Vec2d operator+(Vec2d a, Vec2d b) { return {a.x + b.x, a.z + b.z}; }
    friend Vec2d operator-(Vec2d a, Vec2d b) { return {a.x - b.x, a.z - b.z}; }
    friend Vec2d operator*(Vec2d a, double k) { return {a.x * k, a.z * k}; }
    friend double Dot(Vec2d a, Vec2d b) { return a.x * b.x + a.z * b.z; }
    friend double Cross(Vec2d a, Vec2d b) { return a.x * b.z - a.z * b.x; }
    friend double Length(Vec2d a) { return std::sqrt(Dot(a, a)); }
};

}  // namespace wend::detail
