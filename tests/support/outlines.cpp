#include "support/outlines.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace wend::test {
namespace {

std::array<Vec2f, 4> RectangleCorners(Vec2f low, Vec2f high) {
    return {low, Vec2f{high.x, low.z}, high, Vec2f{low.x, high.z}};
}

}  // namespace

std::vector<Vec3f> PlacedPolygon(const Placement& at, std::span<const Vec2f> corners, double y) {
    std::vector<Vec3f> placed;
    for (const Vec2f corner : corners) placed.push_back(at.At(corner.x, corner.z, y));
    return placed;
}

std::vector<Vec3f> PlacedRectangle(const Placement& at, Vec2f low, Vec2f high, double y) {
    return PlacedPolygon(at, RectangleCorners(low, high), y);
}

void AddTiles(NavDataBuilder& builder, const Placement& at, Vec2f low, Vec2f high, int columns, int rows) {
    const auto corner = [&](int column, int row) {
        return Vec2f{std::lerp(low.x, high.x, static_cast<float>(column) / static_cast<float>(columns)),
                     std::lerp(low.z, high.z, static_cast<float>(row) / static_cast<float>(rows))};
    };
    for (int column = 0; column < columns; ++column) {
        for (int row = 0; row < rows; ++row) {
            builder.AddPolygon(PlacedRectangle(at, corner(column, row), corner(column + 1, row + 1)));
        }
    }
}

Prism PlacedPrism(const Placement& at, std::span<const Vec2f> corners, double bottom, double top) {
    Prism prism{{}, at.At(0, 0, bottom).y, at.At(0, 0, top).y};
    for (const Vec3f corner : PlacedPolygon(at, corners)) prism.outline.push_back(corner.Plan());
    return prism;
}

Prism PlacedBox(const Placement& at, Vec2f low, Vec2f high, double bottom, double top) {
    return PlacedPrism(at, RectangleCorners(low, high), bottom, top);
}

Vec2f AwkwardOutlines::AnyPoint() {
    const Vec2f point{random_.Between(-1, size_ + 1), random_.Between(-1, size_ + 1)};
    const std::uint32_t kind = random_.Below(3);
    if (kind == 0) return {std::round(point.x), std::round(point.z)};
    if (kind == 1 || earlier_.empty()) return point;
    const std::vector<Vec2f>& other = earlier_[random_.Below(earlier_.size())];
    const std::size_t side = random_.Below(other.size());
    const float along = random_.Below(2) == 0 ? 0 : random_.Between(0, 1);
    return other[side] + (other[(side + 1) % other.size()] - other[side]) * along;
}

std::vector<Vec2f> AwkwardOutlines::Star() {
    const Vec2f centre = AnyPoint();
    const std::uint32_t count = 3 + random_.Below(9);
    const float largest = random_.Below(5) == 0 ? 0.01F : size_ / 5;
    std::vector<Vec2f> corners;
    for (std::uint32_t k = 0; k < count; ++k) {
        const float angle =
            (static_cast<float>(k) + random_.Between(0, 0.9F)) * 6.283F / static_cast<float>(count);
        corners.push_back(centre + Vec2f{std::cos(angle), std::sin(angle)} * random_.Between(0, largest));
    }
    return corners;
}

std::vector<Vec2f> AwkwardOutlines::Strip(Vec2f from, Vec2f to, float width) {
    const Vec2f along = to - from;
    const Vec2f across = Vec2f{-along.z, along.x} * (width / std::max(Length(along), 0.001F));
    if (random_.Below(4) == 0) return {from, to, to + across};
    return {from, to, to + across, from + across};
}

std::vector<Vec2f> AwkwardOutlines::Next() {
    std::vector<Vec2f> corners;
    const Vec2f start = AnyPoint();
    const std::uint32_t kind = random_.Below(earlier_.empty() ? 3 : 5);
    if (kind == 0) {
        corners = Star();
    } else if (kind == 1) {
        const Vec2f end = AnyPoint();
        corners = Strip(start, end, random_.Between(0.001F, 0.01F));
    } else if (kind == 2) {
        const Vec2f size{static_cast<float>(1 + random_.Below(4)), static_cast<float>(1 + random_.Below(4))};
        for (const Vec2f corner : RectangleCorners(start, start + size)) corners.push_back(corner);
    } else {
        corners = earlier_[earlier_.size() - 1 - random_.Below(std::min<std::size_t>(earlier_.size(), 8))];
        if (kind == 4) corners = Strip(corners[1], corners[0], random_.Between(0.002F, 1));
        const float shake = 0.001F * static_cast<float>(random_.Below(4));
        for (Vec2f& corner : corners)
            corner = corner + Vec2f{random_.Between(-shake, shake), random_.Between(-shake, shake)};
    }
    return earlier_.emplace_back(std::move(corners));
}

double SignedDistance(const Prism& prism, Vec3f point) {
    double nearest = HUGE_VAL;
    double turned = 0;
    Vec2f previous = prism.outline.back();
    for (const Vec2f corner : prism.outline) {
        const double ax = double{previous.x} - point.x;
        const double az = double{previous.z} - point.z;
        const double dx = double{corner.x} - previous.x;
        const double dz = double{corner.z} - previous.z;
        const double t = std::clamp(-(ax * dx + az * dz) / std::max(dx * dx + dz * dz, 1e-30), 0.0, 1.0);
        nearest = std::min(nearest, std::hypot(ax + t * dx, az + t * dz));
        turned += std::atan2(ax * dz - az * dx, ax * (ax + dx) + az * (az + dz));
        previous = corner;
    }
    return std::fabs(turned) > 3 ? -nearest : nearest;
}

}  // namespace wend::test
