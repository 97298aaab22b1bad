// Following and lagging bots where they meet other bots.
#include "navigator/following_rig.h"
#include "wend/bot/signals.h"

namespace wend {
namespace {

class AmongOthers : public Following {
protected:
    /// Two rooms of 12 by 12, and a way for one along z = 6 from x = 12.
    static NavData Rooms(double length) {
        return Scene()
            .Floor({0, 0, 12, 12})
            .Floor({12, 5.8, 12 + length, 6.2})
            .Floor({12 + length, 0, 24 + length, 12})
            .Build();
    }
    static Navigator Send(World& world, Vec3f from, Vec3f to, float speed, bool movesItself = true) {
        Navigator navigator = Add(world, from, speed, movesItself);
        EXPECT_TRUE(navigator.MoveTo(to));
        return navigator;
    }
    /// Three bots that cross from the far room to the near one.
    static std::vector<Navigator> Oncoming(World& world, double length) {
        std::vector<Navigator> bots;
        for (const double z : {2.0, 6.0, 10.0})
            bots.push_back(Send(world, At(20 + length, z), At(1, z), 1.5F));
        return bots;
    }
    static void ExpectNoFailure(std::vector<Navigator>& bots) {
        for (Navigator& bot : bots) {
            bot.SetOnFinished(
                [](Navigator& self) { EXPECT_NE(self.GetState(), NavState::Failed) << self.GetReason(); });
        }
    }
    static void ExpectInPlace(const Navigator& bot, Vec3f place) {
        EXPECT_EQ(bot.GetState(), NavState::Arrived) << bot.GetReason();
        EXPECT_LT(DistanceOf(bot, place), 0.3);
    }
};
INSTANTIATE_TEST_SUITE_P(Every, AmongOthers, ::testing::ValuesIn(test::kPlacements), NameOfPlacement);

TEST_P(AmongOthers, ALeaderGetsThroughTheHordeThatSurroundsIt) {
    World world;
    world.CreateDatabase(Scene().Floor({-40, -40, 60, 40}).Build());
    Navigator leader = Send(world, At(0, 0), At(18, 0), 1.5F);
    const auto target = [&] { return std::optional(leader.GetBot().GetPosition()); };
    std::vector<Navigator> horde;
    for (const double x : {10.0, 11.0}) {
        for (int z = -4; z < 4; ++z) horde.push_back(Add(world, At(x, z), 2));
    }
    for (std::uint32_t index = 0; index < 16; ++index)
        ASSERT_TRUE(horde[index].Surround(target, 1, index, 16));
    Play(world, 24);  // Alone it would take 12 s.
    EXPECT_EQ(leader.GetState(), NavState::Arrived);
}

TEST_P(AmongOthers, OneThatHasSettledShortGoesOnWhenTheOthersHaveLeft) {
    World world;
    world.CreateDatabase(Scene().Floor({0, 0, 30, 30}).Build());
    std::vector<Navigator> bots;
    bots.reserve(12);
    for (int index = 0; index < 12; ++index)
        bots.push_back(Send(world, At(12, 4 + 2 * index), At(20, 15), 1.5F));
    Play(world, 25);
    const Navigator& last = *std::ranges::max_element(bots, {}, &Navigator::GetShortBy);
    ASSERT_GT(last.GetShortBy(), 1);
    for (const Navigator& other : bots) ASSERT_TRUE(&other == &last || world.RemoveBot(other.GetBot()));
    Play(world, 6);
    EXPECT_LT(DistanceOf(last, At(20, 15)), 0.06);
    EXPECT_FALSE(last.IsPartial());
}

TEST_P(AmongOthers, ASquadFormsUpAgainBeyondAWayForOne) {
    for (const double length : {0.6, 6.0}) {
        SCOPED_TRACE(length);
        World world;
        world.CreateDatabase(Rooms(length));
        const Navigator captain = Send(world, At(6, 6), At(20 + length, 6), 1.5F);
        const std::vector<Vec2f> offsets{{-1.5F, -1.5F}, {-1.5F, 1.5F}, {-3, -1.5F}, {-3, 1.5F}};
        const auto leader = [&] {
            return std::optional(Navigator::Pose{captain.GetBot().GetPosition(), At(1, 0) - At(0, 0)});
        };
        std::vector<Navigator> squad;
        for (const Vec2f offset : offsets)
            ASSERT_TRUE(
                squad.emplace_back(Add(world, At(6 + offset.x, 6 + offset.z), 3)).Follow(leader, offset));
        ExpectNoFailure(squad);
        const std::vector<Navigator> others = Oncoming(world, length);
        Play(world, 60);
        ExpectInPlace(captain, At(20 + length, 6));
        for (std::size_t index = 0; index < squad.size(); ++index)
            ExpectInPlace(squad[index], At(20 + length + offsets[index].x, 6 + offsets[index].z));
        for (const Navigator& other : others) ExpectInPlace(other, *other.GetBot().GetGoal());
    }
}

TEST_P(AmongOthers, AHordeRingsItsPreyBeyondAWayForOne) {
    for (const double length : {0.6, 6.0}) {
        SCOPED_TRACE(length);
        World world;
        world.CreateDatabase(Rooms(length));
        const Navigator prey = Send(world, At(10, 6), At(18 + length, 6), 0.7F);
        const auto target = [&] { return std::optional(prey.GetBot().GetPosition()); };
        std::vector<Navigator> horde;
        for (std::uint32_t index = 0; index < 8; ++index)
            ASSERT_TRUE(horde.emplace_back(Add(world, At(3, 2 + index), 2)).Surround(target, 2.5F, index, 8));
        ExpectNoFailure(horde);
        const std::vector<Navigator> others = Oncoming(world, length);
        Play(world, 80);
        ExpectInPlace(prey, At(18 + length, 6));
        for (const Navigator& bot : horde) {
            EXPECT_EQ(bot.GetState(), NavState::Arrived);
            EXPECT_NEAR(DistanceOf(bot, prey.GetBot().GetPosition()), 2.5, 0.3);
        }
        for (const Navigator& other : others) ExpectInPlace(other, *other.GetBot().GetGoal());
    }
}

TEST_P(AmongOthers, AHordeComesToRestThoughItsRingIsTooSmallForIt) {
    World world;
    world.CreateDatabase(Field());
    std::vector<Navigator> horde;
    for (std::uint32_t index = 0; index < 20; ++index) {
        horde.push_back(Add(world, At(-8, index - 10.0), 2.5F));
        ASSERT_TRUE(horde.back().Surround([] { return std::optional(At(0, 0)); }, 1.5F, index, 20));
    }
    Play(world, 60);
    for (Navigator& bot : horde)
        bot.SetOnFinished([](Navigator&) { ADD_FAILURE() << "it had set off again"; });
    Play(world, 10);
    for (const Navigator& bot : horde) {
        EXPECT_EQ(bot.GetState(), NavState::Arrived);
        EXPECT_LT(DistanceOf(bot, At(0, 0)), 4);
    }
}

TEST_P(AmongOthers, ChasersGetThroughADoorAfterATargetThatNeverStands) {
    World world;
    world.CreateDatabase(Rooms(0.6));
    Vec3f target = At(18, 6);
    std::vector<Navigator> pack;
    for (int index = 0; index < 8; ++index)
        ASSERT_TRUE(pack.emplace_back(Add(world, At(8, 2 + index), 2))
                        .MoveTo([&] { return std::optional(target); }, 1.5F));
    ExpectNoFailure(pack);
    const std::vector<Navigator> others = Oncoming(world, 0.6);
    Play(world, 45, kTick,
         [&](float time) { target = At(18 + 2 * std::sin(time / 2), 6 + 2 * std::cos(time / 2)); });
    for (const Navigator& bot : pack) EXPECT_LT(DistanceOf(bot, target), 4.5);
    for (const Navigator& other : others) ExpectInPlace(other, *other.GetBot().GetGoal());
}

TEST_P(AmongOthers, LaggingCharactersQueueAndAllGetThrough) {
    for (const Controller& kind : {Controller{.smoothing = 0.3F}, Controller{.delay = 0.2F}}) {
        SCOPED_TRACE(kind.delay);
        World world;
        world.CreateDatabase(Rooms(2));
        std::vector<Navigator> bots;
        for (const double z : {2.0, 4.5, 7.0, 9.5}) {
            bots.push_back(Send(world, At(8, z), At(24, z), 2, false));
            bots.push_back(Send(world, At(18, z), At(2, z), 2, false));
        }
        std::vector<Controller> games(bots.size(), kind);
        Span apart;
        Play(world, 60, kTick, [&](float) {
            for (std::size_t index = 0; index < bots.size(); ++index) {
                games[index].Move(bots[index].GetBot(), kTick);
                for (std::size_t other = 0; other < index; ++other)
                    apart.Add(DistanceOf(bots[index], bots[other].GetBot().GetPosition()));
            }
        });
        for (const Navigator& bot : bots) ExpectInPlace(bot, bot.GetBot().GetGoal().value_or(Vec3f{}));
        EXPECT_GT(apart.least, 0.4);
    }
}

TEST_P(AmongOthers, ThoseWhoSettleShortSayByHowMuch) {
    for (const bool movesItself : {true, false}) {
        World world;
        world.CreateDatabase(Field());
        std::vector<Navigator> bots;
        bots.reserve(8);
        for (int index = 0; index < 8; ++index)
            bots.push_back(Send(world, At(0, index), At(6, 4), 2, movesItself));
        Play(world, 25, kTick, [&](float) {
            if (movesItself) return;
            for (const Navigator& bot : bots) Controller().Move(bot.GetBot(), kTick);
        });
        for (const Navigator& bot : bots) {
            const float distance = DistanceOf(bot, At(6, 4));
            EXPECT_EQ(bot.GetState(), NavState::Arrived);
            // One that the game moves is not short once it has stood on its goal, though it has made room
            // since.
            const bool hasMadeRoom =
                !movesItself && !bot.IsPartial() && distance < bot.GetBot().GetSettings().radius;
            EXPECT_NEAR(bot.GetShortBy(), hasMadeRoom ? 0 : distance, 0.06);
            EXPECT_EQ(bot.IsPartial(), bot.GetShortBy() > 0);
        }
        EXPECT_GE(std::ranges::count_if(bots, &Navigator::IsPartial), 7);
    }
}

TEST_P(AmongOthers, APinnedChaserIsStuckThoughItsTargetMoves) {
    for (const double distance : {3.0, 15.0}) {
        for (const float speed : {0.5F, 2.0F, 2.4F}) {
            SCOPED_TRACE(testing::Message() << distance << " m " << speed << " m/s");
            World world;
            world.CreateDatabase(Field());
            Navigator chaser = Add(world, At(0, 0), 3, false);
            Vec3f target = At(distance, 0);
            ASSERT_TRUE(chaser.MoveTo([&] { return std::optional(target); }, 1));
            const auto pin = [&](float time) {
                const double angle = speed * time / distance;
                target = At(distance * std::cos(angle), distance * std::sin(angle));
                ASSERT_TRUE(chaser.GetBot().SetPosition(At(0, 0)));
            };
            float failedAt = 0;
            Play(world, 16, kTick, [&](float time) {
                pin(time);
                if (chaser.GetState() != NavState::Failed) failedAt = time;
            });
            EXPECT_EQ(chaser.GetFailure(), NavigationFailure::Stuck);
            EXPECT_NEAR(failedAt, 12.5, 1) << "four tries of three seconds";
        }
    }
}

TEST_P(AmongOthers, AChaserThatWaitsForASlowTargetIsNotStuck) {
    for (const float speed : {0.05F, -0.05F}) {
        World world;
        world.CreateDatabase(Field());
        std::vector<Navigator> chaser;
        Vec3f target = At(1.5, 0);
        ASSERT_TRUE(
            chaser.emplace_back(Add(world, At(0, 0), 3)).MoveTo([&] { return std::optional(target); }, 2));
        ExpectNoFailure(chaser);
        int signals = 0;
        chaser[0].GetBot().GetSignals()->Stuck.connect([&](const BotEvent&) { ++signals; });
        Play(world, 20, kTick, [&](float time) { target = At(1.5 + speed * time, std::sin(time) / 2); });
        EXPECT_EQ(chaser[0].GetState(), NavState::Arrived);
        EXPECT_EQ(signals, 0);
    }
}

TEST_P(AmongOthers, ACrowdThatIsOrderedInTheAirLandsAndQueues) {
    World world;
    world.CreateDatabase(Rooms(0.6));
    std::vector<Navigator> bots;
    bots.reserve(6);
    for (int index = 0; index < 6; ++index)
        bots.push_back(Send(world, At(10, 3 + index) + Vec3f{0, 6, 0}, At(20, 1 + 2 * index), 2, false));
    Play(world, 30, kTick, [&](float time) {
        for (const Navigator& bot : bots) {
            Vec3f position = bot.GetBot().GetPosition() + bot.GetBot().GetOutput().velocity * kTick;
            position.y = At(0, 0).y + std::max(0.0F, 6 - 3 * time);
            ASSERT_TRUE(bot.GetBot().SetPosition(position));
        }
    });
    for (int index = 0; index < 6; ++index) ExpectInPlace(bots[index], At(20, 1 + 2 * index));
}

}  // namespace
}  // namespace wend
