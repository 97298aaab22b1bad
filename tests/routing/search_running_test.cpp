// How a search runs: odd input, limits, slices, memory and threads.
#include <gtest/gtest.h>

#include <limits>
#include <vector>

#include "routing/search_scenes.h"
#include "support/allocations.h"
#include "support/patchwork.h"
#include "wend/core/jobs.h"
#include "wend/query/prepare_costs.h"

namespace wend::test {
namespace {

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
