#pragma once

#include <numbers>

#include "core/vec2d.h"
#include "wend/path/curve.h"

// The geometry of curves, in metres and radians. It uses no trigonometry of the C library, whose last bits
// differ between platforms.
namespace wend::detail {

inline constexpr double kHalfTurn = std::numbers::pi;

/// The cosine and the sine of an angle.
Vec2d DirectionAt(double angle);
/// The angle that turns one direction into another, from -pi to pi. Neither need be of unit length.
double AngleFromTo(Vec2d from, Vec2d to);

struct CarPose {
    Vec2d position;
    Vec2d facing{1, 0};

    static CarPose Of(Vec2d position, Vec2f facing) {
        const Vec2d wide = Vec2d::Of(facing);
        return {position, wide * (1 / Length(wide))};
    }
    static CarPose Of(const CurvePoint& point) { return Of(Vec2d::Of(point.position), point.facing); }
};

/// A stretch that is driven with the wheel held still.
struct CarArc {
    double curvature = 0;
    double length = 0;  ///< Negative in reverse.

    [[nodiscard]] bool IsReverse() const { return length < 0; }
    [[nodiscard]] double Metres() const { return std::fabs(length); }
    [[nodiscard]] CarArc Part(double share) const { return {curvature, length * share}; }
    /// At most how far it is from its chord.
    [[nodiscard]] double Bulge() const { return std::fabs(curvature) * length * length / 8; }
};

CarPose After(const CarPose& pose, const CarArc& arc);

/// The share of an arc at which it is nearest to a point, from 0 to 1.
double NearestShare(const CarPose& pose, const CarArc& arc, Vec2d point);

inline double DistanceToChord(Vec2d point, Vec2d a, Vec2d b) {
    const Vec2d along = b - a;
    const double ahead = Dot(point - a, along);
    if (ahead <= 0) return Length(point - a);
    const double full = Dot(along, along);
    return Length(point - (ahead >= full ? b : a + along * (ahead / full)));
}
/// Zero if they cross.
double DistanceBetweenChords(Vec2d a, Vec2d b, Vec2d c, Vec2d d);

/// The arc that leaves a point of a curve. It has no length at the last.
CarArc ArcOf(const Curve& curve, std::size_t index);
/// Curve::Sample() without rounding.
CarPose PoseAt(const Curve& curve, double distance);
/// The distance along a curve, between `from` and `to`, at which it is nearest to a point.
double NearestDistance(const Curve& curve, Vec2d point, double from, double to);
/// What is wrong with a curve that comes from outside; null if nothing is.
const char* FaultOfCurve(const Curve& curve);

}  // namespace wend::detail
