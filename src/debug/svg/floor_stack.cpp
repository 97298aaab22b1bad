#include "debug/svg/floor_stack.h"
#include "core/maths/ordering.h"
#include "wend/core/detail/arithmetic.h"
#include "wend/core/detail/memory.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace wend::detail {
namespace {

using DrawnCorners = std::array<Vec3f, 3>;

// Neighbours touch, and rounding makes some overlap slightly. Neither is stacking.
constexpr float kTouchMargin = 0.02F;

// How far `point` lies inside edge k of the triangle, in plan; negative outside.
float DepthInsideEdge(const DrawnCorners& corners, std::size_t k, Vec3f point) {
    const Vec2f along = (corners[(k + 1) % 3] - corners[k]).Plan();
    const float winding = Cross(along, (corners[(k + 2) % 3] - corners[k]).Plan());
    return Cross(along, (point - corners[k]).Plan()) / std::copysign(Length(along), winding);
}

bool HasSeparatingEdge(const DrawnCorners& corners, const DrawnCorners& other) {
    for (std::size_t k = 0; k < 3; ++k) {
        const auto isInside = [&](Vec3f point) { return DepthInsideEdge(corners, k, point) > kTouchMargin; };
        if (std::none_of(other.begin(), other.end(), isInside)) return true;
    }
    return false;
}

// The triangle's height at `point`, if that lies over or under it.
std::optional<float> HeightOver(const DrawnCorners& corners, Vec3f point) {
    for (std::size_t k = 0; k < 3; ++k) {
        if (!(DepthInsideEdge(corners, k, point) >= -kTouchMargin)) return std::nullopt;
    }
    const Vec3f normal = Cross(corners[1] - corners[0], corners[2] - corners[0]);
    if (normal.y == 0) return std::nullopt;
    return corners[0].y - Dot(normal.Plan(), (point - corners[0]).Plan()) / normal.y;
}

int BucketAlong(float value, float low, float high, int count) {
    const float place = high > low ? (value - low) / (high - low) * static_cast<float>(count) : 0;
    return static_cast<int>(std::clamp(place, 0.0F, static_cast<float>(count - 1)));
}

}  // namespace

Box3f BoundsOf(const DrawnShape& shape) {
    Box3f box;
    for (const Vec3f corner : shape.corners) box.Include(corner);
    return box;
}

FloorStack::FloorStack(std::span<const DrawnShape> shapes) : shapes_(shapes), levels_(shapes.size()) {
    Vector<std::pair<float, std::uint32_t>> byHeight;
    for (std::uint32_t index = 0; index < shapes.size(); ++index) {
        if (shapes[index].kind != ShapeKind::Triangle) continue;
        const DrawnCorners& corners = shapes[index].corners;
        byHeight.emplace_back(corners[0].y + corners[1].y + corners[2].y, index);
        bounds_.Include(BoundsOf(shapes[index]));
    }
    if (!(bounds_.max.y - bounds_.min.y > kTouchMargin)) return;

    side_ = 1 + static_cast<int>(Sqrt(static_cast<double>(byHeight.size()) / 4));
    buckets_.resize(static_cast<std::size_t>(side_) * side_);
    Sort(byHeight.begin(), byHeight.end());
    for (const auto& entry : byHeight) Stack(entry.second);
    for (std::size_t index = 0; index < shapes.size(); ++index) {
        if (shapes[index].kind == ShapeKind::Triangle) continue;
        levels_[index] = LevelsAt(Lerp(shapes[index].corners[0], shapes[index].corners[1], 0.5F)).own;
    }
}

FloorStack::Levels FloorStack::LevelsAt(Vec3f position) const {
    Levels found{0, GetLevelCount()};
    if (GetLevelCount() == 1) return found;
    const Vector<std::uint32_t>& bucket = buckets_[RowOf(position.z) * side_ + ColumnOf(position.x)];
    float ownHeight = HUGE_VALF;
    for (const std::uint32_t triangle : bucket) {
        const std::optional<float> height = HeightOver(shapes_[triangle].corners, position);
        if (!height || std::fabs(*height - position.y) >= std::fabs(ownHeight - position.y)) continue;
        ownHeight = *height;
        found.own = levels_[triangle];
    }
    constexpr float kLeastHeadroom = 0.25F;
    for (const std::uint32_t triangle : bucket) {
        const std::optional<float> height = HeightOver(shapes_[triangle].corners, position);
        if (!height || *height < ownHeight + kLeastHeadroom) continue;
        found.lowestCover = std::min(found.lowestCover, levels_[triangle]);
    }
    return found;
}

int FloorStack::ColumnOf(float x) const {
    return BucketAlong(x, bounds_.min.x, bounds_.max.x, side_);
}

int FloorStack::RowOf(float z) const {
    return BucketAlong(z, bounds_.min.z, bounds_.max.z, side_);
}

// All lower triangles are in the buckets already.
void FloorStack::Stack(std::uint32_t triangle) {
    const DrawnCorners& corners = shapes_[triangle].corners;
    const Box3f box = BoundsOf(shapes_[triangle]);
    int level = 0;
    for (int row = RowOf(box.min.z); row <= RowOf(box.max.z); ++row) {
        for (int column = ColumnOf(box.min.x); column <= ColumnOf(box.max.x); ++column) {
            Vector<std::uint32_t>& bucket = buckets_[row * side_ + column];
            for (const std::uint32_t lower : bucket) {
                const DrawnCorners& other = shapes_[lower].corners;
                if (levels_[lower] < level || HasSeparatingEdge(corners, other)) continue;
                if (!HasSeparatingEdge(other, corners)) level = levels_[lower] + 1;
            }
            bucket.push_back(triangle);
        }
    }
    levels_[triangle] = level;
    if (level == GetLevelCount()) levelBounds_.emplace_back();
    levelBounds_[level].Include(box);
}

}  // namespace wend::detail
