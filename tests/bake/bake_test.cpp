#include <random>

#include "bake/level_maker.h"
#include "wend/navdata/detail/nav_data_storage.h"
#include "wend/navdata/wnav.h"
#include "wend/query/astar_query.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(Baking);

double DistanceToPlot(const Plot& plot, double x, double z) {
    return std::hypot(std::max({plot.x0 - x, x - plot.x1, 0.0}), std::max({plot.z0 - z, z - plot.z1, 0.0}));
}

Prism PrismOver(const Placement& at, const Plot& plot, double bottom, double top) {
    return {{at.At(plot.x0, plot.z0).Plan(), at.At(plot.x1, plot.z0).Plan(), at.At(plot.x1, plot.z1).Plan(),
             at.At(plot.x0, plot.z1).Plan()},
            at.At(0, 0, bottom).y,
            at.At(0, 0, top).y};
}

/// Calls `visit` with seeded points of a plot.
template <class Visit>
void ForRandomPoints(const Plot& plot, int count, const Visit& visit) {
    std::mt19937 random(7);
    const auto between = [&](double low, double high) {
        return low + (high - low) * (random() / 4294967296.0);
    };
    for (int k = 0; k < count; ++k) {
        const double x = between(plot.x0, plot.x1);
        visit(x, between(plot.z0, plot.z1));
    }
}

TEST_P(Baking, KeepsAFloorAtItsTrueHeightWithNoVertexInTheOpen) {
    const NavData navData = MustBake(LevelMaker(GetParam()).Floor({0, 0, 50, 40}, 1.23).Level());
    EXPECT_EQ(navData.GetBounds().min.y, GetParam().At(0, 0, 1.23).y);
    EXPECT_EQ(navData.GetBounds().max.y, GetParam().At(0, 0, 1.23).y);
    EXPECT_NEAR(navData.ComputeArea(), 49.2 * 39.2, 180 * 0.015);
    EXPECT_LE(navData.GetTriangleCount(), GetParam().degrees == 0 ? 2U : 4U);
    EXPECT_EQ(detail::Access::GetStorage(navData).vertices.size(), navData.GetTriangleCount() + 2)
        << "a vertex lies in the open";
}

TEST_P(Baking, KeepsTheRadiusFromObstaclesToWithinFourCentimetres) {
    const std::array pillars{Plot{4, 4, 6, 7}, Plot{10, 9, 10.3, 10.3}, Plot{13, 3, 18, 3.1},
                             Plot{15, 12, 17, 19}};
    LevelMaker maker(GetParam());
    maker.Floor({-2, -2, 24, 24});
    for (const Plot& pillar : pillars) maker.Block(pillar, 0, 1.5);
    const NavData navData = MustBake(maker.Level());
    ForRandomPoints({0, 0, 22, 22}, 20000, [&](double x, double z) {
        double distance = 1e9;
        for (const Plot& pillar : pillars) distance = std::min(distance, DistanceToPlot(pillar, x, z));
        if (distance > 0.36 && distance < 0.44) return;
        EXPECT_EQ(SpotAt(navData, GetParam().At(x, z)).has_value(), distance > 0.4)
            << x << ' ' << z << ' ' << distance;
    });
}

TEST_P(Baking, LetsEachBodyThroughOnlyTheGapsThatItFits) {
    LevelMaker maker(GetParam());
    maker.Floor({0, 0, 20, 20})
        .Block({9, 0, 11, 4.4}, 0, 3)
        .Block({9, 5.6, 11, 13.5}, 0, 3)
        .Block({9, 16.5, 11, 20}, 0, 3);
    const auto pathFor = [&](float radius) {
        const Database database(MustBake(maker.Level(), {.agent = {.radius = radius}}));
        return FindPath(database, GetParam().At(2, 5), GetParam().At(18, 5));
    };
    EXPECT_EQ(pathFor(0.4F)->EdgeCount(), 1U);
    // Two tangents of sqrt(7^2 + 8.5^2 - 1), two arcs of 55.7 degrees, and the 2 m between them.
    EXPECT_NEAR(pathFor(1.0F)->Length(), 2 * 10.966 + 2 * 0.973 + 2, 0.6);
    EXPECT_EQ(pathFor(1.6F).result, PathResult::Unreachable);
}

TEST_P(Baking, JoinsFloorsByStairsAndLeavesTheFloorsLevel) {
    const Placement& at = GetParam();
    LevelMaker maker(at);
    maker.Floor({0, 0, 30, 10}).Floor({14.2, 0, 30, 10}, 3).Block({-9, 0, 0, 10}, 0, 0.15);
    for (int step = 0; step < 14; ++step)
        maker.Block({10 + 0.3 * step, 4, 10.3 + 0.3 * step, 7}, 0, 0.2 * (step + 1));
    const NavData navData = MustBake(maker.Level());
    EXPECT_NEAR(FindPath(Database(navData), at.At(-5, 5.5, 0.15), at.At(25, 5.5, 3))->Length(), 30.9, 1);
    for (const auto& [plot, y] : {std::pair{Plot{-8, 1, -2, 9}, 0.15},
                                  {Plot{2, 1, 8, 9}, 0.0},
                                  {Plot{16, 1, 29, 9}, 0.0},
                                  {Plot{16, 1, 29, 9}, 3.0}}) {
        const double height = y;
        ForRandomPoints(plot, 200, [&](double x, double z) {
            const Vec3f point = at.At(x, z, height);
            EXPECT_NEAR(SpotAt(navData, point).value_or(MeshSpot{1e9}).y, point.y, 0.02) << x << ' ' << z;
        });
    }
}

TEST_P(Baking, ObeysClimbSlopeAndHeadroom) {
    const Placement& at = GetParam();
    const auto connects = [&](const LevelMaker& maker, double y) {
        return static_cast<bool>(FindPath(Database(MustBake(maker.Level())), at.At(1, 2), at.At(9, 2, y)));
    };
    const LevelMaker start = LevelMaker(at).Floor({0, 0, 4, 4});
    EXPECT_TRUE(connects(LevelMaker(start).Block({4, 0, 10, 4}, 0, 0.39), 0.39));
    EXPECT_FALSE(connects(LevelMaker(start).Block({4, 0, 10, 4}, 0, 0.42), 0.42));
    EXPECT_TRUE(connects(LevelMaker(start).Ramp({4, 0, 7, 4}, 0, 2.9).Floor({7, 0, 10, 4}, 2.9), 2.9));
    EXPECT_FALSE(connects(LevelMaker(start).Ramp({4, 0, 7, 4}, 0, 3.1).Floor({7, 0, 10, 4}, 3.1), 3.1));
    EXPECT_TRUE(connects(LevelMaker(start).Floor({4, 0, 10, 4}).Block({5, 0, 5.5, 4}, 1.8, 3), 0));
    EXPECT_FALSE(connects(LevelMaker(start).Floor({4, 0, 10, 4}).Block({5, 0, 5.5, 4}, 1.78, 3), 0));
}

double HillHeight(double x, double z) {
    return 1.5 * std::sin(x / 3) * std::cos(z / 4);
}

LevelGeometry Hills(const Placement& at) {
    LevelMaker maker(at);
    const auto corner = [&](double x, double z) { return at.At(x, z, HillHeight(x, z)); };
    for (int z = 0; z < 40; ++z) {
        for (int x = 0; x < 40; ++x) {
            maker.Quad({corner(x, z), corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z)},
                       x >= 10 && x < 25 && z >= 12 && z < 30 ? "grass" : "ground");
        }
    }
    return maker.Level();
}

TEST_P(Baking, FollowsHillsWithFewTriangles) {
    const NavData navData = MustBake(Hills(GetParam()));
    EXPECT_LT(navData.GetTriangleCount(), 600U);
    EXPECT_NEAR(AreaOfTag(navData, "grass"), 15 * 18, 0.05);
    ForRandomPoints({1, 1, 39, 39}, 2000, [&](double x, double z) {
        const Vec3f point = GetParam().At(x, z, HillHeight(x, z));
        EXPECT_NEAR(SpotAt(navData, point).value_or(MeshSpot{1e9}).y, point.y, 0.33) << x << ' ' << z;
    });
}

TEST_P(Baking, FollowsHillsMoreCloselyWithALowCellHeight) {
    const NavData navData = MustBake(Hills(GetParam()), {.cellHeight = 0.01F});
    ForRandomPoints({1, 1, 39, 39}, 500, [&](double x, double z) {
        const Vec3f point = GetParam().At(x, z, HillHeight(x, z));
        EXPECT_NEAR(SpotAt(navData, point).value_or(MeshSpot{1e9}).y, point.y, 0.1) << x << ' ' << z;
    });
}

TEST_P(Baking, ClimbsARampThatRisesByMoreThanTheClimbInACell) {
    const Placement& at = GetParam();
    const LevelGeometry level =
        LevelMaker(at).Floor({0, 0, 4, 4}).Ramp({4, 0, 7, 4}, 0, 2.9).Floor({7, 0, 10, 4}, 2.9).Level();
    EXPECT_TRUE(FindPath(Database(MustBake(level, {.agent = {.climb = 0.1F}, .cellSize = 0.3F})), at.At(1, 2),
                         at.At(9, 2, 2.9)));
}

TEST_P(Baking, CutsExactBordersForHundredsOfMaterials) {
    constexpr int kAcross = 15;
    constexpr double kSide = 1.37;
    const auto nameOf = [](int x, int z) { return "tile" + std::to_string(z * kAcross + x); };
    LevelMaker maker(GetParam());
    for (int z = 0; z < kAcross; ++z) {
        for (int x = 0; x < kAcross; ++x)
            maker.Floor({x * kSide, z * kSide, (x + 1) * kSide, (z + 1) * kSide}, 0, nameOf(x, z));
    }
    const NavData navData = MustBake(maker.Level());
    EXPECT_EQ(navData.GetTags().size(), std::size_t{kAcross} * kAcross);
    EXPECT_LT(navData.GetTriangleCount(), 2.25 * kAcross * kAcross);
    for (int z = 1; z < kAcross - 1; ++z) {
        for (int x = 1; x < kAcross - 1; ++x)
            EXPECT_NEAR(AreaOfTag(navData, nameOf(x, z)), kSide * kSide, 0.004);
    }
}

TEST_P(Baking, TakesTheTagOfTheTopSurfaceOnEachFloor) {
    LevelMaker maker(GetParam());
    maker.Floor({2, 2, 6, 5}, 0.02, "rug").Floor({0, 0, 24, 20}).Floor({0, 0, 24, 20}, 3, "roof");
    maker.Floor({8, 2, 8.05, 18}, 0, "line")
        .Floor({10, 2, 13, 5}, -0.05, "buried")
        .Block({2, 10, 6, 15}, 0, 0.2, "kerb");
    maker.Ramp({14, 8, 22, 12}, -0.1, 0.3, "bank");
    const NavData navData = MustBake(maker.Level());
    EXPECT_NEAR(AreaOfTag(navData, "rug"), 12, 0.01);
    EXPECT_NEAR(AreaOfTag(navData, "line"), 0.8, 0.02);
    EXPECT_EQ(AreaOfTag(navData, "buried"), 0);
    EXPECT_NEAR(AreaOfTag(navData, "kerb"), 20, 0.015);
    EXPECT_NEAR(AreaOfTag(navData, "bank"), 6 * 4, 0.015);  // It comes out of the floor at x = 16.
    EXPECT_NEAR(AreaOfTag(navData, "roof"), 23.2 * 19.2, 88 * 0.015);
}

TEST_P(Baking, MergesTheCollinearPiecesOfABorder) {
    LevelMaker maker(GetParam());
    for (int z = 0; z < 30; ++z) {
        for (int x = 0; x < 30; ++x)
            maker.Floor({1.0 * x, 1.0 * z, x + 1.0, z + 1.0}, 0,
                        std::min(x, z) >= 5 && std::max(x, z) < 25 ? "mud" : "ground");
    }
    const NavData navData = MustBake(maker.Level());
    std::size_t muddy = 0;
    for (std::size_t index = 0; index < navData.GetTriangleCount(); ++index)
        muddy += navData.GetTriangleTag(index).Is("mud") ? 1 : 0;
    EXPECT_LE(muddy, GetParam().degrees == 0 ? 2U : 4U);
    EXPECT_NEAR(AreaOfTag(navData, "mud"), 400, 0.05);
}

TEST_P(Baking, CutsVolumesExactlyAndOnlyAtTheirHeight) {
    const Placement& at = GetParam();
    const LevelGeometry level = LevelMaker(at).Floor({0, 0, 30, 20}).Floor({0, 0, 30, 20}, 3, "roof").Level();
    const NavData plain = MustBake(level);
    const NavData navData = MustBake(level, {.volumes = {{PrismOver(at, {3, 3, 5, 5}, -1, 1), {}, true},
                                                         {PrismOver(at, {2, 2, 22, 10}, -1, 1), "fire"},
                                                         {PrismOver(at, {20, 8, 25, 15}, -1, 1), "water"}}});
    EXPECT_NEAR(AreaOfTag(navData, "fire"), 160 - 4 - 4, 0.04);
    EXPECT_NEAR(AreaOfTag(navData, "water"), 35, 0.02);
    EXPECT_NEAR(AreaOfTag(navData, "roof"), AreaOfTag(plain, "roof"), 0.01);
    EXPECT_NEAR(navData.ComputeArea(), plain.ComputeArea() - 4, 0.05);
}

TEST_P(Baking, KeepsTheRadiusFromUnwalkableTags) {
    const Placement& at = GetParam();
    const LevelGeometry level = LevelMaker(at).Floor({0, 0, 12, 12}).Floor({4, 4, 8, 8}, 0, "lava").Level();
    const NavData navData = MustBake(level, {.unwalkableTags = {"lava"}});
    EXPECT_EQ(navData.GetTags().size(), 1U);
    EXPECT_FALSE(SpotAt(navData, at.At(3.8, 6)));
    EXPECT_TRUE(SpotAt(navData, at.At(3.3, 6)));
}

TEST_P(Baking, AnUnwalkableStripThatIsThinnerThanACellStillDivides) {
    const Placement& at = GetParam();
    for (const double x : {6.0, 6.07, 6.13}) {
        const LevelGeometry level =
            LevelMaker(at).Floor({0, 0, 12, 12}).Floor({x, 0, x + 0.02, 12}, 0, "wire").Level();
        const NavData navData = MustBake(level, {.unwalkableTags = {"wire"}});
        EXPECT_EQ(navData.GetTags().size(), 1U);
        for (int z = 1; z < 12; ++z) {
            EXPECT_FALSE(SpotAt(navData, at.At(x + 0.01, z)));
            EXPECT_TRUE(SpotAt(navData, at.At(x - 0.8, z)));
        }
    }
}

TEST_P(Baking, LimitsTheLengthOfEdges) {
    const LevelGeometry level = LevelMaker(GetParam()).Floor({0, 0, 20, 12}).Level();
    const NavData navData = MustBake(level, {.maxEdgeLength = 2});
    EXPECT_NEAR(navData.ComputeArea(), MustBake(level).ComputeArea(), 0.05);
    for (std::size_t index = 0; index < navData.GetTriangleCount(); ++index) {
        const auto [a, b, c] = navData.GetTriangle(index);
        EXPECT_LE(std::max({PlanDistance(a, b), PlanDistance(b, c), PlanDistance(c, a)}), 2.001);
    }
}

TEST(BakeIslands, DropsOnlyTheSmallOnesEvenAcrossASeam) {
    const LevelGeometry level =
        LevelMaker().Floor({5, 5, 12, 12}).Floor({-0.8, -0.8, 0.8, 0.8}, 0, "stool").Level();
    EXPECT_EQ(AreaOfTag(MustBake(level), "stool"), 0);
    EXPECT_GT(AreaOfTag(MustBake(level, {.minIslandArea = 0}), "stool"), 0.3);
}

TEST(BakeFarAway, GivesTheSameGroundAHundredKilometresOut) {
    const NavData near = MustBake(Hills({"", 20, {}}));
    const NavData far = MustBake(Hills({"", 20, {100000, 3000, -100000}}));
    EXPECT_NEAR(far.ComputeArea(), near.ComputeArea(), 0.005 * near.ComputeArea());
    EXPECT_NEAR(AreaOfTag(far, "grass"), 15 * 18, 0.5);
}

TEST(BakeThreads, GiveTheSameBytesForAnyThreadCount) {
    LevelGeometry level = Hills(kPlacements[2]);
    BakeSettings settings{.volumes = {{PrismOver(kPlacements[2], {3, 3, 30, 5}, -9, 9), "fire"}},
                          .generatedLinks = {3, 2, 2}};
    const std::vector<std::byte> alone = EncodeNavData(MustBake(level, settings));
    for (const unsigned threads : {2U, 5U}) {
        const auto pool = MakeThreadPool(threads);
        settings.jobs = pool.get();
        EXPECT_TRUE(EncodeNavData(MustBake(level, settings)) == alone);
    }
}

}  // namespace
}  // namespace wend::test
