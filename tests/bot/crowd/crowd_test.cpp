#include <cmath>
#include <numbers>

#include "bot/bot_system.h"
#include "core/random.h"
#include "support/allocations.h"
#include "support/stage.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(Crowds);

NavData Plaza(const Placement& placement) {
    return SceneBuilder(placement).Floor({-30, -30, 30, 30}, {}, 0, 15).Build();
}

/// The deepest overlap of any two bots, as a share of their radii together.
double DeepestOverlap(const Stage& stage) {
    std::vector<std::pair<Vec3f, float>> bodies;
    bodies.reserve(stage.bots.size());
    for (const Bot& bot : stage.bots) bodies.emplace_back(bot.GetPosition(), bot.GetSettings().radius);
    float deepest = 0;
    for (std::size_t a = 0; a < bodies.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            const Vec3f offset = bodies[a].first - bodies[b].first;
            const float radii = bodies[a].second + bodies[b].second;
            if (Dot(offset, offset) < radii * radii) deepest = std::max(deepest, 1 - Length(offset) / radii);
        }
    }
    return deepest;
}

/// Runs until all have arrived, and calls `watch(position)` for each bot in each tick.
template <class Watch>
void ExpectAllArriveApart(Stage& stage, double seconds, const Watch& watch) {
    double deepest = 0;
    stage.RunUntil(seconds, [&] {
        deepest = std::max(deepest, DeepestOverlap(stage));
        for (const Bot& bot : stage.bots) watch(stage.Local(bot.GetPosition()));
        return stage.HaveAllArrived();
    });

    EXPECT_EQ(std::ranges::count(stage.bots, BotState::Arrived, &Bot::GetState), std::ssize(stage.bots));
    EXPECT_LT(deepest, 0.2);
}

void ExpectAllArriveApart(Stage& stage, double seconds) {
    ExpectAllArriveApart(stage, seconds, [](Vec2f) {});
}

void SendAcrossCircle(Stage& stage, int count, double radius) {
    for (int index = 0; index < count; ++index) {
        const double x = radius * std::cos(2 * std::numbers::pi * index / count);
        const double z = radius * std::sin(2 * std::numbers::pi * index / count);
        stage.Send(stage.At(x, z), stage.At(-x, -z));
    }
}

/// Two rooms, and between them a door that leaves this much room for the centres of bots.
NavData RoomsWithDoor(const Placement& placement, double width) {
    return SceneBuilder(placement)
        .Floor({-20, -10, 20, 10})
        .Hole({-1, -11, 1, -width / 2})
        .Hole({-1, width / 2, 1, 11})
        .Build();
}

/// Two rooms of one size, 10 m deep, that only the passage joins.
NavData RoomsWithPassage(const Placement& placement, Rect passage) {
    return SceneBuilder(placement)
        .Floor({0, 0, passage.x0, 10})
        .Floor(passage)
        .Floor({passage.x1, 0, passage.x1 + passage.x0, 10})
        .Build();
}

void SendThroughDoor(Stage& stage, const BotDesc& desc = {}) {
    for (int column = 0; column < 5; ++column) {
        for (int row = 0; row < 10; ++row) {
            const double x = 6 + 1.5 * column;
            const double z = 1.5 * row - 6.75;
            stage.Send(stage.At(-x, z), stage.At(x + 5, z), desc);
            stage.Send(stage.At(x, z), stage.At(-x - 5, z), desc);
        }
    }
}

TEST_P(Crowds, TwoBotsSwapThroughAPassageForOne) {
    for (const float acceleration : {10.0F, HUGE_VALF}) {
        for (const bool moveThemselves : {true, false}) {
            Stage stage(GetParam(), RoomsWithDoor(GetParam(), 0.5));
            const BotDesc desc{.settings = {.radius = 0.5F, .maxAcceleration = acceleration}};
            Must(stage.Send(stage.At(-5, 0), stage.At(5, 0), desc).SetUpdatePosition(moveThemselves));
            Must(stage.Send(stage.At(5, 0), stage.At(-5, 0), desc).SetUpdatePosition(moveThemselves));
            ExpectAllArriveApart(stage, 20);
        }
    }
}

TEST_P(Crowds, AHundredSwapAcrossACircle) {
    Stage stage(GetParam(), Plaza(GetParam()));
    SendAcrossCircle(stage, 100, 20);
    ExpectAllArriveApart(stage, 80);
}

TEST_P(Crowds, FiftyMeetFiftyInADoor) {
    // A door of 2 m leaves 1.2 m for the centres of these bots.
    for (const auto& [tick, acceleration] : {std::pair(0.05F, 10.0F), std::pair(0.1F, HUGE_VALF)}) {
        Stage stage(GetParam(), RoomsWithDoor(GetParam(), 1.2));
        stage.tick = tick;
        SendThroughDoor(stage, {.settings = {.maxAcceleration = acceleration}});
        ExpectAllArriveApart(stage, 150);
    }
}

TEST(Avoidance, TwoCrowdsGetThroughAPassageForOneInTheEnd) {
    Stage stage({}, RoomsWithDoor({}, 0.6));
    stage.tick = 0.1F;
    SendThroughDoor(stage);
    ExpectAllArriveApart(stage, 600);
}

TEST_P(Crowds, AWholeFileBacksOutOfALongPassageForOne) {
    for (const int count : {2, 4}) {
        Stage stage(GetParam(), SceneBuilder(GetParam())
                                    .Floor({-30, -10, 30, 10})
                                    .Hole({-10, -11, 10, -0.3})
                                    .Hole({-10, 0.3, 10, 11})
                                    .Build());
        for (int index = 0; index < count; ++index) {
            for (const double side : {-1, 1})
                stage.Send(stage.At(13 * side, 1.5 * index), stage.At(-18 * side, 1.5 * index));
        }
        ExpectAllArriveApart(stage, 90);
    }
}

TEST_P(Crowds, StreamsCrossOnACrosswalkAndKeepOffAForbiddenOrDearStreet) {
    for (const float streetCost : {kNever, 20.0F}) {
        const Prices prices{{{"street", streetCost}}};
        const Rect north{-3, 2, 3, 11};
        const Rect south{-3, -11, 3, -2};
        Stage stage(GetParam(), SceneBuilder(GetParam())
                                    .Floor({-20, -10, 20, 10})
                                    .Paint(north, "street")
                                    .Paint(south, "street")
                                    .Build());
        stage.tick = 0.1F;
        SendThroughDoor(stage, {.profile = ProfileOf<PricedByTag>(&prices)});
        int onStreet = 0;
        ExpectAllArriveApart(stage, 120, [&](Vec2f at) {
            onStreet += std::max(DepthIn(north, at), DepthIn(south, at)) > 0.003 ? 1 : 0;
        });
        EXPECT_EQ(onStreet, 0);
    }
}

TEST_P(Crowds, NobodyDodgesOverABorderThatCannotBeCrossedBack) {
    const Prices prices{{}, {{"water", "ground"}}};
    Stage stage(GetParam(),
                SceneBuilder(GetParam()).Floor({-10, -5, 10, 2}).Paint({-11, -6, 11, 0}, "water").Build());
    const BotDesc desc{.profile = ProfileOf<WithTransitions<Allowing>>(&prices)};
    stage.Send(stage.At(-5, 0.1), stage.At(5, 0.1), desc);
    stage.Send(stage.At(5, 0.1), stage.At(-5, 0.1), desc);
    ExpectAllArriveApart(stage, 12, [](Vec2f at) { EXPECT_GT(at.z, -0.003); });
}

TEST_P(Crowds, AnIdleBotClearsAPassageAndGoesBackToItsPost) {
    Stage stage(GetParam(), RoomsWithDoor(GetParam(), 0.3));
    const Bot guard = stage.Send(stage.At(0.5, 0), stage.At(0.5, 0));
    stage.Send(stage.At(-5, 0), stage.At(5, 0));
    ExpectAllArriveApart(stage, 12);
    stage.Run(5);
    EXPECT_LT(Distance(guard.GetPosition(), stage.At(0.5, 0)), 0.05);
}

TEST_P(Crowds, ABotWithItsBackToTheWallGetsItsWay) {
    // The one that comes in has less far to go, and so at first the right of way.
    Stage stage(GetParam(), SceneBuilder(GetParam()).Floor({-20, -5, 0, 5}).Floor({0, -0.1, 3, 0.1}).Build());
    stage.Send(stage.At(-1, 0), stage.At(3, 0));
    stage.Send(stage.At(3, 0), stage.At(-15, 0));
    ExpectAllArriveApart(stage, 30);
}

TEST_P(Crowds, AnIdleBotPushesItsWayOutOfACorner) {
    Stage stage(GetParam(), SceneBuilder(GetParam()).Floor({0, 0, 10, 10}).Floor({12, 0, 20, 10}).Build());
    Must(stage.database.GetNavGraph().AddLink({stage.At(9.9, 9.9), stage.At(13, 9)}));
    stage.database.Update();
    stage.Send(stage.At(9.9, 9.9), stage.At(9.9, 9.9));
    stage.Send(stage.At(2, 9), stage.At(18, 5));
    ExpectAllArriveApart(stage, 40);
}

TEST_P(Crowds, FiveAndFiveClearALongPassageThatIsAlmostWideEnoughForTwo) {
    Stage stage(GetParam(), RoomsWithPassage(GetParam(), {10, 4.67, 30, 5.33}));
    for (int index = 0; index < 5; ++index) {
        stage.Send(stage.At(7, 2 + index), stage.At(38, 2 + index));
        stage.Send(stage.At(33, 2 + index), stage.At(2, 2 + index));
    }
    ExpectAllArriveApart(stage, 300);
}

TEST_P(Crowds, TwoSluggishBotsSwapThroughAPassageAtAFineTick) {
    Stage stage(GetParam(), RoomsWithPassage(GetParam(), {9, 4.75, 11, 5.25}));
    stage.tick = 1.0F / 144;
    const BotDesc desc{.settings = {.radius = 0.5F, .maxAcceleration = 1}};
    stage.Send(stage.At(5, 5), stage.At(15, 5), desc);
    stage.Send(stage.At(15, 5), stage.At(5, 5), desc);
    ExpectAllArriveApart(stage, 30);
}

TEST_P(Crowds, ManySentToOnePointSettleAroundIt) {
    Stage stage(GetParam(), Plaza(GetParam()));
    for (int row = 0; row < 8; ++row) {
        for (int column = 0; column < 8; ++column) stage.Send(stage.At(-20 + column, row), stage.At(0, 0));
    }
    ExpectAllArriveApart(stage, 60);
    stage.Run(6);
    float furthest = 0;
    for (const Bot& bot : stage.bots) {
        EXPECT_EQ(bot.GetOutput().velocity, Vec3f{});
        furthest = std::max(furthest, Distance(bot.GetPosition(), stage.At(0, 0)));
    }
    EXPECT_LT(furthest, 6);  // Packed tightly, they would fill 3.4 m.
}

TEST_P(Crowds, BotsWithGoalsOfTheirOwnFillACorner) {
    Stage stage(GetParam(), SceneBuilder(GetParam()).Floor({0, 0, 30, 12}).Build());
    std::vector<Vec3f> goals;
    for (int row = 0; row < 7; ++row) {
        for (int column = 0; column < 9; ++column) {
            goals.push_back(stage.At(29.9 - 0.82 * column, 0.1 + 0.82 * row));
            stage.Send(stage.At(1 + 1.5 * column, 1 + 1.5 * row), goals.back());
        }
    }
    // Latecomers shove those that have arrived, so each is measured as it arrives.
    std::vector<float> misses(goals.size(), HUGE_VALF);
    stage.RunUntil(120, [&] {
        for (std::size_t index = 0; index < goals.size(); ++index) {
            if (misses[index] == HUGE_VALF && stage.bots[index].GetState() == BotState::Arrived)
                misses[index] = Distance(stage.bots[index].GetPosition(), goals[index]);
        }
        return stage.HaveAllArrived();
    });
    std::ranges::sort(misses);
    EXPECT_LE(misses.back(), 2);
    EXPECT_LT(misses[goals.size() * 3 / 4], 0.1);
}

TEST_P(Crowds, AnIdleBotThatWasPushedFarWalksAllTheWayBack) {
    Stage stage(GetParam(), SceneBuilder(GetParam()).Floor({0, 0, 30, 0.2}).Build());
    const Bot idle = stage.Send(stage.At(5, 0.1), stage.At(5, 0.1));
    const Bot walker = stage.Send(stage.At(1, 0.1), stage.At(20, 0.1));
    ASSERT_TRUE(stage.RunUntil(60, walker, BotState::Arrived));
    ASSERT_GT(stage.Local(idle.GetPosition()).x, 20);
    ASSERT_TRUE(walker.Teleport(stage.At(1, 0.1)));
    stage.Run(30);
    EXPECT_LT(Distance(idle.GetPosition(), stage.At(5, 0.1)), 0.1);
}

TEST_P(Crowds, ABotOfHigherPriorityKeepsItsPlaceInTheOpen) {
    Stage stage(GetParam(), Plaza(GetParam()));
    const Bot king = stage.Send(stage.At(0, 0), stage.At(0, 0), {.settings = {.avoidance = {.priority = 1}}});
    SendAcrossCircle(stage, 12, 6);
    ExpectAllArriveApart(stage, 40,
                         [&](Vec2f) { EXPECT_LT(Distance(king.GetPosition(), stage.At(0, 0)), 0.1); });
}

TEST_P(Crowds, TwoThatCannotChangePlacesSqueezeByInTheEnd) {
    Stage stage(GetParam(), SceneBuilder(GetParam()).Floor({0, 0, 8, 0.1}).Build());
    const Bot east = stage.Send(stage.At(0.1, 0.05), stage.At(7.9, 0.05));
    const Bot west = stage.Send(stage.At(7.9, 0.05), stage.At(0.1, 0.05));
    EXPECT_FALSE(stage.RunUntil(12, [&] { return DeepestOverlap(stage) > 0.2; }));
    EXPECT_TRUE(stage.RunUntil(120, [&] { return stage.HaveAllArrived(); }));
    EXPECT_GT(stage.Local(east.GetPosition()).x, stage.Local(west.GetPosition()).x);
}

TEST_P(Crowds, ALatecomerStopsBesideTheBotOnItsGoalWithoutCirclingIt) {
    Stage stage(GetParam(), Plaza(GetParam()));
    stage.Send(stage.At(0, 0), stage.At(0, 0));
    const Bot late = stage.Send(stage.At(-8, 0), stage.At(0, 0));
    stage.RunUntil(15, [&] {
        EXPECT_LT(stage.Local(late.GetPosition()).x, 0.4);
        return false;
    });
    EXPECT_EQ(late.GetState(), BotState::Arrived);
    EXPECT_LT(Distance(late.GetPosition(), stage.At(0, 0)), 1.2);
}

NavData Elbow(const Placement& placement) {
    return SceneBuilder(placement).Floor({0, 0, 20, 10}).Floor({0, 10, 10, 20}).Build();
}

TEST_P(Crowds, ABotThatHasArrivedAtACornerLetsOthersRoundIt) {
    Stage stage(GetParam(), Elbow(GetParam()));
    stage.Send(stage.At(10.07, 9.63), stage.At(10.07, 9.63));
    stage.Send(stage.At(16.1, 7.4), stage.At(6.5, 13.9));
    ExpectAllArriveApart(stage, 20);
}

TEST_P(Crowds, BotsSettleAroundAGoalJustPastACorner) {
    Stage stage(GetParam(), Elbow(GetParam()));
    for (int row = 0; row < 4; ++row) {
        for (int column = 0; column < 5; ++column)
            stage.Send(stage.At(12 + column, 5 + row), stage.At(9.8, 10.5));
    }
    ExpectAllArriveApart(stage, 60);
}

TEST_P(Crowds, AnIdleBotMakesWayOntoDearerGroundIfItHasNoOther) {
    Stage stage(GetParam(), SceneBuilder(GetParam())
                                .Floor({0, 0, 10, 0.2})
                                .Floor({10, 0, 13, 0.2}, "mud")
                                .Floor({13, -3, 20, 3})
                                .Build());
    const Prices prices{{{"mud", 4}}};
    stage.Send(stage.At(9, 0.1), stage.At(9, 0.1), {.profile = ProfileOf<PricedByTag>(&prices)});
    const Bot walker =
        stage.Send(stage.At(2, 0.1), stage.At(18, 0.1), {.profile = ProfileOf<PricedByTag>(&prices)});
    EXPECT_TRUE(stage.RunUntil(30, walker, BotState::Arrived));
}

TEST_P(Crowds, ABotFindsItsWayThroughAFieldOfBarrels) {
    detail::Random random(1);
    for (int field = 0; field < 15; ++field) {
        Stage stage(GetParam(), Plaza(GetParam()));
        std::vector<Vec3f> barrels;
        for (int attempt = 0; attempt < 300; ++attempt) {
            const Vec3f place = stage.At(random.Between(-12, 12), random.Between(-4, 4));
            if (std::ranges::any_of(barrels, [&](Vec3f other) { return Distance(place, other) < 2.1; }))
                continue;
            barrels.push_back(place);
            Must(stage.database.AddObstacle(CylinderObstacle{.position = place}));
        }
        const Bot bot = stage.Send(stage.At(-15, 0), stage.At(15, 0));
        EXPECT_TRUE(stage.RunUntil(40, bot, BotState::Arrived)) << "field " << field;
    }
}

TEST_P(Crowds, BotsOnOneSpotSeparate) {
    Stage stage(GetParam(), Plaza(GetParam()));
    for (int index = 0; index < 60; ++index) stage.Send(stage.At(1, 1), stage.At(1, 1));
    stage.Run(10);
    EXPECT_LT(DeepestOverlap(stage), 0.05);
    for (const Bot& bot : stage.bots) EXPECT_LT(Distance(bot.GetPosition(), stage.At(1, 1)), 10);
}

/// How far each of two bots that meet head on leaves the line between them.
std::pair<float, float> Swerves(const BotSettings& first, const BotSettings& second,
                                float heightOfSecond = 0) {
    Stage stage({}, SceneBuilder({}).Floor({-9, -9, 9, 9}).Floor({-9, -9, 9, 9}, {}, 3).Build());
    const Bot a = stage.Send({-5, 0, 0}, {5, 0, 0}, {.settings = first});
    const Bot b = stage.Send({5, heightOfSecond, 0}, {-5, heightOfSecond, 0}, {.settings = second});
    std::pair<float, float> swerves;
    EXPECT_TRUE(stage.RunUntil(8, [&] {
        swerves = {std::max(swerves.first, std::fabs(a.GetPosition().z)),
                   std::max(swerves.second, std::fabs(b.GetPosition().z))};
        return stage.HaveAllArrived();
    }));
    return swerves;
}

TEST(Avoidance, RadiusPriorityGroupsModeAndFloorDecideWhoGivesWay) {
    const std::pair<float, float> neither;
    EXPECT_NEAR(Swerves({}, {}).first, 0.44, 0.05);
    const auto unequal = Swerves({}, {.radius = 1.2F});
    EXPECT_NEAR(unequal.first + unequal.second, 1.1 * (0.4 + 1.2), 0.15);
    const auto ranked = Swerves({.avoidance = {.priority = 1}}, {});
    EXPECT_LT(3 * ranked.first, ranked.second);
    for (const AvoidanceSettings& heedless :
         {AvoidanceSettings{.mode = AvoidanceMode::Passive}, {.avoidedGroups = 2}}) {
        EXPECT_EQ(Swerves({.avoidance = heedless}, {}).first, 0);
        EXPECT_GE(Swerves({.avoidance = heedless}, {}).second, 0.8);
    }
    EXPECT_EQ(Swerves({.avoidance = {.mode = AvoidanceMode::Off}}, {}), neither);
    EXPECT_EQ(Swerves({}, {}, 3), neither);
    EXPECT_NE(Swerves({.height = 4}, {}, 3), neither);
}

TEST_P(Crowds, BotsDodgeAPlayerAndObstacles) {
    Stage stage(GetParam(), Plaza(GetParam()));
    const auto yaw = static_cast<float>(-GetParam().degrees * std::numbers::pi / 180);
    Must(stage.database.AddObstacle(BoxObstacle{stage.At(0, 10), {1, 3}, 1, yaw}));
    CylinderObstacle barrel{stage.At(8, -10), 1, 1, stage.At(-2, 0) - stage.At(0, 0)};
    const ObstacleId rolling = Must(stage.database.AddObstacle(barrel));
    const Bot player = Must(stage.world.AddBot(
        {.position = stage.At(8, 0), .settings = {.avoidance = {.mode = AvoidanceMode::Passive}}}));
    for (const double z : {10, -10, 0}) stage.Send(stage.At(-8, z), stage.At(8, z));
    EXPECT_TRUE(stage.RunUntil(15, [&] {
        barrel.position = barrel.position + barrel.velocity * stage.tick;
        Must(stage.database.SetObstacle(rolling, barrel));
        Must(player.SetPosition(stage.At(8 - 2 * stage.time, 0)));
        EXPECT_LT(DepthIn({-1, 7, 1, 13}, stage.Local(stage.bots[0].GetPosition())), -0.28);
        EXPECT_GT(Distance(stage.bots[1].GetPosition(), barrel.position), 1.35);
        EXPECT_GT(Distance(stage.bots[2].GetPosition(), player.GetPosition()), 0.75);
        return stage.HaveAllArrived();
    }));
}

/// Bots a metre apart on both sides of a door, with queued searches for seeded goals.
void Populate(Stage& stage) {
    detail::Random random(7);
    for (int x = -19; x < 20; x += 2) {
        for (int z = -9; z < 10 && std::abs(x) > 1; ++z) {
            const Bot bot = stage.bots.emplace_back(
                Must(stage.world.AddBot({.position = stage.At(x, z), .updatesPosition = true})));
            Must(bot.RequestPath(
                stage.At(random.Between(2, 19) * (z % 2 == 0 ? 1.0 : -1.0), random.Between(-9, 9)), z % 3));
        }
    }
}

TEST(Avoidance, TheTraceIsTheSameOnAnyNumberOfThreads) {
    const auto traceOn = [](unsigned threads) {
        Stage stage(kPlacements[2], RoomsWithDoor(kPlacements[2], 2), threads);
        Must(
            stage.database.GetNavGraph().AddLink({stage.At(-2, 8), stage.At(2, 8), "link", true, {}, {}, 1}));
        Populate(stage);
        std::vector<Vec3f> trace;
        for (int tick = 0; tick < 80; ++tick) {
            if (tick == 40) Must(stage.database.AddTagVolume(TagVolume::Hole(stage.Around({5, -2, 6, 2}))));
            Must(stage.world.Update(0.1F, {.queries = {.steps = 200}}));
            for (const Bot& bot : stage.bots) trace.push_back(bot.GetPosition());
        }
        EXPECT_TRUE(std::ranges::none_of(stage.bots, &Bot::IsComputingNewPath));
        return trace;
    };
    const std::vector<Vec3f> alone = traceOn(1);
    EXPECT_TRUE(traceOn(2) == alone);
    EXPECT_TRUE(traceOn(7) == alone);
}

TEST(Avoidance, ASteadyTickAllocatesNothingAndABotIsSmall) {
    Stage stage({}, RoomsWithDoor({}, 2));
    Populate(stage);
    stage.Run(5);
    const std::size_t before = AllocationCount();
    for (int tick = 0; tick < 100; ++tick) Must(stage.world.Update(0.05F));
    EXPECT_EQ(AllocationCount(), before);
    EXPECT_LE(detail::Access::GetSystem(stage.bots[0])->CountFixedBytes() / stage.bots.size(), 2048U);
}

}  // namespace
}  // namespace wend::test
