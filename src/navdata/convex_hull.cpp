#include "navdata/convex_hull.h"
#include "core/maths/ordering.h"
#include "wend/core/detail/memory.h"

#include <algorithm>

namespace wend::detail {
namespace {

/// Appends `from` and the corners between it and `to`, which are among the points on the right of that line.
/// The area that is left shrinks to a quarter with each level, so the recursion is shallow.
void AppendHullCorners(Point from, Point to, std::span<Point> points, Vector<Point>& hull) {
    const auto side = [&](Point point) { return Orient(from, to, point); };
    const auto inside = Partition(points, [&](Point point) { return side(point) < 0; });
    const std::span<Point> outside = points.first(points.size() - inside.size());
    if (outside.empty()) {
        hull.push_back(from);
        return;
    }
    const Point furthest = std::ranges::min(outside, {}, side);
    AppendHullCorners(from, furthest, outside, hull);
    AppendHullCorners(furthest, to, outside, hull);
}

}  // namespace

Vector<Point> ConvexHull(std::span<const StoredVertex> vertices) {
    if (vertices.empty()) return {};
    Vector<Point> points(vertices.size());
    std::ranges::transform(vertices, points.begin(), &StoredVertex::plan);
    const auto [first, last] = std::ranges::minmax(points, std::less{});
    Vector<Point> hull;
    AppendHullCorners(first, last, points, hull);
    AppendHullCorners(last, first, points, hull);
    return hull;
}

}  // namespace wend::detail
