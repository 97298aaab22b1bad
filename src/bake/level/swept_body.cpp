#include "bake/level/swept_body.h"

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

bool SegmentsAreNear(Vec2f a, Vec2f b, Vec2f c, Vec2f d, float radius) {
    const bool cross =
        Cross(b - a, c - a) * Cross(b - a, d - a) < 0 && Cross(d - c, a - c) * Cross(d - c, b - c) < 0;
    return cross || IsNearSegment(a, c, d, radius) || IsNearSegment(b, c, d, radius) ||
           IsNearSegment(c, a, b, radius) || IsNearSegment(d, a, b, radius);
}

bool Touches(const SweptBody& body, const Facet& facet) {
    const FacetSlice whole{{facet.Corner(0), facet.Corner(1), facet.Corner(2)}, 3};
    const FacetSlice slice = whole.Beyond(body.bottom, 1).Beyond(body.top, -1);
    bool hasLeftTurn = false;
    bool hasRightTurn = false;
    for (std::size_t k = 0; k < slice.count; ++k) {
        const Vec2f from = slice.corners[k].Plan();
        const Vec2f to = slice.corners[(k + 1) % slice.count].Plan();
        if (SegmentsAreNear(from, to, body.from, body.to, body.radius)) return true;
        const float turn = Cross(to - from, body.from - from);
        hasLeftTurn = hasLeftTurn || turn > 0;
        hasRightTurn = hasRightTurn || turn < 0;
    }
    // Clear of every side, the body is wholly inside or wholly outside. Nothing is inside a wall.
    return hasLeftTurn != hasRightTurn && std::abs(facet.AreaNormal()[1]) > body.radius * body.radius;
}

}  // namespace

bool IsClear(const SweptBody& body, std::span<const Facet> facets) {
    Box3f box;
    box.Include(Vec3f{body.from.x, body.bottom, body.from.z});
    box.Include(Vec3f{body.to.x, body.top, body.to.z});
    box = Grown(box, body.radius, 0);
    return std::ranges::none_of(
        facets, [&](const Facet& facet) { return facet.Bounds().Overlaps(box) && Touches(body, facet); });
}

}  // namespace wend::detail
