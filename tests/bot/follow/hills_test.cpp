// Bots on ground that is not level, and under policies that price slopes.
#include <gtest/gtest.h>

#include "core/random.h"
#include "support/allocations.h"
#include "support/slope_tolls.h"
#include "support/stage.h"
#include "wend/bot/navigator.h"
#include "wend/bot/signals.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(BotsOnHills);

Bot Follow(Stage& stage, const std::vector<Vec3f>& line, BotDesc desc = {}) {
    desc.position = line.front();
    desc.updatesPosition = true;
    Bot bot = stage.bots.emplace_back(Must(stage.world.AddBot(desc)));
    Must(bot.FollowPath(Path::FromPositions(line)));
    return bot;
}

/// A level field of 20 m with a pyramid, 4 m wide and high, in the middle.
NavData Pyramid(const Placement& here) {
    SceneBuilder scene(here);
    scene.Floor({0, 0, 20, 8}).Floor({0, 12, 20, 20}).Floor({0, 8, 8, 12}).Floor({12, 8, 20, 12});
    scene.Polygon({{8, 8, 0}, {12, 8, 0}, {10, 10, 4}}).Polygon({{12, 8, 0}, {12, 12, 0}, {10, 10, 4}});
    return scene.Polygon({{12, 12, 0}, {8, 12, 0}, {10, 10, 4}})
        .Polygon({{8, 12, 0}, {8, 8, 0}, {10, 10, 4}})
        .Build();
}

struct CutsCorners : NavigationProfile<PaysSlopeTolls> {
    using NavigationProfile::NavigationProfile;
    void ConfigureFollower(FollowerSettings& settings) const override { settings.cornerDistance = 3; }
};

float GreatestHeight(Stage& stage, const Bot& bot) {
    float height = 0;
    EXPECT_TRUE(stage.RunUntil(30, [&] {
        height = std::max(height, bot.GetPosition().y - stage.placement.shift.y);
        return bot.GetState() == BotState::Arrived;
    }));
    return height;
}

TEST_P(BotsOnHills, CutNoCornerOverAHill) {
    Stage stage(GetParam(), Pyramid(GetParam()));
    const SlopeTolls tolls{1, 3};
    const Bot bot = Follow(stage, {stage.At(2, 8), stage.At(12, 8), stage.At(12, 14)},
                           {.profile = std::make_shared<CutsCorners>(&tolls)});
    EXPECT_LT(GreatestHeight(stage, bot), 0.2);
}

TEST_P(BotsOnHills, GoBackRoundAHillThatTheyWerePushedBehind) {
    Stage stage(GetParam(), Pyramid(GetParam()));
    const SlopeTolls tolls{1, 3};
    const Bot bot =
        Follow(stage, {stage.At(2, 7.5), stage.At(14, 7.5)}, {.profile = ProfileOf<PaysSlopeTolls>(&tolls)});
    stage.Run(1);
    Must(bot.SetPosition(stage.At(7, 11.5)));
    EXPECT_LT(GreatestHeight(stage, bot), 0.5);
}

TEST_P(BotsOnHills, KeepFullSpeedThroughManySlightBends) {
    const Placement& here = GetParam();
    detail::Random random(5);
    SceneBuilder scene(here);
    std::vector<Vec3f> line{here.At(0, 2)};
    double y = 0;
    double z = 2;
    for (double x = 0; x < 60;) {
        const double run = std::array{0.01, 0.05, 0.3, 1.0, 2.0}.at(random.Below(5));
        const double rise = run * random.Between(-0.5F, 0.5F);
        scene.Polygon({{x, -3, y}, {x + run, -3, y + rise}, {x + run, 7, y + rise}, {x, 7, y}});
        line.push_back(here.At(x += run, z += run * random.Between(-0.05F, 0.05F), y += rise));
    }
    Stage stage(here, scene.Build());
    const SlopeTolls tolls{1, 3, 1};
    for (int run = 0; run < 4; ++run) {
        const bool pricesSlopes = run >= 2;
        const Bot bot = Follow(stage, line,
                               {.profile = pricesSlopes ? ProfileOf<PaysSlopeTolls>(&tolls) : nullptr,
                                .settings = {.maxSpeed = 5}});
        stage.Run(1);
        const std::size_t allocations = AllocationCount();
        float slowest = 5;
        EXPECT_TRUE(stage.RunUntil(11, [&] {
            slowest = std::min(slowest, Length(bot.GetOutput().velocity.Plan()));
            return stage.Local(bot.GetPosition()).x > 55;
        }));
        EXPECT_GT(slowest, 4.9);
        // The first run under each policy warms the world up.
        EXPECT_TRUE(run % 2 == 0 || AllocationCount() == allocations);
        Must(stage.world.RemoveBot(bot));
    }
}

TEST_P(BotsOnHills, HearOfDearerSlopes) {
    Stage stage(GetParam(), RoofScene(GetParam(), 3));
    SlopeTolls tolls;
    const Bot bot = Follow(stage, {stage.At(1, 5), stage.At(4, 5), stage.At(8, 5, 3), stage.At(12, 5)},
                           {.profile = ProfileOf<PaysSlopeTolls>(), .userData = &tolls});
    std::vector<float> costs;
    bot.GetSignals()->CostChanged.connect([&](const BotEvent& event) { costs.push_back(event.cost); });
    stage.Tick();
    tolls.uphill = 2;
    Must(bot.SetBotTraverseLogicUserData(&tolls));
    stage.Tick();
    ASSERT_EQ(costs.size(), 1U);
    EXPECT_NEAR(costs[0], 3 + 12.5 + 5, 0.1);

    tolls.uphill = NAN;
    Must(bot.SetBotTraverseLogicUserData(&tolls));
    stage.Tick();
    EXPECT_EQ(bot.GetState(), BotState::Blocked);
}

TEST_P(BotsOnHills, ANavigatorsRouteKeepsThePriceOfItsSlopes) {
    const Placement& here = GetParam();
    Stage stage(here, SceneBuilder(here).Polygon({{0, 0, 0}, {8, 0, 6}, {8, 4, 6}, {0, 4, 0}}).Build());
    const SlopeTolls tolls{1, 2};
    const Bot bot = Must(stage.world.AddBot({.position = stage.At(2, 2, 1.5),
                                             .profile = ProfileOf<PaysSlopeTolls>(&tolls),
                                             .updatesPosition = true}));
    Navigator navigator(bot);
    Must(navigator.SetSettings({.simplifyAngle = 0}));
    Must(navigator.MoveTo(stage.At(6, 2, 4.5)));
    stage.Run(0.2);
    EXPECT_GT(bot.GetPath().Points().size(), 5U);
    EXPECT_NEAR(bot.GetPath().Cost(), 12.5, 0.05);
}

}  // namespace
}  // namespace wend::test
