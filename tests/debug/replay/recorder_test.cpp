// What the recorder refuses and keeps. The page itself is tested in a browser: see tests/viewer.
#include <gtest/gtest.h>

#include "debug/replay/recording.h"
#include "navigator/trip.h"
#include "support/live_ground.h"
#include "support/stage.h"

namespace wend::test {
namespace {

bool Holds(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

class Recorder : public ::testing::Test {
protected:
    Bot AddWalker(Vec3f position) {
        return Must(world_.AddBot({.position = position, .updatesPosition = true}));
    }

    World world_;
    Database& database_ = world_.CreateDatabase(TiledSector({}, {0, 0}, {20, 10}, 2, 1));
};

TEST_F(Recorder, RefusesABadLevelAndKeepsTheOneBefore) {
    ReplayRecorder recorder;
    const std::vector<Vec3f> vertices{{0, 0, 0}, {0, 0, 7}, {7, 0, 0}};
    using Indices = std::vector<std::uint32_t>;
    ASSERT_TRUE(recorder.SetLevel(vertices, Indices{0, 1, 2}));
    const std::string page = recorder.ToHtml();
    EXPECT_TRUE(Holds(page, R"("level":{"vertices":[0,0,0,0,0,7,7,0,0],"indices":[0,1,2]})"));

    EXPECT_EQ(recorder.SetLevel(vertices, Indices{0, 1}).GetError().code, ErrorCode::InvalidArgument);
    EXPECT_EQ(recorder.SetLevel(vertices, Indices{0, 1, 3}).GetError().code, ErrorCode::InvalidArgument);
    EXPECT_EQ(recorder.SetLevel(std::vector<Vec3f>{{NAN, 0, 0}}, Indices{0, 0, 0}).GetError().code,
              ErrorCode::InvalidArgument);
    EXPECT_EQ(recorder.ToHtml(), page);
}

TEST_F(Recorder, RefusesFramesAndBotsOutOfOrder) {
    ReplayRecorder recorder;
    const Bot bot = AddWalker({1, 0, 1});
    EXPECT_EQ(recorder.RecordBot(bot).GetError().code, ErrorCode::WrongState);
    ASSERT_TRUE(recorder.BeginFrame(5, database_));
    EXPECT_EQ(recorder.BeginFrame(4, database_).GetError().code, ErrorCode::InvalidArgument);
    EXPECT_EQ(recorder.BeginFrame(NAN, database_).GetError().code, ErrorCode::InvalidArgument);
    EXPECT_EQ(recorder.RecordBot(Bot()).GetError().code, ErrorCode::StaleId);
    Must(database_.AddTagVolume({Prism::FromBox({{5, -1, 0}, {6, 1, 5}}), "mud"}));
    database_.Update();
    EXPECT_EQ(recorder.RecordBot(bot).GetError().code, ErrorCode::WrongState);
}

TEST_F(Recorder, TheSameTimeAgainGoesOnWithTheFrame) {
    ReplayRecorder once;
    ReplayRecorder forEachBot;
    const std::array bots{AddWalker({1, 0, 1}), AddWalker({5, 0, 1})};
    for (const double time : {0.0, 1.0}) {
        Must(once.BeginFrame(time, database_));
        for (const Bot& bot : bots) {
            Must(once.RecordBot(bot));
            Must(forEachBot.BeginFrame(time, database_));
            Must(forEachBot.RecordBot(bot));
        }
    }
    EXPECT_TRUE(once.ToHtml() == forEachBot.ToHtml());
}

TEST_F(Recorder, AnInstalmentHoldsOnlyWhatIsNew) {
    detail::Recording recording;
    const Bot bot = AddWalker({1, 0, 1});
    const auto takeFrame = [&](double time) {
        Must(world_.Update(0.05F));
        Must(recording.BeginFrame(time, database_));
        Must(recording.RecordBot(bot, {}));
        return recording.TakeInstalment();
    };
    EXPECT_TRUE(Holds(takeFrame(0), R"("changes")"));
    EXPECT_EQ(takeFrame(1), R"({"title":"","ticks":[1],"news":[{"bot":0,"latest":[1,1,0,1]}]})");
}

TEST_F(Recorder, TellsOfATripThatFailedAndWasDroppedBeforeTheFirstFrame) {
    Navigator navigator(AddWalker({1, 0, 1}));
    navigator.SetOnFinished([](Navigator& self) { self.Stop(); });
    Must(navigator.MoveTo({90, 0, 1}));
    Must(world_.Update(0.05F));
    detail::Recording recording;
    Must(recording.BeginFrame(0, database_));
    Must(recording.RecordBot(navigator.GetBot(), {}));
    EXPECT_TRUE(
        Holds(recording.GetInstalment(), R"("kind":"failed","text":"there is no ground under the goal)"));
}

TEST_F(Recorder, FindsANavigatorOnlyWhileItIsInCharge) {
    struct Other final : IBotController {
        void OnWorldUpdated(float /*seconds*/) override {}
    } other;
    const Bot bot = AddWalker({1, 0, 1});
    EXPECT_EQ(detail::Trip::Of(bot), nullptr);
    {
        const Navigator first(bot);
        const Navigator second(bot);
        EXPECT_EQ(detail::Trip::Of(bot), bot.GetController());
    }
    EXPECT_EQ(detail::Trip::Of(bot), nullptr);
    const Navigator replaced(bot);
    Must(bot.SetController(&other));
    EXPECT_EQ(detail::Trip::Of(bot), nullptr);
    Must(bot.SetController(nullptr));
}

}  // namespace
}  // namespace wend::test
