// Seven meet seven at seeded passages. All get through, and none is ever Stuck, since the queues do move.
#include <random>

#include "bot/passages/venue.h"
#include "support/seed_count.h"

namespace wend::test {
namespace {

/// A passage drawn from a seed.
struct Draw {
    explicit Draw(unsigned from)
        : seed(from),
          random(from),
          placement(kPlacements[from % 4]),
          length(Between(0.5, 8)),
          width(Between(0.05, 1.4)) {}

    double Between(double low, double high) {
        return low + (high - low) * static_cast<double>(random() % 1000) / 1000;
    }
    [[nodiscard]] SceneBuilder Corridor() const { return Rooms(placement, length, width); }

    void SendCrowd(Venue& venue, const BotSettings& settings = {}) const {
        venue.usesNavigators = seed % 8 < 4;
        venue.Group(7, kWest, {.settings = settings});
        venue.Group(7, kEast, {.settings = settings});
    }

    unsigned seed;
    std::mt19937 random;
    Placement placement;
    double length;
    double width;
};

/// Runs a test on some hard seeds, and on the first few.
void ForSeeds(std::vector<unsigned> seeds, const std::function<void(Draw&)>& test) {
    for (unsigned seed = 0; seed < SeedCount(2); ++seed) seeds.push_back(seed);
    for (const unsigned seed : seeds) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        Draw draw(seed);
        test(draw);
    }
}

void ExpectNoneGetsStuck(Venue& venue) {
    int stuckTicks = 0;
    venue.eachTick = [&] {
        stuckTicks += std::ranges::count(venue.bots, BotState::Stuck, &Bot::GetState) > 0 ? 1 : 0;
    };
    venue.ExpectAllThrough(120);
    venue.eachTick = {};
    EXPECT_EQ(stuckTicks, 0);
}

TEST(VariedDoors, AtFiveTicksASecond) {
    ForSeeds({40, 53}, [](Draw& draw) {
        Venue venue(draw.placement, draw.Corridor());
        venue.tick = 0.2F;
        draw.SendCrowd(venue);
        ExpectNoneGetsStuck(venue);
    });
}

TEST(VariedDoors, BotsThatTurnSlowly) {
    ForSeeds({12, 36}, [](Draw& draw) {
        Venue venue(draw.placement, draw.Corridor());
        draw.SendCrowd(venue, {.maxTurnRate = static_cast<float>(draw.Between(0.8, 3))});
        ExpectNoneGetsStuck(venue);
    });
}

TEST(VariedDoors, BotsThatBrakeSlowly) {
    ForSeeds({8, 9}, [](Draw& draw) {
        Venue venue(draw.placement, draw.Corridor());
        const auto acceleration = static_cast<float>(draw.Between(0.4, 2));
        draw.SendCrowd(
            venue, {.maxSpeed = static_cast<float>(draw.Between(1.5, 4)), .maxAcceleration = acceleration});
        ExpectNoneGetsStuck(venue);
    });
}

TEST(VariedDoors, BotsThatTheGameMoves) {
    ForSeeds({}, [](Draw& draw) {
        Venue venue(draw.placement, draw.Corridor());
        draw.SendCrowd(venue);
        for (const Bot& bot : venue.bots) Must(bot.SetUpdatePosition(false));
        ExpectNoneGetsStuck(venue);
    });
}

TEST(VariedDoors, IdleBotsInTheMiddleAndAtBothMouths) {
    ForSeeds({20, 38, 45}, [](Draw& draw) {
        Venue venue(draw.placement, draw.Corridor());
        draw.SendCrowd(venue);
        for (const int side : {kWest, 0, kEast}) venue.Stand(venue.At(side * (draw.length / 2 + 0.5), 0));
        ExpectNoneGetsStuck(venue);
    });
}

TEST(VariedDoors, LinksOfEveryKindAtASlant) {
    ForSeeds({9, 10, 28, 29, 47}, [](Draw& draw) {
        SceneBuilder scene = Rooms(draw.placement, 2, 0, {});
        scene.Link({.from = draw.placement.At(-1 - draw.width, 0),
                    .to = draw.placement.At(1 + draw.width, draw.Between(-2, 2)),
                    .twoWay = true,
                    .traversal = static_cast<LinkTraversalKind>(draw.seed % 3),
                    .capacity = draw.seed / 3 % 3});
        Venue venue(draw.placement, scene);
        draw.SendCrowd(venue);
        ExpectNoneGetsStuck(venue);
    });
}

}  // namespace
}  // namespace wend::test
