#include "bot/driving/yard.h"
#include "support/allocations.h"
#include "wend/bot/planners.h"
#include "wend/bot/signals.h"
#include "wend/vehicle/curve_query.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(Driving);

NavData Field() {
    return SceneBuilder(Driving::GetParam()).Floor({0, 0, 80, 40}).Build();
}

/// A road of 6 m round a block, with lava for a kerb.
NavData RingRoad() {
    return SceneBuilder(Driving::GetParam()).Floor({0, 0, 60, 40}).Paint({6, 6, 54, 34}, "lava").Build();
}

double RoomOf(const Yard& yard, const Bot& bot) {
    const CartGround ground(yard.database, [&](const NavTag& tag) { return yard.prices.Of(tag) != kNever; });
    return ground.RoomAlong(bot.GetPosition().Plan(), bot.GetPosition().Plan(), bot.GetBody().radius);
}

TEST_P(Driving, KeepsToItsCircleAtAnyTickWhoeverMovesIt) {
    for (const float tick : {0.004F, 0.05F, 0.4F, 2.0F}) {
        for (const bool movesItself : {true, false}) {
            Yard yard(GetParam(), RingRoad());
            yard.tick = tick;
            const Bot bot = yard.SendCart(yard.At(12, 3), yard.Toward(1, 0), yard.At(10, 37), movesItself);
            double room = HUGE_VAL;
            EXPECT_TRUE(yard.DriveUntil(120,
                                        [&] {
                                            room = std::min(room, RoomOf(yard, bot));
                                            return bot.GetState() == BotState::Arrived;
                                        }))
                << tick << " " << movesItself;
            EXPECT_GT(room, 0);
            EXPECT_LT(Distance(bot.GetPosition(), yard.At(10, 37)), 0.01);
            EXPECT_GT(yard.watches[0].second.reversed, 1);
        }
    }
}

TEST_P(Driving, SlowsForBendsAndKeepsToItsAcceleration) {
    Yard yard(GetParam(), RingRoad());
    yard.cart.maxSpeed = 8;
    const Bot bot = yard.SendCart(yard.At(50, 3), yard.Toward(-1, 0), yard.At(50, 37));
    BotOutput last = bot.GetOutput();
    float fastest = 0;
    EXPECT_TRUE(yard.DriveUntil(60, [&] {
        const BotOutput now = bot.GetOutput();
        const float speed = Length(now.velocity);
        EXPECT_LE(std::fabs(speed - Length(last.velocity)), 3 * yard.tick + 0.02);
        EXPECT_LE(speed * Length(now.facing - last.facing) / yard.tick, 4)
            << "a touch of the wheel may double the 2 m/s2";
        fastest = std::max(fastest, speed);
        last = now;
        return now.state == BotState::Arrived;
    }));
    EXPECT_NEAR(fastest, 8, 0.02);
}

TEST_P(Driving, TakesNewOrdersAtSpeedWithoutAJolt) {
    for (const bool isQueued : {false, true}) {
        Yard yard(GetParam(), Field());
        const Bot bot = yard.SendCart(yard.At(10, 20), yard.Toward(1, 0), yard.At(70, 20));
        float last = 0;
        const auto isSmooth = [&] {
            const float speed = Dot(bot.GetOutput().velocity, bot.GetOutput().facing);
            EXPECT_LE(std::fabs(speed - std::exchange(last, speed)), 2 * 3 * yard.tick);
            return bot.GetState() == BotState::Arrived;
        };
        for (const Vec3f goal : {yard.At(40, 35), yard.At(5, 5), yard.At(30, 20)}) {
            yard.DriveUntil(3, isSmooth);
            isQueued ? Must(bot.RequestPath(goal)) : static_cast<void>(bot.RequestPathBlocking(goal));
        }
        EXPECT_TRUE(yard.DriveUntil(40, isSmooth));
        EXPECT_LT(Distance(bot.GetPosition(), yard.At(30, 20)), 0.01);
    }
}

TEST_P(Driving, WaitsForASearchThatTakesManyUpdates) {
    Yard yard(GetParam(), RingRoad());
    const Bot bot = yard.SendCart(yard.At(10, 3), yard.Toward(1, 0), yard.At(57, 30));
    yard.Drive(3);
    Must(bot.RequestPath(yard.At(3, 30)));
    int updates = 0;
    for (; bot.IsComputingNewPath(); ++updates) {
        Must(yard.world.Update(yard.tick, {.queries = QueryBudget{.steps = 20}}));
        yard.Watch();
    }
    EXPECT_GT(updates, 20);
    EXPECT_TRUE(yard.DriveUntil(60, bot, BotState::Arrived));
    EXPECT_LT(Distance(bot.GetPosition(), yard.At(3, 30)), 0.01);
}

TEST_P(Driving, BrakesAlongItsCurveWhenStopped) {
    Yard yard(GetParam(), Field());
    const Bot bot = yard.SendCart(yard.At(10, 20), yard.Toward(1, 0), yard.At(70, 20));
    yard.Drive(4);
    const Vec3f before = bot.GetPosition();
    Must(bot.Stop());
    yard.Drive(3);
    EXPECT_NEAR(Distance(bot.GetPosition(), before), 4 * 4 / (2 * 3.0), 0.15);
    EXPECT_EQ(bot.GetState(), BotState::Idle);
    EXPECT_TRUE(bot.GetCurve().IsEmpty());
}

TEST_P(Driving, FollowsAPatrolThatEndsWhereItBegan) {
    for (const bool ignoresMesh : {false, true}) {
        Yard yard(GetParam(), Field());
        const Bot bot = yard.AddCart(yard.At(10, 10), yard.Toward(0, -1));
        const std::vector corners{yard.At(10, 10), yard.At(60, 10), yard.At(60, 30), yard.At(10, 30),
                                  yard.At(10, 10)};
        Must(bot.FollowPath(Path::FromPositions(corners), {.ignoresMesh = ignoresMesh}));
        Must(bot.SetHoldPoint(2));
        ASSERT_TRUE(yard.DriveUntil(60, [&] { return bot.GetProgress().isAtHoldPoint; }));
        EXPECT_LT(Distance(bot.GetPosition(), corners[2]), 3.5);
        EXPECT_EQ(bot.GetProgress().nextPoint, 2U);
        Must(bot.SetHoldPoint({}));
        EXPECT_TRUE(yard.DriveUntil(60, bot, BotState::Arrived));
        EXPECT_NEAR(yard.watches[0].second.length, 140, 12);
    }
}

TEST_P(Driving, DrivesACurveThatTheGameHasPlanned) {
    Yard yard(GetParam(), RingRoad());
    const Bot bot = yard.AddCart(yard.At(12, 3), yard.Toward(1, 0));
    CurveQuery<> search;
    Must(bot.PrepareSearch(search, yard.At(57, 30)));
    search.PerformQueryBlocking();
    Must(bot.FollowCurve(search.GetCurve()));
    EXPECT_EQ(bot.GetCurve(), search.GetCurve());
    yard.Drive(5);
    EXPECT_LT(Distance(bot.GetCurve().Sample(bot.GetDistanceOnCurve()).position, bot.GetPosition()), 0.002);
    EXPECT_NEAR(bot.GetProgress().remainingDistance, bot.GetCurve().Length() - bot.GetDistanceOnCurve(),
                0.01);
    const std::size_t before = AllocationCount();
    for (int tick = 0; tick < 40; ++tick) static_cast<void>(yard.world.Update(yard.tick));
    EXPECT_EQ(AllocationCount(), before);

    Curve kinked;
    kinked.Append({yard.At(1, 1)});
    kinked.Append({yard.At(5, 9), {1, 0}, 3});
    EXPECT_EQ(bot.FollowCurve(kinked).GetError().code, ErrorCode::InvalidArgument);
    EXPECT_EQ(bot.FollowCurve({}).GetError().code, ErrorCode::InvalidArgument);
    EXPECT_EQ(Must(yard.world.AddBot({yard.At(3, 3)})).PrepareSearch(search, {}).GetError().code,
              ErrorCode::WrongState);
}

TEST_P(Driving, StopsForAnEditThatOnlyItsBodyWouldTouchAndGoesOnAfterIt) {
    Yard yard(GetParam(), Field());
    const Bot bot = yard.SendCart(yard.At(10, 20), yard.Toward(1, 0), yard.At(70, 20));
    yard.Drive(2);
    const VolumeId fire = Must(yard.database.AddTagVolume({yard.Around({40, 20.5, 42, 25}), "lava"}));
    yard.Drive(3);
    EXPECT_EQ(bot.GetState(), BotState::Blocked);
    EXPECT_NEAR(yard.Local(*bot.GetProgress().blockedAt).x, 40 - std::sqrt(0.8 * 0.8 - 0.5 * 0.5), 0.1);
    Must(yard.database.RemoveTagVolume(fire));
    yard.Drive(1);
    Must(yard.database.AddTagVolume({yard.Around({50, 10, 55, 30}), "mud"}));
    yard.Drive(0.1);
    EXPECT_TRUE(bot.GetProgress().isDearer);
    EXPECT_TRUE(yard.DriveUntil(30, bot, BotState::Arrived));
}

TEST_P(Driving, ANavigatorTurnsBackFromAFireAndDrivesOutOfAnother) {
    Yard yard(GetParam(), RingRoad());
    const Bot bot = yard.AddCart(yard.At(10, 3), yard.Toward(1, 0));
    Navigator navigator(bot);
    Must(navigator.MoveTo(yard.At(57, 20)));
    yard.Drive(4);
    Must(yard.database.AddTagVolume({yard.Around({30, -1, 33, 7}), "lava"}));
    double room = HUGE_VAL;
    ASSERT_TRUE(yard.DriveUntil(40, [&] {
        room = std::min(room, RoomOf(yard, bot));
        return yard.Local(bot.GetPosition()).x > 20 && yard.Local(bot.GetPosition()).z > 30;
    }));
    EXPECT_GT(room, 0);
    Must(yard.database.AddTagVolume({yard.Around({17, 33, 22, 41}), "lava"}));
    EXPECT_TRUE(yard.DriveUntil(60, [&] { return navigator.GetState() == NavigatorState::Arrived; }))
        << navigator.GetReason();
}

TEST_P(Driving, ANavigatorFailsByNameWithAnyPlanner) {
    for (const bool isDirect : {false, true}) {
        Yard yard(GetParam(), SceneBuilder(GetParam()).Floor({0, 0, 60, 4}).Build());
        yard.cart.mayReverse = false;
        Navigator navigator(yard.AddCart(yard.At(40, 2), yard.Toward(1, 0)));
        if (isDirect) navigator.SetPlanner(MakeDirectPlanner());
        Must(navigator.MoveTo(yard.At(5, 2)));
        yard.Drive(1);
        EXPECT_EQ(navigator.GetState(), NavigatorState::Failed);
        EXPECT_EQ(navigator.GetFailure(), NavigationFailure::NoRoomToTurn);
        Must(navigator.MoveTo(yard.At(55, 3)));
        EXPECT_TRUE(yard.DriveUntil(20, [&] { return navigator.GetState() == NavigatorState::Arrived; }));
    }
}

TEST_P(Driving, ANavigatorAsksAtADoorAndTakesAnotherWayIfRefused) {
    Yard yard(GetParam(), RingRoad());
    Must(yard.database.AddTagVolume({yard.Around({30, -1, 31, 6}), {"door", "open", 1}}));
    yard.database.Update();
    const Bot bot = yard.AddCart(yard.At(10, 3), yard.Toward(1, 0));
    Navigator navigator(bot);
    float askedAt = 0;
    navigator.SetHandler("open", [&](Navigator&, const PathStep&, float elapsed) {
        askedAt = yard.Local(bot.GetPosition()).x;
        return elapsed < 1 ? StepOutcome::Working : StepOutcome::Refused;
    });
    Must(navigator.SetSettings({.closeSeconds = 1000}));
    Must(navigator.MoveTo(yard.At(50, 3)));
    EXPECT_TRUE(yard.DriveUntil(90, [&] { return navigator.GetState() == NavigatorState::Arrived; }));
    EXPECT_GT(askedAt, 26);
    EXPECT_LT(askedAt, 30 - 0.8);
    EXPECT_GT(yard.watches[0].second.length, 150);
}

TEST_P(Driving, ANavigatorCatchesAMovingGoal) {
    for (const PlanTiming timing : {PlanTiming::AtOnce, PlanTiming::Queued}) {
        Yard yard(GetParam(), Field());
        const Bot bot = yard.AddCart(yard.At(10, 10), yard.Toward(-1, 0));
        Navigator navigator(bot);
        navigator.SetPlanner(MakeNavMeshPlanner(timing));
        const auto target = [&] {
            return std::optional(yard.At(25 + 1.2 * yard.time, 20 + 6 * std::sin(yard.time / 4)));
        };
        Must(navigator.MoveTo(target, 3));
        EXPECT_TRUE(yard.DriveUntil(20, [&] { return navigator.GetState() == NavigatorState::Arrived; }));
        float furthest = 0;
        yard.DriveUntil(15, [&] {
            furthest = std::max(furthest, Distance(bot.GetPosition(), *target()));
            return false;
        });
        EXPECT_LT(furthest, 5);
    }
}

TEST_P(Driving, ANavigatorDrawsLevelWithAFastGoalAndStopsWithIt) {
    for (const PlanTiming timing : {PlanTiming::AtOnce, PlanTiming::Queued}) {
        Yard yard(GetParam(), SceneBuilder(GetParam()).Floor({0, 0, 140, 30}).Build());
        yard.cart.maxSpeed = 5;
        yard.cart.maxAcceleration = 2;
        const Bot bot = yard.AddCart(yard.At(5, 12), yard.Toward(1, 0));
        Navigator navigator(bot);
        navigator.SetPlanner(MakeNavMeshPlanner(timing));
        const auto target = [&] {
            return std::optional(yard.At(20 + 3 * std::min<double>(yard.time, 30), 15));
        };
        Must(navigator.MoveTo(target, 0.5F));
        yard.Drive(25);
        EXPECT_EQ(navigator.GetState(), NavigatorState::Arrived);
        EXPECT_LT(Distance(bot.GetPosition(), *target()), 0.75);
        yard.Drive(20);
        EXPECT_EQ(navigator.GetState(), NavigatorState::Arrived);
        EXPECT_EQ(bot.GetOutput().velocity, Vec3f{});
    }
}

TEST_P(Driving, OnlyBrakesOnAnArcThatItsNewTurningRadiusForbids) {
    Yard yard(GetParam(), SceneBuilder(GetParam()).Floor({0, 0, 60, 60}).Build());
    yard.cart = {.radius = 0.8F, .maxSpeed = 5, .maxAcceleration = 0.5F, .turnRadius = 2};
    const Bot bot = yard.SendCart(yard.At(25, 30), yard.Toward(1, 0), yard.At(28, 45));
    yard.Run(1.5);
    yard.cart.turnRadius = 8;
    Must(bot.SetSettings(yard.cart));
    BotOutput last = bot.GetOutput();
    int tightTicks = 0;
    Vec3f from = bot.GetPosition();
    EXPECT_TRUE(yard.RunUntil(100, [&] {
        const BotOutput now = bot.GetOutput();
        if (Distance(now.facing, last.facing) > Distance(bot.GetPosition(), from) / 8 + 2e-3) {
            ++tightTicks;
            EXPECT_LT(Length(now.velocity), Length(last.velocity));
        }
        last = now;
        from = bot.GetPosition();
        return now.state == BotState::Arrived;
    }));
    EXPECT_GT(tightTicks, 0);
}

TEST_P(Driving, SteersACharacterThatLagsAndIsShoved) {
    Yard yard(GetParam(), RingRoad());
    const Bot bot = yard.SendCart(yard.At(50, 3), yard.Toward(-1, 0), yard.At(50, 37), false);
    Vec3f velocity;
    double room = HUGE_VAL;
    for (int tick = 0; tick < 2000 && bot.GetState() != BotState::Arrived; ++tick) {
        const Vec3f facing = bot.GetOutput().facing;
        Must(yard.world.Update(yard.tick));
        const BotOutput output = bot.GetOutput();
        EXPECT_LE(std::fabs(Cross(output.facing.Plan(), output.velocity.Plan())),
                  0.05 * Length(output.velocity) + 0.03);
        EXPECT_LE(Length(output.facing - facing), 2 * 4 * yard.tick / 3);
        velocity = Lerp(velocity, output.velocity, 0.25F);
        const Vec3f shove = tick == 60 ? yard.Toward(0, -0.25) : tick == 120 ? yard.Toward(0, -1.5) : Vec3f{};
        Must(bot.SetPosition(bot.GetPosition() + velocity * yard.tick + shove));
        room = std::min(room, RoomOf(yard, bot));
    }
    EXPECT_EQ(bot.GetState(), BotState::Arrived);
    EXPECT_LT(Distance(bot.GetPosition(), yard.At(50, 37)), 0.2);
    EXPECT_GT(room, 0);
}

TEST_P(Driving, ABotMayGainAndLoseItsTurningRadiusOnTheWay) {
    Yard yard(GetParam(), RingRoad());
    BotSettings walker = yard.cart;
    walker.turnRadius = 0;
    const Bot bot = yard.Send(yard.At(50, 3), yard.At(40, 37), {.profile = yard.profile, .settings = walker});
    yard.Run(1);
    Must(bot.SetSettings(yard.cart));
    yard.Run(6);
    EXPECT_FALSE(bot.GetCurve().IsEmpty());
    Must(bot.SetSettings(walker));
    EXPECT_TRUE(bot.GetCurve().IsEmpty());
    EXPECT_TRUE(yard.RunUntil(30, bot, BotState::Arrived));
    EXPECT_LT(Distance(bot.GetPosition(), yard.At(40, 37)), 0.01);
}

}  // namespace
}  // namespace wend::test
