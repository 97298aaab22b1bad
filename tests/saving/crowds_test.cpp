// Navigators that are saved while they queue, climb, make way or follow.
#include "saving/saving_rig.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(SavedCrowds);

/// Two rooms with a corridor for one between them, and a ladder from the first up to a ledge.
struct Rooms : Stage {
    explicit Rooms(const Placement& at)
        : Stage(at, SceneBuilder(at)
                        .Floor({0, 0, 9, 12})
                        .Floor({9, 5.8, 13, 6.2})
                        .Floor({13, 0, 22, 12})
                        .Floor({0, 13, 9, 20}, {}, 3)
                        .Build()) {
        Must(database.GetNavGraph().AddLink(
            {At(4, 11.5), At(4, 13.5, 3), "ladder", true, {}, LinkTraversalKind::Ladder}));
        database.Update();
    }
    Navigator& Add(Vec3f position, bool movesItself = true) {
        bots.push_back(Must(world.AddBot({.position = position, .updatesPosition = movesItself})));
        return navigators.emplace_back(bots.back());
    }
    void Restore(const Rooms& original) {
        for (const Navigator& saved : original.navigators) Must(RestoreBot(Add({}), Must(SaveBot(saved))));
    }
    /// Runs until all have arrived, and returns the least distance between two of them on the way.
    float Finish() {
        float least = HUGE_VALF;
        EXPECT_TRUE(RunUntil(90, [&] {
            for (std::size_t index = 0; index < bots.size(); ++index) {
                for (std::size_t other = 0; other < index; ++other)
                    least = std::min(least, Distance(bots[index].GetPosition(), bots[other].GetPosition()));
            }
            return std::ranges::all_of(navigators, [](const Navigator& navigator) {
                return navigator.GetState() == NavigatorState::Arrived && !navigator.IsPartial();
            });
        }));
        return least;
    }

    std::vector<Navigator> navigators;
};

TEST_P(SavedCrowds, QueuesAtACorridorAndALadderGoOn) {
    for (const bool byLadder : {false, true}) {
        Rooms original(GetParam());
        for (const double across : {1.0, 3.0, 5.0, 7.0}) {
            const Vec3f here = byLadder ? original.At(across, 8) : original.At(6, 2 + across);
            const Vec3f there = byLadder ? original.At(across, 17, 3) : original.At(16, 2 + across);
            Must(original.Add(here).MoveTo(there));
            Must(original.Add(there).MoveTo(here));
        }
        for (int save = 0; save < 4; ++save) {
            SCOPED_TRACE(testing::Message() << byLadder << " " << save);
            original.Run(3.5);
            Rooms copy(GetParam());
            copy.Restore(original);
            EXPECT_GT(copy.Finish(), 0.6);
        }
    }
}

TEST_P(SavedCrowds, ThoseWhoSettledShortStillSaySo) {
    for (const bool movesItself : {true, false}) {
        Rooms original(GetParam());
        for (int row = 0; row < 6; ++row)
            Must(original.Add(original.At(1, 1 + 2 * row), movesItself).MoveTo(original.At(5, 6)));
        original.Run(20);
        Rooms copy(GetParam());
        copy.Restore(original);
        copy.Run(5);
        EXPECT_GE(std::ranges::count_if(copy.navigators, &Navigator::IsPartial), 5);
        for (std::size_t index = 0; index < 6; ++index) {
            EXPECT_EQ(copy.navigators[index].GetState(), NavigatorState::Arrived);
            EXPECT_NEAR(copy.navigators[index].GetShortBy(), original.navigators[index].GetShortBy(), 0.02);
        }
    }
}

TEST_P(SavedCrowds, OneThatHasMadeWayGoesBack) {
    for (const bool movesItself : {true, false}) {
        for (const bool hasGoal : {true, false}) {
            SCOPED_TRACE(testing::Message() << movesItself << hasGoal);
            Rooms original(GetParam());
            const Vec3f post = original.At(8.5, 6);
            original.Add(post, movesItself);
            if (hasGoal) Must(original.navigators[0].MoveTo(post));
            Must(original.Add(original.At(16, 6)).MoveTo(original.At(1, 6)));
            ASSERT_TRUE(
                original.RunUntil(20, [&] { return Distance(original.bots[0].GetPosition(), post) > 0.5; }));
            Rooms copy(GetParam());
            copy.Restore(original);
            original.Run(15);
            copy.Run(15);
            EXPECT_LT(Distance(original.bots[0].GetPosition(), post), 0.1);
            EXPECT_LT(Distance(copy.bots[0].GetPosition(), post), 0.1);
            EXPECT_FALSE(copy.navigators[0].IsPartial());
        }
    }
}

TEST_P(SavedCrowds, ASquadThatIsSavedInACorridorFormsUp) {
    const auto follow = [](Rooms& rooms) {
        const auto leader = [&rooms] {
            return std::optional(
                Navigator::Pose{rooms.bots[0].GetPosition(), rooms.At(1, 0) - rooms.At(0, 0)});
        };
        Must(rooms.navigators[1].Follow(leader, {-1.5F, -1.5F}));
        Must(rooms.navigators[2].Follow(leader, {-1.5F, 1.5F}));
    };
    Rooms original(GetParam());
    Must(original.Add(original.At(6, 6)).MoveTo(original.At(20, 6)));
    original.Add(original.At(4, 4));
    original.Add(original.At(4, 8));
    follow(original);
    for (int save = 0; save < 4; ++save) {
        original.Run(2);
        Rooms copy(GetParam());
        copy.Restore(original);
        follow(copy);
        copy.Run(25);
        EXPECT_LT(Distance(copy.bots[1].GetPosition(), copy.At(18.5, 4.5)), 0.3) << save;
        EXPECT_LT(Distance(copy.bots[2].GetPosition(), copy.At(18.5, 7.5)), 0.3) << save;
    }
}

}  // namespace
}  // namespace wend::test
