#include "bot/driving/yard.h"
#include "core/random.h"
#include "support/seed_count.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(Traffic);

/// Along x, with lava for verges.
SceneBuilder Road(double width) {
    return std::move(SceneBuilder(Traffic::GetParam())
                         .Floor({0, -2, 100, width + 2}, "lava")
                         .Paint({0, 0, 100, width}, "road"));
}

TEST_P(Traffic, TwoThatMeetHeadOnKeepRightAndPassWithoutBackingUp) {
    for (const double width : {4.2, 6.0, 12.0}) {
        Yard yard(GetParam(), Road(width).Build());
        yard.cart.mayReverse = false;
        const Bot east = yard.SendCart(yard.At(5, width / 2), yard.Toward(1, 0), yard.At(95, width / 2));
        const Bot west = yard.SendCart(yard.At(90, width / 2), yard.Toward(-1, 0), yard.At(10, width / 2));
        ASSERT_TRUE(yard.DriveUntil(20, [&] {
            return yard.Local(east.GetPosition()).x > yard.Local(west.GetPosition()).x;
        })) << width;
        EXPECT_GT(yard.Local(east.GetPosition()).z, yard.Local(west.GetPosition()).z);
        EXPECT_TRUE(yard.DriveAllHome(20)) << width;
        EXPECT_GE(yard.leastGap, 0);
    }
}

TEST_P(Traffic, InASingleLaneOneBacksOutAndWaits) {
    for (const bool firstMayReverse : {true, false}) {
        for (const bool secondMayReverse : {true, false}) {
            if (!firstMayReverse && !secondMayReverse) continue;
            Yard yard(GetParam(),
                      Road(14).Paint({30, 0, 70, 5.7}, "lava").Paint({30, 8.3, 70, 14}, "lava").Build());
            yard.cart.mayReverse = firstMayReverse;
            yard.SendCart(yard.At(10, 7), yard.Toward(1, 0), yard.At(95, 7));
            yard.cart.mayReverse = secondMayReverse;
            yard.SendCart(yard.At(85, 7), yard.Toward(-1, 0), yard.At(5, 7));
            EXPECT_TRUE(yard.DriveAllHome(110)) << firstMayReverse << secondMayReverse;
            EXPECT_GE(yard.leastGap, 0);
        }
    }
}

TEST_P(Traffic, ConvoysGetThroughASingleLaneBothWays) {
    Yard yard(GetParam(), Road(20).Paint({40, 0, 60, 8.7}, "lava").Paint({40, 11.3, 60, 20}, "lava").Build());
    for (const double place : {0, 1}) {
        yard.SendCart(yard.At(20 - 6 * place, 10), yard.Toward(1, 0), yard.At(95, 5 + 10 * place));
        yard.SendCart(yard.At(80 + 6 * place, 10), yard.Toward(-1, 0), yard.At(5, 5 + 10 * place));
    }
    EXPECT_TRUE(yard.DriveAllHome(200));
    EXPECT_GE(yard.leastGap, 0);
}

TEST_P(Traffic, BacksOutOfAnAlleyForACrowdThatCannotPass) {
    Yard yard(GetParam(), SceneBuilder(GetParam())
                              .Floor({0, 0, 70, 20})
                              .Hole({20, -1, 50, 9.5})
                              .Hole({20, 10.5, 50, 21})
                              .Build());
    const Bot cart = yard.SendCart(yard.At(5, 10), yard.Toward(1, 0), yard.At(65, 15));
    for (int row = 0; row < 4; ++row) {
        for (int file = 0; file < 5; ++file)
            yard.Send(yard.At(53 + 2 * row, 4 + 3 * file), yard.At(3 + 3 * row, 4 + 3 * file));
    }
    ASSERT_TRUE(yard.DriveUntil(20, [&] { return yard.Local(cart.GetPosition()).x > 25; }));
    EXPECT_TRUE(yard.DriveAllHome(150));
    EXPECT_GE(yard.leastGap, -0.01);
}

TEST_P(Traffic, OneThatMayNotReverseKeepsRoomToSteerRoundWhereAnotherParks) {
    Yard yard(GetParam(), SceneBuilder(GetParam()).Floor({0, 0, 60, 60}).Build());
    yard.cart = {.radius = 0.5F, .maxSpeed = 5, .maxAcceleration = HUGE_VALF, .turnRadius = 7};
    yard.SendCart(yard.At(25.7, 39), yard.Toward(0.98, -0.21), yard.At(23, 28.1));
    yard.cart.radius = 0.9F;
    yard.cart.maxSpeed = 10;
    yard.cart.mayReverse = false;
    yard.SendCart(yard.At(31.9, 17.6), yard.Toward(0.46, 0.89), yard.At(16.6, 22.5));
    EXPECT_TRUE(yard.DriveAllHome(60));
    EXPECT_GE(yard.leastGap, 0);
}

TEST_P(Traffic, OneThatIsTooNearToSteerRoundWhereAnotherParksGoesFirst) {
    Yard yard(GetParam(), SceneBuilder(GetParam()).Floor({0, 0, 60, 60}).Build());
    yard.cart.maxSpeed = 8;
    yard.SendCart(yard.At(30, 16), yard.Toward(0, 1), yard.At(30, 30));
    yard.cart.maxSpeed = 1;
    yard.cart.mayReverse = false;
    yard.SendCart(yard.At(28, 30), yard.Toward(1, 0), yard.At(45, 30));
    EXPECT_TRUE(yard.DriveAllHome(60));
    EXPECT_GE(yard.leastGap, 0);
}

TEST_P(Traffic, DrivesRoundAParkedCartAndABoxAndPushesNeither) {
    Yard yard(GetParam(), Road(7).Build());
    yard.cart.mayReverse = false;
    const Bot cart = yard.SendCart(yard.At(5, 3.5), yard.Toward(1, 0), yard.At(95, 3.5));
    const Bot parked = yard.AddCart(yard.At(40, 3.5), yard.Toward(0, 1));
    const Vec3f place = parked.GetPosition();
    Must(yard.database.AddObstacle(
        CylinderObstacle{.position = yard.At(70, 3.5), .radius = 1, .height = 2, .cutsMesh = false}));
    float nearest = HUGE_VALF;
    EXPECT_TRUE(yard.DriveUntil(32, [&] {
        nearest = std::min(nearest, PlanDistance(cart.GetPosition(), yard.At(70, 3.5)));
        return cart.GetState() == BotState::Arrived;
    }));
    EXPECT_GE(nearest, 1.8);
    EXPECT_GE(yard.leastGap, 0);
    EXPECT_EQ(parked.GetPosition(), place);
}

TEST_P(Traffic, TakesTheOtherRoadIfAParkedCartShutsItsOwnAndIsStuckIfThatIsPassive) {
    const auto run = [](const NavData& ground, AvoidanceMode mode, BotState outcome) {
        Yard yard(GetParam(), ground);
        const Bot cart = yard.SendCart(yard.At(3, 4), yard.Toward(1, 0), yard.At(57, 4));
        yard.cart.avoidance.mode = mode;
        const Bot parked = yard.AddCart(yard.At(30, 1), yard.Toward(1, 0));
        const Vec3f place = parked.GetPosition();
        EXPECT_TRUE(yard.DriveUntil(70, cart, outcome));
        EXPECT_EQ(parked.GetPosition(), place);
        EXPECT_GE(yard.leastGap, 0);
    };
    run(SceneBuilder(GetParam()).Floor({0, 0, 60, 30}).Hole({12, 2, 48, 26}).Build(), AvoidanceMode::Full,
        BotState::Arrived);
    run(SceneBuilder(GetParam()).Floor({0, 0, 60, 30}).Hole({12, 2, 48, 31}).Build(), AvoidanceMode::Passive,
        BotState::Stuck);
}

TEST_P(Traffic, CartsWithOneGoalSettleRoundIt) {
    Yard yard(GetParam(), Road(20).Build());
    for (const double z : {4, 10, 16}) yard.SendCart(yard.At(10 + z, z), yard.Toward(1, 0), yard.At(60, 10));
    EXPECT_TRUE(yard.DriveAllHome(60));
    EXPECT_EQ(std::ranges::count_if(yard.bots, [](const Bot& bot) { return bot.GetProgress().shortBy > 1; }),
              2);
    EXPECT_GE(yard.leastGap, 0);
}

TEST_P(Traffic, WalkersMakeWayAndDoNotPushIt) {
    Yard yard(GetParam(), SceneBuilder(GetParam()).Floor({0, 0, 60, 16}).Build());
    const Bot cart = yard.SendCart(yard.At(3, 8), yard.Toward(1, 0), yard.At(57, 8));
    detail::Random random(3);
    for (int walker = 0; walker < 40; ++walker) {
        const Vec3f from = yard.At(12 + walker, random.Between(4, 12));
        yard.Send(from, walker % 3 == 0 ? from : yard.At(random.Between(5, 50), random.Between(1, 15)));
    }
    EXPECT_TRUE(yard.DriveUntil(45, cart, BotState::Arrived));
    EXPECT_GE(yard.leastGap, -0.01);
    EXPECT_TRUE(yard.DriveAllHome(40));
}

TEST_P(Traffic, WalkersThatHugAWallGoRoundTheOpenSideAndSettleBesideAParkedCart) {
    Yard yard(GetParam(), SceneBuilder(GetParam()).Floor({0, 0, 60, 8}).Build());
    yard.SendCart(yard.At(10, 0.9), yard.Toward(1, 0), yard.At(50, 0.9));
    for (int walker = 0; walker < 6; ++walker)
        yard.Send(yard.At(30 + walker, 0.05), yard.At(1 + walker, 0.05));
    const Bot late = yard.Send(yard.At(2, 7), yard.At(50, 1.5));
    EXPECT_TRUE(yard.DriveAllHome(45));
    EXPECT_NEAR(late.GetProgress().shortBy, 1, 0.6);
    EXPECT_GE(yard.leastGap, -0.01);
}

std::vector<Vec3f> CrossAPlaza(std::uint64_t seed, unsigned threads) {
    Yard yard(Traffic::GetParam(),
              SceneBuilder(Traffic::GetParam()).Floor({0, 0, 60, 60}).Hole({22, 26, 38, 34}).Build(),
              threads);
    detail::Random random(seed);
    constexpr int kCarts = 10;
    for (int cart = 0; cart < kCarts; ++cart) {
        const double angle = 6.283 * cart / kCarts;
        const double across = angle + 3.1416 + random.Between(-0.15F, 0.15F);
        yard.cart.turnRadius = random.Between(2, 5);
        yard.SendCart(yard.At(30 + 22 * std::cos(angle), 30 + 22 * std::sin(angle)),
                      yard.Toward(random.Between(-1, 1), random.Between(-1, 1)),
                      yard.At(30 + 26 * std::cos(across), 30 + 26 * std::sin(across)));
    }
    EXPECT_TRUE(yard.DriveAllHome(120)) << "seed " << seed;
    EXPECT_GE(yard.leastGap, -0.001) << "seed " << seed;
    std::vector<Vec3f> outcome{{static_cast<float>(yard.time), 0, 0}};
    for (const Bot& bot : yard.bots) outcome.push_back(bot.GetOutput().facing);
    return outcome;
}

TEST_P(Traffic, TenCartsCrossAPlazaAlikeOnAnyNumberOfThreads) {
    for (std::uint64_t seed = 1; seed <= SeedCount(1); ++seed)
        EXPECT_EQ(CrossAPlaza(seed, 1), CrossAPlaza(seed, 3));
}

}  // namespace
}  // namespace wend::test
