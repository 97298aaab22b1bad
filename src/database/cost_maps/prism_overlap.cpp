#include "database/cost_maps/prism_overlap.h"

#include <algorithm>
#include <utility>

namespace wend::detail {
namespace {

/// How far rounding may put ground from where it was meant to be, in metres.
constexpr float kOverlapSlack = 0.001F;

/// A convex polygon, with room for far more corners than cutting a triangle to a box makes.
struct ClippedPolygon {
    std::array<Vec3f, 24> corners;
    std::size_t count = 0;

    void Add(Vec3f corner) {
        if (count < corners.size()) corners[count++] = corner;
    }
};

/// Keeps the part where `sign * (coordinate - limit)` is not negative.
ClippedPolygon ClipAtPlane(const ClippedPolygon& polygon, float Vec3f::* axis, float limit, float sign) {
    ClippedPolygon kept;
    for (std::size_t index = 0; index < polygon.count; ++index) {
        const Vec3f a = polygon.corners[index];
        const Vec3f b = polygon.corners[(index + 1) % polygon.count];
        const float depthA = sign * (a.*axis - limit);
        const float depthB = sign * (b.*axis - limit);
        if (depthA >= 0) kept.Add(a);
        if ((depthA >= 0) != (depthB >= 0)) kept.Add(Lerp(a, b, depthA / (depthA - depthB)));
    }
    return kept;
}

ClippedPolygon ClipToSlab(const ClippedPolygon& polygon, float Vec3f::* axis, float low, float high) {
    return ClipAtPlane(ClipAtPlane(polygon, axis, low, 1), axis, high, -1);
}

bool SegmentsCross(Vec2f a, Vec2f b, Vec2f c, Vec2f d) {
    return (Cross(b - a, c - a) > 0) != (Cross(b - a, d - a) > 0) &&
           (Cross(d - c, a - c) > 0) != (Cross(d - c, b - c) > 0);
}

}  // namespace

bool ReachesInto(const std::array<Vec3f, 3>& triangle, const Box3f& box) {
    Box3f inner = box;
    inner.min.y -= kOverlapSlack;
    inner.max.y += kOverlapSlack;
    for (float Vec3f::* axis : {&Vec3f::x, &Vec3f::z}) {
        if (box.max.*axis - box.min.*axis <= 2 * kOverlapSlack) continue;
        inner.min.*axis += kOverlapSlack;
        inner.max.*axis -= kOverlapSlack;
    }
    if (std::ranges::any_of(triangle, [&inner](Vec3f corner) { return inner.Contains(corner); })) return true;
    ClippedPolygon polygon{{triangle[0], triangle[1], triangle[2]}, 3};
    for (float Vec3f::* axis : {&Vec3f::x, &Vec3f::z, &Vec3f::y}) {
        polygon = ClipToSlab(polygon, axis, inner.min.*axis, inner.max.*axis);
    }
    return polygon.count != 0;
}

bool ReachesInto(Vec3f a, Vec3f b, const Prism& prism) {
    if (a.y > b.y) std::swap(a, b);
    const float bottom = prism.bottom - kOverlapSlack;
    const float top = prism.top + kOverlapSlack;
    if (b.y < bottom || a.y > top) return false;
    const Vec2f low = (a.y < bottom ? Lerp(a, b, (bottom - a.y) / (b.y - a.y)) : a).Plan();
    const Vec2f high = (b.y > top ? Lerp(a, b, (top - a.y) / (b.y - a.y)) : b).Plan();

    bool holdsLow = false;
    Vec2f previous = prism.outline.back();
    for (const Vec2f corner : prism.outline) {
        if (SegmentsCross(low, high, previous, corner)) return true;
        if ((previous.z > low.z) != (corner.z > low.z) &&
            (Cross(corner - previous, low - previous) > 0) == (corner.z > previous.z)) {
            holdsLow = !holdsLow;
        }
        previous = corner;
    }
    return holdsLow;
}

}  // namespace wend::detail
