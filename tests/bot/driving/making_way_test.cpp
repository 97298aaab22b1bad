#include "bot/driving/yard.h"
#include "core/random.h"
#include "support/seed_count.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(SingleLane);

/// Two yards, and between them a lane along z = 10 in which nobody can pass a cart.
NavData Alley() {
    return SceneBuilder(SingleLane::GetParam())
        .Floor({0, 0, 70, 20})
        .Hole({20, -1, 50, 9.5})
        .Hole({20, 10.5, 50, 21})
        .Build();
}

TEST_P(SingleLane, AParkedCartPullsAsideForAnotherAndGoesBack) {
    for (const auto& [movesItself, facing] : {std::pair{true, -1.0}, {false, 1.0}}) {
        SCOPED_TRACE(movesItself);
        Yard yard(GetParam(), Alley());
        const Vec3f post = yard.At(35, 10);
        const Bot parked =
            yard.SendCart(yard.At(35 - 2 * facing, 10), yard.Toward(facing, 0), post, movesItself);
        ASSERT_TRUE(yard.DriveAllHome(10));
        const Bot cart = yard.SendCart(yard.At(5, 10), yard.Toward(1, 0), yard.At(65, 15));
        ASSERT_TRUE(yard.DriveUntil(20, [&] { return Distance(parked.GetPosition(), post) > 5; }));
        EXPECT_EQ(parked.GetState(), BotState::Arrived);
        EXPECT_NEAR(parked.GetProgress().shortBy, 5, 0.5);
        ASSERT_TRUE(yard.DriveUntil(50, cart, BotState::Arrived));
        EXPECT_TRUE(yard.DriveUntil(40, [&] { return Distance(parked.GetPosition(), post) < 0.01; }));
        yard.Drive(1);
        EXPECT_EQ(parked.GetProgress().shortBy, 0);
        EXPECT_EQ(parked.GetOutput().velocity, Vec3f{});
        EXPECT_GE(yard.leastGap, 0);
    }
}

TEST_P(SingleLane, ARowOfParkedCartsLetsANavigatorThrough) {
    Yard yard(GetParam(), Alley());
    for (const double x : {30, 35, 40}) yard.AddCart(yard.At(x, 10), yard.Toward(1, 0));
    Navigator navigator(yard.AddCart(yard.At(5, 10), yard.Toward(1, 0)));
    Must(navigator.MoveTo(yard.At(65, 15)));
    EXPECT_TRUE(yard.DriveUntil(90, [&] { return navigator.GetState() == NavigatorState::Arrived; }));
    EXPECT_EQ(yard.bots[0].GetState(), BotState::Idle);
    EXPECT_GE(yard.leastGap, 0);
}

TEST_P(SingleLane, AParkedCartPullsAsideForWalkersFromOneSideOrBoth) {
    for (const bool isFromBothSides : {false, true}) {
        Yard yard(GetParam(), Alley());
        const Vec3f post = yard.At(35, 10);
        const Bot parked = yard.AddCart(post, yard.Toward(1, 0));
        for (const double z : {4, 8, 12, 16}) {
            yard.Send(yard.At(15, z), yard.At(66, z));
            if (isFromBothSides) yard.Send(yard.At(55, z), yard.At(4, z));
        }
        const auto isDone = [&](const Bot& bot) {
            return bot == parked ? Distance(bot.GetPosition(), post) < 0.01
                                 : bot.GetState() == BotState::Arrived;
        };
        EXPECT_TRUE(yard.DriveUntil(150, [&] { return std::ranges::all_of(yard.bots, isDone); }))
            << isFromBothSides;
        EXPECT_GE(yard.leastGap, -0.01);
    }
}

TEST_P(SingleLane, AnOrderEndsMakingWay) {
    Yard yard(GetParam(), Alley());
    const Bot parked = yard.AddCart(yard.At(35, 10), yard.Toward(1, 0));
    yard.SendCart(yard.At(5, 10), yard.Toward(1, 0), yard.At(65, 15));
    ASSERT_TRUE(yard.DriveUntil(20, [&] { return yard.Local(parked.GetPosition()).x > 40; }));
    Must(parked.RequestPath(yard.At(65, 4)));
    EXPECT_TRUE(yard.DriveAllHome(50));
    yard.Drive(10);
    EXPECT_LT(Distance(parked.GetPosition(), yard.At(65, 4)), 0.01);
}

TEST_P(SingleLane, ACrowdBacksOutForACartThatMayNotReverse) {
    for (std::uint64_t seed = 1; seed <= SeedCount(1); ++seed) {
        detail::Random random(seed);
        Yard yard(GetParam(), Alley());
        for (int row = 0; row < 6; ++row) {
            for (int file = 0; file < 5; ++file)
                yard.Send(yard.At(53 + 2 * row, 4 + 3 * file), yard.At(2 + 2 * row, 2 + 3.5 * file));
        }
        // The first of them are well inside when it comes.
        yard.Run(random.Between(4, 12));
        yard.cart.mayReverse = false;
        yard.SendCart(yard.At(17, 10), yard.Toward(1, 0), yard.At(66, 12));
        EXPECT_TRUE(yard.DriveAllHome(200)) << "seed " << seed;
        EXPECT_GE(yard.leastGap, -0.01);
    }
}

TEST_P(SingleLane, ACartGetsItsTurnInAStreamThatNeverEnds) {
    for (std::uint64_t seed = 1; seed <= SeedCount(1); ++seed) {
        detail::Random random(seed);
        Yard yard(GetParam(), Alley());
        for (int row = 0; row < 16; ++row)
            yard.Send(yard.At(8 + 3.8 * row, 10), yard.At(2, random.Between(2, 18)));
        const Bot cart = yard.SendCart(yard.At(12, 5), yard.Toward(1, 1), yard.At(60, 17));
        const auto sendRoundAgain = [&](const Bot& bot) {
            if (bot == cart || bot.GetState() != BotState::Arrived) return;
            Must(bot.Teleport(yard.At(68, random.Between(2, 10))));
            Must(bot.RequestPath(yard.At(2, random.Between(2, 18))));
        };
        EXPECT_TRUE(yard.DriveUntil(200,
                                    [&] {
                                        std::ranges::for_each(yard.bots, sendRoundAgain);
                                        return cart.GetState() == BotState::Arrived;
                                    }))
            << "seed " << seed;
    }
}

TEST(Vehicles, OneThatTheGameMovesArrivesFarFromTheOriginAtAFineTick) {
    for (const float out : {20000.0F, 100000.0F}) {
        for (const double degrees : {0, 31, 200}) {
            const Placement far{"", degrees, {out, 0, -out}};
            Yard yard(far, SceneBuilder(far).Floor({0, 0, 30, 30}).Build());
            yard.tick = 1.0F / 250;
            const Bot cart = yard.SendCart(yard.At(10, 10), yard.Toward(1, 0), yard.At(8, 16), false);
            EXPECT_TRUE(yard.RunUntil(15, cart, BotState::Arrived)) << out << ' ' << degrees;
            EXPECT_LT(Distance(cart.GetPosition(), yard.At(8, 16)), 0.1);
        }
    }
}

TEST(Vehicles, ASearchThatFindsNoWayDoesNotKeepItsMemory) {
    Yard yard({}, SceneBuilder(Placement{})
                      .Floor({0, 0, 90, 60})
                      .Hole({60, -1, 80, 29.5})
                      .Hole({60, 30.5, 80, 61})
                      .Build());
    const Bot cart = yard.SendCart(yard.At(40, 30), yard.Toward(1, 0), yard.At(85, 30));
    yard.cart.avoidance.mode = AvoidanceMode::Passive;
    yard.AddCart(yard.At(65, 30), yard.Toward(1, 0));
    const QueryQueue& queue = *cart.GetQueryQueue();
    std::size_t most = 0;
    ASSERT_TRUE(yard.RunUntil(30, [&] {
        most = std::max(most, queue.GetMemoryUsage());
        return most > 2'000'000 && queue.GetSize() == 0;
    }));
    EXPECT_LT(queue.GetMemoryUsage(), 500'000U);
}

TEST(Vehicles, ASearchAmongManyPillarsDoesNotKeepItsMemory) {
    SceneBuilder scene{Placement{}};
    scene.Floor({0, 0, 64, 64});
    for (int x = 1; x < 64; x += 4) {
        for (int z = 1; z < 64; z += 4) scene.Hole({x + 0.0, z + 0.0, x + 1.0, z + 1.0});
    }
    Yard yard({}, scene.Build());
    const Bot cart = yard.AddCart(yard.At(3.5, 3.5), yard.Toward(1, 0));
    Must(cart.RequestPath(yard.At(59.5, 59.5)));
    ASSERT_TRUE(yard.RunUntil(10, cart, BotState::Moving));
    EXPECT_LT(cart.GetQueryQueue()->GetMemoryUsage(), 1'000'000U);
}

}  // namespace
}  // namespace wend::test
