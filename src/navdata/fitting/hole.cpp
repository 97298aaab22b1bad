#include "navdata/fitting/hole.h"

#include <cmath>
#include <numbers>

#include "core/maths/elementary.h"
#include "navdata/convex_hull.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

int CornersOfArc(double radius, double angle, double excess) {
    constexpr double kLeastStep = std::numbers::pi / 32;
    constexpr double kGreatestStep = std::numbers::pi / 2;
    int corners = static_cast<int>(std::ceil(angle / kGreatestStep));
    while (angle / corners > kLeastStep && radius / Cos(angle / 2 / corners) > radius + excess) ++corners;
    return corners;
}

void AppendArc(Vec2d start, double radius, double angle, double excess, Vector<Vec2d>& corners) {
    const int count = CornersOfArc(radius, angle, excess);
    const double step = angle / count;
    const double reach = radius * kUnitsPerMetre / Cos(step / 2);
    const Vec2d right{start.z, -start.x};
    for (int corner = 0; corner < count; ++corner)
        corners.push_back((start * Cos((corner + 0.5) * step) + right * Sin((corner + 0.5) * step)) * reach);
}

Vector<Point> HullOf(std::span<const Point> points) {
    Vector<StoredVertex> vertices;
    vertices.reserve(points.size());
    for (const Point point : points) vertices.push_back({point});
    return ConvexHull(vertices);
}

}  // namespace wend::detail
