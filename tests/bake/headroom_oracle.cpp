#include "bake/headroom_oracle.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>

#include "core/random.h"

namespace wend::test {
namespace {

struct BoxedTriangle {
    std::array<Vec3f, 3> corners;
    Box3f box;

    explicit BoxedTriangle(const std::array<Vec3f, 3>& own) : corners(own) {
        for (const Vec3f corner : corners) box.Include(corner);
    }
};

std::vector<BoxedTriangle> CeilingsOf(const NavData& sector) {
    std::vector<BoxedTriangle> triangles;
    triangles.reserve(sector.GetCeilingCount());
    for (std::size_t index = 0; index < sector.GetCeilingCount(); ++index)
        triangles.emplace_back(sector.GetCeiling(index));
    return triangles;
}

std::vector<Vec3f> PartBehind(const std::vector<Vec3f>& polygon, Vec3f normal, float distance) {
    std::vector<Vec3f> part;
    for (std::size_t k = 0; k < polygon.size(); ++k) {
        const Vec3f next = polygon[(k + 1) % polygon.size()];
        const float here = distance - Dot(normal, polygon[k]);
        const float there = distance - Dot(normal, next);
        if (here >= 0) part.push_back(polygon[k]);
        if ((here >= 0) != (there >= 0)) part.push_back(Lerp(polygon[k], next, here / (here - there)));
    }
    return part;
}

/// The lowest point in a prism of 24 sides that starts `bottom` above the feet.
double LowestOver(const std::vector<BoxedTriangle>& triangles, Vec3f feet, float radius, float bottom) {
    constexpr int kSides = 24;
    double lowest = HUGE_VAL;
    for (const auto& [corners, box] : triangles) {
        if (box.min.x > feet.x + radius || box.max.x < feet.x - radius || box.min.z > feet.z + radius ||
            box.max.z < feet.z - radius || box.max.y < feet.y + bottom || box.min.y - feet.y >= lowest)
            continue;
        std::vector<Vec3f> part =
            PartBehind({corners[0] - feet, corners[1] - feet, corners[2] - feet}, {0, -1, 0}, -bottom);
        for (int side = 0; side < kSides && !part.empty(); ++side) {
            const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(side) / kSides;
            part = PartBehind(part, {std::cos(angle), 0, std::sin(angle)}, radius);
        }
        for (const Vec3f corner : part) lowest = std::min<double>(lowest, corner.y);
    }
    return lowest;
}

double HeadroomUnder(const std::vector<BoxedTriangle>& ceilings, const AgentShape& agent, Vec3f feet) {
    return LowestOver(ceilings, feet, agent.radius, 0.75F * agent.height);
}

constexpr float kRounding = 0.002F;

bool LiesOn(Vec3f point, const std::array<Vec3f, 3>& corners) {
    const auto unit = [](Vec3f vector) { return vector * (1 / Length(vector)); };
    const Vec3f normal = unit(Cross(corners[1] - corners[0], corners[2] - corners[0]));
    const auto isInside = [&](std::size_t k) {
        return Dot(Cross(normal, unit(corners[(k + 1) % 3] - corners[k])), point - corners[k]) > -kRounding;
    };
    return std::abs(Dot(normal, point - corners[0])) < kRounding && isInside(0) && isInside(1) && isInside(2);
}

void ExpectAllAreInLevel(const std::vector<BoxedTriangle>& ceilings, std::vector<BoxedTriangle> level) {
    const auto firstX = [](const BoxedTriangle& triangle) { return triangle.corners[0].x; };
    std::ranges::sort(level, {}, firstX);
    for (const BoxedTriangle& ceiling : ceilings) {
        const auto isSame = [&](const BoxedTriangle& other) {
            return std::ranges::equal(ceiling.corners, other.corners,
                                      [](Vec3f a, Vec3f b) { return Distance(a, b) < kRounding; });
        };
        if (std::any_of(std::ranges::lower_bound(level, firstX(ceiling) - kRounding, {}, firstX),
                        std::ranges::upper_bound(level, firstX(ceiling) + kRounding, {}, firstX), isSame))
            continue;
        // After a re-bake, the level may have the same surface in other triangles.
        const auto& [a, b, c] = ceiling.corners;
        for (const float across : {0.02F, 0.3F, 0.7F, 0.98F}) {
            for (const float out : {0.05F, 0.3F, 0.7F, 0.98F}) {
                const Vec3f point = Lerp(a, Lerp(b, c, across), out);
                ASSERT_TRUE(std::ranges::any_of(
                    level, [&](const BoxedTriangle& other) { return LiesOn(point, other.corners); }));
            }
        }
    }
}

}  // namespace

double StoredHeadroom(const NavData& sector, Vec3f feet) {
    return HeadroomUnder(CeilingsOf(sector), sector.GetAgentShape(), feet);
}

int ExpectHeadroomOfLevel(const NavData& sector, const LevelGeometry& level, int pointCount) {
    // Walls are good to this much, and so are the rims of ceilings.
    constexpr float kWallTolerance = 0.04F;
    std::vector<BoxedTriangle> whole;
    for (std::size_t first = 0; first < level.indices.size(); first += 3) {
        const auto corner = [&](std::size_t k) { return level.vertices[level.indices[first + k]]; };
        whole.emplace_back(std::array{corner(0), corner(1), corner(2)});
    }
    const std::vector<BoxedTriangle> ceilings = CeilingsOf(sector);
    ExpectAllAreInLevel(ceilings, whole);

    const AgentShape& agent = sector.GetAgentShape();
    detail::Random random(17);
    int covered = 0;
    for (int count = 0; count < pointCount && sector.GetTriangleCount() > 0; ++count) {
        const auto [a, b, c] = sector.GetTriangle(random.Below(sector.GetTriangleCount()));
        const Vec3f onEdge = Lerp(b, c, static_cast<float>(random.Unit()));
        const Vec3f feet = count % 3 == 0 ? onEdge : Lerp(a, onEdge, static_cast<float>(random.Unit()));
        const double wanted = LowestOver(whole, feet, agent.radius - kWallTolerance, agent.height);
        if (wanted >= sector.GetHeadroomLimit()) continue;
        ++covered;
        EXPECT_LE(HeadroomUnder(ceilings, agent, feet), wanted + 0.01)
            << "at " << feet.x << ' ' << feet.y << ' ' << feet.z;
    }
    return covered;
}

}  // namespace wend::test
