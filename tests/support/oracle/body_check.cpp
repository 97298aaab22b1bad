#include "support/oracle/body_check.h"

#include <algorithm>
#include <cmath>
#include <complex>

namespace wend::test {
namespace {

using PlanPoint = std::complex<double>;

constexpr double kSquareSide = 2;

int SquareAt(double coordinate) {
    return static_cast<int>(std::floor(coordinate / kSquareSide));
}

/// From the origin to the convex hull of the points.
double DistanceToHull(const std::vector<PlanPoint>& points) {
    double nearest = HUGE_VAL;
    PlanPoint toward;
    for (std::size_t first = 0; first < points.size(); ++first) {
        for (std::size_t second = first; second < points.size(); ++second) {
            const PlanPoint along = points[second] - points[first];
            const double t = along == PlanPoint{} ? 0 : std::clamp((-points[first] / along).real(), 0.0, 1.0);
            const PlanPoint at = points[first] + along * t;
            if (std::abs(at) >= nearest) continue;
            nearest = std::abs(at);
            toward = at;
        }
    }
    // From outside, all of the hull lies beyond its nearest point.
    const bool isInside =
        std::ranges::any_of(points, [&](PlanPoint p) { return (p * std::conj(toward)).real() < 0; });
    return isInside ? 0 : nearest;
}

}  // namespace

BodyCheck::BodyCheck(const LevelGeometry& level, const AgentShape& agent) : agent_(agent) {
    for (std::size_t first = 0; first < level.indices.size(); first += 3) {
        Triangle& triangle = triangles_.emplace_back();
        Box3f box;
        for (std::size_t k = 0; k < 3; ++k)
            box.Include(triangle[k] = level.vertices[level.indices[first + k]]);
        for (int x = SquareAt(box.min.x - agent.radius); x <= SquareAt(box.max.x + agent.radius); ++x) {
            for (int z = SquareAt(box.min.z - agent.radius); z <= SquareAt(box.max.z + agent.radius); ++z)
                squares_[{x, z}].push_back(first / 3);
        }
    }
}

bool BodyCheck::Touches(const Triangle& triangle, Vec3f feet, double shrink) const {
    const double bottom = double{feet.y} + agent_.climb + shrink;
    const double top = double{feet.y} + agent_.height - shrink;
    std::vector<PlanPoint> between;
    for (std::size_t k = 0; k < 3 && bottom < top; ++k) {
        const Vec3f& a = triangle[k];
        const Vec3f& b = triangle[(k + 1) % 3];
        const PlanPoint from(double{a.x} - feet.x, double{a.z} - feet.z);
        const PlanPoint to(double{b.x} - feet.x, double{b.z} - feet.z);
        if (a.y >= bottom && a.y <= top) between.push_back(from);
        for (const double y : {bottom, top}) {
            if ((a.y < y) != (b.y < y)) between.push_back(from + (to - from) * ((y - a.y) / (b.y - a.y)));
        }
    }
    return !between.empty() && DistanceToHull(between) < agent_.radius - shrink;
}

double BodyCheck::DepthAt(Vec3f feet) const {
    constexpr double kPrecision = 0.001;
    const auto square = squares_.find({SquareAt(feet.x), SquareAt(feet.z)});
    if (square == squares_.end()) return 0;
    double depth = 0;
    for (const std::size_t index : square->second) {
        const Triangle& triangle = triangles_[index];
        const float low = feet.y + agent_.climb;
        const float high = feet.y + agent_.height;
        if (triangle[0].y < low && triangle[1].y < low && triangle[2].y < low) continue;
        if (triangle[0].y > high && triangle[1].y > high && triangle[2].y > high) continue;
        if (!Touches(triangle, feet, depth + kPrecision)) continue;
        for (double clear = agent_.radius; clear - depth > kPrecision;) {
            const double middle = (depth + clear) / 2;
            (Touches(triangle, feet, middle) ? depth : clear) = middle;
        }
    }
    return depth;
}

}  // namespace wend::test
