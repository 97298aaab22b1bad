// What bots really walk, with and without margins.
#include "support/stage.h"
#include "wend/bot/navigator.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(BotMargins);

constexpr Rect kPier{8, -1, 10, 12};
constexpr Rect kPatch{18, 8, 24, 21};

NavData PierAndPatch(const Placement& at) {
    return SceneBuilder(at).Floor({0, 0, 32, 20}).Hole(kPier).Paint(kPatch, "street").Build();
}

double DistanceFrom(Rect rect, Vec2f p) {
    return std::hypot(std::max({rect.x0 - p.x, p.x - rect.x1, 0.0}),
                      std::max({rect.z0 - p.z, p.z - rect.z1, 0.0}));
}

struct Nearest {
    double toPier = HUGE_VAL;
    double toPatch = HUGE_VAL;
};

Nearest WatchUntilArrived(Stage& stage, const Bot& bot) {
    Nearest nearest;
    EXPECT_TRUE(stage.RunUntil(90, [&] {
        const Vec2f at = stage.Local(bot.GetPosition());
        nearest = {std::min(nearest.toPier, DistanceFrom(kPier, at)),
                   std::min(nearest.toPatch, DistanceFrom(kPatch, at))};
        return bot.GetState() == BotState::Arrived;
    }));
    return nearest;
}

Nearest WalkPast(const Placement& at, const BotSettings& settings, float price = kNever) {
    const Prices prices{{{"street", price}}};
    Stage stage(at, PierAndPatch(at));
    return WatchUntilArrived(stage,
                             stage.Send(stage.At(3, 3), stage.At(29, 16),
                                        {.profile = ProfileOf<PricedByTag>(&prices), .settings = settings}));
}

TEST_P(BotMargins, KeepTheWholeBodyOffTheStreetByDefault) {
    for (const float price : {kNever, 4.0F}) {
        for (const float radius : {0.2F, 0.4F, 1.0F}) {
            for (const float speed : {1.5F, 6.0F}) {
                const Nearest nearest = WalkPast(GetParam(), {.radius = radius, .maxSpeed = speed}, price);
                EXPECT_GE(nearest.toPatch, radius) << price << " " << speed;
                EXPECT_LE(nearest.toPatch, 1.5 * radius + 0.05);
                EXPECT_GE(nearest.toPier, 0.05) << radius << " " << speed;
            }
        }
    }
}

TEST_P(BotMargins, ThatAreSetCountFromTheBody) {
    const Nearest nearest = WalkPast(GetParam(), {.radius = 0.5F, .margin = 1.0F});
    EXPECT_NEAR(nearest.toPier, 1.01, 0.03);
    EXPECT_NEAR(nearest.toPatch, 1.51, 0.03);
}

TEST_P(BotMargins, OfZeroGiveTheTautPath) {
    const Nearest nearest = WalkPast(GetParam(), {.margin = 0.0F});
    EXPECT_LT(nearest.toPier, 0.05);
    EXPECT_LT(nearest.toPatch, 0.05);
}

TEST_P(BotMargins, YieldToTheProfile) {
    struct Wary : NavigationProfile<DefaultTraverseLogic> {
        void ConfigureSearch(AStarQueryBase& search) const override { search.SetMargin(2); }
    };
    Stage stage(GetParam(), PierAndPatch(GetParam()));
    const Bot bot = stage.Send(stage.At(3, 3), stage.At(15, 3), {.profile = std::make_shared<Wary>()});
    EXPECT_NEAR(WatchUntilArrived(stage, bot).toPier, 2.01, 0.03);
}

TEST_P(BotMargins, OutlastTheNavigatorsSimplifying) {
    const Prices prices{{{"street", kNever}}};
    Stage stage(GetParam(), SceneBuilder(GetParam()).Floor({0, 0, 42, 20}).Paint(kPatch, "street").Build());
    const Bot bot = Must(stage.world.AddBot(
        {.position = stage.At(2, 7.9), .profile = ProfileOf<Allowing>(&prices), .updatesPosition = true}));
    Navigator navigator(bot);
    Must(navigator.MoveTo(stage.At(40, 7.9)));
    EXPECT_GE(WatchUntilArrived(stage, bot).toPatch, 0.55);
}

TEST_P(BotMargins, HoldForABotThatHasBeenShovedBehindTheStreet) {
    const Prices prices{{{"street", kNever}}};
    Stage stage(GetParam(), PierAndPatch(GetParam()));
    const Bot bot = stage.Send(stage.At(13, 4), stage.At(29, 4), {.profile = ProfileOf<Allowing>(&prices)});
    stage.Tick();
    Must(bot.SetPosition(stage.At(16, 12)));
    EXPECT_GE(WatchUntilArrived(stage, bot).toPatch, 0.4);
}

TEST_P(BotMargins, HoldForABotThatIsCalledBackWhileItRoundsACorner) {
    constexpr Rect kStrip{7, 2, 7.6, 12};
    const Prices prices{{{"street", kNever}}};
    const NavData navData = SceneBuilder(GetParam()).Floor({0, 2, 16, 18}).Paint(kStrip, "street").Build();
    for (const float speed : {1.5F, 3.0F}) {
        for (int place = 0; place < 12; ++place) {
            Stage stage(GetParam(), navData);
            Bot bot = stage.Send(stage.At(5, 8), stage.At(11, 3),
                                 {.profile = ProfileOf<Allowing>(&prices), .settings = {.maxSpeed = speed}});
            ASSERT_TRUE(
                stage.RunUntil(20, [&] { return stage.Local(bot.GetPosition()).x > 7.2 + 0.1 * place; }));
            Must(bot.RequestPath(stage.At(5, 3)));
            double nearest = HUGE_VAL;
            EXPECT_TRUE(stage.RunUntil(30, [&] {
                nearest = std::min(nearest, DistanceFrom(kStrip, stage.Local(bot.GetPosition())));
                return bot.GetState() == BotState::Arrived;
            }));
            EXPECT_GE(nearest, 0.4) << speed << " " << place;
        }
    }
}

}  // namespace
}  // namespace wend::test
