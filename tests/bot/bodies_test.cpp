// Bots that are larger than the body of their mesh.
#include "support/bodies.h"

#include <gtest/gtest.h>

#include "support/stage.h"
#include "wend/bot/navigator.h"
#include "wend/bot/saving.h"

namespace wend::test {
namespace {

/// How far a point of TwoHalls() is from the walls that its mesh was made from.
double RoomInHalls(Vec2f p) {
    double room = std::min({p.x, 22 - p.x, p.z, 30 - p.z});
    for (const Rect block : {Rect{10, -9, 12, 4.7}, Rect{10, 5.3, 12, 23.4}, Rect{10, 26.6, 12, 39}}) {
        room = std::min(room, std::hypot(std::max({block.x0 - p.x, p.x - block.x1, 0.0}),
                                         std::max({block.z0 - p.z, p.z - block.z1, 0.0})));
    }
    return room + 0.4;
}

WEND_PLACED_SUITE(LargeBots);

TEST_P(LargeBots, EachKeepsItsOwnDistanceFromWallsAmongOthers) {
    Stage stage(GetParam(), TwoHalls(GetParam()));
    for (int index = 0; index < 12; ++index) {
        const float radius = std::array{0.4F, 0.6F, 1.2F}[index % 3];
        const double z = 3 + 2.2 * index;
        const bool goesEast = index % 2 == 0;
        stage.Send(stage.At(goesEast ? 3 : 19, z), stage.At(goesEast ? 16 : 6, 30 - z),
                   {.settings = {.radius = radius}});
    }
    double deepest = 0;
    EXPECT_TRUE(stage.RunUntil(200, [&] {
        for (const Bot& bot : stage.bots)
            deepest = std::max(deepest, bot.GetBody().radius - RoomInHalls(stage.Local(bot.GetPosition())));
        return stage.HaveAllArrived();
    }));
    EXPECT_LT(deepest, 0.016);
}

TEST(LargeBot, HasTheBodyOfItsMeshUnlessItSaysOtherwise) {
    World world;
    Database& database = world.CreateDatabase();
    const Bot bot = Must(world.AddBot({}));
    const Bot soldier = Must(world.AddBot({.settings = {.radius = 0.4F}}));
    EXPECT_EQ(bot.GetBody(), (Body{0.4F, 1.8F}));
    Must(database.AddNavData(MadeFor(SceneBuilder({}).Floor({-5, -0.1, 5, 0.1}).Build(), 0.15F)));
    Must(world.Update(0.1F, {.database = {}}));
    EXPECT_EQ(bot.GetBody(), (Body{0.15F, 1.8F}));
    EXPECT_EQ(bot.GetSettings(), BotSettings{});
    EXPECT_EQ(bot.RequestPathBlocking({4, 0, 0}), PathResult::Found);
    EXPECT_EQ(soldier.RequestPathBlocking({4, 0, 0}), PathResult::StartTooTight);
}

TEST(LargeBot, AMeshThatStatesNoBodyTakesAnyBot) {
    Stage stage({}, SceneBuilder({}).Floor({0, 0, 10, 0.2}).Build());
    const Bot bot = stage.Send({1, 0, 0.1F}, {9, 0, 0.1F}, {.settings = {.radius = 2, .height = 5}});
    EXPECT_TRUE(stage.RunUntil(10, bot, BotState::Arrived));
}

TEST_P(LargeBots, OneThatGrowsOnItsWayPlansAnew) {
    Stage stage(GetParam(), TwoHalls(GetParam()));
    const Bot bot = Must(stage.world.AddBot({.position = stage.At(3, 5), .updatesPosition = true}));
    Navigator navigator(bot);
    Must(navigator.MoveTo(stage.At(17, 5)));
    stage.Run(2);
    Must(bot.SetSettings({.radius = 1}));
    double furthest = 0;
    EXPECT_TRUE(stage.RunUntil(60, [&] {
        furthest = std::max<double>(furthest, stage.Local(bot.GetPosition()).z);
        return navigator.GetState() == NavigatorState::Arrived;
    }));
    EXPECT_GT(furthest, 23.9);
    for (const auto& [body, failure] : {std::pair(Body{1, 3}, NavigationFailure::TooBig),
                                        {Body{1, 7}, NavigationFailure::HeadroomUnknown}}) {
        Must(bot.SetSettings({.radius = body.radius, .height = body.height}));
        navigator.Stop();
        Must(navigator.MoveTo(stage.At(3, 5)));
        stage.Run(1);
        EXPECT_EQ(navigator.GetFailure(), failure);
    }
    Must(bot.SetSettings({}));
    Must(navigator.MoveTo(stage.At(3, 6)));
    EXPECT_TRUE(stage.RunUntil(15, [&] { return navigator.GetState() == NavigatorState::Arrived; }));
}

TEST_P(LargeBots, OneThatIsInADoorwayTooNarrowForItIsTooBig) {
    for (const bool grows : {true, false}) {
        Stage stage(GetParam(), TwoHalls(GetParam()));
        const Bot bot = Must(stage.world.AddBot({.position = stage.At(grows ? 11 : 3, 5),
                                                 .settings = {.radius = grows ? 0.4F : 1.2F},
                                                 .updatesPosition = true}));
        Navigator navigator(bot);
        Must(navigator.MoveTo(stage.At(17, 5)));
        stage.Run(0.1);
        Must(grows ? bot.SetSettings({.radius = 1.2F}) : bot.SetPosition(stage.At(11, 5)));
        stage.Run(5);
        EXPECT_EQ(navigator.GetFailure(), NavigationFailure::TooBig) << grows;
    }
}

TEST_P(LargeBots, WaitsForAGateToClearAndIsSavedOnItsWay) {
    Stage stage(GetParam(), TwoHalls(GetParam()));
    const Bot bot = Must(stage.world.AddBot(
        {.position = stage.At(0.1, 25), .settings = {.radius = 1.3F}, .updatesPosition = true}));
    Navigator navigator(bot);
    Must(navigator.SetSettings({.waitForRoute = HUGE_VALF}));
    Must(navigator.MoveTo(stage.At(17, 25)));
    stage.Run(1);
    const ObstacleId barrel =
        Must(stage.database.AddObstacle(CylinderObstacle{.position = stage.At(11, 25), .cutsMesh = true}));
    stage.Run(3);
    EXPECT_EQ(navigator.GetState(), NavigatorState::WaitingForRoute);
    Must(stage.database.RemoveObstacle(barrel));
    stage.Run(3);
    Stage other(GetParam(), TwoHalls(GetParam()));
    Navigator copy(Must(other.world.AddBot({})));
    Must(RestoreBot(copy, Must(SaveBot(navigator))));
    EXPECT_EQ(copy.GetBot().GetBody(), bot.GetBody());
    EXPECT_TRUE(other.RunUntil(20, [&] { return copy.GetState() == NavigatorState::Arrived; }));
    EXPECT_TRUE(stage.RunUntil(20, [&] { return navigator.GetState() == NavigatorState::Arrived; }));
}

TEST_P(LargeBots, TakeALinkFromWhereTheyCanStand) {
    const Placement& at = GetParam();
    Stage stage(at,
                MadeFor(SceneBuilder(at).Floor({0, 0, 10, 10}, {}, 3).Floor({11, 0, 21, 10}).Build(), 0.4F));
    const Vec3f span = at.At(0, 6) - at.At(0, 0);
    Must(stage.database.GetNavGraph().AddLink({.from = at.At(10, 5, 3),
                                               .to = at.At(11, 5),
                                               .traversal = LinkTraversalKind::Jump,
                                               .fromSpan = span,
                                               .toSpan = span,
                                               .arc = JumpArc{0, 0.8F}}));
    stage.database.Update();
    const Bot bot = stage.Send(at.At(3, 3, 3), at.At(18, 7), {.settings = {.radius = 1.4F}});
    EXPECT_TRUE(stage.RunUntil(30, [&] {
        // The ledge is at x = 10.4.
        if (bot.GetPosition().y < at.At(0, 0, 2.9).y) {
            EXPECT_GT(stage.Local(bot.GetPosition()).x, 11.75);
        }
        return bot.GetState() == BotState::Arrived;
    }));
}

// The giant has all but no room to make way, so the small one paces against it until it squeezes by.
TEST(LargeBot, OneThatFillsALedgeDoesNotHoldASmallOneUpForGood) {
    for (int index = 0; index < 12; ++index) {
        const double width = 1.52 + 0.02 * index;
        Stage stage(
            {},
            MadeFor(SceneBuilder({}).Floor({0, 0, 2.6, width}, {}, 0.6).Floor({3, -5, 9, 5}).Build(), 0.2F));
        Must(stage.database.GetNavGraph().AddLink(
            {.from = stage.At(2.6, width / 2, 0.6), .to = stage.At(3, width / 2)}));
        stage.database.Update();
        Must(stage.world.AddBot({.position = stage.At(1.7, width / 2, 0.6),
                                 .settings = {.radius = 0.94F},
                                 .updatesPosition = true}));
        Navigator small(Must(stage.world.AddBot({.position = stage.At(0.1, 0.5 + 0.05 * index, 0.6),
                                                 .settings = {.maxSpeed = 4},
                                                 .updatesPosition = true})));
        Must(small.MoveTo(stage.At(7, 0)));
        EXPECT_TRUE(stage.RunUntil(60, [&] { return small.GetState() == NavigatorState::Arrived; }))
            << width << ": " << small.GetReason();
    }
}

TEST(LargeBot, IsNeverHookedThroughAWall) {
    // The corridor lies behind a wall of 0.1 m.
    Stage stage({},
                MadeFor(SceneBuilder({}).Floor({0, 0, 9.85, 10}).Floor({10.25, 0, 10.6, 10}).Build(), 0.15F));
    const Bot ogre = Must(stage.world.AddBot({.position = {9.85F, 0, 5}, .settings = {.radius = 0.9F}}));
    EXPECT_EQ(ogre.RequestPathBlocking({2, 0, 2}), PathResult::Found);
    EXPECT_EQ(ogre.RequestPathBlocking({10.26F, 0, 5}), PathResult::GoalTooTight);
}

TEST(LargeBot, OneThatIsTallerThanIsKnownStillKeepsFromKnownCeilings) {
    Stage stage({}, TwoHalls({}));
    const Bot bot = stage.Send({5, 0, 25}, {17, 0, 25});
    Must(bot.SetSettings({.height = 7}));
    stage.Run(10);
    EXPECT_EQ(bot.GetState(), BotState::Blocked);
}

TEST(LargeBot, WaitsForSectorsThatAreYetToBeFittedToIt) {
    World world;
    Database& database = world.CreateDatabase();
    const auto stretch = [](double x) {
        return MadeFor(
            SceneBuilder({}).Floor({x, 0, x + 20, 10}, {}, 0, 2).Hole({x + 8, 2, x + 10, 4}).Build(), 0.4F);
    };
    const std::shared_ptr<const Database> ground = Must(database.ForBody({1, 0}));
    const BotDesc desc{.position = {3, 0, 5},
                       .settings = {.radius = 1, .headsForUnloadedGoals = true},
                       .updatesPosition = true};
    const Bot bot = Must(world.AddBot(desc));
    Must(bot.RequestPath({57, 0, 3}));
    Navigator navigator(Must(world.AddBot(desc)));
    for (int tick = 0; tick < 2500; ++tick) {
        if (tick % 400 == 0 && tick <= 800) Must(database.AddNavData(stretch(tick / 20.0)));
        if (tick == 300) Must(navigator.MoveTo({57, 0, 7}));
        Must(world.Update(0.05F, {.database = {.editSteps = 2}}));
        ASSERT_NE(navigator.GetState(), NavigatorState::Failed) << tick << navigator.GetReason();
    }
    EXPECT_EQ(bot.GetState(), BotState::Arrived);
    EXPECT_EQ(navigator.GetState(), NavigatorState::Arrived);
}

}  // namespace
}  // namespace wend::test
