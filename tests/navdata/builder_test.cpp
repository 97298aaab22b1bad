#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "navdata/survey.h"
#include "support/outlines.h"
#include "wend/navdata/detail/nav_data_storage.h"
#include "wend/navdata/wnav.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(Polygons);

double LeastTriangleArea(const NavData& data) {
    double least = HUGE_VAL;
    for (std::size_t index = 0; index < data.GetTriangleCount(); ++index) {
        const auto [a, b, c] = data.GetTriangle(index);
        least = std::min<double>(least, Cross(b - a, c - a).y / 2);
    }
    return least;
}

// Splits a rectangle again and again at random places, which makes T-junctions everywhere.
void AddBricks(NavDataBuilder& builder, const Placement& at, Vec2f low, Vec2f high, int depth,
               detail::Random& random) {
    if (depth == 0) {
        std::vector<Vec3f> corners = PlacedRectangle(at, low, high);
        if (random.Below(2) == 0) std::ranges::reverse(corners);
        builder.AddPolygon(corners);
        return;
    }
    const auto axis = high.x - low.x > high.z - low.z ? &Vec2f::x : &Vec2f::z;
    Vec2f firstHigh = high;
    Vec2f secondLow = low;
    firstHigh.*axis = secondLow.*axis = std::lerp(low.*axis, high.*axis, random.Between(0.3F, 0.7F));
    AddBricks(builder, at, low, firstHigh, depth - 1, random);
    AddBricks(builder, at, secondLow, high, depth - 1, random);
}

TEST_P(Polygons, OneTakesAThousandHolesAndHasAHullRoundAllOfThem) {
    const Placement& at = GetParam();
    NavDataBuilder builder;
    builder.AddPolygon(PlacedRectangle(at, {0, 0}, {120, 75}));
    detail::Random random(1);
    for (int hole = 0; hole < 1000; ++hole) {
        const int place = hole * 7 % 1000;
        const int row = place / 40;
        const Vec2f low = Vec2f{static_cast<float>(place % 40), static_cast<float>(row)} * 3 +
                          Vec2f{random.Between(0.1F, 1.9F), random.Between(0.1F, 1.9F)};
        Prism prism{{}, at.shift.y - 1, at.shift.y + 1};
        for (const Vec3f corner : PlacedRectangle(at, low, low + Vec2f{1, 1}))
            prism.outline.push_back(corner.Plan());
        builder.CutHole(prism);
    }
    const NavData data = BuildOrFail(builder);
    EXPECT_NEAR(data.ComputeArea(), 8000, 0.5);
    EXPECT_NEAR(WallLength(data), 4390, 0.5);
    EXPECT_EQ(CountIslands(data), 1U);

    const detail::NavDataStorage& stored = detail::Access::GetStorage(data);
    ASSERT_EQ(stored.hull.size(), 4U);
    for (std::size_t k = 0; k < 4; ++k) {
        EXPECT_TRUE(std::ranges::all_of(stored.vertices, [&](const detail::StoredVertex& vertex) {
            return Orient(stored.hull[k], stored.hull[(k + 1) % 4], vertex.plan) >= 0;
        }));
    }
}

TEST_P(Polygons, ConcaveOnesOfEitherWindingKeepTheirArea) {
    std::vector<Vec2f> comb{{0, 0}, {10, 0}, {10, 5}, {8, 5}, {8, 1}, {6, 1},
                            {6, 5}, {4, 5},  {4, 1},  {2, 1}, {2, 5}, {0, 5}};
    for (int winding = 0; winding < 2; ++winding, std::ranges::reverse(comb)) {
        NavDataBuilder builder;
        builder.AddPolygon(PlacedPolygon(GetParam(), comb));
        const NavData data = BuildOrFail(builder);
        EXPECT_EQ(data.GetTriangleCount(), 10U);
        EXPECT_NEAR(data.ComputeArea(), 34, 0.03);
        EXPECT_NEAR(WallLength(data), 46, 0.02);
    }
}

TEST_P(Polygons, CornersOnAStraightSideMakeNoSlivers) {
    const std::vector<Vec2f> corners{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 1}, {3, 2},
                                     {2, 2}, {1, 2}, {1, 2}, {0, 2}, {0, 1}};
    NavDataBuilder builder;
    builder.AddPolygon(PlacedPolygon(GetParam(), corners));
    const NavData data = BuildOrFail(builder);
    EXPECT_EQ(data.GetTriangleCount(), 8U);
    EXPECT_GT(LeastTriangleArea(data), 0.49);
}

TEST_P(Polygons, AKeyholeLeavesItsHoleOpen) {
    const std::vector<Vec2f> corners{{0, 0}, {9, 0}, {9, 9}, {0, 9}, {0, 0},
                                     {3, 3}, {3, 6}, {6, 6}, {6, 3}, {3, 3}};
    NavDataBuilder builder;
    builder.AddPolygon(PlacedPolygon(GetParam(), corners));
    const NavData data = BuildOrFail(builder);
    EXPECT_NEAR(data.ComputeArea(), 72, 0.03);
    EXPECT_NEAR(WallLength(data), 48, 0.02);
}

TEST_P(Polygons, TJunctionsLeaveNoWallsInside) {
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        detail::Random random(seed);
        NavDataBuilder builder;
        AddBricks(builder, GetParam(), {0, 0}, {30, 20}, 8, random);
        EXPECT_NEAR(WallLength(BuildOrFail(builder)), 100, 0.01) << "seed " << seed;
    }
}

TEST_P(Polygons, CornersThatRoundApartAreStillJoined) {
    NavDataBuilder builder;
    builder.AddPolygon(PlacedRectangle(GetParam(), {0, 0}, {5.00048F, 4}));
    builder.AddPolygon(PlacedRectangle(GetParam(), {5.00050F, 0}, {9, 4}));
    EXPECT_NEAR(WallLength(BuildOrFail(builder)), 26, 0.01);
}

TEST_P(Polygons, ATouchAtACornerOrAThinWallDoesNotConnect) {
    const Placement& at = GetParam();
    NavDataBuilder builder;
    builder.AddPolygon(PlacedRectangle(at, {0, 0}, {4, 4}));
    builder.AddPolygon(PlacedRectangle(at, {4, 4}, {8, 8}));
    builder.AddPolygon(PlacedRectangle(at, {-4, 0}, {-0.0041F, 4}));
    builder.AddPolygon({at.At(2, 0), at.At(3, -2), at.At(1, -2)});
    const NavData data = BuildOrFail(builder);
    EXPECT_EQ(CountIslands(data), 4U);
    EXPECT_EQ(data.GetTriangleCount(), 7U);
}

TEST_P(Polygons, OnlySmallStepsAreWelded) {
    NavDataBuilder builder;
    builder.AddPolygon(PlacedRectangle(GetParam(), {0, 0}, {4, 4}));
    builder.AddPolygon(PlacedRectangle(GetParam(), {0, 0}, {4, 4}, 3));
    builder.AddPolygon(PlacedRectangle(GetParam(), {4, 0}, {8, 4}, 0.04));
    builder.AddPolygon(PlacedRectangle(GetParam(), {4, 1}, {8, 3}, 3.2));
    EXPECT_EQ(CountIslands(BuildOrFail(builder)), 3U);
    builder.SetWeldHeight(0.3F);
    EXPECT_EQ(CountIslands(BuildOrFail(builder)), 2U);
}

TEST_P(Polygons, RepeatedAndEmptyFacesChangeNothing) {
    const Placement& at = GetParam();
    NavDataBuilder builder;
    AddTiles(builder, at, {0, 0}, {4, 2}, 2, 1);
    builder.AddPolygon({at.At(2, 2), at.At(2, 0), at.At(0, 0), at.At(0, 2)}, "again");
    for (const auto& [a, b] : {std::pair(at.At(2, 0), at.At(4, 0)), std::pair(at.At(4, 0), at.At(4, 2)),
                               std::pair(at.At(4, 2), at.At(2, 2)), std::pair(at.At(2, 2), at.At(2, 0))}) {
        builder.AddPolygon({a, b, at.At(3, 1)}, "again");
    }
    builder.AddPolygon({at.At(2, 0), at.At(2, 0.7), at.At(2, 2)});
    builder.AddPolygon({at.At(0, 0), at.At(0, 0), at.At(2, 0)});
    builder.AddPolygon({at.At(0, 0), at.At(2, 0), at.At(2, 0, 3), at.At(0, 0, 3)});
    const NavData data = BuildOrFail(builder);
    EXPECT_EQ(data.GetTriangleCount(), 4U);
    EXPECT_EQ(data.GetTags().size(), 1U);
    EXPECT_NEAR(WallLength(data), 12, 0.01);
}

TEST_P(Polygons, AThirdFaceOnAnEdgeLeavesTheFirstTwoJoined) {
    const Placement& at = GetParam();
    NavDataBuilder builder;
    AddTiles(builder, at, {0, 0}, {8, 4}, 2, 1);
    builder.AddPolygon({at.At(4, 0), at.At(8, 0, 3), at.At(8, 4, 3), at.At(4, 4)});
    EXPECT_NEAR(WallLength(BuildOrFail(builder)), 24 + 16, 0.01);
}

TEST_P(Polygons, SliversThinnerThanTheLatticeKeepTheirNeighboursJoined) {
    const Placement& at = GetParam();
    NavDataBuilder builder;
    constexpr int kSlivers = 40;
    constexpr double kWidth = 0.0004;
    builder.AddPolygon({at.At(0, 0), at.At(0, 5), at.At(-5, 0)});
    for (int k = 0; k < kSlivers; ++k)
        builder.AddPolygon({at.At(k * kWidth, 0), at.At((k + 1) * kWidth, 0), at.At(0, 5)});
    builder.AddPolygon({at.At(kSlivers * kWidth, 0), at.At(5, 0), at.At(0, 5)});
    const NavData data = BuildOrFail(builder);
    EXPECT_EQ(CountIslands(data), 1U);
    EXPECT_NEAR(WallLength(data), 10 + 2 * std::sqrt(50.0), 0.02);
}

TEST(Builder, MakesASoundMeshOfAnySoupOfTriangles) {
    for (std::uint64_t seed = 1; seed <= 60; ++seed) {
        detail::Random random(seed);
        const float pitch = seed % 2 == 0 ? 1 : 0.0009F;
        const auto corner = [&] {
            return Vec3f{static_cast<float>(random.Below(8)), 0, static_cast<float>(random.Below(8))} * pitch;
        };
        NavDataBuilder builder;
        builder.AddPolygon({{20, 0, 0}, {21, 0, 0}, {20, 0, 1}});
        for (int k = 0; k < 100; ++k) builder.AddPolygon({corner(), corner(), corner()});
        EXPECT_GT(BuildOrFail(builder).GetTriangleCount(), 0U) << "seed " << seed;
    }
}

TEST(Builder, JoinsTJunctionsFarFromTheOrigin) {
    detail::Random random(3);
    NavDataBuilder builder;
    AddBricks(builder, {"Far", 21, {100000, 0, -90000}}, {0, 0}, {30, 20}, 5, random);
    EXPECT_NEAR(WallLength(BuildOrFail(builder)), 100, 0.1);
}

TEST(Builder, KeepsSeventyThousandTagsInSmallCells) {
    constexpr int kSide = 265;
    NavDataBuilder builder;
    for (int index = 0; index < kSide * kSide; ++index) {
        const auto [row, column] = std::div(index, kSide);
        const Vec3f low{static_cast<float>(column), 0, static_cast<float>(row)};
        builder.AddPolygon({low, low + Vec3f{1, 0, 0}, low + Vec3f{1, 0, 1}},
                           {"plot", "", static_cast<std::uint32_t>(index)});
    }
    const Result<NavData> data = DecodeNavData(EncodeNavData(BuildOrFail(builder)));
    ASSERT_TRUE(data);
    ASSERT_EQ(data->GetTags().size(), 70225U);
    for (std::size_t index = 0; index < data->GetTriangleCount(); ++index) {
        const auto [a, b, c] = data->GetTriangle(index);
        const auto expected =
            static_cast<std::uint32_t>(std::min({a.x, b.x, c.x}) + kSide * std::min({a.z, b.z, c.z}));
        ASSERT_EQ(data->GetTriangleTag(index).GetSmartObjectId(), expected);
    }
    for (const detail::StoredCell& cell : detail::Access::GetStorage(*data).cells) {
        EXPECT_LE(cell.triangleCount, 256U);
        EXPECT_LT(Distance(cell.bounds.min, cell.bounds.max), 32);
    }
}

TEST(Builder, MeasuresAreaAlongSlopes) {
    NavDataBuilder builder;
    builder.AddPolygon({{0, 0, 0}, {4, 3, 0}, {4, 3, 2}, {0, 0, 2}});
    const NavData data = BuildOrFail(builder);
    EXPECT_NEAR(data.ComputeArea(), 10, 1e-9);
    EXPECT_EQ(data.GetBounds(), (Box3f{{0, 0, 0}, {4, 3, 2}}));
}

TEST(Builder, NamesWhatIsWrongWithItsInput) {
    const auto failure = [](void (*spoil)(NavDataBuilder&)) {
        NavDataBuilder builder;
        builder.AddPolygon({{0, 0, 0}, {900, 0, 0}, {0, 0, 900}});
        spoil(builder);
        const Result<NavData> data = builder.Build();
        return data ? ErrorCode::Cancelled : data.GetError().code;
    };
    using B = NavDataBuilder;
    using enum ErrorCode;
    EXPECT_EQ(failure([](B& b) { b.AddPolygon({{0, 0, 0}, {1, 0, 0}}); }), InvalidArgument);
    EXPECT_EQ(failure([](B& b) { b.AddPolygon({{0, 0, 0}, {1, NAN, 0}, {0, 0, 1}}); }), InvalidArgument);
    EXPECT_EQ(failure([](B& b) { b.AddPolygon({{0, 0, 0}, {6e5F, 0, 0}, {0, 0, 1}}); }), LimitExceeded);
    EXPECT_EQ(failure([](B& b) { b.AddPolygon({{0, 5, 0}, {2, 5, 2}, {2, 5, 0}, {0, 5, 2}}); }),
              InvalidOutline);
    EXPECT_EQ(failure([](B& b) { b.AddLink({.cost = -1}); }), InvalidArgument);
    EXPECT_EQ(failure([](B& b) { b.SetAgentShape({.radius = NAN}); }), InvalidArgument);
    EXPECT_EQ(failure([](B& b) { b.SetWeldHeight(-1); }), InvalidArgument);
    EXPECT_EQ(failure([](B& b) { b.SetMaxEdgeLength(-1); }), InvalidArgument);
    EXPECT_EQ(failure([](B& b) { b.SetMaxEdgeLength(0.1F); }), LimitExceeded);
    EXPECT_EQ(failure([](B& b) { b.CutHole({{{0, 0}, {1, 1}}, 0, 1}); }), InvalidOutline);
    EXPECT_EQ(failure([](B& b) { b.CutHole({{{0, 0}, {1, 1}, {2, 2}}, 0, 1}); }), InvalidOutline);
    EXPECT_EQ(failure([](B& b) { b.CutHole({{{0, 0}, {2, 2}, {2, 0}, {0, 2}}, 0, 1}); }), InvalidOutline);
    EXPECT_EQ(failure([](B& b) { b.CutHole({{{0, 0}, {4, 0}, {4, 2}, {2, 0}, {0, 2}}, 0, 1}); }),
              InvalidOutline);
    EXPECT_EQ(failure([](B& b) { b.CutHole({{{0, 0}, {1, 0}, {0, 1}}, 1, 0}); }), InvalidArgument);
    EXPECT_EQ(failure([](B& b) { b.CutHole(Prism::FromBox({{-1, -1, -1}, {999, 1, 999}})); }),
              NoWalkableGround);
}

// NOLINTBEGIN(bugprone-use-after-move,clang-analyzer-cplusplus.Move,performance-move-const-arg): it is the
// point.
TEST(MovedFrom, ABuilderAndItsDataStayUsable) {
    NavDataBuilder first;
    first.AddPolygon({{0, 0, 0}, {2, 0, 0}, {0, 0, 2}});
    const NavDataBuilder second = std::move(first);
    first.AddPolygon({{0, 0, 0}, {4, 0, 0}, {0, 0, 4}});
    EXPECT_NEAR(first.Build()->ComputeArea(), 8, 1e-6);

    NavData data = *second.Build();
    const NavData taken = std::move(data);
    EXPECT_NEAR(taken.ComputeArea(), 2, 1e-6);
    EXPECT_TRUE(data.Validate());
}
// NOLINTEND(bugprone-use-after-move,clang-analyzer-cplusplus.Move,performance-move-const-arg)

}  // namespace
}  // namespace wend::test
