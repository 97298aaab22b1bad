#include <gtest/gtest.h>

#include "support/stage.h"
#include "wend/bot/navigator.h"
#include "wend/bot/signals.h"

namespace wend {
namespace {

using test::Must;

WEND_PLACED_SUITE(Worlds);

/// A floor of 20 by 20, with a wall across it that has a gap at z > 16.
NavData WalledYard(const test::Placement& here) {
    return test::SceneBuilder(here).Floor({0, 0, 20, 20}, {}, 0, 2).Hole({9, -1, 11, 16}).Build();
}

TEST_P(Worlds, GiveTheirFirstDatabaseToBotsThatCameBeforeIt) {
    const test::Placement& here = GetParam();
    World world;
    const auto add = [&](double z) {
        return Must(world.AddBot({.position = here.At(2, z), .updatesPosition = true}));
    };
    const Bot asker = add(2);
    Must(asker.RequestPath(here.At(18, 2)));
    Navigator navigator(add(6));
    Must(navigator.MoveTo(here.At(18, 6)));
    const Bot scripted = add(-5);
    Must(scripted.FollowPath(Path::FromPositions(std::array{here.At(2, -5), here.At(6, -5)})));

    const Database& database = world.CreateDatabase(WalledYard(here));
    world.CreateDatabase();
    EXPECT_EQ(asker.GetDatabase(), &database);
    for (int tick = 0; tick < 600; ++tick) Must(world.Update(0.05F));
    EXPECT_LT(Distance(asker.GetPosition(), here.At(18, 2)), 0.06);
    EXPECT_EQ(navigator.GetState(), NavigatorState::Arrived);
    EXPECT_LT(Distance(scripted.GetPosition(), here.At(6, -5)), 0.06) << "its path was given as it is";
}

TEST(World, GivesAStaleBotSignalsThatNeverFire) {
    World world;
    const Bot removed = Must(world.AddBot({.updatesPosition = true}));
    Must(world.RemoveBot(removed));
    int calls = 0;
    removed.GetSignals()->Arrived.connect([&](const BotEvent&) { ++calls; });
    const Bot heir = Must(world.AddBot({.updatesPosition = true}));
    Must(heir.FollowPath(Path::FromPositions(std::array<Vec3f, 2>{{{}, {0.1F, 0, 0}}})));
    for (int tick = 0; tick < 20; ++tick) Must(world.Update(0.05F));
    EXPECT_EQ(heir.GetState(), BotState::Arrived);
    EXPECT_EQ(calls, 0);
    EXPECT_TRUE(Bot().GetSignals()->Arrived.empty()) << "handlers do not pile up";
}

TEST_P(Worlds, ChargeTheWayBackOfAPushedBotToTheBudget) {
    test::Stage stage(GetParam(), WalledYard(GetParam()));
    const std::vector<Bot>& bots = stage.bots;
    for (int index = 0; index < 50; ++index)
        stage.Send(stage.At(13, 2), stage.At(18, 2), {.settings = {.avoidance = {AvoidanceMode::Off}}});
    stage.Tick();
    for (const Bot& bot : bots) Must(bot.SetPosition(stage.At(5, 2)));
    const auto countMoving = [&](std::uint64_t steps) {
        Must(stage.world.Update(stage.tick, {.queries = {steps}}));
        return std::ranges::count_if(bots,
                                     [&](const Bot& bot) { return stage.Local(bot.GetPosition()).z > 2.01; });
    };
    for (int tick = 0; tick < 20; ++tick) EXPECT_EQ(countMoving(0), 0);
    for (int tick = 0; tick < 3; ++tick) EXPECT_LT(countMoving(20), 25);
    Must(stage.world.RemoveBot(bots.back()));
    stage.bots.pop_back();
    EXPECT_TRUE(stage.RunUntil(30, [&] { return stage.HaveAllArrived(); }));
    EXPECT_EQ(stage.world.GetQueryQueue().GetSize(), 0U);
}

TEST_P(Worlds, FindAWayBackInTheSameUpdateWhenTheBudgetAllows) {
    test::Stage stage(GetParam(), WalledYard(GetParam()));
    const Bot bot = stage.Send(stage.At(13, 2), stage.At(18, 2));
    stage.Tick();
    Must(bot.SetPosition(stage.At(5, 2)));
    stage.Tick();
    EXPECT_GT(stage.Local(bot.GetPosition()).z, 2.01);
}

TEST_P(Worlds, ChargeTheWayOffForbiddenGroundToTheBudget) {
    const test::Prices fears{{{"fire", test::kNever}}};
    test::Stage stage(
        GetParam(), test::SceneBuilder(GetParam()).Floor({0, 0, 10, 4}).Paint({0, 0, 4, 4}, "fire").Build());
    const Bot bot = Must(stage.world.AddBot({.position = stage.At(2, 2),
                                             .profile = test::ProfileOf<test::Allowing>(&fears),
                                             .updatesPosition = true}));
    Navigator navigator(bot);
    Must(navigator.MoveTo(stage.At(50, 2)));
    stage.Tick();
    ASSERT_EQ(bot.GetPathResult(), PathResult::GoalOutside);
    for (int tick = 0; tick < 20; ++tick) Must(stage.world.Update(stage.tick, {.queries = {0}}));
    EXPECT_NEAR(stage.Local(bot.GetPosition()).x, 2, 0.01);
    stage.Run(5);
    EXPECT_NEAR(stage.Local(bot.GetPosition()).x, 4, 0.06);
    EXPECT_EQ(navigator.GetFailure(), NavigationFailure::GoalOutside);
}

}  // namespace
}  // namespace wend
