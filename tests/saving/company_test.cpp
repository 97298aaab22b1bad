// Restored bots among others: a crowd, and the game's listeners.
#include "core/random.h"
#include "saving/saving_rig.h"
#include "wend/bot/signals.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(InCompany);

/// Two rooms and a gap of 2 m between them.
NavData TwoRooms(const Placement& at) {
    return SceneBuilder(at).Floor({0, 0, 9, 12}).Floor({9, 5, 11, 7}).Floor({11, 0, 20, 12}).Build();
}

/// Gives `to` a bot for each of `from`, the last first.
void RestoreAll(const Stage& from, Stage& to) {
    for (auto bot = from.bots.rbegin(); bot != from.bots.rend(); ++bot) {
        const Bot& copy = to.bots.emplace_back(Must(to.world.AddBot({})));
        Must(RestoreBot(copy, Must(SaveBot(*bot))));
        EXPECT_EQ(copy.GetPosition(), bot->GetPosition());
    }
}

TEST_P(InCompany, ACrowdThatIsSavedInAGapGetsThrough) {
    Stage original(GetParam(), TwoRooms(GetParam()));
    for (int row = 0; row < 6; ++row) {
        original.Send(original.At(6, 1 + 2 * row), original.At(18, 1 + 2 * row));
        original.Send(original.At(14, 1 + 2 * row), original.At(2, 1 + 2 * row));
    }
    for (int save = 0; save < 2; ++save) {
        original.Run(2.5);
        Stage copy(GetParam(), TwoRooms(GetParam()));
        RestoreAll(original, copy);
        ASSERT_TRUE(copy.RunUntil(60, [&] { return copy.HaveAllArrived(); }));
        for (const Bot& bot : copy.bots)
            EXPECT_LT(Distance(bot.GetPosition(), bot.GetGoal().value_or(Vec3f{})), 0.5);
    }
}

TEST_P(InCompany, BotsThatSettledShortStaySo) {
    Stage original(GetParam(), TwoRooms(GetParam()));
    for (int row = 0; row < 6; ++row) original.Send(original.At(1, 1 + 2 * row), original.At(5, 6));
    ASSERT_TRUE(original.RunUntil(60, [&] { return original.HaveAllArrived(); }));
    original.Run(8);
    Stage copy(GetParam(), TwoRooms(GetParam()));
    RestoreAll(original, copy);
    for (std::size_t index = 0; index < 6; ++index)
        EXPECT_NEAR(copy.bots[5 - index].GetProgress().shortBy, original.bots[index].GetProgress().shortBy,
                    1e-3);
    copy.Run(3);
    EXPECT_TRUE(copy.HaveAllArrived());
    for (std::size_t index = 0; index < 6; ++index)
        EXPECT_LT(Distance(copy.bots[5 - index].GetPosition(), original.bots[index].GetPosition()), 0.1);
}

TEST(Listeners, HearWhatFollowsARestoreAndNothingTwice) {
    TwoHouses houses;
    House& copy = houses.copy;
    Must(houses.original.navigator.MoveTo(copy.At(23, 3, 3)));
    ASSERT_TRUE(houses.original.RunUntil(BotState::TraversingLink));
    std::string heard;
    const auto note = [&](const BotEvent& event) { heard += std::string(ToString(event.kind)) + " "; };
    struct Ladder : LinkObject {};
    const auto ladder = std::make_shared<Ladder>();
    Must(copy.world.SetLinkObject(copy.database, copy.ladder, ladder));
    BotSignals& signals = *copy.bot.GetSignals();
    for (BotSignal* signal :
         {&ladder->LinkEntered, &ladder->LinkExited, &signals.PathFound, &signals.CostChanged,
          &signals.TagEntered, &signals.LinkEnter, &signals.Arrived})
        signal->connect(note);
    houses.Transfer();
    ASSERT_TRUE(copy.RunUntil(NavigatorState::Arrived));
    houses.original.Run(200);
    houses.Transfer();
    copy.Run(5);
    EXPECT_EQ(heard, "link_exit arrived ");
}

/// Writes down all that a house's bot and its ladder are told.
class Ears {
public:
    explicit Ears(House& house) {
        Must(house.world.SetLinkObject(house.database, house.ladder, ladder_));
        BotSignals& signals = *house.bot.GetSignals();
        for (BotSignal* signal :
             {&ladder_->LinkEntered, &ladder_->LinkExited, &signals.PathFound, &signals.PathFailed,
              &signals.Arrived, &signals.Blocked, &signals.CostChanged, &signals.TagEntered, &signals.TagLeft,
              &signals.Stuck, &signals.LinkEnter, &signals.LinkExit}) {
            signal->connect([this, &house](const BotEvent& event) {
                heard_ << ToString(event.kind) << ' ' << (event.bot == house.bot) << ' ' << event.position.x
                       << ' ' << ToString(event.result) << ' ' << event.cost << ' ' << event.isAborted << ' '
                       << (event.traversal.link == house.ladder) << ' ' << event.traversal.exitPosition.y
                       << ' ' << (event.tag != nullptr ? event.tag->GetName() + event.tag->GetLabel() : "")
                       << '\n';
            });
        }
    }
    std::string Take() { return std::exchange(heard_, {}).str(); }

private:
    struct Ladder : LinkObject {};

    std::shared_ptr<Ladder> ladder_ = std::make_shared<Ladder>();
    std::ostringstream heard_;
};

TEST(Listeners, HearAfterARestoreWhatTheOriginalStillHadToTell) {
    House original({}, false);
    original.AddBot(original.At(17, 2), {}, true);
    Ears ears(original);
    detail::Random random(2);
    std::string all;
    for (int round = 0; round < 60; ++round) {
        if (round % 6 == 0) {
            Must(original.bot.Teleport(original.At(17, 2)));
            Must(original.bot.RequestPath(original.At(23, 3, 3)));
            ASSERT_TRUE(original.RunUntil(BotState::TraversingLink));
        }
        for (std::size_t order = random.Below(4); order > 0; --order) {
            const Vec3f place = original.At(random.Between(0, 20), random.Between(0, 30));
            if (random.Below(2) == 0) {
                static_cast<void>(original.bot.RequestPathBlocking(place));
            } else {
                Must(original.bot.Teleport(place));
            }
        }
        House copy({}, true);
        copy.AddBot({});
        Ears copysEars(copy);
        const Bytes bytes = original.Save();
        Must(copy.Restore(bytes));
        ears.Take();
        original.Run(1);
        copy.Run(1);
        const std::string heard = ears.Take();
        EXPECT_EQ(copysEars.Take(), heard) << round;
        all += heard;
    }
    for (const char* kind : {"path_found", "path_failed", "link_exit", "tag_entered"})
        EXPECT_NE(all.find(kind), std::string::npos) << kind;
}

TEST(Listeners, HearOnceWhatWasBehindTheHandlerThatSaved) {
    TwoHouses houses;
    House& original = houses.original;
    Ears ears(original);
    Ears copysEars(houses.copy);
    Bytes bytes;
    original.bot.GetSignals()->TagLeft.connect([&](const BotEvent&) { bytes = original.Save(); });
    Must(original.navigator.MoveTo(original.At(15, 3)));
    ASSERT_TRUE(original.RunUntil([&] { return !bytes.empty(); }));
    const std::string heard = ears.Take();
    Must(houses.copy.Restore(bytes));
    Must(houses.copy.Restore(bytes));
    houses.copy.Run(1);
    EXPECT_NE(heard.find("dooropen"), std::string::npos);
    EXPECT_EQ(copysEars.Take(), heard.substr(heard.rfind("tag_entered")));
}

}  // namespace
}  // namespace wend::test
