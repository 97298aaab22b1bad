#include "navigator/following_rig.h"

namespace wend {
namespace {

class GameMoved : public Following {
protected:
    static std::vector<Controller> LaggingControllers() {
        return {{.smoothing = 0.12F},
                {.smoothing = 0.3F},
                {.smoothing = 0.6F},
                {.delay = 0.1F},
                {.delay = 0.3F},
                {.delay = 0.6F},
                {.delay = 0.2F, .smoothing = 0.2F},
                {.smoothing = 0.3F, .gain = 0.8F}};
    }
    /// Lets a bot fall for 5 s from 15 m up, and moves it as it suggests.
    static void Drop(World& world, const Bot& bot, float seconds) {
        Play(world, seconds, kTick, [&](float time) {
            Vec3f position = bot.GetPosition() + bot.GetOutput().velocity * kTick;
            position.y = At(0, 0).y + std::max(0.0F, 15 - 3 * time);
            ASSERT_TRUE(bot.SetPosition(position));
        });
    }
};
INSTANTIATE_TEST_SUITE_P(Every, GameMoved, ::testing::ValuesIn(test::kPlacements), NameOfPlacement);

TEST_P(GameMoved, ALaggingCharacterComesToRestOnItsGoal) {
    for (const float rate : {10.0F, 30.0F, 60.0F}) {
        for (const double length : {1.5, 18.0}) {
            for (Controller game : LaggingControllers()) {
                SCOPED_TRACE(testing::Message()
                             << rate << " Hz " << length << " m " << game.delay << " " << game.smoothing);
                World world;
                world.CreateDatabase(Field());
                Navigator navigator = Add(world, At(0, 0), 4, false);
                ASSERT_TRUE(navigator.MoveTo(At(length, 0)));
                float arrivalSpeed = HUGE_VALF;
                navigator.SetOnFinished([&](Navigator&) { arrivalSpeed = Length(game.velocity); });
                Span gone;
                Play(world, 10, 1 / rate, [&](float) {
                    game.Move(navigator.GetBot(), 1 / rate);
                    gone.Add(DistanceOf(navigator, At(0, 0)));
                });
                EXPECT_LT(arrivalSpeed, 0.5);
                EXPECT_LT(gone.most, length + 0.2);
                EXPECT_LT(DistanceOf(navigator, At(length, 0)), 0.1);
            }
        }
    }
}

TEST_P(GameMoved, ALaggingCharacterKeepsToACorridorWithBends) {
    for (Controller game : LaggingControllers()) {
        SCOPED_TRACE(testing::Message() << game.delay << " " << game.smoothing);
        World world;
        world.CreateDatabase(
            Scene().Floor({0, 0, 20, 10}).Hole({-1, 1.2, 10, 11}).Hole({11.2, -1, 21, 8.8}).Build());
        Navigator navigator = Add(world, At(1, 0.5), 4, false);
        ASSERT_TRUE(navigator.MoveTo(At(18, 9.5)));
        Play(world, 20, kTick, [&](float) {
            game.Move(navigator.GetBot(), kTick);
            ASSERT_NE(navigator.GetBot().GetState(), BotState::OffMesh);
        });
        EXPECT_EQ(navigator.GetState(), NavState::Arrived);
        EXPECT_LT(DistanceOf(navigator, At(18, 9.5)), 0.1);
    }
}

TEST_P(GameMoved, ShovesAndHoldsAreNotTakenForLag) {
    World world;
    world.CreateDatabase(Field());
    Navigator navigator = Add(world, At(0, 0), 4, false);
    const Bot& bot = navigator.GetBot();
    ASSERT_TRUE(navigator.MoveTo(At(20, 0)));
    Play(world, 8, kTick, [&](float time) {
        // Braking from 4 m/s takes 0.9 m.
        if (time > 0.5F && DistanceOf(navigator, At(20, 0)) > 1.2F) {
            ASSERT_GT(SpeedOf(navigator), 3.7) << time;
        }
        const bool isHeld = time > 1 && time < 1.5F;
        const Vec3f shove = time > 3 && time < 3.1F ? At(0, 0.1) - At(0, 0) : Vec3f{};
        if (!isHeld) {
            ASSERT_TRUE(bot.SetPosition(bot.GetPosition() + bot.GetOutput().velocity * kTick + shove));
        }
    });
    EXPECT_EQ(navigator.GetState(), NavState::Arrived);
}

TEST_P(GameMoved, ANavigatorThatIsOrderedInTheAirGoesOnceItsBotLands) {
    World world;
    world.CreateDatabase(Field());
    Navigator navigator = Add(world, At(0, 0) + Vec3f{0, 15, 0}, 3, false);
    int ends = 0;
    navigator.SetOnFinished([&](Navigator&) { ++ends; });
    ASSERT_TRUE(navigator.MoveTo(At(12, 0)));
    Drop(world, navigator.GetBot(), 10);
    EXPECT_EQ(navigator.GetState(), NavState::Arrived);
    EXPECT_EQ(ends, 1);
    EXPECT_LT(DistanceOf(navigator, At(12, 0)), 0.06);
}

TEST_P(GameMoved, ABotThatNeverLandsFails) {
    World world;
    world.CreateDatabase(Field());
    Navigator navigator = Add(world, At(0, 0) + Vec3f{0, 15, 0}, 3, false);
    ASSERT_TRUE(navigator.MoveTo(At(12, 0)));
    Play(world, 2.5F);
    EXPECT_EQ(navigator.GetState(), NavState::WaitingForRoute);
    Play(world, 1);
    EXPECT_EQ(navigator.GetState(), NavState::Failed);
    EXPECT_EQ(navigator.GetFailure(), NavigationFailure::StartOutside);
}

TEST_P(GameMoved, ARequestInTheAirIsMadeAgainOnLandingUnlessItIsTakenBack) {
    for (const bool isTakenBack : {false, true}) {
        World world;
        world.CreateDatabase(Field());
        const Bot bot = *world.AddBot({.position = At(0, 0) + Vec3f{0, 15, 0}});
        ASSERT_TRUE(bot.RequestPath(At(6, 0)));
        Play(world, 0.1F);
        EXPECT_EQ(bot.GetPathResult(), PathResult::StartOutside);
        if (isTakenBack) {
            ASSERT_TRUE(bot.Stop());
        }
        Drop(world, bot, 10);
        EXPECT_LT(Distance(bot.GetPosition(), At(isTakenBack ? 0 : 6, 0)), 0.06);
    }
}

}  // namespace
}  // namespace wend
