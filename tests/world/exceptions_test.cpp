#include <gtest/gtest.h>

#include <stdexcept>

#include "support/stage.h"
#include "wend/bot/signals.h"
#include "wend/wend.h"

// An exception from the game's code leaves the update, and the next one carries on.
namespace wend {
namespace {

using test::Must;

class GameThatThrows : public testing::Test {
protected:
    void ThrowOnce() {
        if (!std::exchange(hasThrown_, true)) throw std::runtime_error("the game's bug");
    }
    /// Returns how many updates were left by an exception.
    int Run(double seconds) {
        int thrown = 0;
        for (int tick = 0; tick < seconds / stage_.tick; ++tick) {
            try {
                stage_.Tick();
            } catch (const std::runtime_error&) {
                ++thrown;
            }
        }
        return thrown;
    }
    Bot AddBot(double z, BotDesc desc = {}) {
        desc.position = stage_.At(2, z);
        desc.updatesPosition = true;
        return Must(stage_.world.AddBot(desc));
    }

    test::Stage stage_{test::kPlacements[0], test::SceneBuilder(test::kPlacements[0])
                                                 .Floor({0, 0, 10, 10})
                                                 .Paint({5, 0, 6, 10}, {"door", "open"})
                                                 .Build()};
    bool hasThrown_ = false;
};

TEST_F(GameThatThrows, FromASignalLosesNoOtherEventAndRepeatsNone) {
    std::vector<int> heard;
    for (const int z : {2, 5, 8}) {
        const Bot bot = AddBot(z);
        bot.GetSignals()->PathFound.connect([&, z](const BotEvent&) {
            heard.push_back(z);
            if (z == 5) ThrowOnce();
        });
        Must(bot.RequestPath(stage_.At(8, z)));
        stage_.bots.push_back(bot);
    }
    EXPECT_EQ(Run(6), 1);
    EXPECT_EQ(heard, (std::vector{2, 5, 8}));
    EXPECT_TRUE(stage_.HaveAllArrived());
}

TEST_F(GameThatThrows, FromAQuerysHandlerStillHearsOfTheOthersOnce) {
    std::array<AStarQuery<>, 3> queries;
    int calls = 0;
    for (AStarQuery<>& query : queries) {
        query.BindToDatabase(&stage_.database);
        query.Initialize(stage_.At(1, 1), stage_.At(9, 9));
        Must(stage_.world.GetQueryQueue().Push(query, [&](IQuery&) {
            ++calls;
            ThrowOnce();
        }));
    }
    EXPECT_EQ(Run(1), 1);
    EXPECT_EQ(calls, 3);
}

TEST_F(GameThatThrows, FromOneNavigatorsHandlerOnEveryUpdateStarvesNoOther) {
    Navigator broken(AddBot(2));
    Navigator sound(AddBot(8));
    broken.SetHandler("open", [](Navigator&, const PathStep&, float) -> StepOutcome {
        throw std::runtime_error("always");
    });
    sound.SetHandler("open", [](Navigator&, const PathStep&, float elapsed) {
        return elapsed < 1 ? StepOutcome::Working : StepOutcome::Done;
    });
    Must(broken.MoveTo(stage_.At(8, 2)));
    Must(sound.MoveTo(stage_.At(8, 8)));
    EXPECT_GT(Run(8), 50);
    EXPECT_EQ(sound.GetState(), NavigatorState::Arrived);

    broken.SetHandler("open", {});
    broken.SetOnFinished([&](Navigator&) { ThrowOnce(); });
    EXPECT_EQ(Run(4), 1);
    EXPECT_EQ(broken.GetState(), NavigatorState::Arrived);
}

class CallingMap final : public ITriangleCostMap {
public:
    void Recompute() override {
        before();
        Must(InitAndBrowseAllTrianglesInBox3f(
            GetDatabase()->GetBounds(), [&](NavTriangle triangle) { Must(SetCostMultiplier(triangle, 3)); }));
    }
    std::function<void()> before = [] {};
};

TEST_F(GameThatThrows, FromACostMapHasItAndTheOthersRecomputed) {
    std::array<CallingMap, 2> maps;
    maps[0].before = [&] { ThrowOnce(); };
    for (CallingMap& map : maps) map.BindToDatabase(&stage_.database);
    EXPECT_EQ(Run(0.2), 1);
    stage_.database.ForEachTriangle([&](NavTriangle triangle) {
        for (const CallingMap& map : maps) EXPECT_EQ(map.GetCostMultiplier(triangle), 3);
    });
}

struct Counting : TraverseLogicWithCostPerNavTag<> {
    using UserData = int;
    static bool CanTraverseNavTag(int* callsLeft, const NavTag& tag, float* multiplier) {
        if (--*callsLeft == 0) throw std::runtime_error("the policy's bug");
        *multiplier = tag.Is("door") ? 2 : 1;
        return true;
    }
};

TEST_F(GameThatThrows, FromAPolicyAtAnyOfItsCallsStillGetsItsBotThere) {
    for (int call = 1; call < 60; ++call) {
        int callsLeft = call;
        const Bot bot =
            AddBot(2, {.profile = test::ProfileOf<Counting>(&callsLeft), .settings = {.maxSpeed = 5}});
        Must(bot.RequestPath(stage_.At(8, 3)));
        EXPECT_EQ(Run(2.5), 1) << call;
        EXPECT_EQ(bot.GetState(), BotState::Arrived) << call;
        Must(stage_.world.RemoveBot(bot));
    }
}

TEST_F(GameThatThrows, FromAPolicyAtAnyOfItsCallsStillEndsTheTrip) {
    for (int call = 1; call < 60; ++call) {
        int callsLeft = call;
        Navigator navigator(
            AddBot(2, {.profile = test::ProfileOf<Counting>(&callsLeft), .settings = {.maxSpeed = 5}}));
        Must(navigator.MoveTo(stage_.At(8, 3)));
        EXPECT_EQ(Run(2.5), 1) << call;
        EXPECT_EQ(navigator.GetState(), NavigatorState::Arrived) << call;
        Must(stage_.world.RemoveBot(navigator.GetBot()));
    }
}

}  // namespace
}  // namespace wend
