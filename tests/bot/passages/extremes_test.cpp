// A busy door at unusual sizes, places, rates and limits of motion.
#include "bot/passages/venue.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(ExtremeDoors);

void ExpectSixASidePass(Venue& venue, const BotSettings& settings, double seconds) {
    venue.Group(6, kWest, {.settings = settings});
    venue.Group(6, kEast, {.settings = settings});
    venue.ExpectAllThrough(seconds);
}

TEST_P(ExtremeDoors, TinyAndHugeCrowdsPassAsOthersDo) {
    for (const float radius : {0.02F, 5.0F}) {
        SCOPED_TRACE(radius);
        const float s = radius / 0.4F;
        SceneBuilder scene(GetParam());
        scene.Floor({-24 * s, -12 * s, -s, 12 * s})
            .Floor({s, -12 * s, 24 * s, 12 * s})
            .Floor({-s, -s / 5, s, s / 5});
        Venue venue(GetParam(), scene);
        venue.scale = s;
        ExpectSixASidePass(
            venue, {.radius = radius, .height = 1.8F * s, .maxSpeed = 1.5F * s, .maxAcceleration = 10 * s},
            50);
    }
}

TEST_P(ExtremeDoors, AHundredKilometresFromTheOrigin) {
    const Placement far{"", GetParam().degrees, {70000, 0, -71000}};
    Venue venue(far, Rooms(far));
    venue.tick = 1.0F / 30;
    ExpectSixASidePass(venue, {}, 50);
}

TEST_P(ExtremeDoors, FiveTicksASecond) {
    Venue venue(GetParam(), Rooms(GetParam()));
    venue.tick = 0.2F;
    ExpectSixASidePass(venue, {}, 55);
}

TEST(ExtremeRates, TwoHundredAndFortyTicksASecond) {
    Venue venue(kPlacements[3], Rooms(kPlacements[3]));
    venue.tick = 1.0F / 240;
    ExpectSixASidePass(venue, {}, 50);
}

TEST_P(ExtremeDoors, BotsThatTurnSlowly) {
    Venue venue(GetParam(), Rooms(GetParam()));
    ExpectSixASidePass(venue, {.maxTurnRate = 1.5F}, 70);
}

TEST_P(ExtremeDoors, BotsThatBrakeSlowly) {
    Venue venue(GetParam(), Rooms(GetParam()));
    ExpectSixASidePass(venue, {.maxSpeed = 3, .maxAcceleration = 0.7F}, 70);
}

TEST_P(ExtremeDoors, BotsThatRun) {
    Venue venue(GetParam(), Rooms(GetParam()));
    ExpectSixASidePass(venue, {.maxSpeed = 8, .maxAcceleration = 30}, 25);
}

TEST_P(ExtremeDoors, BotsWhoseControllersLag) {
    Venue venue(GetParam(), Rooms(GetParam()));
    venue.tick = 0.05F;
    venue.Group(6, kWest);
    venue.Group(6, kEast);
    for (const Bot& bot : venue.bots) Must(bot.SetUpdatePosition(false));
    // The stage has applied the wanted velocity. This puts one that lags by 0.2 s in its place, and the
    // walls.
    std::vector<Vec3f> velocities(venue.bots.size());
    venue.eachTick = [&] {
        for (std::size_t index = 0; index < velocities.size(); ++index) {
            const Bot& bot = venue.bots[index];
            const Vec3f wanted = bot.GetOutput().velocity;
            velocities[index] = velocities[index] + (wanted - velocities[index]) * (venue.tick / 0.2F);
            Vec2f at = venue.Local(bot.GetPosition() + (velocities[index] - wanted) * venue.tick);
            const float intoWall = 1 - std::abs(at.x);
            const float pastJamb = std::abs(at.z) - 0.2F;
            if (intoWall > 0 && pastJamb > intoWall)
                at.x = std::copysign(1.0F, at.x);
            else if (intoWall > 0 && pastJamb > 0)
                at.z = std::copysign(0.2F, at.z);
            Must(bot.SetPosition(venue.At(at.x, at.z)));
        }
    };
    venue.ExpectAllThrough(60);
}

}  // namespace
}  // namespace wend::test
