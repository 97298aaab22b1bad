// Who goes first, and who takes no turns at all.
#include "bot/passages/venue.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(FairTurns);

BotDesc Ranked(int priority) {
    return {.settings = {.avoidance = {.priority = static_cast<std::int16_t>(priority)}}};
}

/// Whether the west one of two bots, which start equally far from a corridor, is first in its middle.
bool IsWestFirst(const Placement& placement, const BotDesc& westDesc, const BotDesc& eastDesc) {
    Venue venue(placement, Rooms(placement, 6));
    const Bot west = venue.Go(venue.At(-12, 0), venue.At(15, 0), westDesc);
    const Bot east = venue.Go(venue.At(12, 0), venue.At(-15, 0), eastDesc);
    EXPECT_TRUE(venue.Watch(12, [&] { return venue.Where(west).x > 0 || venue.Where(east).x < 0; }));
    const bool isWestFirst = venue.Where(west).x > 0;
    venue.ExpectAllThrough(30);
    return isWestFirst;
}

TEST_P(FairTurns, TheHigherPriorityGoesFirst) {
    EXPECT_TRUE(IsWestFirst(GetParam(), Ranked(1), Ranked(0)));
    EXPECT_FALSE(IsWestFirst(GetParam(), Ranked(0), Ranked(1)));
}

TEST_P(FairTurns, TheHigherPriorityGoesToTheFrontOfAQueue) {
    Venue venue(GetParam(), Rooms(GetParam()));
    const std::vector<Bot> queue = venue.Group(25, kWest, {}, 3);
    venue.Watch(3);
    const Bot late = venue.Go(venue.At(-11, 0), venue.At(22, 8), Ranked(1));
    EXPECT_TRUE(venue.Watch(15, [&] { return venue.Where(late).x > 0; }));
    EXPECT_GE(std::ranges::count_if(queue, [&](const Bot& bot) { return venue.Where(bot).x < 0; }), 10);
    venue.ExpectAllThrough(60);
}

TEST_P(FairTurns, NobodyStarvesBesideAnEndlessStreamOfHigherPriority) {
    Venue venue(GetParam(), Rooms(GetParam(), 4));
    int ticks = 0;
    venue.eachTick = [&] {
        if (ticks++ % 12 == 0) venue.Go(venue.At(-12, ticks % 5 - 2), venue.At(14, 0), Ranked(1));
        for (const Bot& bot : venue.bots) {
            if (bot && bot.GetSettings().avoidance.priority == 1 && venue.Where(bot).x > 10)
                Must(venue.world.RemoveBot(bot));
        }
    };
    venue.Watch(10);
    const Bot lone = venue.Go(venue.At(-7, 5), venue.At(7, 8));
    EXPECT_TRUE(venue.Watch(70, [&] { return venue.Where(lone).x > 4; }));
    EXPECT_LE(venue.deepest, 0.2);
}

TEST_P(FairTurns, ASmallBodyWaitsForALargeOne) {
    const BotDesc small{.settings = {.radius = 0.25F}};
    const BotDesc large{.settings = {.radius = 0.8F}};
    EXPECT_TRUE(IsWestFirst(GetParam(), large, small));
    EXPECT_FALSE(IsWestFirst(GetParam(), small, large));
}

TEST_P(FairTurns, ASmallBodyMakesMostOfADodge) {
    Venue venue(GetParam(), Rooms(GetParam(), 2, 20));
    const Bot small = venue.Go(venue.At(-8, 0), venue.At(8, 0), {.settings = {.radius = 0.25F}});
    const Bot large = venue.Go(venue.At(8, 0), venue.At(-8, 0), {.settings = {.radius = 1}});
    float smallSwing = 0;
    float largeSwing = 0;
    venue.eachTick = [&] {
        smallSwing = std::max(smallSwing, std::abs(venue.Where(small).z));
        largeSwing = std::max(largeSwing, std::abs(venue.Where(large).z));
    };
    venue.ExpectAllThrough(14);
    EXPECT_GT(smallSwing, 2 * largeSwing);
}

TEST_P(FairTurns, NobodyStarvesAgainstAnEndlessStream) {
    for (const auto& [priority, seconds] : {std::pair(1, 25.0), std::pair(0, 40.0), std::pair(-1, 100.0)}) {
        SCOPED_TRACE(priority);
        Venue venue(GetParam(), Rooms(GetParam(), 4));
        const int side = GetParam().degrees < 100 ? kWest : kEast;
        int ticks = 0;
        venue.eachTick = [&] {
            if (ticks++ % 12 == 0) venue.Go(venue.At(side * 12, ticks % 5 - 2), venue.At(-side * 14, 0));
            for (const Bot& bot : venue.bots) {
                const bool isOfStream = bot && bot.GetSettings().height < 2;
                if (isOfStream && venue.Where(bot).x * static_cast<float>(side) < -10)
                    Must(venue.world.RemoveBot(bot));
            }
        };
        venue.Watch(10);
        BotDesc desc = Ranked(priority);
        desc.settings.height = 2;
        const Bot lone = venue.Go(venue.At(-side * 7, 5), venue.At(side * 7, 8), desc);
        EXPECT_TRUE(venue.Watch(seconds, [&] { return venue.Where(lone).x * static_cast<float>(side) > 4; }));
        EXPECT_LE(venue.deepest, 0.2);
    }
}

TEST_P(FairTurns, BotsThatIgnoreEachOtherTakeNoTurns) {
    const AvoidanceSettings off{.mode = AvoidanceMode::Off};
    const AvoidanceSettings red{.groups = 1, .avoidedGroups = 1};
    const AvoidanceSettings blue{.groups = 2, .avoidedGroups = 2};
    for (const auto& [first, second] : {std::pair(off, off), std::pair(off, red), std::pair(red, blue)}) {
        Venue venue(GetParam(), Rooms(GetParam(), 8));
        const Bot west = venue.Go(venue.At(-9, 0), venue.At(9, 0), {.settings = {.avoidance = first}});
        const Bot east = venue.Go(venue.At(9, 0), venue.At(-9, 0), {.settings = {.avoidance = second}});
        venue.Run(18 / 1.5 + 0.6);
        EXPECT_NEAR(venue.Where(west).x, 9, 0.05);
        EXPECT_NEAR(venue.Where(east).x, -9, 0.05);
    }
}

TEST_P(FairTurns, EachDirectionKeepsRightWhereTwoFit) {
    Venue venue(GetParam(), Rooms(GetParam(), 16, 1.3));
    const auto west = venue.Group(8, kWest, {}, 10);
    const auto east = venue.Group(8, kEast, {}, 10);
    // With +Y up, +Z is to the right of +X.
    int right = 0;
    int seen = 0;
    venue.eachTick = [&] {
        for (std::size_t index = 0; index < 16; ++index) {
            const Vec2f at = venue.Where(venue.bots[index]);
            if (std::abs(at.x) > 4) continue;
            ++seen;
            right += (at.z > 0) == (index < 8) ? 1 : 0;
        }
    };
    venue.ExpectAllThrough(42);
    EXPECT_GT(right, 0.9 * seen);
}

}  // namespace
}  // namespace wend::test
