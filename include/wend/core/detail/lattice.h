#pragma once

#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "wend/core/detail/arithmetic.h"
#include "wend/core/vec.h"

// Exact plan geometry. Plan coordinates are whole numbers of 1/1024 m, so side tests never round.
namespace wend::detail {

/// Stands for "no index" wherever indices are 32 bits wide.
inline constexpr std::uint32_t kNone = 0xFFFFFFFFU;

inline constexpr double kUnitsPerMetre = 1024.0;
inline constexpr float kMetresPerUnit = 1.0F / 1024.0F;
/// The largest coordinate, in metres. Within it, Orient() and Dot() cannot overflow.
inline constexpr float kMaxCoordinate = 500000.0F;
/// Anything this near to ground counts as on it: 2 mm, in lattice units.
inline constexpr double kSlack = 0.002 * kUnitsPerMetre;

/// A point of the lattice.
struct Point {
    std::int32_t x = 0;
    std::int32_t z = 0;

    friend constexpr bool operator==(Point, Point) = default;
    friend constexpr bool operator<(Point a, Point b) { return a.x != b.x ? a.x < b.x : a.z < b.z; }
    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.z + b.z}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.z - b.z}; }
};

constexpr std::int64_t Cross(Point a, Point b) {
    return std::int64_t{a.x} * b.z - std::int64_t{a.z} * b.x;
}
constexpr std::int64_t Dot(Point a, Point b) {
    return std::int64_t{a.x} * b.x + std::int64_t{a.z} * b.z;
}

/// Twice the signed area of abc. Positive means that c is on the "left" of ab, which is the side that
/// +Z is on when looking along +X. Every face has its inside on the left of its edges.
constexpr std::int64_t Orient(Point a, Point b, Point c) {
    return Cross(b - a, c - a);
}

/// Length in lattice units.
inline double Norm(Point a) {
    return Sqrt(static_cast<double>(Dot(a, a)));
}

/// False for NaN and for anything beyond kMaxCoordinate.
inline bool IsInRange(Vec3f p) {
    return std::fabs(p.x) <= kMaxCoordinate && std::fabs(p.y) <= kMaxCoordinate &&
           std::fabs(p.z) <= kMaxCoordinate;
}

/// The nearest whole number, with halves going up so that rounding commutes with shifting.
inline std::int32_t RoundUnits(double units) {
    constexpr std::int64_t kBias = std::int64_t{1} << 31;
    return static_cast<std::int32_t>(static_cast<std::int64_t>(units + (0.5 + kBias)) - kBias);
}

/// The nearest lattice point to a position in metres, which must be in range.
inline Point ToLattice(double x, double z) {
    return {RoundUnits(x * kUnitsPerMetre), RoundUnits(z * kUnitsPerMetre)};
}
inline Point ToLattice(Vec2f p) {
    return ToLattice(p.x, p.z);
}
inline Point ToLattice(Vec3f p) {
    return ToLattice(p.x, p.z);
}

constexpr Vec2f ToMetres(Point p) {
    return {static_cast<float>(p.x) * kMetresPerUnit, static_cast<float>(p.z) * kMetresPerUnit};
}
constexpr Vec3f ToMetres(Point p, float y) {
    return {ToMetres(p).x, y, ToMetres(p).z};
}

/// The lattice point nearest to the one at `t` on the way from a (0) to b (1).
inline Point PointAlong(Point a, Point b, double t) {
    return a + Point{RoundUnits((b.x - a.x) * t), RoundUnits((b.z - a.z) * t)};
}

/// Where the point of segment ab that is nearest to p lies, from 0 at a to 1 at b.
inline double NearestAlong(Point a, Point b, Point p) {
    const std::int64_t along = Dot(b - a, p - a);
    const std::int64_t full = Dot(b - a, b - a);
    if (along <= 0) return 0;
    return along >= full ? 1 : static_cast<double>(along) / static_cast<double>(full);
}

/// The squared distance from p to segment ab, in lattice units.
inline double SquaredDistanceToSegment(Point a, Point b, Point p) {
    const std::int64_t along = Dot(b - a, p - a);
    const std::int64_t full = Dot(b - a, b - a);
    if (along <= 0) return static_cast<double>(Dot(p - a, p - a));
    if (along >= full) return static_cast<double>(Dot(p - b, p - b));
    const auto side = static_cast<double>(Orient(a, b, p));
    return side * side / static_cast<double>(full);
}

/// Whether p is within `reach` lattice units of segment ab.
inline bool IsNearSegment(Point a, Point b, Point p, double reach) {
    const auto side = static_cast<double>(Orient(a, b, p));
    if (side * side > reach * reach * static_cast<double>(Dot(b - a, b - a))) return false;
    return SquaredDistanceToSegment(a, b, p) <= reach * reach;
}

/// The slack in lattice units. Beyond 16 km it widens by the rounding of Vec3f.
inline double SlackAt(Point p) {
    const auto reach = static_cast<std::uint32_t>(std::abs(p.x) | std::abs(p.z));
    return reach < (1U << 24) ? kSlack : kSlack + static_cast<double>(reach >> 23);
}

}  // namespace wend::detail
