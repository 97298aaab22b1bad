#pragma once

#include <cstddef>
#include <span>

#include "wend/core/detail/memory.h"
#include "wend/core/export.h"
#include "wend/path/path.h"

namespace wend {

/// A point of a Curve, and the arc or straight that leaves it.
struct CurvePoint {
    Vec3f position{};     ///< Where the vehicle's centre is.
    Vec2f facing{1, 0};   ///< Where its front points, also while it backs up. A unit vector.
    double distance = 0;  ///< How many metres in plan it has driven to get here, in either gear.
    /// One over the radius of the arc; 0 on a straight. If positive, driving forward turns +X toward +Z.
    float curvature = 0;
    bool isReverse = false;  ///< It backs up to the next point.
    TriangleId triangle{};   ///< Under it. Null off the mesh or if not known.
    float cost = 0;          ///< Of the way to the next point, under the policy; 0 at the last.

    /// True if all parts are equal.
    friend bool operator==(const CurvePoint&, const CurvePoint&) = default;
};

/// The way of a vehicle: arcs and straights that join without a kink, driven forward or in reverse.
///
/// In a curve that was found, the straight line between two points is within 2 cm of the arc in plan.
class Curve {
public:
    /// No curve.
    Curve() = default;

    /// Its points, from start to goal. A curve that was found has at least two.
    [[nodiscard]] std::span<const CurvePoint> Points() const { return points_; }
    /// True if it has no points.
    [[nodiscard]] bool IsEmpty() const { return points_.empty(); }
    /// How many metres in plan it is long.
    [[nodiscard]] double Length() const { return points_.empty() ? 0 : points_.back().distance; }
    /// The sum of the costs of its points.
    [[nodiscard]] WEND_API float Cost() const;
    /// The last point that is at most `distance` along it, or else the first.
    [[nodiscard]] WEND_API std::size_t IndexAt(double distance) const;
    /// The place on the arc at `distance`, which is clamped to the ends. It has no triangle, and the cost
    /// of what is left of that arc.
    [[nodiscard]] WEND_API CurvePoint Sample(double distance) const;
    /// Sets `path` to the straight lines between its points, for drawing and for the tools that read a Path.
    WEND_API void ToPath(Path& path) const;

    /// Removes every point and keeps the memory.
    void Clear() { points_.clear(); }
    /// Adds a point at the end. It is where the arc of the one before leads.
    void Append(const CurvePoint& point) { points_.push_back(point); }

    /// True if all points are equal.
    friend bool operator==(const Curve&, const Curve&) = default;

    /// The bytes that it holds for its points.
    [[nodiscard]] std::size_t GetMemoryUsage() const { return points_.capacity() * sizeof(CurvePoint); }

private:
    detail::Vector<CurvePoint> points_;
};

}  // namespace wend
