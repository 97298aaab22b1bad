#include <gtest/gtest.h>

#include <limits>
#include <vector>

#include "support/allocations.h"
#include "support/patchwork.h"
#include "support/path_checks.h"
#include "wend/core/jobs.h"
#include "wend/query/prepare_costs.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(Searching);

void ExpectCost(const FoundPath& path, double cost) {
    ASSERT_EQ(path.result, PathResult::Found);
    EXPECT_NEAR(path->Cost(), cost, std::max(0.02, 0.001 * cost));
}

void ExpectPoints(const FoundPath& path, std::initializer_list<Vec3f> points) {
    ASSERT_EQ(path->Points().size(), points.size());
    for (std::size_t index = 0; index < points.size(); ++index) {
        EXPECT_LT(Distance(path->Points()[index].position, points.begin()[index]), 0.02F)
            << "point " << index;
    }
}

template <class Logic = DefaultTraverseLogic>
AStarQuery<Logic> Prepared(const Database& database, Vec3f from, Vec3f to,
                           UserDataOf<Logic>* userData = nullptr) {
    AStarQuery<Logic> search;
    search.BindToDatabase(&database);
    search.Initialize(from, to);
    search.SetTraverseLogicUserData(userData);
    return search;
}

NavData PillarRoom(const Placement& at) {
    return SceneBuilder(at).Floor({0, 0, 20, 20}, {}, 0, 4).Hole({8, 8, 12, 12}).Build();
}
NavData StreetScene(const Placement& at) {
    return SceneBuilder(at).Floor({0, 0, 40, 20}).Paint({-1, 8, 41, 12}, "street").Build();
}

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

TEST_P(Searching, LeavesForbiddenGroundByTheNearestExitThatLeadsOn) {
    const Placement& at = GetParam();
    const Database database(StreetScene(at));
    const Prices prices{{{"street", kNever}}};
    auto search = Prepared<Allowing>(database, at.At(10, 9), at.At(13, 4), &prices);
    search.PerformQueryBlocking();
    EXPECT_EQ(search.GetResult(), PathResult::StartForbidden);

    search.SetLeaveForbiddenGround(true);
    search.PerformQueryBlocking();
    ExpectPoints({search.GetResult(), search.GetPath()}, {at.At(10, 9), at.At(10, 8), at.At(13, 4)});
    EXPECT_NEAR(search.GetPath().Cost(), 6, 0.02);
    EXPECT_EQ(search.GetEscapeEdgeCount(), 1U);

    search.Initialize(at.At(10, 9), at.At(13, 16));
    search.PerformQueryBlocking();
    ExpectPoints({search.GetResult(), search.GetPath()}, {at.At(10, 9), at.At(10, 12), at.At(13, 16)});
}

TEST_P(Searching, LeavesForbiddenGroundThroughOtherForbiddenGroundOnlyWhenEnclosed) {
    const Placement& at = GetParam();
    const Prices prices{{{"fire", kNever}, {"lawn", kNever}, {"door", kNever}}};
    struct Case {
        NavTag west;
        NavTag east;
        PathResult result;
    };
    for (const Case& asked :
         {Case{"ground", "lawn", PathResult::Unreachable}, Case{"fire", "lawn", PathResult::Found},
          Case{"fire", {"door", "open"}, PathResult::StartForbidden},
          Case{"fire", {"door", "", 7}, PathResult::StartForbidden}}) {
        const Database database(SceneBuilder(at)
                                    .Floor({0, 0, 2, 4}, asked.west)
                                    .Floor({2, 0, 8, 4}, "fire")
                                    .Floor({8, 0, 9, 4}, asked.east)
                                    .Floor({9, 0, 14, 4})
                                    .Build());
        auto search = Prepared<Allowing>(database, at.At(7, 2), at.At(12, 2), &prices);
        search.SetLeaveForbiddenGround(true);
        search.PerformQueryBlocking();
        EXPECT_EQ(search.GetResult(), asked.result);
        EXPECT_NEAR(search.GetPath().Cost(), asked.result == PathResult::Found ? 5 : 0, 0.01);
    }
}

TEST_P(Searching, SettlesForAPointNearAGoalThatCannotBeReached) {
    const Placement& at = GetParam();
    const Database database(StreetScene(at));
    const Prices prices{{{"street", kNever}}};
    struct Case {
        Vec3f goal;
        PathResult failure;
        float gap;
        Vec3f end;
    };
    for (const Case& asked : {Case{at.At(6, 9), PathResult::GoalForbidden, 1, at.At(6, 8)},
                              Case{at.At(6, 13), PathResult::Unreachable, 5, at.At(6, 8)},
                              Case{at.At(6, -2), PathResult::GoalOutside, 2, at.At(6, 0)}}) {
        auto search = Prepared<Allowing>(database, at.At(2, 5), asked.goal, &prices);
        for (const float distance : {0.0F, asked.gap - 0.1F}) {
            search.SetClosestDistance(distance);
            search.PerformQueryBlocking();
            EXPECT_EQ(search.GetResult(), asked.failure);
        }
        search.SetClosestDistance(asked.gap + 0.1F);
        search.PerformQueryBlocking();
        EXPECT_EQ(search.GetResult(), PathResult::Partial);
        ExpectPoints({search.GetResult(), search.GetPath()}, {at.At(2, 5), asked.end});
    }
}

TEST_P(Searching, HooksEndsThatAreSlightlyOffTheMesh) {
    const Placement& at = GetParam();
    const Database database(PillarRoom(at));
    auto search = Prepared(database, at.At(-0.3, 2, 0.9), at.At(18, 2, -0.4));
    search.PerformQueryBlocking();
    ExpectPoints({search.GetResult(), search.GetPath()}, {at.At(0, 2), at.At(18, 2)});
    search.SetHookingTolerance({.sideways = 0.1F});
    search.PerformQueryBlocking();
    EXPECT_EQ(search.GetResult(), PathResult::StartOutside);
    EXPECT_EQ(FindPath(database, at.At(2, 2), at.At(2, 2, 9)).result, PathResult::GoalOutside);
    ExpectPoints(FindPath(database, at.At(2, 2), at.At(2, 2)), {at.At(2, 2), at.At(2, 2)});
}

TEST_P(Searching, PreparedCostsNeverMakeALaterAnswerWrong) {
    const Placement& at = GetParam();
    Patchwork world(7, 12, true, at);
    Database prepared(world.Build());
    const Database plain(world.Build(), {.useLandmarks = false});
    const Prices before{{{"grass", 6.0F}, {"mud", 9.0F}, {"water", kNever}}};
    ASSERT_TRUE(PrepareCosts<PricedByTag>(prepared, &before));
    for (const Prices& after :
         {before, Prices{{{"grass", 0.3F}, {"water", kNever}}}, Prices{{{"mud", 2.0F}}}, Prices{}}) {
        for (int trip = 0; trip < 10; ++trip) {
            const Vec3f from = world.RandomPoint(after);
            const Vec3f to = world.RandomPoint(after);
            const float expected = CheckedPath<PricedByTag>(plain, from, to, &after)->Cost();
            EXPECT_NEAR(CheckedPath<PricedByTag>(prepared, from, to, &after)->Cost(), expected,
                        0.003 * expected);
        }
    }
}

TEST(Search, PreparedCostsSaveStepsAndKeepToTheirMemoryCap) {
    Patchwork world(3, 30, true, {});
    const Prices prices{{{"ground", 3.0F}, {"grass", 6.0F}, {"mud", 9.0F}}};
    constexpr std::size_t kCap = 1500000;
    Database database(world.Build(), {.maxPreparedBytes = kCap});
    const std::size_t bytes = database.GetMemoryUsage();
    auto search = Prepared<PricedByTag>(database, {2, 0, 2}, {110, 0, 110}, &prices);
    search.SetHookingTolerance({.sideways = 5});
    search.PerformQueryBlocking();
    const std::uint64_t unprepared = search.GetStepCount();
    ASSERT_TRUE(PrepareCosts<PricedByTag>(database, &prices, PrepareMode::InUpdate));
    int updates = 0;
    for (; database.HasPendingUpkeep(); ++updates) database.Update({.upkeepSteps = 2000});
    EXPECT_GT(updates, 10);
    search.PerformQueryBlocking();
    ASSERT_EQ(search.GetResult(), PathResult::Found);
    EXPECT_LT(3 * search.GetStepCount(), unprepared);

    for (const float mud : {2.0F, 3.0F, 4.0F}) {
        const Prices other{{{"ground", 1.5F}, {"mud", mud}}};
        ASSERT_TRUE(PrepareCosts<PricedByTag>(database, &other));
        EXPECT_GT(database.GetMemoryUsage(), bytes + kCap / 4);
        EXPECT_LT(database.GetMemoryUsage(), bytes + kCap + kCap / 50);
    }
    Database small(world.Build(), {.maxPreparedBytes = 100});
    EXPECT_EQ(PrepareCosts<PricedByTag>(small, &prices).GetError().code, ErrorCode::LimitExceeded);
}

struct BoundsItsOwnCosts : PricedByTag {
    static float GetHeuristicFromDistanceToDest(const Prices* /*prices*/, float distance) {
        return 0.25F * distance;
    }
};

TEST(Search, UsesAPolicysOwnBound) {
    const Database database(SceneBuilder({}).Floor({0, 0, 100, 18}).Floor({0, 18, 100, 20}, "road").Build());
    const Prices prices{{{"road", 0.25F}}};
    ExpectCost(CheckedPath<BoundsItsOwnCosts>(database, {5, 0, 7}, {95, 0, 7}, &prices), 43.801);
}

TEST(Search, NamesEveryBadInput) {
    constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
    Database database(StreetScene({}));
    for (const float multiplier : {0.0F, -2.0F, kNan, -kNever}) {
        const Prices prices{{{"street", multiplier}}};
        EXPECT_EQ(FindPath<PricedByTag>(database, {2, 0, 2}, {38, 0, 18}, &prices).result,
                  PathResult::InvalidCost);
        EXPECT_EQ(FindPath<PricedByTriangle>(database, {2, 0, 2}, {38, 0, 18}, &prices).result,
                  PathResult::InvalidCost);
        EXPECT_EQ(FindPath<BoundsItsOwnCosts>(database, {2, 0, 2}, {38, 0, 18}, &prices).result,
                  PathResult::InvalidCost);
        EXPECT_EQ(PricedRay<PricedByTag>(database, {2, 0, 2}, {38, 0, 18}, &prices).GetResult(),
                  RayResult::InvalidCost);
        EXPECT_EQ(PrepareCosts<PricedByTag>(database, &prices).GetError().code, ErrorCode::InvalidCost);
    }
    EXPECT_EQ(FindPath(database, {kNan, 0, 2}, {3, 0, 3}).result, PathResult::InvalidInput);
    EXPECT_EQ(FindPath(database, {2, 0, 2}, {1e30F, 0, 3}).result, PathResult::InvalidInput);
    EXPECT_EQ(CheckedPath(database, {2, 0, 2}, {3, 0, 3}, nullptr, -1).result, PathResult::InvalidInput);
    EXPECT_EQ(FindPath(Database(), {2, 0, 2}, {3, 0, 3}).result, PathResult::StartOutside);

    AStarQuery<> search;
    search.PerformQueryBlocking();
    EXPECT_EQ(search.GetResult(), PathResult::NotDone);
    search.Initialize({}, {});
    search.PerformQueryBlocking();
    EXPECT_EQ(search.GetResult(), PathResult::NotBound);
}

TEST(Search, SurvivesExtremeMultipliers) {
    const Database database(StreetScene({}));
    for (const float multiplier : {1e-9F, 1e9F}) {
        const Prices prices{{{"street", multiplier}}};
        const FoundPath path = CheckedPath<PricedByTag>(database, {2, 0, 2}, {38, 0, 18}, &prices);
        ExpectCost(path, multiplier < 1 ? 12 : 4e9);
    }
}

TEST(Search, CanBeLimitedCancelledAndDisplacedFromItsMemory) {
    const Database database(PillarRoom({}));
    WorkingMemory memory;
    auto search = Prepared(database, {2, 0, 10}, {18, 0, 10});
    search.Advance(1, &memory);
    auto other = Prepared(database, {10, 0, 2}, {10, 0, 18});
    other.PerformQueryBlocking(&memory);
    search.PerformQueryBlocking(&memory);
    EXPECT_EQ(search.GetPath(), FindPath(database, {2, 0, 10}, {18, 0, 10}).path);

    search.SetMaxSteps(2);
    search.PerformQueryBlocking();
    EXPECT_EQ(search.GetResult(), PathResult::StepLimit);
    search.Restart();
    search.Cancel();
    EXPECT_EQ(search.GetResult(), PathResult::Cancelled);
}

TEST(Search, SurvivesUserDataThatChangesBetweenSlices) {
    const Database database(SceneBuilder({})
                                .Floor({0, 0, 8, 40})
                                .Paint({-1, 8, 9, 12}, "mud")
                                .Paint({-1, 20, 9, 24}, "sand")
                                .Build());
    Prices prices{{{"mud", 4.0F}}};
    auto search = Prepared<PricedByTag>(database, {2, 0, 2}, {6, 0, 38}, &prices);
    search.PerformQueryBlocking();
    const std::uint64_t steps = search.GetStepCount();
    search.Restart();
    search.Advance(steps - 1);
    prices.byTag["mud"] = kNever;
    search.PerformQueryBlocking();
    ASSERT_EQ(search.GetResult(), PathResult::Found);
    EXPECT_NEAR(search.GetPath().Length(), 36.3, 0.2);
    search.PerformQueryBlocking();
    EXPECT_EQ(search.GetResult(), PathResult::Unreachable);
}

TEST(Search, AcceptsAnyFiniteTolerance) {
    const Database database(PillarRoom({}));
    EXPECT_TRUE(CheckedPath(database, {2, 0, 10}, {18, 0, 10}, nullptr, 3e38F));
}

TEST(Search, PreparedLandmarksAllowForAGoalWhereForbiddenGroundTouches) {
    // The goal is the corner where two allowed squares meet. One is next to the start, the other far round.
    SceneBuilder scene({});
    scene.Floor({0, 0, 40, 40}, {}, 0, 4).Paint({4, 20, 20, 24}, "water").Paint({20, 16, 40, 20}, "water");
    Database database(scene.Build());
    const Prices prices{{{"water", kNever}}};
    ASSERT_TRUE(PrepareCosts<Allowing>(database, &prices));
    ExpectCost(CheckedPath<Allowing>(database, {30, 0, 10}, {20, 0, 20}, &prices), std::sqrt(136) + 4);
    ExpectCost(CheckedPath<Allowing>(database, {10, 0, 30}, {20, 0, 20}, &prices), std::sqrt(136) + 4);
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

TEST(Search, AWarmedUpQueryAllocatesNothing) {
    Patchwork world(5, 12, true, {});
    const Database database(world.Build());
    const Prices prices{{{"mud", 3.0F}, {"water", kNever}}};
    std::vector<Vec3f> points(20);
    for (Vec3f& point : points) point = world.RandomAwkwardPoint(prices);
    auto cones = Prepared<Allowing>(database, {}, {}, &prices);
    auto priced = Prepared<PricedByTag>(database, {}, {}, &prices);
    std::size_t allocations = 0;
    for (int pass = 0; pass < 3; ++pass) {
        const std::size_t before = AllocationCount();
        for (std::size_t index = 1; index < points.size(); ++index) {
            for (AStarQueryBase* search : std::initializer_list<AStarQueryBase*>{&cones, &priced}) {
                search->Initialize(points[index - 1], points[index]);
                search->PerformQueryBlocking();
            }
            PricedRay<PricedByTag>(database, points[index - 1], points[index], &prices);
        }
        allocations = AllocationCount() - before;
    }
    EXPECT_EQ(allocations, 0U);
}

TEST(Search, ThreadsGetTheSamePathsAsOne) {
    Patchwork world(9, 10, true, {});
    const Database database(world.Build());
    const Prices prices{{{"mud", 3.0F}}};
    std::vector<Vec3f> points(33);
    for (Vec3f& point : points) point = world.RandomPoint(prices);
    const auto search = [&](std::size_t index) {
        return index % 2 == 0
                   ? FindPath(database, points[index], points[index + 1]).path
                   : FindPath<PricedByTag>(database, points[index], points[index + 1], &prices).path;
    };
    std::vector<Path> paths(points.size() - 1);
    MakeThreadPool(4)->Run(paths.size(), [&](std::size_t index, unsigned) { paths[index] = search(index); });
    for (std::size_t index = 0; index < paths.size(); ++index) EXPECT_EQ(paths[index], search(index));
}

}  // namespace
}  // namespace wend::test
