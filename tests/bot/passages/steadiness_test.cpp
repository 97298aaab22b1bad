// What a tick at a busy narrow door promises.
#include "bot/passages/venue.h"
#include "support/allocations.h"

namespace wend::test {
namespace {

TEST(BusyDoor, SteadyTicksAllocateNothing) {
    Venue venue(kPlacements[1], Rooms(kPlacements[1], 2, 0.4, {0, 8}));
    venue.Group(25, kWest);
    venue.Group(25, kEast);
    venue.Run(10);
    const auto countWest = [&] {
        return std::count_if(venue.bots.begin(), venue.bots.begin() + 25,
                             [&](const Bot& bot) { return venue.Where(bot).x < 0; });
    };
    const auto westBefore = countWest();
    const std::size_t before = AllocationCount();
    for (int tick = 0; tick < 300; ++tick) Must(venue.world.Update(0.1F));
    EXPECT_EQ(AllocationCount() - before, 0U);
    EXPECT_LT(countWest(), westBefore);
}

TEST(BusyDoor, TheTraceIsTheSameOnAnyNumberOfThreads) {
    const auto traceOn = [](unsigned threads) {
        Venue venue(kPlacements[2], Rooms(kPlacements[2], 2, 0.4, {0, 8}), threads);
        Must(venue.database.GetNavGraph().AddLink(
            {venue.At(-2, -8), venue.At(2, -8), "link", true, {}, {}, 1}));
        venue.database.Update();
        for (int row = 0; row < 7; ++row) {
            for (int column = -10; column <= 10; ++column) {
                for (const int side : {kWest, kEast})
                    venue.Go(venue.At(side * (4 + row), column), venue.At(-side * (22 - row), column));
            }
        }
        std::vector<Vec3f> trace;
        for (int second = 0; second < 12; ++second) {
            venue.Run(1);
            for (const Bot& bot : venue.bots) trace.push_back(bot.GetPosition());
        }
        EXPECT_GT(std::ranges::count(venue.bots, BotState::Waiting, &Bot::GetState), 0);
        return trace;
    };
    const std::vector<Vec3f> alone = traceOn(1);
    EXPECT_TRUE(traceOn(2) == alone);
    EXPECT_TRUE(traceOn(7) == alone);
}

}  // namespace
}  // namespace wend::test
