#include "debug/svg/clipping.h"

#include <algorithm>

#include "debug/svg/floor_stack.h"

namespace wend::detail {
namespace {

/// One of the six faces of a box, which may lie at infinity.
struct BoxFace {
    float Vec3f::* axis;
    float place;
    float outward;

    [[nodiscard]] bool IsBeyond(Vec3f point) const { return point.*axis * outward > place * outward; }
    [[nodiscard]] bool IsWithin(Vec3f point) const { return point.*axis * outward < place * outward; }
    // Always worked out from the inner end, so that two triangles cut their common edge at one point.
    [[nodiscard]] Vec3f Crossing(Vec3f within, Vec3f beyond) const {
        Vec3f crossing = Lerp(within, beyond, (place - within.*axis) / (beyond.*axis - within.*axis));
        crossing.*axis = place;
        return crossing;
    }
};

std::array<BoxFace, 6> FacesOf(const Box3f& box) {
    return {{{&Vec3f::x, box.min.x, -1},
             {&Vec3f::x, box.max.x, 1},
             {&Vec3f::y, box.min.y, -1},
             {&Vec3f::y, box.max.y, 1},
             {&Vec3f::z, box.min.z, -1},
             {&Vec3f::z, box.max.z, 1}}};
}

Vector<Vec3f> ClipOutline(const Vector<Vec3f>& outline, const BoxFace& face) {
    Vector<Vec3f> kept;
    for (std::size_t index = 0; index < outline.size(); ++index) {
        const Vec3f from = outline[index];
        const Vec3f to = outline[(index + 1) % outline.size()];
        if (!face.IsBeyond(from)) kept.push_back(from);
        if (face.IsWithin(from) && face.IsBeyond(to)) kept.push_back(face.Crossing(from, to));
        if (face.IsBeyond(from) && face.IsWithin(to)) kept.push_back(face.Crossing(to, from));
    }
    if (kept.size() < 3) kept.clear();
    return kept;
}

void AddClippedTriangle(DrawnShape piece, const Box3f& box, Vector<DrawnShape>& kept) {
    const Vector<Vec3f> outline = ClipTriangle(piece.corners, box);
    for (std::size_t last = 2; last < outline.size(); ++last) {
        piece.corners = {outline[0], outline[last - 1], outline[last]};
        piece.continuesFan = last > 2;
        kept.push_back(piece);
    }
}

// A point counts as a line of no length.
void AddClippedLine(DrawnShape line, const Box3f& box, Vector<DrawnShape>& kept) {
    auto& [from, to, repeated] = line.corners;
    for (const BoxFace& face : FacesOf(box)) {
        if (!face.IsBeyond(from) && !face.IsBeyond(to)) continue;
        if (face.IsWithin(from)) {
            to = face.Crossing(from, to);
        } else if (face.IsWithin(to)) {
            from = face.Crossing(to, from);
        } else {
            return;
        }
    }
    repeated = to;
    kept.push_back(std::move(line));
}

}  // namespace

Vector<Vec3f> ClipTriangle(const std::array<Vec3f, 3>& corners, const Box3f& box) {
    Vector<Vec3f> outline(corners.begin(), corners.end());
    for (const BoxFace& face : FacesOf(box)) {
        const auto isBeyond = [&](Vec3f corner) { return face.IsBeyond(corner); };
        if (std::any_of(outline.begin(), outline.end(), isBeyond)) outline = ClipOutline(outline, face);
    }
    return outline;
}

Vector<DrawnShape> ClipShapes(std::span<const DrawnShape> shapes, const Box3f& box) {
    Vector<DrawnShape> kept;
    for (const DrawnShape& shape : shapes) {
        if (!BoundsOf(shape).Overlaps(box)) continue;
        if (shape.kind == ShapeKind::Triangle) {
            AddClippedTriangle(shape, box, kept);
        } else {
            AddClippedLine(shape, box, kept);
        }
    }
    return kept;
}

}  // namespace wend::detail
