// When a queue sends bots to a second door or ladder, and when it does not.
#include "bot/passages/venue.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(SecondDoors);

/// Runs until all are through. Returns how many crossed by the door at z = 6, and checks that none dithers.
int CountAtSecondDoor(Venue& venue, double seconds) {
    struct Choice {
        bool isSecond = false;
        int flips = 0;
        bool hasCrossed = false;
    };
    std::vector<Choice> choices(venue.bots.size());
    int count = 0;
    venue.eachTick = [&] {
        for (std::size_t index = 0; index < choices.size(); ++index) {
            Choice& choice = choices[index];
            const Bot& bot = venue.bots[index];
            if (choice.hasCrossed) continue;
            const bool isSecond = std::ranges::any_of(bot.GetPath().Points(), [&](const PathPoint& point) {
                return DepthIn({-2, 5, 2, 7}, venue.Local(point.position)) > 0;
            });
            choice.flips += isSecond != choice.isSecond ? 1 : 0;
            choice.isSecond = isSecond;
            const Vec2f at = venue.Where(bot);
            choice.hasCrossed = std::abs(at.x) < 0.5;
            count += choice.hasCrossed && at.z > 3 ? 1 : 0;
        }
    };
    venue.ExpectAllThrough(seconds);
    venue.eachTick = {};
    EXPECT_LE(std::ranges::max(choices, {}, &Choice::flips).flips, 1);
    return count;
}

SceneBuilder TwoDoors(const Placement& placement) {
    return Rooms(placement, 2, 0.4, {0, 6});
}

/// Sends bots that are all nearer to the first door, five abreast.
void SendSouthOfTheDoors(Venue& venue, int count) {
    for (int index = 0; index < count; ++index) {
        const int row = index / 5;
        const double z = 1 - 1.5 * (index % 5);
        venue.Go(venue.At(-5 - row, z), venue.At(22 - 1.5 * row, z));
    }
}

TEST_P(SecondDoors, ALongQueueSharesItselfOut) {
    for (const bool usesNavigators : {false, true}) {
        SCOPED_TRACE(usesNavigators);
        Venue venue(GetParam(), TwoDoors(GetParam()));
        venue.usesNavigators = usesNavigators;
        SendSouthOfTheDoors(venue, 35);
        const int count = CountAtSecondDoor(venue, 60);
        EXPECT_GE(count, 6);
        EXPECT_LE(count, 20);
    }
}

TEST_P(SecondDoors, ALoneBotAndAShortQueueKeepTheNearestDoor) {
    for (const int count : {1, 4}) {
        Venue venue(GetParam(), TwoDoors(GetParam()));
        SendSouthOfTheDoors(venue, count);
        EXPECT_EQ(CountAtSecondDoor(venue, 26), 0);
    }
}

TEST_P(SecondDoors, APathThatWasGivenIsKept) {
    Venue venue(GetParam(), TwoDoors(GetParam()));
    SendSouthOfTheDoors(venue, 30);
    for (const Bot& bot : venue.bots) {
        ASSERT_EQ(bot.RequestPathBlocking(*bot.GetGoal()), PathResult::Found);
        Must(bot.FollowPath(Path(bot.GetPath())));
    }
    EXPECT_EQ(CountAtSecondDoor(venue, 70), 0);
}

TEST_P(SecondDoors, ADoorThatIsClosedToABotIsNoOtherWay) {
    Venue venue(GetParam(), TwoDoors(GetParam()));
    const std::array closed{Must(venue.database.AddTagVolume({venue.Around({-0.5, 5, 0.5, 7}), "door"}))};
    venue.database.Update();
    SendSouthOfTheDoors(venue, 25);
    for (const Bot& bot : venue.bots) Must(bot.SetClosedVolumes(closed));
    EXPECT_EQ(CountAtSecondDoor(venue, 60), 0);
}

TEST_P(SecondDoors, ASecondLadderGetsUsed) {
    for (const bool usesNavigators : {false, true}) {
        SCOPED_TRACE(usesNavigators);
        SceneBuilder scene = Rooms(GetParam(), 2, 0, {});
        for (const double z : {0.0, 6.0})
            scene.Link({GetParam().At(-1.5, z),
                        GetParam().At(1.5, z),
                        "ladder",
                        true,
                        {},
                        LinkTraversalKind::Ladder,
                        1});
        Venue venue(GetParam(), scene);
        venue.usesNavigators = usesNavigators;
        SendSouthOfTheDoors(venue, 15);
        const int count = CountAtSecondDoor(venue, 70);
        EXPECT_GE(count, 4);
        EXPECT_LE(count, 9);
    }
}

}  // namespace
}  // namespace wend::test
