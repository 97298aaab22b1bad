// What bots in crowds say of themselves.
#include "bot/passages/venue.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(CrowdStates);

TEST_P(CrowdStates, ABotThatTheGameMovesToAndFroIsStuck) {
    for (const double reach : {1.0, 2.0}) {
        Venue venue(GetParam(), Rooms(GetParam(), 2, 20));
        const Bot bot = venue.Go(venue.At(-10, 0), venue.At(20, 0));
        Must(bot.SetUpdatePosition(false));
        for (int tick = 0; tick < 250; ++tick) {
            Must(bot.SetPosition(venue.At(-10 + reach * (1 - std::cos(tick * 0.3 / reach)) / 2, 0)));
            Must(venue.world.Update(0.1F));
            // The first time, it may only have been knocked back.
            if (tick > 100) {
                ASSERT_EQ(bot.GetState(), BotState::Stuck) << reach << " m, tick " << tick;
            }
        }
    }
}

TEST_P(CrowdStates, ABotThatIsKnockedBackOnceIsNotStuck) {
    for (const int ticks : {1, 10}) {
        Venue venue(GetParam(), Rooms(GetParam(), 2, 20));
        const Bot bot = venue.Go(venue.At(-10, 0), venue.At(10, 0));
        int stuck = 0;
        venue.eachTick = [&] { stuck += bot.GetState() == BotState::Stuck ? 1 : 0; };
        venue.Watch(8);
        const double from = venue.Where(bot).x;
        for (int tick = 1; tick <= ticks; ++tick) {
            Must(bot.SetPosition(venue.At(from - 10.0 * tick / ticks, 0)));
            venue.Tick();
        }
        venue.ExpectAllThrough(14);
        EXPECT_EQ(stuck, 0) << ticks;
    }
}

TEST(BusyGate, TwoHundredNavigatorsQueueAtAGateAndNoneGivesUp) {
    Venue venue(kPlacements[2], Rooms(kPlacements[2], 2, 2.2));
    venue.usesNavigators = true;
    for (int row = 0; row < 14; ++row) {
        for (int column = 0; column < 15 && venue.bots.size() < 200; ++column)
            venue.Go(venue.At(-4 - row, column - 7), venue.At(23 - 1.3 * row, 1.5 * (column - 7)));
    }
    int queuing = 0;
    int stuck = 0;
    venue.RunUntil(150, [&] {
        for (const Bot& bot : venue.bots) {
            stuck += bot.GetState() == BotState::Stuck ? 1 : 0;
            if (bot.GetState() != BotState::Waiting) continue;
            EXPECT_TRUE(bot.GetProgress().isQueuing);
            ++queuing;
        }
        return venue.HaveAllArrived();
    });
    EXPECT_GT(queuing, 0);
    EXPECT_EQ(stuck, 0);
    for (const Navigator& navigator : venue.navigators) {
        EXPECT_EQ(navigator.GetState(), NavigatorState::Arrived) << navigator.GetReason();
        EXPECT_GT(venue.Where(navigator.GetBot()).x, 3);
    }
}

TEST_P(CrowdStates, ABotThatWaitsForItsTurnSaysSo) {
    Venue venue(GetParam(), Rooms(GetParam(), 20));
    venue.Go(venue.At(-11, 0), venue.At(20, 0));
    const Bot second = venue.Go(venue.At(18, 0), venue.At(-20, 0));
    venue.Watch(11);
    EXPECT_GT(venue.Where(second).x, 10);
    EXPECT_EQ(second.GetState(), BotState::Waiting);
    EXPECT_TRUE(second.GetProgress().isQueuing);
    EXPECT_FALSE(second.GetOutput().needsNewPath);
    venue.ExpectAllThrough(35);
    EXPECT_FALSE(second.GetProgress().isQueuing);
}

TEST_P(CrowdStates, ThoseWhoSettleShortOfASharedGoalSayByHowMuch) {
    for (const float speed : {1.5F, 50.0F}) {
        SCOPED_TRACE(speed);
        Venue venue(GetParam(), Rooms(GetParam(), 2, 24));
        venue.usesNavigators = true;
        const Vec3f goal = venue.At(speed > 2 ? 15 : -12, 0);
        for (int row = 0; row < 4; ++row) {
            for (int column = -2; column <= 2; ++column)
                venue.Go(venue.At(-23 + 1.5 * row, 1.5 * column), goal, {.settings = {.maxSpeed = speed}});
        }
        EXPECT_TRUE(venue.Watch(30, [&] { return venue.HaveAllArrived(); }));
        int partial = 0;
        for (const Navigator& navigator : venue.navigators) {
            const float distance = Length(navigator.GetBot().GetPosition() - goal);
            EXPECT_LT(distance, 4);  // Twenty fit within 2.1 m.
            EXPECT_NEAR(navigator.GetBot().GetProgress().shortBy, distance, 0.8);
            EXPECT_NEAR(navigator.GetShortBy(), distance, 0.8);
            partial += navigator.IsPartial() ? 1 : 0;
        }
        EXPECT_GE(partial, 18);
    }
}

TEST_P(CrowdStates, ACharacterThatIsPushedOffItsGoalForGoodSaysByHowMuch) {
    Stage stage(GetParam(), Rooms(GetParam(), 6).Build());
    const Vec3f goal = stage.At(-6, 0);
    const Bot character = stage.bots.emplace_back(Must(stage.world.AddBot({.position = stage.At(-8, 0)})));
    Must(character.RequestPath(goal));
    ASSERT_TRUE(stage.RunUntil(5, character, BotState::Arrived));
    const Bot intruder = Must(
        stage.world.AddBot({.position = goal, .settings = {.avoidance = {.mode = AvoidanceMode::Passive}}}));
    stage.Run(15);
    ASSERT_GT(Distance(character.GetPosition(), goal), 0.5);
    EXPECT_NEAR(character.GetProgress().shortBy, Distance(character.GetPosition(), goal), 0.01);

    // Where the game takes it from its goal is the game's own affair.
    Must(stage.world.RemoveBot(intruder));
    for (const Vec3f place : {goal, stage.At(-8, 0)}) {
        Must(character.SetPosition(place));
        stage.Run(1);
        EXPECT_EQ(character.GetProgress().shortBy, 0);
    }
}

TEST_P(CrowdStates, ACharacterThatMakesWaySaysHowFarItIsFromItsGoal) {
    Venue venue(GetParam(), Rooms(GetParam(), 6));
    const Vec3f goal = venue.At(1, 0);
    const Bot character = Must(venue.world.AddBot({.position = venue.At(-1, 0)}));
    venue.eachTick = [&] {
        Must(character.SetPosition(character.GetPosition() + character.GetOutput().velocity * venue.tick));
    };
    Must(character.RequestPath(goal));
    venue.Watch(5);
    ASSERT_EQ(character.GetState(), BotState::Arrived);
    EXPECT_EQ(character.GetProgress().shortBy, 0);

    venue.Go(venue.At(-8, 0), venue.At(12, 0));
    ASSERT_TRUE(venue.Watch(15, [&] { return Length(character.GetPosition() - goal) > 1; }));
    EXPECT_EQ(character.GetState(), BotState::Arrived);
    EXPECT_NEAR(character.GetProgress().shortBy, Length(character.GetPosition() - goal), 0.2);
    venue.Watch(25);
    EXPECT_LT(Length(character.GetPosition() - goal), 0.2);
    EXPECT_EQ(character.GetProgress().shortBy, 0);
}

}  // namespace
}  // namespace wend::test
