// Which route a search finds, in scenes whose answers can be worked out by hand.
#include <gtest/gtest.h>

#include "routing/search_scenes.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(Searching);

TEST_P(Searching, CrossesSquaresOfEqualCostInOneSegment) {
    const Placement& at = GetParam();
    SceneBuilder scene(at);
    for (int square = 0; square < 100; ++square) {
        const double x = 4.0 * (square % 10);
        const double z = 4.0 * std::floor(square / 10.0);
        scene.Floor({x, z, x + 4, z + 4}, "tag" + std::to_string(square));
    }
    const Database database(scene.Build());
    const Prices prices;
    for (const FoundPath& path :
         {CheckedPath(database, at.At(2, 2), at.At(38, 22)),
          CheckedPath<PricedByTag>(database, at.At(2, 2), at.At(38, 22), &prices),
          CheckedPath<PricedByTriangle>(database, at.At(2, 2), at.At(38, 22), &prices)}) {
        ExpectCost(path, 41.183);
        EXPECT_EQ(path->EdgeCount(), 1U);
    }
}

TEST_P(Searching, CrossesADearStreetAlmostSquarely) {
    const Placement& at = GetParam();
    const Database database(StreetScene(at));
    const Prices prices{{{"street", 4.0F}}};
    const FoundPath path = CheckedPath<PricedByTag>(database, at.At(2, 2), at.At(38, 18), &prices);
    ExpectCost(path, 53.492);
    ExpectPoints(path, {at.At(2, 2), at.At(19.513, 8), at.At(20.487, 12), at.At(38, 18)});
    ExpectCost(FindPath<PricedByTriangle>(database, at.At(2, 2), at.At(38, 18), &prices), 53.492);
}

TEST_P(Searching, GoesAroundMud) {
    const Placement& at = GetParam();
    const Database database(
        SceneBuilder(at).Floor({0, 0, 30, 20}, {}, 0, 5).Paint({10, -1, 20, 15}, "mud").Build());
    const Prices prices{{{"mud", 10.0F}}};
    const FoundPath path = CheckedPath<PricedByTag>(database, at.At(6, 6), at.At(24, 6), &prices);
    ExpectCost(path, 29.698);
    ExpectPoints(path, {at.At(6, 6), at.At(10, 15), at.At(20, 15), at.At(24, 6)});
}

TEST_P(Searching, GoesIntoMudInAsFewStepsAsOutOfIt) {
    const Placement& at = GetParam();
    const Database database(
        SceneBuilder(at).Floor({0, 0, 80, 80}, {}, 0, 4).Paint({50, 30, 70, 50}, "mud").Build());
    const Prices prices{{{"mud", 8.0F}}};
    const auto stepsOf = [&](Vec3f from, Vec3f to) {
        auto search = Prepared<PricedByTag>(database, from, to, &prices);
        search.PerformQueryBlocking();
        ExpectCost({search.GetResult(), search.GetPath()}, 40 + 8 * 9);
        return search.GetStepCount();
    };
    EXPECT_EQ(stepsOf(at.At(10, 41), at.At(59, 41)), stepsOf(at.At(59, 41), at.At(10, 41)));
}

TEST_P(Searching, TakesAOneWayTeleporterOnlyForwardWhicheverEndIsDearer) {
    const Placement& at = GetParam();
    Database database(
        SceneBuilder(at).Floor({0, 0, 200, 10}, {}, 0, 10).Paint({95, -1, 105, 11}, "mud").Build());
    // Both of its ends lie away from the straight way.
    const LinkId link =
        *database.GetNavGraph().AddLink({.from = at.At(2, 5), .to = at.At(112, 5), .cost = 1});
    database.Update();
    const Prices prices{{{"mud", 3.0F}}};
    const Vec3f west = at.At(31, 5);
    const Vec3f inMud = at.At(101, 5);
    const FoundPath in = CheckedPath<PricedByTag>(database, west, inMud, &prices);
    ExpectCost(in, 29 + 1 + 7 + 3 * 4);
    ExpectPoints(in, {west, at.At(2, 5), at.At(112, 5), inMud});
    EXPECT_EQ(in->Points()[1].link, link);
    ExpectCost(CheckedPath<PricedByTag>(database, inMud, west, &prices), 3 * 6 + 64);

    const Prices cheapMud{{{"mud", 0.5F}}};
    ExpectCost(CheckedPath<PricedByTag>(database, inMud, west, &cheapMud), 0.5 * 6 + 64);
}

TEST_P(Searching, JoinsARoadThatCostsLessThanOne) {
    const Placement& at = GetParam();
    const Database database(SceneBuilder(at).Floor({0, 0, 100, 18}).Floor({0, 18, 100, 20}, "road").Build());
    const Prices prices{{{"road", 0.25F}}};
    const FoundPath path = CheckedPath<PricedByTag>(database, at.At(5, 7), at.At(95, 7), &prices);
    ExpectCost(path, 43.801);
    ExpectPoints(path, {at.At(5, 7), at.At(7.840, 18), at.At(92.160, 18), at.At(95, 7)});
    ExpectCost(FindPath<PricedByTriangle>(database, at.At(5, 7), at.At(95, 7), &prices), 43.801);
}

TEST_P(Searching, LeavesAPolygonAndComesBack) {
    const Placement& at = GetParam();
    const Database database(SceneBuilder(at).Floor({0, 2, 20, 10}, "mud").Floor({0, 0, 20, 2}).Build());
    const Prices prices{{{"mud", 10.0F}}};
    ExpectCost(CheckedPath<PricedByTag>(database, at.At(1, 3), at.At(19, 3), &prices), 37.900);
    ExpectCost(CheckedPath<PricedByTag>(database, at.At(1, 3), at.At(19, 3), &prices, 0.02F), 37.900);
}

TEST_P(Searching, PricesAPathThatStartsOnABorder) {
    const Placement& at = GetParam();
    const Database database(SceneBuilder(at).Floor({0, 0, 10, 10}).Floor({10, 0, 20, 10}, "mud").Build());
    const Prices prices{{{"mud", 20.0F}}};
    for (int step = 1; step < 100; ++step) {
        ExpectCost(CheckedPath<PricedByTag>(database, at.At(10, 0.1 * step), at.At(18, 0.1 * step), &prices),
                   160);
    }
}

TEST_P(Searching, KeepsACornerThatIsAboveTheStart) {
    // A stairwell that winds twice around a square pillar.
    const Placement& at = GetParam();
    SceneBuilder scene(at);
    const std::array<std::array<double, 2>, 4> around{{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
    for (std::size_t flight = 0; flight < 8; ++flight) {
        const auto [x0, z0] = around[flight % 4];
        const auto [x1, z1] = around[(flight + 1) % 4];
        const auto low = static_cast<double>(flight);
        scene.Polygon({{x0, z0, low}, {3 * x0, 3 * z0, low}, {3 * x1, 3 * z1, low + 1}, {x1, z1, low + 1}},
                      flight == 7 ? "mud" : "ground");
    }
    const Database database(scene.Build());
    const Prices prices{{{"mud", 2.0F}}};
    const FoundPath path = CheckedPath<PricedByTag>(database, at.At(1, 1, 0), at.At(-1, -1, 6), &prices);
    ExpectCost(path, 6 * std::sqrt(5));
}

TEST_P(Searching, CrossesLongNarrowStripsAtAnyAngle) {
    // Strips of 1 and 1.001 are all but uniform, so the best cost is that of the straight line.
    const Placement& at = GetParam();
    SceneBuilder scene(at);
    for (int strip = 0; strip < 30; ++strip) {
        scene.Floor({4.0 * strip, 0, 4.0 * strip + 4, 48}, strip % 2 == 0 ? "ground" : "grass");
        scene.Floor({4.0 * strip, 48, 4.0 * strip + 4, 96}, strip % 2 == 0 ? "grass" : "ground");
    }
    const Database database(scene.Build());
    const Prices prices{{{"grass", 1.001F}}};
    for (int step = 0; step < 10; ++step) {
        const Vec3f from = at.At(1, 3 + 4 * step);
        const Vec3f to = at.At(119, 60 - 5 * step);
        EXPECT_LE(CheckedPath<PricedByTag>(database, from, to, &prices, 0.02F)->Cost(),
                  1.02 * Distance(from, to));
    }
}

TEST_P(Searching, FailsAtOnceBetweenUnconnectedFloors) {
    const Placement& at = GetParam();
    const Database database(
        SceneBuilder(at).Floor({0, 0, 20, 20}, {}, 0, 1).Floor({0, 0, 20, 20}, {}, 3).Build());
    auto search = Prepared(database, at.At(2, 2), at.At(18, 18, 3));
    search.PerformQueryBlocking();
    EXPECT_EQ(search.GetResult(), PathResult::Unreachable);
    EXPECT_EQ(search.GetStepCount(), 0U);
    EXPECT_TRUE(search.GetPath().IsEmpty());
}

TEST_P(Searching, HasNoLimitOnNodesOrLength) {
    const Placement& at = GetParam();
    const Database maze(SceneBuilder(at)
                            .Floor({0, 0, 49, 100}, {}, 0, 1)
                            .Floor({51, 0, 100, 100}, {}, 0, 1)
                            .Floor({49, 98, 51, 100}, {}, 0, 1)
                            .Build(),
                        {.useLandmarks = false});
    const FoundPath around = CheckedPath(maze, at.At(45.5, 0.5), at.At(54.5, 0.5));
    ExpectCost(around, 197.126);
    EXPECT_EQ(around->EdgeCount(), 3U);
    const Database corridor(SceneBuilder(at).Floor({0, 0, 600, 2}, {}, 0, 1).Build());
    ExpectCost(CheckedPath(corridor, at.At(0.5, 1), at.At(599.5, 1)), 599);
}

TEST_P(Searching, TakesTheSameSideOfAPillarForAnySliceSize) {
    const Placement& at = GetParam();
    const Database database(PillarRoom(at));
    const Prices prices;
    auto cones = Prepared(database, at.At(2, 10), at.At(18, 10));
    auto points = Prepared<PricedByTriangle>(database, at.At(2, 10), at.At(18, 10), &prices);
    for (AStarQueryBase* search : std::initializer_list<AStarQueryBase*>{&cones, &points}) {
        search->PerformQueryBlocking();
        const Path whole = search->GetPath();
        EXPECT_NEAR(whole.Cost(), 16.649, 0.02);
        for (const std::uint64_t slice : {1, 2, 7}) {
            search->Restart();
            int slices = 0;
            for (; !search->IsFinished(); ++slices) search->Advance(slice);
            EXPECT_EQ(search->GetPath(), whole);
            EXPECT_GT(slices, 1);
        }
    }
}

TEST_P(Searching, EachPolicyCrossesTheStreetItsOwnWay) {
    const Placement& at = GetParam();
    const Database database(SceneBuilder(at)
                                .Floor({0, 0, 40, 30})
                                .Paint({-1, 10, 41, 20}, "street")
                                .Paint({18, 9, 22, 14}, "ground")
                                .Paint({18, 16, 22, 21}, "ground")
                                .Paint({34, 10, 38, 20}, "crosswalk")
                                .Build());
    for (const auto& [multiplier, cost] :
         {std::pair(kNever, 68.856), std::pair(1.0F, 20.0), std::pair(4.0F, 43.857)}) {
        const Prices prices{{{"street", multiplier}}};
        ExpectCost(CheckedPath<PricedByTag>(database, at.At(5, 5), at.At(5, 25), &prices), cost);
    }
    const Prices barred{{{"street", kNever}}};
    ExpectCost(CheckedPath<Allowing>(database, at.At(5, 5), at.At(5, 25), &barred), 68.856);
}

template <class Logic>
void ExpectEntryByTheRampOnly(const Placement& at) {
    const Database database(SceneBuilder(at)
                                .Floor({0, 0, 9, 10})
                                .Floor({9, 0, 10, 8})
                                .Floor({9, 8, 10, 10}, "ramp")
                                .Floor({10, 0, 20, 10}, "water")
                                .Floor({20, 0, 30, 10})
                                .Build());
    const Prices prices{{}, {{"ground", "water"}}};
    const FoundPath in = CheckedPath<Logic>(database, at.At(5, 2), at.At(15, 2), &prices);
    ExpectCost(in, 15.620);
    ExpectPoints(in, {at.At(5, 2), at.At(10, 8), at.At(15, 2)});
    ExpectCost(CheckedPath<Logic>(database, at.At(15, 2), at.At(5, 2), &prices), 10);
    const auto ray = PricedRay<Logic>(database, at.At(5, 2), at.At(15, 2), &prices);
    EXPECT_EQ(ray.GetResult(), RayResult::Blocked);
    EXPECT_LT(Distance(ray.GetArrivalPos(), at.At(10, 2)), 0.01F);
    EXPECT_TRUE(RayCanGo<Logic>(database, at.At(15, 2), at.At(5, 2), &prices));
    EXPECT_EQ(FindPath<Logic>(database, at.At(25, 2), at.At(15, 2), &prices).result, PathResult::Unreachable);
}

TEST_P(Searching, EntersWaterOnlyByTheRamp) {
    ExpectEntryByTheRampOnly<WithTransitions<Allowing>>(GetParam());
    ExpectEntryByTheRampOnly<WithTransitions<PricedByTag>>(GetParam());
    ExpectEntryByTheRampOnly<WithTransitions<PricedByTriangle>>(GetParam());
}

TEST_P(Searching, DoesNotSlipBetweenGroundThatTouchesAtACorner) {
    const Placement& at = GetParam();
    const Prices prices{{{"lava", kNever}, {"sand", 2.0F}}};
    SceneBuilder scene(at);
    scene.Floor({0, 0, 5, 5}).Floor({5, 5, 10, 10}, "sand");
    const Database walled(scene.Build());
    const Database painted(scene.Floor({5, 0, 10, 5}, "lava").Floor({0, 5, 5, 10}, "lava").Build());
    for (const Database* database : {&walled, &painted}) {
        EXPECT_EQ(FindPath<Allowing>(*database, at.At(1, 1), at.At(9, 9), &prices).result,
                  PathResult::Unreachable);
        EXPECT_EQ(FindPath<PricedByTag>(*database, at.At(1, 1), at.At(9, 9), &prices).result,
                  PathResult::Unreachable);
        EXPECT_FALSE(RayCanGo<Allowing>(*database, at.At(1, 1), at.At(9, 9), &prices));
    }
}

TEST_P(Searching, ClimbsARampToTheFloorAboveTheStart) {
    const Placement& at = GetParam();
    const Database database(SceneBuilder(at)
                                .Floor({0, 0, 10, 4})
                                .Floor({0, 0, 10, 10}, {}, 3)
                                .Polygon({{10, 0, 0}, {20, 0, 1.5}, {20, 4, 1.5}, {10, 4, 0}})
                                .Floor({20, 0, 24, 10}, {}, 1.5)
                                .Polygon({{10, 6, 3}, {20, 6, 1.5}, {20, 10, 1.5}, {10, 10, 3}})
                                .Build());
    const FoundPath path = CheckedPath(database, at.At(2, 2), at.At(2, 2, 3));
    // The first leg is straight once the ramp is laid flat, and has a point at the ramp's foot.
    const double ramp = std::sqrt(102.25);
    ExpectPoints(path, {at.At(2, 2), at.At(10, 2 + 16 / (8 + ramp)), at.At(20, 4, 1.5), at.At(20, 6, 1.5),
                        at.At(10, 6, 3), at.At(2, 2, 3)});
    ExpectCost(path, std::hypot(8 + ramp, 2) + 2 + ramp + std::sqrt(80));
}

TEST(Search, WorksAHundredKilometresOut) {
    const Placement far{"Far", 30, {100000, 0, -100000}};
    const Database database(
        SceneBuilder(far).Floor({0, 0, 20, 20}).Hole({8, 8, 12, 12}).Paint({13, -1, 15, 21}, "mud").Build());
    const Prices prices{{{"mud", 1.01F}}};
    for (const FoundPath& path : {FindPath(database, far.At(2, 10), far.At(18, 10)),
                                  FindPath<PricedByTag>(database, far.At(2, 10), far.At(18, 10), &prices)}) {
        ASSERT_TRUE(path);
        EXPECT_NEAR(path->Cost(), 16.66, 0.04);
        for (std::size_t edge = 0; edge < path->EdgeCount(); ++edge) {
            EXPECT_TRUE(RayCanGo(database, path->Points()[edge].position, path->Points()[edge + 1].position));
        }
    }
}

}  // namespace
}  // namespace wend::test
