// Time limits and statistics. No test here depends on how fast the machine is: a limit is either zero or an
// hour.
#include <gtest/gtest.h>

#include <thread>

#include "core/random.h"
#include "support/allocations.h"
#include "support/stage.h"
#include "wend/bot/navigator.h"
#include "wend/bot/planners.h"
#include "wend/database/threat_cost_map.h"
#include "wend/query/astar_query.h"

namespace wend {
namespace {

using namespace std::chrono_literals;
using test::Must;

WEND_PLACED_SUITE(Budgets);

/// The sector of 30 by 30 at a place in a row, with pillars on it.
NavData Pillars(const test::Placement& here, int place) {
    test::SceneBuilder plan(here);
    plan.Floor({30.0 * place, 0, 30.0 * place + 30, 30}, {}, 0, 5);
    detail::Random random(place);
    for (int pillar = 0; pillar < 36; ++pillar) {
        const double x = 30.0 * place + 5 * (pillar % 6) + random.Between(1, 3);
        const int row = pillar / 6;
        const double z = 5 * row + random.Between(1, 3);
        plan.Hole({x, z, x + 1, z + 1});
    }
    return plan.Build();
}

/// Navigators that cross two sectors, while a crate moves beside a third that has just come.
struct BusyStage : test::Stage {
    explicit BusyStage(const test::Placement& here) : Stage(here, Pillars(here, 0)) {
        Must(database.AddNavData(Pillars(here, 1)));
        database.Update();
        Must(database.AddNavData(Pillars(here, 2)));
        crate = Must(database.AddObstacle(BoxObstacle{.position = At(80, 15), .cutsMesh = true}));
        for (int index = 0; index < 6; ++index) {
            const Vec3f start = At(0.5, 0.5 + 5 * index);
            navigators.emplace_back(Must(world.AddBot({.position = start, .updatesPosition = true})));
            Must(navigators.back().MoveTo(At(40.5, 0.5 + 5 * index)));
        }
    }

    WorldStats Update(const WorldBudget& budget) {
        if (++updates % 8 == 0)
            Must(database.SetObstacle(crate,
                                      BoxObstacle{.position = At(80, 10 + updates % 7), .cutsMesh = true}));
        Must(world.Update(tick, budget));
        return world.GetUpdateStats();
    }
    [[nodiscard]] std::ptrdiff_t Count(NavigatorState state) const {
        return std::ranges::count(navigators, state, &Navigator::GetState);
    }

    ObstacleId crate;
    std::vector<Navigator> navigators;
    int updates = 0;
};

TEST_P(Budgets, GiveEachPhaseOneSliceWhenThereIsNoTime) {
    BusyStage stage(GetParam());
    const WorldStats first = stage.Update({.time = 0us});
    EXPECT_GT(first.edits.steps, 0U);
    EXPECT_GT(first.edits.waiting, 0U);
    EXPECT_GT(first.planning.steps, 0U);
    EXPECT_GT(first.planning.waiting, 0U);
    EXPECT_EQ(first.bots.steps, 6U);
    std::uint64_t upkeepSteps = 0;
    while (stage.Count(NavigatorState::Arrived) < 6 && stage.updates < 3000) {
        const std::ptrdiff_t planning = stage.Count(NavigatorState::Planning);
        const WorldStats stats = stage.Update({.time = 0us});
        ASSERT_LE(stats.planning.steps, 128U);
        ASSERT_GE(stage.Count(NavigatorState::Planning), planning - 1) << "one route is taken at a time";
        upkeepSteps += stats.upkeep.steps;
    }
    EXPECT_EQ(stage.Count(NavigatorState::Arrived), 6);
    EXPECT_GT(upkeepSteps, 0U);
    EXPECT_TRUE(stage.database.Validate());
}

TEST_P(Budgets, StillCountStepsUnderATimeLimit) {
    BusyStage stage(GetParam());
    const WorldBudget budget{.database = {.editSteps = 0, .upkeepSteps = 0}, .queries = {30}, .time = 1h};
    for (int update = 0; update < 2; ++update) {
        const WorldStats stats = stage.Update(budget);
        EXPECT_EQ(stats.edits.steps + stats.upkeep.steps, 0U);
        EXPECT_EQ(stats.planning.steps, 30U);
    }
    stage.database.Update({.time = std::chrono::microseconds::max()});
    const DatabaseStats stats = stage.database.GetUpdateStats();
    EXPECT_GT(stats.edits.steps, 0U);
    EXPECT_EQ(stats.edits.waiting + stats.upkeep.waiting, 0U);
    EXPECT_EQ(stats.edits.bytes + stats.upkeep.bytes, stage.database.GetMemoryUsage());
}

TEST_P(Budgets, PutEvenAPlannerThatAnswersAtOnceUnderTheTimeLimit) {
    BusyStage stage(GetParam());
    while (stage.Count(NavigatorState::Moving) < 6) stage.Update({});
    stage.navigators[0].SetPlanner(MakeNavMeshPlanner(PlanTiming::AtOnce));
    for (int update = 0; update < 10; ++update) stage.Update({.queries = {0}, .time = 1h});
    EXPECT_EQ(stage.world.GetUpdateStats().planning.waiting, 1U);
}

/// Takes longer than any limit of these tests.
struct SlowMap : ITriangleCostMap {
    void Recompute() override {
        std::this_thread::sleep_for(1ms);
        ++calls;
    }
    int calls = 0;
};

TEST(Budget, MakesWorkThatOverrunsMissTurns) {
    BusyStage stage(test::Placement{});
    SlowMap map;
    map.BindToDatabase(&stage.database);
    std::vector<AStarQuery<>> searches(3000);
    for (AStarQuery<>& search : searches) {
        search.BindToDatabase(&stage.database);
        search.Initialize(stage.At(0.5, 0.5), stage.At(55.5, 25.5));
        Must(stage.world.GetQueryQueue().Push(search));
    }
    for (int update = 0; update < 12; ++update) {
        map.RequestRecompute();
        stage.Update({.time = 100us});
    }
    EXPECT_GE(map.calls, 3);
    EXPECT_LE(map.calls, 6);
}

TEST(Statistics, ShowNothingAndAllocateNothingInAWorldAtRest) {
    BusyStage stage(test::Placement{});
    for (Navigator& navigator : stage.navigators) navigator.Stop();
    stage.database.Update();
    stage.Run(1);
    stage.database.Update();
    const std::size_t before = test::AllocationCount();
    Must(stage.world.Update(stage.tick, {.time = 1ms}));
    const WorldStats stats = stage.world.GetUpdateStats();
    EXPECT_EQ(test::AllocationCount(), before);
    for (const PhaseStats& phase : {stats.edits, stats.upkeep, stats.planning}) {
        EXPECT_EQ(phase.time, 0ns);
        EXPECT_EQ(phase.steps + phase.waiting, 0U);
    }
}

}  // namespace
}  // namespace wend
