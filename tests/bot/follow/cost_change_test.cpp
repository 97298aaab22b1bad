#include <gtest/gtest.h>

#include "support/stage.h"
#include "wend/bot/signals.h"

namespace wend {
namespace {

using test::Must;

WEND_PLACED_SUITE(FreshPaths);

/// A bot that has just been given a straight path of 16 m, 2 m of it through mud at twice the cost.
struct FreshBot {
    explicit FreshBot(const test::Placement& here)
        : stage(here, test::SceneBuilder(here).Floor({0, 0, 20, 4}).Paint({4, 0, 6, 4}, "mud").Build()),
          bot(stage.Send(stage.At(2, 2), stage.At(18, 2),
                         {.profile = test::ProfileOf<test::PricedByTag>(&prices)})) {
        bot.GetSignals()->CostChanged.connect([this](const BotEvent& event) { costs.push_back(event.cost); });
    }

    test::Prices prices{{{"mud", 2}, {"tar", 5}}};
    test::Stage stage;
    Bot bot;
    std::vector<float> costs;
};

TEST_P(FreshPaths, NoticeAVolumeThatComesBeforeTheirFirstUpdate) {
    for (const bool isGiven : {false, true}) {
        FreshBot fresh(GetParam());
        if (isGiven) Must(fresh.bot.FollowPath(Path(fresh.bot.GetPath())));
        Must(fresh.stage.database.AddTagVolume({fresh.stage.Around({10, -1, 12, 5}), "tar"}));
        fresh.stage.Run(0.5);
        ASSERT_EQ(fresh.costs.size(), 1U);
        EXPECT_NEAR(fresh.costs[0], 12 + 2 * 2 + 2 * 5, 0.05);
        EXPECT_TRUE(fresh.bot.GetOutput().needsNewPath);
    }
}

TEST_P(FreshPaths, NoticeUserDataThatChangesBeforeTheirFirstUpdate) {
    FreshBot fresh(GetParam());
    fresh.prices.byTag["mud"] = 4;
    Must(fresh.bot.SetBotTraverseLogicUserData(&fresh.prices));
    fresh.stage.Run(0.5);
    ASSERT_EQ(fresh.costs.size(), 1U);
    EXPECT_NEAR(fresh.costs[0], 14 + 2 * 4, 0.05);
}

TEST_P(FreshPaths, ReportNoChangeWhereThereIsNone) {
    FreshBot fresh(GetParam());
    Must(fresh.stage.database.AddTagVolume({fresh.stage.Around({10, -1, 12, 5}), "flowers"}));
    fresh.stage.Run(0.5);
    // A path by hand states only its length.
    Must(fresh.bot.FollowPath(
        Path::FromPositions(std::array{fresh.bot.GetPosition(), fresh.stage.At(18, 2)})));
    fresh.stage.Run(0.5);
    EXPECT_TRUE(fresh.costs.empty());
}

}  // namespace
}  // namespace wend
