// What PrepareCosts makes, and what that does to searches.
#include <gtest/gtest.h>

#include "database/database_state.h"
#include "routing/search_scenes.h"
#include "support/patchwork.h"
#include "wend/query/prepare_costs.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(PreparedSearching);

TEST_P(PreparedSearching, PreparedCostsNeverMakeALaterAnswerWrong) {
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

TEST(Search, PreparingAPerTrianglePolicyNamesMissingDataAndInvalidCosts) {
    Database database(StreetScene({}));
    EXPECT_EQ(PrepareCosts<PricedByTriangle>(database).GetError().code, ErrorCode::MissingUserData);
    for (const float multiplier : {0.0F, -2.0F, NAN}) {
        const Prices prices{{{"street", multiplier}}};
        EXPECT_EQ(PrepareCosts<PricedByTriangle>(database, &prices).GetError().code, ErrorCode::InvalidCost);
    }
}

struct EstimatesByTriangle : PricedByTriangle {
    static float GetHeuristicFromDistanceToDest(const Prices* /*prices*/, float distance) { return distance; }
};

TEST(Search, PreparingAPolicyThatTablesCannotServeMakesOnlyLandmarks) {
    Database database(PillarRoom({}), {.useLandmarks = false});
    const Prices prices;
    ASSERT_TRUE(PrepareCosts<EstimatesByTriangle>(database, &prices));
    const detail::DatabaseState& state = detail::Access::GetState(database);
    EXPECT_NE(state.upkeep.sets.Plain().LandmarksFor(state.mesh), nullptr);
    for (const auto& set : state.upkeep.sets.All()) EXPECT_FALSE(set->hasTables);
    ExpectCost(CheckedPath<EstimatesByTriangle>(database, {2, 0, 10}, {18, 0, 10}, &prices), 16.649);
}

}  // namespace
}  // namespace wend::test
