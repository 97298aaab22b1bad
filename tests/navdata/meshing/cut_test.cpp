#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "navdata/meshing/outline.h"
#include "navdata/survey.h"
#include "support/outlines.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(Cutting);

NavDataBuilder TiledFloor(const Placement& at, int tilesPerSide) {
    NavDataBuilder builder;
    AddTiles(builder, at, {0, 0}, {20, 20}, tilesPerSide, tilesPerSide);
    return builder;
}

TEST_P(Cutting, AConcavePrismTagsExactlyItsInside) {
    NavDataBuilder builder = TiledFloor(GetParam(), 5);
    const std::vector<Vec2f> ell{{-3, 1}, {13, 1}, {13, 4}, {4, 4}, {4, 17.5F}, {-3, 17.5F}};
    builder.PaintTag(PlacedPrism(GetParam(), ell), "mud");
    const NavData data = BuildOrFail(builder);
    EXPECT_NEAR(PlanAreaOf(data, "mud"), 13 * 3 + 4 * 13.5, 0.03);
    EXPECT_NEAR(WallLength(data), 80, 0.01);
}

TEST_P(Cutting, LaterTagsWinButHolesStay) {
    NavDataBuilder builder = TiledFloor(GetParam(), 1);
    builder.PaintTag(PlacedBox(GetParam(), {2, 2}, {10, 10}), "mud");
    builder.CutHole(PlacedBox(GetParam(), {9, 9}, {11, 11}));
    builder.PaintTag(PlacedBox(GetParam(), {6, 6}, {14, 14}), "road");
    const NavData data = BuildOrFail(builder);
    EXPECT_NEAR(PlanAreaOf(data, "mud"), 48, 0.03);
    EXPECT_NEAR(PlanAreaOf(data, "road"), 60, 0.03);
    EXPECT_NEAR(WallLength(data), 88, 0.01);
}

TEST_P(Cutting, FloorsOutsideTheHeightsAreLeftWhole) {
    NavDataBuilder builder;
    for (const double y : {0, 3, 6})
        builder.AddPolygon(PlacedRectangle(GetParam(), {0, 0}, {20, 20}, y), y < 1 ? "low" : "high");
    builder.CutHole(PlacedBox(GetParam(), {5, 5}, {10, 10}, 3, 6));
    const NavData data = BuildOrFail(builder);
    EXPECT_NEAR(PlanAreaOf(data, "low"), 400, 0.03);
    EXPECT_NEAR(PlanAreaOf(data, "high"), 750, 0.06);
    EXPECT_EQ(data.GetTriangleCount(), 2U + 8 + 8);
}

TEST_P(Cutting, ASlopeIsCutWhereItLeavesTheHeights) {
    const Placement& at = GetParam();
    NavDataBuilder builder;
    builder.AddPolygon({at.At(0, 0), at.At(20, 0, 10), at.At(20, 8, 10), at.At(0, 8)});
    builder.PaintTag(PlacedBox(at, {1, 2}, {19, 5}, 2, 6), "band");
    const NavData data = BuildOrFail(builder);
    EXPECT_NEAR(PlanAreaOf(data, "band"), (12 - 4) * 3, 0.03);
    EXPECT_NEAR(data.ComputeArea(), 8 * std::sqrt(500.0), 0.03);
}

TEST(CuttingAnywhere, OutlinesFlushWithWallsAndWithEachOtherTagAllOfTheirInside) {
    detail::Random random(9);
    for (int round = 0; round < 1000; ++round) {
        const Placement at{
            "", random.Between(0, 360), {random.Between(-900, 900), 0, random.Between(-900, 900)}};
        NavDataBuilder builder = TiledFloor(at, 1 + round % 3);
        std::array<std::array<int, 5>, 5> painted{};  // The last paint on each square of 4 m.
        for (int paint = 1; paint <= 4; ++paint) {
            const auto [x0, x1] = std::minmax({random.Below(5), random.Below(5)});
            const auto [z0, z1] = std::minmax({random.Below(5), random.Below(5)});
            const auto corner = [](std::uint32_t x, std::uint32_t z) {
                return Vec2f{static_cast<float>(4 * x), static_cast<float>(4 * z)};
            };
            builder.PaintTag(PlacedBox(at, corner(x0, z0), corner(x1 + 1, z1 + 1)), std::to_string(paint));
            for (std::uint32_t x = x0; x <= x1; ++x) std::fill(&painted[x][z0], &painted[x][z1] + 1, paint);
        }
        const NavData data = BuildOrFail(builder);
        for (int paint = 1; paint <= 4; ++paint) {
            double area = 0;
            for (const auto& column : painted)
                area += 16 * static_cast<double>(std::ranges::count(column, paint));
            ASSERT_NEAR(PlanAreaOf(data, std::to_string(paint)), area, 0.12) << "round " << round;
        }
    }
}

TEST_P(Cutting, AHoleThatJustReachesBothWallsSealsTheWay) {
    detail::Random random(5);
    for (int round = 0; round < 200; ++round) {
        NavDataBuilder builder = TiledFloor(GetParam(), 1 + round % 5);
        const float x = round % 2 == 0 ? 10 : random.Between(1, 18);
        builder.CutHole(PlacedBox(GetParam(), {x, 0}, {x + random.Between(0.1F, 1), 20}));
        ASSERT_EQ(CountIslands(BuildOrFail(builder)), 2U) << "round " << round;
    }
}

TEST_P(Cutting, AHoleOverFourMillimetresWideNeverLeaks) {
    constexpr float kWidth = 0.0041F;
    for (std::uint64_t seed = 1; seed <= 100; ++seed) {
        detail::Random random(seed);
        NavDataBuilder builder = TiledFloor(GetParam(), 10);
        const float from = seed % 2 == 0 ? 10 - random.Between(0, kWidth) : random.Between(2, 18);
        const float to = seed % 4 == 0 ? from : from + random.Between(-1, 1) * (seed % 3 == 0 ? 0.004F : 1);
        const float overhang = seed % 5 == 0 && from == to ? 0 : 1;
        const std::vector<Vec2f> wall{
            {from, -overhang}, {from + kWidth, -overhang}, {to + kWidth, 20 + overhang}, {to, 20 + overhang}};
        builder.PaintTag(PlacedBox(GetParam(), {-1, -1}, {0.5F, 21}), "west");
        builder.CutHole(PlacedPrism(GetParam(), wall));
        ASSERT_EQ(CountIslands(BuildOrFail(builder)), 2U) << "seed " << seed;
    }
}

struct Painting {
    Prism prism;
    std::string tag;  // Empty for a hole.
};

// Compares the tag at a point with that from the outlines alone, unless it is too near one to tell.
void ExpectTagOfOutlines(const NavData& data, std::span<const Painting> paintings, const Prism& floor,
                         Vec3f point) {
    constexpr double kMargin = 0.004;
    if (SignedDistance(floor, point) > -kMargin) return;
    std::string expected = "ground";
    for (const Painting& painting : paintings) {
        const double distance = SignedDistance(painting.prism, point);
        if (std::fabs(distance) < kMargin) return;
        if (distance < 0 && !expected.empty()) expected = painting.tag;
    }
    EXPECT_EQ(TagNameAt(data, point), expected) << "at " << point.x << ", " << point.z;
}

TEST_P(Cutting, AwkwardOutlinesAgreeWithPointInPolygonTests) {
    for (std::uint64_t seed = 1; seed <= 25 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        AwkwardOutlines outlines(seed, 20);
        detail::Random random(seed);
        NavDataBuilder builder = TiledFloor(GetParam(), 1 + static_cast<int>(seed % 5));
        std::vector<Painting> paintings;
        while (paintings.size() < 30) {
            const Prism prism = PlacedPrism(GetParam(), outlines.Next());
            if (!detail::MakeLatticePrism(prism)) continue;
            const bool isHole = seed % 2 == 0 && random.Below(3) == 0;
            paintings.push_back({prism, isHole ? "" : std::to_string(paintings.size())});
            isHole ? builder.CutHole(prism) : builder.PaintTag(prism, paintings.back().tag);
        }
        const NavData data = BuildOrFail(builder);
        if (seed % 2 != 0) {
            EXPECT_NEAR(WallLength(data), 80, 0.02);
        }
        const Prism floor = PlacedBox(GetParam(), {0, 0}, {20, 20});
        for (int sample = 0; sample < 200; ++sample) {
            const std::vector<Vec2f>& outline = paintings[random.Below(paintings.size())].prism.outline;
            const Vec2f near = outline[0] + (outline[1] - outline[0]) * random.Between(0, 1);
            const float spread = sample % 2 == 0 ? 0.02F : 2;
            const Vec3f offset{random.Between(-spread, spread), GetParam().shift.y,
                               random.Between(-spread, spread)};
            ExpectTagOfOutlines(data, paintings, floor, Vec3f{near.x, 0, near.z} + offset);
        }
    }
}

TEST_P(Cutting, ALargestEdgeLengthKeepsBordersAndMakesFewTriangles) {
    NavDataBuilder builder = TiledFloor(GetParam(), 1);
    builder.AddPolygon(PlacedRectangle(GetParam(), {20, 0}, {220, 0.05F}), "ledge");
    builder.PaintTag(PlacedBox(GetParam(), {3, 3}, {9, 17}), "mud");
    builder.SetMaxEdgeLength(1);
    const NavData data = BuildOrFail(builder);
    for (std::size_t index = 0; index < data.GetTriangleCount(); ++index) {
        const auto [a, b, c] = data.GetTriangle(index);
        ASSERT_LE(std::max({PlanDistance(a, b), PlanDistance(b, c), PlanDistance(c, a)}), 1.0001F);
    }
    EXPECT_NEAR(PlanAreaOf(data, "mud"), 84, 0.03);
    EXPECT_NEAR(WallLength(data), 480, 0.02);
    // The largest triangle with such edges covers 0.433 square metres, so at least 1,324 are needed.
    EXPECT_LT(data.GetTriangleCount(), 3000U);
}

}  // namespace
}  // namespace wend::test
