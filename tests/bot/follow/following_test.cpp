#include <cmath>

#include "support/stage.h"
#include "wend/query/prepare_costs.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(Following);

constexpr BotSettings kNoInertia{.maxAcceleration = HUGE_VALF};

NavData OpenFloor(const Placement& placement) {
    return SceneBuilder(placement).Floor({0, 0, 20, 10}).Build();
}

NavData ShapeOfL(const Placement& placement) {
    return SceneBuilder(placement).Floor({0, 0, 20, 10}, {}, 0, 10).Floor({0, 10, 10, 20}).Build();
}

/// Ticks until the bot arrives, calls `watch(before, after)` for each step, and returns the length walked.
template <class Watch>
double WalkToEnd(Stage& stage, const Bot& bot, const Watch& watch) {
    double length = 0;
    Vec3f last = bot.GetPosition();
    EXPECT_TRUE(stage.RunUntil(120, [&] {
        length += Distance(last, bot.GetPosition());
        watch(stage.Local(std::exchange(last, bot.GetPosition())), stage.Local(bot.GetPosition()));
        return bot.GetState() == BotState::Arrived;
    })) << ToString(bot.GetState());
    return length;
}

double WalkToEnd(Stage& stage, const Bot& bot) {
    return WalkToEnd(stage, bot, [](Vec2f, Vec2f) {});
}

TEST_P(Following, KeepsToItsStoreyWhenAHoleOpensUnderIt) {
    Stage stage(GetParam(),
                SceneBuilder(GetParam()).Floor({0, 0, 20, 10}).Floor({0, 0, 20, 10}, {}, -1.9).Build());
    const Bot bot = stage.Send(stage.At(5, 5), stage.At(18, 5));
    stage.Tick();
    const VolumeId hole = Must(stage.database.AddTagVolume(TagVolume::Hole(stage.Around({3, 3, 8, 7}))));
    stage.Run(1);
    EXPECT_EQ(bot.GetState(), BotState::OffMesh);
    EXPECT_NEAR(bot.GetPosition().y, stage.At(0, 0).y, 0.01);

    Must(stage.database.RemoveTagVolume(hole));
    EXPECT_TRUE(stage.RunUntil(20, bot, BotState::Arrived));
    EXPECT_LT(Distance(bot.GetPosition(), stage.At(18, 5)), 0.1F);
}

TEST_P(Following, LeavesAPointWhereTwoWallsTouchOnEitherSide) {
    const Prices prices{{{"fire", kNever}}};
    Stage stage(GetParam(), SceneBuilder(GetParam())
                                .Floor({0, 0, 20, 20})
                                .Hole({5, 10, 8, 17})
                                .Paint({8, 8, 13, 10}, "fire")
                                .Build());
    for (const Vec3f goal : {stage.At(16, 4), stage.At(3, 4), stage.At(12, 15), stage.At(6, 19)}) {
        for (const bool movesItself : {true, false}) {
            const Bot bot = stage.Send(stage.At(8, 10), goal, {.profile = ProfileOf<Allowing>(&prices)});
            Must(bot.SetUpdatePosition(movesItself));
            EXPECT_NEAR(WalkToEnd(stage, bot), bot.GetPath().Length(), 0.3);
            Must(stage.world.RemoveBot(bot));
        }
    }
}

TEST_P(Following, RoundsTheCornersOfAGapAtAnySpeed) {
    Stage stage(
        GetParam(),
        SceneBuilder(GetParam()).Floor({0, 0, 20, 20}).Hole({9, -1, 11, 14}).Hole({9, 16, 11, 21}).Build());
    for (const float turnRate : {HUGE_VALF, 4.0F}) {
        for (const float speed : {1.0F, 1.5F, 2.0F, 3.0F, 6.0F}) {
            const Bot bot = stage.Send(stage.At(2, 5), stage.At(18, 5),
                                       {.settings = {.maxSpeed = speed, .maxTurnRate = turnRate}});
            EXPECT_TRUE(stage.RunUntil(24.804 / speed + 2, bot, BotState::Arrived)) << speed;
            Must(stage.world.RemoveBot(bot));
        }
    }
}

TEST_P(Following, StaysOutOfMudWhoeverMovesIt) {
    const Rect mud{10, -5, 20, 15};
    const Prices prices{{{"mud", 10}}};
    for (const auto& profile : {ProfileOf<PricedByTag>(&prices), ProfileOf<PricedByTriangle>(&prices)}) {
        for (const bool movesItself : {true, false}) {
            Stage stage(GetParam(),
                        SceneBuilder(GetParam()).Floor({0, 0, 30, 20}, {}, 0, 5).Paint(mud, "mud").Build());
            const Bot bot = stage.Send(stage.At(6, 6), stage.At(24, 6),
                                       {.profile = profile, .settings = {.maxSpeed = 4, .margin = 0.0F}});
            Must(bot.SetUpdatePosition(movesItself));
            const double length =
                WalkToEnd(stage, bot, [&](Vec2f, Vec2f at) { EXPECT_LT(DepthIn(mud, at), 0.003); });
            EXPECT_NEAR(length, 2 * std::hypot(4, 9) + 10, 0.3);
        }
    }
}

TEST_P(Following, EntersWaterOnlyByTheRamp) {
    const Prices prices{{}, {{"ground", "water"}}};
    Stage stage(GetParam(), SceneBuilder(GetParam())
                                .Floor({0, 0, 30, 10})
                                .Paint({10, -1, 20, 11}, "water")
                                .Paint({9, 8, 10, 11}, "ramp")
                                .Build());
    const Bot bot =
        stage.Send(stage.At(5, 2), stage.At(15, 2),
                   {.profile = ProfileOf<WithTransitions<Allowing>>(&prices), .settings = {.margin = 0.0F}});
    const double length = WalkToEnd(stage, bot, [](Vec2f before, Vec2f after) {
        if (before.x <= 10.003 && after.x > 10.003) {
            EXPECT_GT(before.z, 7.9);
        }
    });
    EXPECT_NEAR(length, 2 * std::hypot(5, 6), 0.3);
}

TEST_P(Following, VeryFastBotNeverGoesBackEvenIfPlannedAnewEachTick) {
    for (const bool replans : {false, true}) {
        Stage stage(GetParam(), ShapeOfL(GetParam()));
        stage.tick = 0.1F;
        const Bot bot =
            stage.Send(stage.At(18, 8), stage.At(8, 18),
                       {.settings = {.maxSpeed = 30, .maxAcceleration = HUGE_VALF, .margin = 0.0F}});
        const double length = WalkToEnd(stage, bot, [&](Vec2f before, Vec2f after) {
            EXPECT_TRUE(after.x < before.x && after.z > before.z);
            if (replans && bot.GetState() != BotState::Arrived) Must(bot.RequestPath(stage.At(8, 18)));
        });
        EXPECT_NEAR(length, 2 * std::hypot(8, 2), 0.02);
        EXPECT_NEAR(stage.time, 0.6, 1e-4);
    }
}

TEST_P(Following, CarriesOnWhenTheGameSlowsAndMovesIt) {
    Stage stage(GetParam(), OpenFloor(GetParam()));
    const Bot bot = stage.Send(stage.At(2, 5), stage.At(18, 5), {.settings = kNoInertia});
    Must(bot.SetUpdatePosition(false));
    for (int tick = 0; tick < 40; ++tick) {
        Must(stage.world.Update(0.05F));
        Must(bot.SetPosition(bot.GetPosition() + bot.GetOutput().velocity * 0.025F));
    }
    EXPECT_NEAR(stage.Local(bot.GetPosition()).x, 3.5, 0.01);
    Must(bot.SetPosition(stage.At(8, 9)));
    Must(stage.world.Update(0.05F));
    EXPECT_EQ(bot.GetState(), BotState::Moving);
    EXPECT_FALSE(bot.GetOutput().needsNewPath);
    EXPECT_NEAR(bot.GetProgress().remainingDistance, std::hypot(10, 4), 0.02);
    EXPECT_NEAR(WalkToEnd(stage, bot), std::hypot(10, 4), 0.06);
}

TEST_P(Following, FindsItsWayBackFromBehindAWallAndRoundMud) {
    const Rect mud{11, 6, 14, 9};
    const Prices prices{{{"mud", 20}}};
    Stage stage(GetParam(),
                SceneBuilder(GetParam()).Floor({0, 0, 20, 10}).Hole({5, 6, 6, 11}).Paint(mud, "mud").Build());
    const Bot bot = stage.Send(stage.At(2, 5), stage.At(18, 5),
                               {.profile = ProfileOf<PricedByTag>(&prices), .settings = {.margin = 0.0F}});
    stage.Run(0.5);
    for (const auto& [pushedTo, wayBack] :
         {std::pair(stage.At(10, 8), std::hypot(1, 2) + std::hypot(7, 1)),
          std::pair(stage.At(4, 9), std::hypot(1, 3) + std::hypot(13, 1))}) {
        Must(bot.FollowPath(Path::FromPositions(std::array{stage.At(2, 5), stage.At(18, 5)})));
        Must(bot.SetPosition(stage.At(2, 5)));
        stage.Tick();
        Must(bot.SetPosition(pushedTo));
        EXPECT_NEAR(WalkToEnd(stage, bot, [&](Vec2f, Vec2f at) { EXPECT_LT(DepthIn(mud, at), 0.003); }),
                    wayBack, 0.25);
    }
}

TEST_P(Following, KeepsToItsLimitsAndDoesNotOvershoot) {
    for (const float turnRate : {HUGE_VALF, 1.0F}) {
        Stage stage(GetParam(), ShapeOfL(GetParam()));
        stage.tick = 0.02F;
        const BotSettings settings{.maxSpeed = 5, .maxAcceleration = 3, .maxTurnRate = turnRate};
        const Bot bot = stage.Send(stage.At(18, 9), stage.At(9, 18), {.settings = settings});
        BotOutput last = bot.GetOutput();
        float fastest = 0;
        WalkToEnd(stage, bot, [&](Vec2f, Vec2f at) {
            const BotOutput now = bot.GetOutput();
            fastest = std::max(fastest, Length(now.velocity));
            EXPECT_LE(Distance(last.velocity, now.velocity), 3 * 0.02 * 1.05) << stage.time;
            EXPECT_LE(Distance(last.facing, now.facing), turnRate * 0.02 * 1.01);
            EXPECT_LT(at.z, 18.002);
            last = now;
        });
        EXPECT_GT(fastest, 4);
        EXPECT_LE(fastest, 5.001);
        EXPECT_LT(Distance(bot.GetPosition(), stage.At(9, 18)), 0.005);
    }
}

TEST_P(Following, VisitsEachWaypointOfAGivenPath) {
    Stage stage(GetParam(), OpenFloor(GetParam()));
    const Bot bot = stage.Send(stage.At(2, 2), stage.At(2, 2), {.settings = kNoInertia});
    Must(bot.FollowPath(Path::FromPositions(
        std::array{stage.At(12, 2, 0.4), stage.At(12, 8), stage.At(12, 2), stage.At(2, 2)})));
    float furthest = 0;
    const double length =
        WalkToEnd(stage, bot, [&](Vec2f, Vec2f at) { furthest = std::max(furthest, at.z); });
    EXPECT_GT(furthest, 7.4);
    // It turns at most 0.575 m early, which saves that much at a right angle and twice that at a hairpin.
    EXPECT_GT(length, 32 - 4 * 0.575);
    EXPECT_LT(length, 32);
}

TEST_P(Following, WaitsAtItsHoldPointAndWhilePaused) {
    Stage stage(GetParam(), OpenFloor(GetParam()));
    const Bot bot = stage.Send(stage.At(2, 5), stage.At(18, 5));
    Must(bot.FollowPath(Path::FromPositions(std::array{stage.At(2, 5), stage.At(6, 5), stage.At(18, 5)})));
    Must(bot.SetHoldPoint(1));
    stage.Run(10);
    EXPECT_EQ(bot.GetState(), BotState::Waiting);
    EXPECT_TRUE(bot.GetProgress().isAtHoldPoint);
    EXPECT_LT(Distance(bot.GetPosition(), stage.At(6, 5)), 0.005);

    Must(bot.SetHoldPoint({}));
    stage.Run(1);
    EXPECT_FALSE(bot.SetHoldPoint(1));
    Must(bot.Pause());
    const Vec3f paused = bot.GetPosition();
    stage.Run(5);
    EXPECT_EQ(bot.GetState(), BotState::Paused);
    EXPECT_EQ(bot.GetPosition(), paused);
    Must(bot.Resume());
    EXPECT_NEAR(WalkToEnd(stage, bot), Distance(paused, stage.At(18, 5)), 0.01);
}

TEST(Bot, WalksSlowlyFarFromTheOrigin) {
    const Placement far{"", 30, {100000, 0, -100000}};
    Stage stage(far, OpenFloor(far));
    stage.tick = 1.0F / 60;
    const Bot bot = stage.Send(stage.At(2, 5), stage.At(7, 5), {.settings = {.maxSpeed = 0.2F}});
    WalkToEnd(stage, bot);
    EXPECT_NEAR(stage.time, 25, 0.2);
}

TEST(Bot, FollowsAGivenPathInAWorldWithoutAMesh) {
    World world;
    const Bot bot = Must(world.AddBot({.settings = kNoInertia, .updatesPosition = true}));
    EXPECT_EQ(bot.RequestPathBlocking({1, 0, 1}), PathResult::NotBound);
    Must(bot.FollowPath(Path::FromPositions(std::array<Vec3f, 3>{{{0, 0, 0}, {3, 0, 0}, {3, 2, 3}}})));
    for (int tick = 0; tick < 40; ++tick) Must(world.Update(0.1F));
    EXPECT_EQ(bot.GetState(), BotState::Arrived);
    EXPECT_LT(Distance(bot.GetPosition(), {3, 2, 3}), 0.005);
}

TEST(Bot, QueuedSearchesCanBeCancelledAndGoByPriority) {
    Stage stage({}, SceneBuilder({}).Floor({0, 0, 20, 10}, {}, 0, 1).Hole({9, 2, 11, 11}).Build());
    const Bot low = Must(stage.world.AddBot({.position = {2, 0, 8}}));
    const Bot high = Must(stage.world.AddBot({.position = {2, 0, 6}}));
    const Bot cancelled = Must(stage.world.AddBot({.position = {2, 0, 4}}));
    Must(cancelled.RequestPath({18, 0, 8}, 9));
    Must(low.RequestPath({18, 0, 8}));
    Must(high.RequestPath({18, 0, 8}, 5));
    EXPECT_TRUE(cancelled.IsComputingNewPath());
    Must(cancelled.CancelAsyncPathComputation());
    while (high.IsComputingNewPath()) Must(stage.world.Update(0, {.queries = {.steps = 1}}));
    EXPECT_EQ(high.GetState(), BotState::Moving);
    EXPECT_TRUE(low.IsComputingNewPath());
    stage.Tick();
    EXPECT_EQ(low.GetPathResult(), PathResult::Found);
    EXPECT_EQ(cancelled.GetPathResult(), PathResult::Cancelled);
    EXPECT_EQ(cancelled.GetState(), BotState::Idle);
}

TEST(Bot, StopsAndTeleports) {
    Stage stage({}, OpenFloor({}));
    const Bot bot = stage.Send({2, 0, 5}, {18, 0, 5});
    stage.Run(1);
    const float x = bot.GetPosition().x;
    Must(bot.Stop());
    stage.Run(1);
    EXPECT_NEAR(bot.GetPosition().x - x, 1.5 * 1.5 / (2 * 10), 0.04);
    EXPECT_FALSE(bot.GetGoal());

    Must(bot.RequestPath({18, 0, 5}));
    Must(bot.Teleport({50, 0, 5}));
    EXPECT_EQ(bot.GetState(), BotState::OffMesh);
    EXPECT_TRUE(bot.GetOutput().needsNewPath);
    Must(stage.database.AddNavData(SceneBuilder({}).Floor({40, 0, 60, 10}, {}, 0.5).Build()));
    stage.Tick();
    EXPECT_EQ(bot.GetState(), BotState::Idle);
    EXPECT_EQ(bot.GetPosition(), (Vec3f{50, 0.5F, 5}));
}

TEST(Bot, BadInputGetsANamedErrorAndHarmsNoOtherBot) {
    Stage stage({}, OpenFloor({}));
    const Bot healthy = stage.Send({2, 0, 5}, {18, 0, 5});
    const Bot stale = stage.Send({2, 0, 8}, {18, 0, 8});
    Must(stage.world.RemoveBot(stale));
    const Bot heir = stage.Send({2, 0, 2}, {18, 0, 2});
    ASSERT_EQ(heir.GetId().index, stale.GetId().index);

    for (const Bot& bot : {stale, Bot()}) {
        for (const Status& status : {bot.Stop(), bot.SetPosition({}), bot.RequestPath({}),
                                     bot.CompleteLinkTraversal(), stage.world.RemoveBot(bot)})
            EXPECT_TRUE(!status && status.GetError().code == ErrorCode::StaleId);
        EXPECT_EQ(bot.GetState(), BotState::Removed);
        EXPECT_TRUE(bot.GetPath().IsEmpty());
    }
    const Vec3f nan{NAN, 0, 0};
    for (const Status& status :
         {heir.SetPosition(nan), heir.RequestPath(nan), heir.Teleport(nan), heir.FollowPath({}),
          heir.SetSettings({.maxSpeed = -1}), heir.SetSettings({.radius = NAN}), stage.world.Update(-0.1F),
          stage.world.Update(NAN), World().RemoveBot(heir)})
        EXPECT_TRUE(!status && status.GetError().code == ErrorCode::InvalidArgument);
    EXPECT_FALSE(stage.world.AddBot({.position = nan}));
    EXPECT_EQ(heir.RequestPathBlocking(nan), PathResult::InvalidInput);
    EXPECT_EQ(Bot().RequestPathBlocking({}), PathResult::BotRemoved);
    EXPECT_EQ(stage.world.RemoveDatabase(stage.database).GetError().code, ErrorCode::WrongState);

    stage.Run(12);
    EXPECT_EQ(healthy.GetState(), BotState::Arrived);
    EXPECT_EQ(heir.GetState(), BotState::Arrived);
    EXPECT_EQ(stage.world.GetBotCount(), 2U);
}

TEST(Bot, OutlivesItsWorldAsAStaleHandle) {
    struct Controller : IBotController {
        void OnWorldUpdated(float seconds) override { time += seconds; }
        void OnBotRemoved() override { isRemoved = true; }
        float time = 0;
        bool isRemoved = false;
    } controller;
    Bot bot;
    {
        Stage stage({}, OpenFloor({}));
        bot = stage.Send({2, 0, 5}, {18, 0, 5});
        Must(bot.SetController(&controller));
        stage.Tick();
        Must(bot.RequestPath({3, 0, 3}));
    }
    EXPECT_EQ(controller.time, 0.05F);
    EXPECT_TRUE(controller.isRemoved);
    EXPECT_EQ(bot.Stop().GetError().code, ErrorCode::StaleId);
}

TEST(NavigationProfile, ChecksTheTypeOfUserData) {
    Stage stage({}, OpenFloor({}));
    const Prices prices;
    int other = 0;
    const Bot bot = Must(stage.world.AddBot({.userData = &other}));
    EXPECT_EQ(bot.SetProfile(ProfileOf<Allowing>()).GetError().code, ErrorCode::WrongUserData);
    Must(bot.SetProfile(ProfileOf<Allowing>(), &prices));
    EXPECT_EQ(bot.SetBotTraverseLogicUserData(&other).GetError().code, ErrorCode::WrongUserData);
    EXPECT_EQ(bot.GetBotTraverseLogicUserData().Get<const Prices>(), &prices);
    EXPECT_EQ(bot.GetBotTraverseLogicUserData().Get<Prices>(), nullptr);
}

TEST(NavigationProfile, ItsHooksShapeTheSearchAndTheFollower) {
    struct Lenient : NavigationProfile<> {
        void ConfigureSearch(AStarQueryBase& search) const override { search.SetClosestDistance(5); }
        void ConfigureFollower(FollowerSettings& settings) const override { settings.arrivalTolerance = 2; }
    };
    Stage stage({}, OpenFloor({}));
    const Bot bot = stage.bots.emplace_back(
        Must(stage.world.AddBot({.position = {15, 0, 5}, .profile = std::make_shared<Lenient>()})));
    EXPECT_EQ(bot.RequestPathBlocking({23, 0, 5}), PathResult::Partial);
    EXPECT_NEAR(WalkToEnd(stage, bot), 3, 0.1);
    Must(bot.SetProfile(nullptr));
    EXPECT_EQ(bot.RequestPathBlocking({23, 0, 5}), PathResult::GoalOutside);
}

TEST(NavigationProfile, PreparesItsCostsWithinTheBudget) {
    const Prices prices{{{"mud", 10}}};
    const NavData navData =
        SceneBuilder({}).Floor({0, 0, 30, 20}, {}, 0, 2).Paint({10, -1, 20, 15}, "mud").Build();
    Stage stage({}, navData);
    const std::size_t unprepared = stage.database.GetMemoryUsage();
    Must(stage.world.AddBot({.profile = ProfileOf<PricedByTag>(&prices)}));
    Must(stage.world.Update(0, {.database = {.upkeepSteps = 1}}));
    EXPECT_TRUE(stage.database.HasPendingUpkeep());
    EXPECT_TRUE(stage.RunUntil(5, [&] { return !stage.database.HasPendingUpkeep(); }));
    EXPECT_GT(stage.database.GetMemoryUsage(), unprepared);

    // A search with those costs has nothing more to ask for.
    ASSERT_TRUE(FindPath<PricedByTag>(stage.database, {1, 0, 1}, {29, 0, 1}, &prices));
    EXPECT_FALSE(stage.database.HasPendingUpkeep());
}

TEST(World, KeepsADatabaseThatAQueuedQueryStillNeeds) {
    World world;
    const Database& database = world.CreateDatabase();
    AStarQuery<> search;
    search.BindToDatabase(&database);
    search.Initialize({}, {});
    Must(world.GetQueryQueue().Push(search));
    EXPECT_STREQ(ToString(world.RemoveDatabase(database).GetError().code), "wrong_state");
    Must(world.Update(0));
    EXPECT_STREQ(ToString(search.GetStatus()), "done");
    Must(world.RemoveDatabase(database));
}

}  // namespace
}  // namespace wend::test
