// What the game may do to a bot that holds a turn.
#include "bot/passages/venue.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(InterruptedTurns);

/// One bot is in the middle of a corridor, three follow it, and three wait to go the other way.
struct HeldCorridor : Venue {
    explicit HeldCorridor(const Placement& where)
        : Venue(where, Rooms(where, 8)), holder(Go(At(-5, 0), At(20, 6))) {
        Group(3, kWest, {}, 8);
        Group(3, kEast, {}, 10);
        EXPECT_TRUE(Watch(6, [&] { return Where(holder).x > 0; }));
    }

    Bot holder;
};

TEST_P(InterruptedTurns, TheHolderIsRemoved) {
    HeldCorridor venue(GetParam());
    Must(venue.world.RemoveBot(venue.holder));
    venue.Go(venue.At(12, 5), venue.At(-12, 8));  // It takes the place in the world that was freed.
    venue.ExpectAllThrough(45);
}

TEST_P(InterruptedTurns, TheHolderIsTeleportedToTheOtherQueue) {
    HeldCorridor venue(GetParam());
    Must(venue.holder.Teleport(venue.At(9, 6)));
    venue.Order(venue.holder, venue.At(-20, 6));
    venue.ExpectAllThrough(45);
}

TEST_P(InterruptedTurns, TheHolderIsPausedForAWhile) {
    HeldCorridor venue(GetParam());
    Must(venue.holder.Pause());
    const Vec3f frozen = venue.holder.GetPosition();
    venue.Watch(20);
    EXPECT_EQ(venue.holder.GetPosition(), frozen);
    Must(venue.holder.Resume());
    venue.ExpectAllThrough(50);
}

TEST_P(InterruptedTurns, TheHolderIsStoppedAndStaysIdle) {
    HeldCorridor venue(GetParam());
    Must(venue.holder.Stop());
    venue.Expect(venue.holder, {});
    venue.ExpectAllThrough(60);
}

TEST_P(InterruptedTurns, TheHolderIsSentBackThroughItsFollowers) {
    HeldCorridor venue(GetParam());
    venue.Order(venue.holder, venue.At(-20, 6));
    venue.ExpectAllThrough(60);
}

TEST_P(InterruptedTurns, TheHolderIsSentToAPlaceInTheCorridor) {
    HeldCorridor venue(GetParam());
    venue.Order(venue.holder, venue.At(2, 0));
    venue.Expect(venue.holder, {});
    venue.ExpectAllThrough(60);
}

TEST_P(InterruptedTurns, AllAreGivenTheirOrdersAgainTwiceASecond) {
    HeldCorridor venue(GetParam());
    int ticks = 0;
    venue.eachTick = [&] {
        if (++ticks % 5 != 0) return;
        for (const Bot& bot : venue.bots) {
            if (bot.GetState() != BotState::Arrived) Must(bot.RequestPath(*bot.GetGoal()));
        }
    };
    venue.ExpectAllThrough(45);
}

TEST_P(InterruptedTurns, AWaitingBotThatIsPausedHoldsNobodyUp) {
    HeldCorridor venue(GetParam());
    const Bot waiter = venue.bots[5];
    Must(waiter.Pause());
    venue.Expect(waiter, {});
    venue.ExpectAllThrough(45);
}

}  // namespace
}  // namespace wend::test
