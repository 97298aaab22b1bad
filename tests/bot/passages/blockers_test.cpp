// Players, idle bots and door handlers in a passage.
#include "bot/passages/venue.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(BlockedPassages);

/// Moves a player to a place at a walk, whoever is in the way.
void Walk(Venue& venue, const Bot& player, Vec3f to) {
    EXPECT_TRUE(venue.Watch(60, [&] {
        const Vec3f left = to - player.GetPosition();
        const float share = std::min(1.0F, venue.tick / std::max(Length(left), 1e-6F));
        Must(player.SetPosition(player.GetPosition() + left * share));
        return share == 1;
    }));
}

TEST_P(BlockedPassages, AllGoOnWhenAPlayerLeavesTheOnlyDoor) {
    Venue venue(GetParam(), Rooms(GetParam()));
    const Bot player = venue.Stand(venue.At(0, 0), kPlayer);
    const auto west = venue.Group(5, kWest);
    venue.Group(5, kEast);
    venue.Watch(25);
    for (const Bot& bot : west) EXPECT_LT(venue.Where(bot).x, 0);
    Must(player.Teleport(venue.At(20, 10)));
    venue.ExpectAllThrough(45);
}

TEST_P(BlockedPassages, NavigatorsOutwaitAPlayerWhoStandsInTheOnlyDoorForTenSeconds) {
    Venue venue(GetParam(), Rooms(GetParam()));
    venue.usesNavigators = true;
    const Bot player = venue.Stand(venue.At(0, 0), kPlayer);
    venue.Group(5, kWest);
    venue.Watch(10);
    Walk(venue, player, venue.At(3, 0));
    Walk(venue, player, venue.At(3, 6));
    venue.ExpectAllThrough(25);
}

TEST_P(BlockedPassages, APlayerWhoStaysInOneDoorSendsAllToTheOther) {
    for (const bool usesNavigators : {false, true}) {
        for (const int count : {1, 5}) {
            SCOPED_TRACE(testing::Message() << count << (usesNavigators ? " navigators" : " bots"));
            Venue venue(GetParam(), Rooms(GetParam(), 2, 0.4, {0, 9}));
            venue.usesNavigators = usesNavigators;
            venue.Stand(venue.At(0, 0), kPlayer);
            venue.Group(count, kWest);
            venue.Group(count - 1, kEast);
            venue.ExpectAllThrough(70);
        }
    }
}

TEST_P(BlockedPassages, APausedBotInOneDoorSendsAllToTheOther) {
    Venue venue(GetParam(), Rooms(GetParam(), 2, 0.4, {0, 9}));
    Must(venue.Stand(venue.At(0, 0)).Pause());
    venue.Group(5, kWest);
    venue.ExpectAllThrough(50);
}

TEST_P(BlockedPassages, BotsBackOutBeforeAPlayerWhoWalksAgainstThem) {
    Venue venue(GetParam(), Rooms(GetParam(), 8));
    const Bot player = venue.Stand(venue.At(6, 0), kPlayer);
    venue.Group(5, kWest);
    venue.Watch(2);
    Walk(venue, player, venue.At(-10, 0));
    venue.ExpectAllThrough(35);
}

TEST_P(BlockedPassages, IdleBotsInACorridorLetBothSidesThrough) {
    Venue venue(GetParam(), Rooms(GetParam(), 8));
    venue.Stand(venue.At(-1, 0));
    venue.Stand(venue.At(2, 0));
    venue.Group(3, kWest, {}, 8);
    venue.Group(3, kEast, {}, 8);
    venue.ExpectAllThrough(60);
}

TEST_P(BlockedPassages, EachOpensANarrowDoorForItselfFromBothSides) {
    for (const double length : {1.0, 8.0}) {
        SCOPED_TRACE(length);
        Venue venue(GetParam(), Rooms(GetParam(), length).Paint({-0.3, -1, 0.3, 1}, NavTag("door", "door")));
        venue.usesNavigators = true;
        venue.Group(4, kWest);
        venue.Group(4, kEast);
        int opened = 0;
        for (Navigator& navigator : venue.navigators) {
            navigator.SetHandler("door", [&](Navigator& self, const PathStep& /*step*/, float elapsed) {
                if (elapsed < 3) return StepOutcome::Working;
                EXPECT_LT(std::abs(venue.Where(self.GetBot()).x), 2);
                ++opened;
                return StepOutcome::Done;
            });
        }
        venue.ExpectAllThrough(90);
        EXPECT_EQ(opened, 8);
    }
}

}  // namespace
}  // namespace wend::test
