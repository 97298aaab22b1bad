// Passages that come and go, or that only some bots have.
#include "bot/passages/venue.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(ChangingPassages);

const Prices kFearsFire{{{"fire", kNever}}};

BotDesc Wary() {
    return {.profile = ProfileOf<Allowing>(&kFearsFire)};
}

/// Leaves a strip of 0.4 m along the wall of a hall that is 4 m wide.
constexpr Rect kNarrowing{-3, -1.6, 3, 2.5};

void SendPairsThroughHall(Venue& venue, const BotDesc& west, const BotDesc& east) {
    venue.Group(5, kWest, west, 9);
    venue.Group(5, kEast, east, 9);
}

TEST_P(ChangingPassages, AHoleNarrowsAHallUnderWay) {
    Venue venue(GetParam(), Rooms(GetParam(), 12, 4));
    venue.usesNavigators = true;
    SendPairsThroughHall(venue, {}, {});
    venue.Watch(2.5);
    Must(venue.database.AddTagVolume(TagVolume::Hole(venue.Around(kNarrowing))));
    venue.ExpectAllThrough(60);
}

TEST_P(ChangingPassages, CratesBesideAPathThatStaysValidMakeAPassage) {
    Venue venue(GetParam(), Rooms(GetParam(), 12, 4));
    for (int index = 0; index < 3; ++index) {
        for (const int side : {kWest, kEast})
            venue.Go(venue.At(side * (10 + index), 0), venue.At(-side * (20 - 2 * index), 0));
    }
    venue.Watch(0.5);
    const auto yaw = static_cast<float>(-GetParam().degrees * 0.017453292519943295);
    const float margin = venue.database.GetAgentShape().radius;
    for (const int side : {-1, 1}) {
        Must(venue.database.AddObstacle(BoxObstacle{.position = venue.At(0, side * (1.25 + margin)),
                                                    .halfExtents = {3, 1},
                                                    .yaw = yaw,
                                                    .cutsMesh = true}));
    }
    venue.ExpectAllThrough(55);
}

TEST_P(ChangingPassages, NobodyWaitsOnceTheNarrowingHasGone) {
    Venue venue(GetParam(), Rooms(GetParam(), 12, 4));
    const VolumeId hole =
        Must(venue.database.AddTagVolume(TagVolume::Hole(venue.Around({-6, -1.6, 6, 2.5}))));
    venue.database.Update();
    SendPairsThroughHall(venue, {}, {});
    const auto isAnyWaiting = [&] {
        return std::ranges::count(venue.bots, BotState::Waiting, &Bot::GetState) > 0;
    };
    ASSERT_TRUE(venue.Watch(6, isAnyWaiting));
    Must(venue.database.RemoveTagVolume(hole));

    // The furthest has 19 m to the far end of the hall, which takes 13 s. Turns would take 25 s.
    venue.Watch(18);
    for (std::size_t index = 0; index < 10; ++index)
        EXPECT_GT(venue.Where(venue.bots[index]).x * (index < 5 ? 1.0F : -1.0F), 4) << index;
    venue.ExpectAllThrough(20);
}

TEST_P(ChangingPassages, ThoseWhoMeetAlongOneWallOfAWideHallAreSeldomDrivenBack) {
    constexpr int kMeetings = 20;
    int setbacks = 0;
    for (int meeting = 0; meeting < kMeetings; ++meeting) {
        // Their paths go round a hole that has gone by the time they get there.
        Venue venue(GetParam(), Rooms(GetParam(), 12, 4));
        const VolumeId hole =
            Must(venue.database.AddTagVolume(TagVolume::Hole(venue.Around({-6, -1.6, 6, 2.5}))));
        venue.database.Update();
        venue.Group(5, kWest, {}, 9 + 0.007 * meeting);
        venue.Group(5, kEast, {}, 9.1 - 0.005 * meeting);
        venue.Watch(0.7);
        Must(venue.database.RemoveTagVolume(hole));

        std::vector<float> furthest(venue.bots.size(), -HUGE_VALF);
        float lost = 0;
        venue.eachTick = [&] {
            for (std::size_t index = 0; index < furthest.size(); ++index) {
                const float along = venue.Where(venue.bots[index]).x * (index < 5 ? 1.0F : -1.0F);
                furthest[index] = std::max(furthest[index], along);
                lost = std::max(lost, furthest[index] - along);
            }
        };
        venue.ExpectAllThrough(40);
        setbacks += lost > 2 ? 1 : 0;
    }
    EXPECT_LE(setbacks, kMeetings / 5);
}

TEST_P(ChangingPassages, ForbiddenGroundMakesAPassageAndNobodyIsPushedOntoIt) {
    for (const bool isEarly : {true, false}) {
        SCOPED_TRACE(isEarly);
        Venue venue(GetParam(), Rooms(GetParam(), 12, 4));
        venue.usesNavigators = true;
        SendPairsThroughHall(venue, Wary(), Wary());
        if (!isEarly) venue.Watch(2.5);
        Must(venue.database.AddTagVolume({venue.Around(kNarrowing), "fire"}));
        double burnt = -1;
        venue.eachTick = [&] {
            for (const Bot& bot : venue.bots) burnt = std::max(burnt, DepthIn(kNarrowing, venue.Where(bot)));
        };
        venue.ExpectAllThrough(60);
        EXPECT_LT(burnt, 0.01);
    }
}

TEST_P(ChangingPassages, ThoseWhoHaveAWholeHallMeetThoseWhoHaveAStripOfIt) {
    Venue venue(GetParam(),
                Rooms(GetParam(), 12, 4).Paint({-6, 0.2, 6, 2}, "fire").Paint({-6, -2, 6, -0.2}, "fire"));
    SendPairsThroughHall(venue, Wary(), {});
    venue.ExpectAllThrough(60);
}

TEST_P(ChangingPassages, BotsOnTwoDatabasesTakeTurnsInOneCorridor) {
    Venue venue(GetParam(), Rooms(GetParam(), 10, 0.5));
    Database& other = venue.world.CreateDatabase(Rooms(GetParam(), 10.4, 0.1).Build());
    venue.Group(5, kWest, {}, 9);
    venue.Group(3, kEast, {.settings = {.radius = 0.6F}, .database = &other}, 9);
    venue.ExpectAllThrough(60);
}

TEST_P(ChangingPassages, AQueueGoesOnWhenItsSectorComesBack) {
    Venue venue(GetParam(), SceneBuilder(GetParam()).Floor({-24, -12, -3, 12}).Floor({3, -12, 24, 12}));
    const NavData bridge = SceneBuilder(GetParam()).Floor({-3, -0.2, 3, 0.2}).Build();
    const SectorId sector = Must(venue.database.AddNavData(bridge));
    venue.database.Update();
    venue.Group(5, kWest);
    venue.Group(5, kEast);
    venue.Watch(5);
    Must(venue.database.RemoveNavData(sector));
    venue.Watch(5);
    for (const Bot& bot : venue.bots) {
        if (std::abs(venue.Where(bot).x) < 2) {
            EXPECT_EQ(bot.GetState(), BotState::OffMesh);
        }
        EXPECT_NE(bot.GetState(), BotState::Waiting);
    }
    Must(venue.database.AddNavData(bridge));
    venue.ExpectAllThrough(60);
}

}  // namespace
}  // namespace wend::test
