// Seeded runs in which the game keeps meddling with a crowd at a passage, and then leaves it alone.
#include <random>

#include "bot/passages/venue.h"
#include "support/seed_count.h"

namespace wend::test {
namespace {

/// Does one thing to one bot, or to the ground.
void Meddle(Venue& venue, std::mt19937& random, std::optional<VolumeId>& plug) {
    const std::size_t index = random() % venue.bots.size();
    const Bot bot = venue.bots[index];
    const double side = random() % 2 == 0 ? -1 : 1;
    const std::size_t row = index / 8;
    const Vec3f home =
        venue.At(side * (17 + 2.0 * static_cast<double>(row)), 2.0 * static_cast<double>(index % 8) - 7);
    if (!bot) return;
    switch (random() % 7) {
        case 0: Must(bot.Pause()); break;
        case 1:
            Must(bot.Stop());
            venue.Expect(bot, {});
            break;
        case 2: Must(venue.world.RemoveBot(bot)); break;
        case 3:
            if (plug)
                Must(venue.database.RemoveTagVolume(*std::exchange(plug, {})));
            else
                plug = Must(venue.database.AddTagVolume({venue.Around({-0.5, -1, 0.5, 1}), "puddle"}));
            break;
        case 4: {
            BotSettings settings = bot.GetSettings();
            settings.maxSpeed = 1 + static_cast<float>(random() % 3);
            settings.avoidance.priority = static_cast<std::int16_t>(random() % 3);
            Must(bot.SetSettings(settings));
            break;
        }
        default: venue.Order(bot, home);
    }
}

TEST(Upheaval, AllArriveOnceTheGameLeavesThemAlone) {
    for (unsigned seed = 0; seed < SeedCount(24); ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        const Placement& placement = kPlacements[seed % 4];
        const double length = 1 + static_cast<double>(random() % 8);
        const double width = 0.1 + 0.2 * static_cast<double>(random() % 6);
        Venue venue(placement, Rooms(placement, length, width));
        venue.Group(6, kWest);
        venue.Group(6, kEast);
        std::optional<VolumeId> plug;
        for (int second = 0; second < 20; ++second) {
            venue.Watch(1);
            Meddle(venue, random, plug);
        }
        for (const Bot& bot : venue.bots) {
            if (bot) Must(bot.Resume());
        }
        venue.ExpectAllThrough(90);
    }
}

}  // namespace
}  // namespace wend::test
