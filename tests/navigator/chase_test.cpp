#include <numbers>

#include "navigator/following_rig.h"
#include "support/allocations.h"

namespace wend {
namespace {

enum class Told : std::uint8_t { Once, EachTick, PointEachTick };

class Chase : public Following {
protected:
    /// The speeds of a bot that can do 4 m/s, once it has had 5 s to catch up with `route(time)`.
    template <class Route>
    static Span SpeedsBehind(const Route& route, float tick, Told told, std::optional<Controller> game = {}) {
        World world;
        world.CreateDatabase(Field());
        Navigator chaser = Add(world, route(0) + (At(-2, 0.5) - At(0, 0)), 4, !game);
        Vec3f target = route(0);
        const auto order = [&] {
            return told == Told::PointEachTick ? chaser.MoveTo(target)
                                               : chaser.MoveTo([&] { return std::optional(target); }, 1.2F);
        };
        EXPECT_TRUE(order());
        Span speeds;
        const float settled = game ? 9 : 6;
        Play(world, 14, tick, [&](float time) {
            if (game) game->Move(chaser.GetBot(), tick);
            if (time > settled) {
                speeds.Add(game ? Length(game->velocity) : SpeedOf(chaser));
                EXPECT_LT(DistanceOf(chaser, target), 1.6F);
            }
            target = route(time);
            if (told != Told::Once) {
                EXPECT_TRUE(order());
            }
        });
        return speeds;
    }
};
INSTANTIATE_TEST_SUITE_P(Every, Chase, ::testing::ValuesIn(test::kPlacements), NameOfPlacement);

TEST_P(Chase, SettlesAtTheSpeedOfItsTarget) {
    for (const Told told : {Told::Once, Told::EachTick, Told::PointEachTick}) {
        for (const float rate : {10.0F, 30.0F, 60.0F}) {
            for (const float speed : {0.3F, 2.0F, 3.3F}) {
                SCOPED_TRACE(testing::Message() << static_cast<int>(told) << " " << rate << " Hz " << speed);
                const Span speeds =
                    SpeedsBehind([&](float time) { return At(speed * time, 0); }, 1 / rate, told);
                EXPECT_GT(speeds.least, speed - 0.1F);
                EXPECT_LT(speeds.most, speed + 0.1F);
            }
        }
    }
}

TEST_P(Chase, KeepsItsSpeedBehindATargetThatTurns) {
    const auto circle = [](float time) { return At(5 * std::cos(0.4 * time), 5 * std::sin(0.4 * time)); };
    const auto corner = [](float time) { return At(2 * std::min(time, 8.0F), 2 * std::max(time - 8, 0.0F)); };
    for (const float tick : {0.1F, 1.0F / 60}) {
        for (const Span speeds :
             {SpeedsBehind(circle, tick, Told::Once), SpeedsBehind(corner, tick, Told::EachTick)}) {
            EXPECT_GT(speeds.least, 1.6F);
            EXPECT_LT(speeds.most, 2.2F);
        }
    }
}

TEST_P(Chase, IsSteadyBehindATargetThatIsMovedFiveTimesASecond) {
    const Span speeds =
        SpeedsBehind([](float time) { return At(0.4 * std::floor(5 * time + 0.01), 0); }, kTick, Told::Once);
    EXPECT_GT(speeds.least, 1.8F);
    EXPECT_LT(speeds.most, 2.2F);
}

TEST_P(Chase, IsSteadyWithAControllerThatLags) {
    for (const Controller& game : {Controller{}, Controller{.delay = 0.3F}, Controller{.smoothing = 0.4F}}) {
        const Span speeds =
            SpeedsBehind([](float time) { return At(2 * time, 0); }, kTick, Told::EachTick, game);
        EXPECT_GT(speeds.least, 1.8F);
        EXPECT_LT(speeds.most, 2.2F);
    }
}

TEST_P(Chase, ArrivesOnceAndStandsWhenItsTargetDoes) {
    World world;
    world.CreateDatabase(Field());
    Navigator chaser = Add(world, At(-4, 0), 3);
    Vec3f target = At(0, 0);
    int arrivals = 0;
    chaser.SetOnFinished([&](const Navigator& self) {
        ++arrivals;
        EXPECT_EQ(self.GetState(), NavState::Arrived);
        EXPECT_LE(DistanceOf(self, target), 1);
    });
    ASSERT_TRUE(chaser.MoveTo([&] { return std::optional(target); }));
    Play(world, 12, kTick, [&](float time) { target = At(2 * std::min(time, 10.0F), 0); });
    EXPECT_EQ(arrivals, 1);
    EXPECT_EQ(chaser.GetState(), NavState::Arrived);
    EXPECT_NEAR(DistanceOf(chaser, target), 0.7, 0.3);

    // That trip is over, and the next is at full speed.
    Play(world, 1, kTick, [&](float time) { target = At(20 + time, 0); });
    EXPECT_EQ(SpeedOf(chaser), 0);
    ASSERT_TRUE(chaser.MoveTo(At(0, 0)));
    Play(world, 1);
    EXPECT_NEAR(SpeedOf(chaser), 3, 0.05);
}

TEST_P(Chase, GoesAlongWithATargetThatIsInReachAtOnceAndAllocatesNothing) {
    World world;
    world.CreateDatabase(Field());
    Navigator chaser = Add(world, At(-1, 0), 3);
    Vec3f target = At(0, 0);
    int arrivals = 0;
    chaser.SetOnFinished([&](Navigator&) { ++arrivals; });
    ASSERT_TRUE(chaser.MoveTo([&] { return std::optional(target); }, 2));
    Play(world, 4, kTick, [&](float time) { target = At(2 * time, 0); });
    const std::size_t before = test::AllocationCount();
    Play(world, 4, kTick, [&](float time) { target = At(8 + 2 * time, 0); });
    EXPECT_EQ(test::AllocationCount(), before);
    EXPECT_NEAR(SpeedOf(chaser), 2, 0.1);
    EXPECT_EQ(arrivals, 1);
}

TEST_P(Chase, DoesNotCreepUpOnATargetThatOnlySways) {
    World world;
    world.CreateDatabase(Field());
    Navigator chaser = Add(world, At(-5, 0), 3);
    Vec3f target = At(0, 0);
    ASSERT_TRUE(chaser.MoveTo([&] { return std::optional(target); }, 1.2F));
    Play(world, 20, kTick,
         [&](float time) { target = At(0.03 * std::sin(40 * time), 0.03 * std::cos(31 * time)); });
    EXPECT_EQ(chaser.GetState(), NavState::Arrived);
    EXPECT_NEAR(DistanceOf(chaser, target), 0.9, 0.3);
}

TEST_P(Chase, FollowsRoundAWallAndStopsForADoor) {
    World world;
    world.CreateDatabase(Scene()
                             .Floor({0, 0, 30, 20})
                             .Hole({-1, 9, 14, 11})
                             .Paint({-1, 16, 31, 17}, NavTag("door", "open"))
                             .Build());
    Navigator chaser = Add(world, At(1, 8), 3);
    const auto route = [](float time) {
        return time < 6 ? At(2.5 + 2 * time, 8)
                        : At(14.5 - 2 * std::max(time - 8, 0.0F), 8 + 2 * std::min(time - 6, 2.0F));
    };
    Vec3f target = route(0);
    int asked = 0;
    chaser.SetHandler("open", [&](Navigator&, const PathStep&, float) { return ++asked, StepOutcome::Done; });
    ASSERT_TRUE(chaser.MoveTo([&] { return std::optional(target); }, 2));
    Span speeds;
    Play(world, 12, kTick, [&](float time) {
        target = route(time);
        if (time > 3) speeds.Add(SpeedOf(chaser));
    });
    EXPECT_GT(speeds.least, 1.0F);
    EXPECT_LE(DistanceOf(chaser, target), 2);
    EXPECT_EQ(asked, 0);

    Play(world, 8, kTick, [&](float time) { target = At(6.5, 12 + time * 0.98); });
    EXPECT_EQ(asked, 1);
    EXPECT_LE(DistanceOf(chaser, target), 2);
}

TEST_P(Chase, KeepsAnOffsetThatTurnsWithTheLeader) {
    World world;
    world.CreateDatabase(Field());
    Navigator wing = Add(world, At(-3, 0), 3);
    Navigator::Pose leader{At(0, 0), At(1, 0) - At(0, 0)};
    ASSERT_TRUE(wing.Follow([&] { return std::optional(leader); }, {-2, 1}));
    Play(world, 3);
    EXPECT_EQ(wing.GetState(), NavState::Arrived);
    EXPECT_LT(DistanceOf(wing, At(-2, 1)), 0.06);

    leader.facing = {};
    Play(world, 6, kTick, [&](float time) {
        if (time > 2) {
            EXPECT_LT(DistanceOf(wing, At(1.5 * (time - kTick) - 2, 1)), 0.1);
            EXPECT_NEAR(SpeedOf(wing), 1.5, 0.1);
            EXPECT_EQ(wing.GetState(), NavState::Arrived);
        }
        leader.position = At(1.5 * time, 0);
    });
    Play(world, 8, kTick, [&](float time) { leader.position = At(9, 1.5 * time); });
    Play(world, 2);
    EXPECT_LT(DistanceOf(wing, At(8, 10)), 0.3);
    EXPECT_EQ(SpeedOf(wing), 0);

    wing.Stop();
    Play(world, 1, kTick, [&](float time) { leader.position = At(9, 12 + time); });
    EXPECT_EQ(wing.GetState(), NavState::Idle);
}

TEST_P(Chase, AHordeTakesEvenPlacesOnARing) {
    World world;
    world.CreateDatabase(Field());
    std::vector<Navigator> horde;
    horde.reserve(8);
    for (int index = 0; index < 8; ++index) horde.push_back(Add(world, At(-12, 1.5 * index), 3));
    Vec3f prey = At(0, 0);
    const auto order = [&] {
        for (std::uint32_t index = 0; index < 8; ++index)
            EXPECT_TRUE(horde[index].Surround([&] { return std::optional(prey); }, 3, index, 8));
    };
    order();
    Play(world, 12);
    Play(world, 10, kTick, [&](float time) {
        prey = At(std::min(time, 6.0F), 0);
        order();
    });
    for (std::size_t index = 0; index < 8; ++index) {
        const float angle = std::numbers::pi_v<float> * static_cast<float>(index) / 4;
        EXPECT_LT(DistanceOf(horde[index], prey + Vec3f{std::cos(angle), 0, std::sin(angle)} * 3), 0.3);
        EXPECT_EQ(horde[index].GetState(), NavState::Arrived);
    }
}

TEST_P(Chase, APlaceFallsBackToTheLeadersSideOfWallsAndForbiddenGround) {
    const test::Prices fears{{{"fire", test::kNever}}};
    for (const bool isWall : {true, false}) {
        World world;
        test::SceneBuilder scene = Scene();
        scene.Floor({0, 0, 20, 20});
        world.CreateDatabase(
            (isWall ? scene.Hole({8, 2, 9, 18}) : scene.Paint({8, 2, 9, 18}, "fire")).Build());
        Navigator wing(
            *world.AddBot({.position = At(2, 5),
                           .profile = std::make_shared<NavigationProfile<test::PricedByTag>>(&fears),
                           .updatesPosition = true}));
        const Navigator::Pose leader{At(10, 10), At(1, 0) - At(0, 0)};
        ASSERT_TRUE(wing.Follow([&] { return std::optional(leader); }, {-3, 0}));
        Play(world, 16);
        EXPECT_EQ(wing.GetState(), NavState::Arrived);
        EXPECT_LT(DistanceOf(wing, At(9, 10)), 0.06);
    }
}

TEST_P(Chase, GetsAsNearAsItCanToALeaderOnAnIsland) {
    World world;
    world.CreateDatabase(Scene().Floor({0, 0, 10, 10}).Floor({15, 0, 25, 10}).Build());
    Navigator wing = Add(world, At(2, 2), 3);
    std::optional<Navigator::Pose> leader = Navigator::Pose{At(20, 5), At(1, 0) - At(0, 0)};
    ASSERT_TRUE(wing.Follow([&] { return leader; }, {-2, 0}));
    Play(world, 6);
    EXPECT_LT(DistanceOf(wing, At(10, 5)), 0.06);
    EXPECT_TRUE(wing.IsPartial());
    EXPECT_NEAR(wing.GetShortBy(), 8, 0.06);
    EXPECT_EQ(wing.GetReplanCount(), 0U);

    leader->position = At(5, 5);
    Play(world, 6);
    EXPECT_LT(DistanceOf(wing, At(3, 5)), 0.06);
    EXPECT_EQ(wing.GetShortBy(), 0);
    leader.reset();
    Play(world, 0.1F);
    EXPECT_EQ(wing.GetFailure(), NavigationFailure::TargetLost);
}

TEST_P(Chase, RefusesBadPlacesAndKeepsItsOrder) {
    World world;
    world.CreateDatabase(Field());
    Navigator navigator = Add(world, At(0, 0), 3);
    ASSERT_TRUE(navigator.MoveTo(At(3, 0)));
    const auto target = [] { return std::optional(At(9, 9)); };
    const auto leader = [] { return std::optional(Navigator::Pose{At(9, 9)}); };
    const auto dizzy = [] { return std::optional(Navigator::Pose{At(9, 9), {NAN, 0, 0}}); };
    for (const Status& status :
         {navigator.Follow({}, {}), navigator.Follow(leader, {NAN, 0}), navigator.Follow(dizzy, {}),
          navigator.Surround({}, 1, 0, 1), navigator.Surround(target, -1, 0, 1),
          navigator.Surround(target, 1, 3, 3), navigator.SetSettings({.replanForGain = -1})}) {
        ASSERT_FALSE(status);
        EXPECT_EQ(status.GetError().code, ErrorCode::InvalidArgument);
    }
    Play(world, 3);
    EXPECT_LT(DistanceOf(navigator, At(3, 0)), 0.06);
}

}  // namespace
}  // namespace wend
