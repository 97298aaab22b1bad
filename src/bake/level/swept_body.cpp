#include "bake/level/swept_body.h"

#include <algorithm>
#include <cmath>

namespace wend::detail {
namespace {

/// The part of a triangle between two heights: convex, with at most five corners.
struct FacetSlice {
    std::array<Vec3f, 5> corners;
    std::size_t count = 0;

    /// Keeps what is above `y` if `sign` is 1, and what is below if it is -1.
    [[nodiscard]] FacetSlice Beyond(float y, float sign) const {
        FacetSlice kept;
        for (std::size_t k = 0; k < count; ++k) {
            const Vec3f from = corners[k];
            const Vec3f to = corners[(k + 1) % count];
            const bool keepsFrom = (from.y - y) * sign > 0;
            if (keepsFrom) kept.Add(from);
            if (keepsFrom != ((to.y - y) * sign > 0))
                kept.Add(Lerp(from, to, (y - from.y) / (to.y - from.y)));
        }
        return kept;
    }
    void Add(Vec3f corner) {
        if (count < corners.size()) corners[count++] = corner;
    }
};

bool IsNearSegment(Vec2f point, Vec2f from, Vec2f to, float radius) {
    const Vec2f along = to - from;
    const float full = Dot(along, along);
    const float t = full > 0 ? std::clamp(Dot(point - from, along) / full, 0.0F, 1.0F) : 0.0F;
    return Length(from + along * t - point) < radius;
}

bool IsNearBox(Vec2f point, const Box3f& box, float radius) {
    const Vec2f nearest{std::clamp(point.x, box.min.x, box.max.x), std::clamp(point.z, box.min.z, box.max.z)};
    return Length(point - nearest) < radius;
}

/// Whether a segment comes within the radius of the core in plan, unless only by its end.
bool IsSideNear(Vec2f from, Vec2f to, const SweptBody& body) {
    const Box3f& box = body.core;
    if (IsNearBox(from, box, body.radius)) return true;
    int cornersOnLeft = 0;
    for (const Vec2f corner :
         {box.min.Plan(), box.max.Plan(), Vec2f{box.min.x, box.max.z}, Vec2f{box.max.x, box.min.z}}) {
        if (IsNearSegment(corner, from, to, body.radius)) return true;
        cornersOnLeft += Cross(to - from, corner - from) > 0 ? 1 : 0;
    }
    return cornersOnLeft % 4 != 0 && std::max(from.x, to.x) >= box.min.x &&
           std::min(from.x, to.x) <= box.max.x && std::max(from.z, to.z) >= box.min.z &&
           std::min(from.z, to.z) <= box.max.z;
}

}  // namespace

bool Touches(const SweptBody& body, const std::array<Vec3f, 3>& triangle) {
    const FacetSlice whole{{triangle[0], triangle[1], triangle[2]}, 3};
    const FacetSlice slice = whole.Beyond(body.core.min.y, 1).Beyond(body.core.max.y, -1);
    bool hasLeftTurn = false;
    bool hasRightTurn = false;
    for (std::size_t k = 0; k < slice.count; ++k) {
        const Vec2f from = slice.corners[k].Plan();
        const Vec2f to = slice.corners[(k + 1) % slice.count].Plan();
        if (IsSideNear(from, to, body)) return true;
        const float turn = Cross(to - from, body.core.min.Plan() - from);
        hasLeftTurn = hasLeftTurn || turn > 0;
        hasRightTurn = hasRightTurn || turn < 0;
    }
    // Clear of every side, the body is wholly inside or wholly outside. Nothing is inside a wall.
    const float doubleArea = Cross((triangle[1] - triangle[0]).Plan(), (triangle[2] - triangle[0]).Plan());
    return hasLeftTurn != hasRightTurn && std::abs(doubleArea) > body.radius * body.radius;
}

}  // namespace wend::detail
