// Goals where no sector is loaded: searches, bots and navigators.
#include <gtest/gtest.h>

#include "core/random.h"
#include "support/stage.h"
#include "wend/bot/navigator.h"
#include "wend/query/astar_query.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(UnloadedGoals);

/// The square at a place in a row, 20 units wide. In its middle is an island in a pond, and by that a lawn.
NavData PondSector(const Placement& here, int place, double unit = 1) {
    const auto part = [&](double x0, double z0, double x1, double z1) {
        return Rect{(20 * place + x0) * unit, z0 * unit, (20 * place + x1) * unit, z1 * unit};
    };
    SceneBuilder plan(here);
    plan.Floor(part(0, 0, 20, 6))
        .Floor(part(0, 6, 6, 14))
        .Floor(part(14, 6, 20, 14))
        .Floor(part(0, 14, 20, 20));
    return plan.Floor(part(9, 9, 11, 11)).Paint(part(8, 1, 12, 2), "lawn").Build();
}

struct OffTheLawn : SimpleTraverseLogic<> {
    static bool CanTraverseNavTag(void* /*userData*/, const NavTag& tag) { return !tag.Is("lawn"); }
};

AStarQuery<OffTheLawn> HeadFor(const Database& database, Vec3f from, Vec3f to, float closest = 0) {
    AStarQuery<OffTheLawn> search;
    search.BindToDatabase(&database);
    search.SetHeadForUnloadedGoal(true);
    search.SetClosestDistance(closest);
    search.SetHookingTolerance({.sideways = 0});
    search.Initialize(from, to);
    search.PerformQueryBlocking();
    return search;
}

TEST_P(UnloadedGoals, GetARouteToTheNearestPointInSlicesOfAnySize) {
    const Placement& here = GetParam();
    detail::Random random(1);
    for (const double unit : {0.1, 1.0, 100.0}) {
        Database database(PondSector(here, 0, unit));
        Must(database.AddNavData(PondSector(here, 1, unit)));
        for (int trip = 0; trip < 40; ++trip) {
            // The first half of the trips find the upkeep behind.
            database.Update({.upkeepSteps = trip < 20 ? 0 : kUnlimitedSteps});
            const double far = trip % 2 == 0 ? 20 : 200;
            const double x = 20 + far * random.Between(-2, 2);
            const double z = 10 + far * random.Between(-1, 1);
            if (DepthIn({0, 0, 40, 20}, {static_cast<float>(x), static_cast<float>(z)}) > -1) continue;
            const Vec3f goal = here.At(x * unit, z * unit);
            auto search = HeadFor(database, here.At(3 * unit, 3 * unit), goal);
            ASSERT_EQ(search.GetResult(), PathResult::Partial);
            EXPECT_TRUE(search.AwaitsSector());
            const Vec3f nearest = here.At(std::clamp(x, 0.0, 40.0) * unit, std::clamp(z, 0.0, 20.0) * unit);
            const Path path = search.GetPath();
            EXPECT_NEAR(Distance(path.Points().back().position, goal), Distance(nearest, goal), 0.01);

            const std::uint64_t steps = search.GetStepCount();
            search.Restart();
            while (!search.IsFinished()) ASSERT_EQ(search.Advance(1), 1U);
            EXPECT_EQ(search.GetPath(), path);
            EXPECT_EQ(search.GetStepCount(), steps);
        }
    }
}

TEST_P(UnloadedGoals, AreToldFromGoalsThatLoadedGroundRulesOut) {
    const Placement& here = GetParam();
    Database database(PondSector(here, 0));
    for (const int place : {1, 3}) Must(database.AddNavData(PondSector(here, place)));
    const Vec3f start = here.At(3, 3);
    for (const std::uint64_t upkeep : {std::uint64_t{0}, kUnlimitedSteps}) {
        database.Update({.upkeepSteps = upkeep});
        EXPECT_EQ(HeadFor(database, start, here.At(37, 3)).GetResult(), PathResult::Found);
        EXPECT_EQ(HeadFor(database, start, here.At(27, 10)).GetResult(), PathResult::GoalOutside);
        EXPECT_EQ(HeadFor(database, start, here.At(30, 1.5)).GetResult(), PathResult::GoalForbidden);
        EXPECT_EQ(HeadFor(database, start, here.At(30, 10)).GetResult(), PathResult::Unreachable);
        const auto shore = HeadFor(database, start, here.At(30, 10), 5);
        EXPECT_EQ(shore.GetResult(), PathResult::Partial);
        EXPECT_FALSE(shore.AwaitsSector());

        const auto overGap = HeadFor(database, start, here.At(63, 17));
        ASSERT_TRUE(overGap.AwaitsSector());
        EXPECT_LT(Distance(overGap.GetPath().Points().back().position, here.At(40, 17)), 0.01);
        EXPECT_TRUE(HeadFor(database, start, here.At(23, 3, 30)).AwaitsSector()) << "a storey may be missing";
        EXPECT_EQ(FindPath(database, start, here.At(50, 3)).result, PathResult::GoalOutside);
    }
}

/// One sector of the row, and a bot that heads for unloaded goals.
struct StreamedStage : Stage {
    explicit StreamedStage(const Placement& here)
        : Stage(here, PondSector(here, 0)),
          bot(Must(world.AddBot({.position = At(3, 3),
                                 .settings = {.maxSpeed = 5, .headsForUnloadedGoals = true},
                                 .updatesPosition = true}))) {}

    void Load(int place) { Must(database.AddNavData(PondSector(placement, place))); }
    [[nodiscard]] bool IsAt(double x, double z) const { return Distance(bot.GetPosition(), At(x, z)) < 0.05; }

    Bot bot;
};

TEST_P(UnloadedGoals, DrawABotOnAsSectorsArrive) {
    StreamedStage stage(GetParam());
    Must(stage.bot.RequestPath(stage.At(57, 17)));
    ASSERT_TRUE(stage.RunUntil(10, stage.bot, BotState::Waiting));
    stage.Run(5);
    EXPECT_TRUE(stage.IsAt(20, 17));
    EXPECT_TRUE(stage.bot.GetProgress().isWaitingForSector);
    EXPECT_EQ(stage.bot.GetPathResult(), PathResult::Partial);

    stage.Load(1);
    stage.Run(1);
    stage.Load(2);
    EXPECT_TRUE(stage.RunUntil(10, [&] { return stage.bot.GetState() != BotState::Moving; }));
    EXPECT_EQ(stage.bot.GetState(), BotState::Arrived) << "it does not stop for a sector that came in time";
    EXPECT_TRUE(stage.IsAt(57, 17));
}

TEST_P(UnloadedGoals, AreGivenUpWhenTheyTurnOutBadOrTheBotHasOtherOrders) {
    for (const bool isStopped : {false, true}) {
        StreamedStage stage(GetParam());
        EXPECT_EQ(stage.bot.RequestPathBlocking(stage.At(30, 10)), PathResult::Partial);
        ASSERT_TRUE(stage.RunUntil(10, stage.bot, BotState::Waiting));
        if (isStopped) Must(stage.bot.Stop());
        stage.Load(1);
        stage.Run(1);
        EXPECT_EQ(stage.bot.GetState(), BotState::Idle);
        EXPECT_EQ(stage.bot.GetPathResult(), isStopped ? PathResult::Partial : PathResult::Unreachable);
    }
}

TEST_P(UnloadedGoals, KeepANavigatorWaitingUntilItArrives) {
    StreamedStage stage(GetParam());
    Navigator navigator(stage.bot);
    int ends = 0;
    navigator.SetOnFinished([&](Navigator& /*self*/) { ++ends; });
    Must(navigator.MoveTo(stage.At(57, 17)));
    for (const int place : {1, 2}) {
        stage.Run(10);
        EXPECT_EQ(navigator.GetState(), NavigatorState::WaitingForRoute);
        EXPECT_EQ(navigator.GetFailure(), NavigationFailure::NotLoaded);
        EXPECT_TRUE(stage.IsAt(20 * place, 17));
        stage.Load(place);
    }
    stage.Run(10);
    EXPECT_EQ(navigator.GetState(), NavigatorState::Arrived);
    EXPECT_FALSE(navigator.IsPartial());
    EXPECT_TRUE(stage.IsAt(57, 17));
    EXPECT_EQ(ends, 1);
    EXPECT_EQ(navigator.GetReplanCount(), 2U);
}

TEST_P(UnloadedGoals, FailANavigatorThatHasWaitedLongEnoughHoweverBusyTheWorld) {
    StreamedStage stage(GetParam());
    Navigator navigator(stage.bot);
    Must(navigator.SetSettings({.waitForSector = 2}));
    Must(navigator.MoveTo(stage.At(57, 17)));
    int edits = 0;
    const auto editWhile = [&](NavigatorState state) {
        stage.RunUntil(10, [&] {
            if (++edits % 10 == 0)
                Must(stage.database.AddTagVolume({stage.Around({0.5, 18, 1 + edits * 0.001, 19}), "puddle"}));
            return navigator.GetState() != state;
        });
    };
    editWhile(NavigatorState::Planning);
    editWhile(NavigatorState::Moving);
    EXPECT_EQ(navigator.GetReplanCount(), 1U) << "edits count only once the route is used up";
    const double since = stage.time;
    editWhile(NavigatorState::WaitingForRoute);
    EXPECT_NEAR(stage.time - since, 2, 0.2);
    EXPECT_EQ(navigator.GetState(), NavigatorState::Failed);
    EXPECT_EQ(navigator.GetFailure(), NavigationFailure::NotLoaded);
}

}  // namespace
}  // namespace wend::test
