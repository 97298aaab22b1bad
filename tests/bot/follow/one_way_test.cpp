// Routes that touch a border which can be crossed only one way, where the side matters.
#include <gtest/gtest.h>

#include "core/random.h"
#include "support/allocations.h"
#include "support/path_checks.h"
#include "support/stage.h"
#include "wend/query/field_queries.h"
#include "wend/query/move_on_nav_mesh_query.h"
#include "wend/query/path_tools.h"

namespace wend::test {
namespace {

using Swimmer = WithTransitions<PricedByTag>;

class OneWayShore : public ::testing::TestWithParam<Placement> {
protected:
    /// A peninsula at x < 10 and 2 < z < 20, in water that can be entered only from a ramp at z < 2.
    Stage stage_{GetParam(), SceneBuilder(GetParam())
                                 .Floor({0, 0, 20, 25}, "water", 0, 5)
                                 .Paint({0, 0, 20, 2}, "ramp")
                                 .Paint({0, 2, 10, 20}, "ground")
                                 .Build()};
    Prices prices_{{{"water", 5}}, {{"ground", "water"}}};
};
INSTANTIATE_TEST_SUITE_P(Every, OneWayShore, ::testing::ValuesIn(kPlacements),
                         [](const auto& placed) { return std::string(placed.param.name); });

TEST_P(OneWayShore, APathThatMustStayInTheWaterPaysForWater) {
    const FoundPath path = CheckedPath<Swimmer>(stage_.database, stage_.At(5, 1), stage_.At(4, 22), &prices_);
    EXPECT_NEAR(path->Cost(), std::hypot(5, 1) + 5 * (18 + std::hypot(6, 2)), 0.2);
    double shares = 0;
    for (const PathPiece& piece : SplitIntoPieces<Swimmer>(stage_.database, *path, &prices_))
        shares += piece.cost;
    EXPECT_NEAR(shares, path->Cost(), 0.05);
}

TEST_P(OneWayShore, APathThatMustStayOnLandPaysForLand) {
    prices_ = {{{"ground", 3}}, {{"ground", "water"}, {"ramp", "water"}}};
    const Database database(
        SceneBuilder(GetParam()).Floor({0, 0, 20, 20}).Paint({5, 0, 15, 10}, "water").Build());
    const FoundPath path = CheckedPath<Swimmer>(database, stage_.At(1, 7), stage_.At(19, 7), &prices_);
    EXPECT_NEAR(path->Cost(), 3 * 20, 0.1);
}

TEST_P(OneWayShore, AnEndExactlyOnTheShoreLineIsOnEitherSideForEverySearch) {
    FlowFieldQuery<Swimmer> flow;
    flow.BindToDatabase(&stage_.database);
    flow.SetTraverseLogicUserData(&prices_);
    const Vec3f corner = stage_.At(10, 20);
    for (const float water : {1.0F, 5.0F}) {
        prices_.byTag["water"] = water;
        for (const auto& [from, to, cost] :
             {std::tuple(stage_.At(7, 16), corner, 5.0F), std::tuple(corner, stage_.At(13, 16), 5 * water)}) {
            EXPECT_NEAR(CheckedPath<Swimmer>(stage_.database, from, to, &prices_)->Cost(), cost, 0.02);
            flow.Initialize(to);
            flow.PerformQueryBlocking();
            EXPECT_NEAR(flow.GetCostAt(from), cost, 0.05 * cost);
        }
    }
}

TEST_P(OneWayShore, WalkersOfAFlowFieldGoRoundAPond) {
    const Database database(
        SceneBuilder(GetParam()).Floor({0, 0, 30, 30}).Paint({10, 10, 20, 20}, "water").Build());
    prices_.byTag["water"] = 1;
    FlowFieldQuery<Swimmer> flow;
    flow.BindToDatabase(&database);
    flow.SetTraverseLogicUserData(&prices_);
    flow.Initialize(stage_.At(25, 14));
    flow.PerformQueryBlocking();
    for (int z = 11; z < 20; z += 2) {
        Vec3f at = stage_.At(5, z);
        for (int step = 0; step < 150; ++step) {
            const FlowSample sample = flow.Sample(at);
            const Vec2f move = sample.direction * std::min(sample.distance, 0.25F);
            at = at + Vec3f{move.x, 0, move.z};
            ASSERT_LT(DepthIn({10, 10, 20, 20}, stage_.Local(at)), 0.002);
        }
        EXPECT_LT(Distance(at, stage_.At(25, 14)), 0.01);
    }
}

TEST_P(OneWayShore, ABotSwimsAlongTheShoreWithoutLanding) {
    for (const float multiplier : {1.0F, 5.0F}) {
        prices_.byTag["water"] = multiplier;
        const Bot bot =
            stage_.Send(stage_.At(5, 1), stage_.At(4, 22), {.profile = ProfileOf<Swimmer>(&prices_)});
        EXPECT_TRUE(stage_.RunUntil(25, [&] {
            EXPECT_LT(DepthIn({0, 2.01, 10, 20}, stage_.Local(bot.GetPosition())), 0.003);
            return bot.GetState() == BotState::Arrived;
        }));
        Must(stage_.world.RemoveBot(bot));
    }
}

TEST_P(OneWayShore, ABotWhoseStraightWayIsTheShoreLineKeepsToTheWater) {
    prices_.byTag["water"] = 1;
    const Bot bot =
        stage_.Send(stage_.At(10, 0.5), stage_.At(10, 24), {.profile = ProfileOf<Swimmer>(&prices_)});
    EXPECT_TRUE(stage_.RunUntil(18, bot, BotState::Arrived));
}

TEST_P(OneWayShore, ABotOnTheShoreLineGoesBackToTheRamp) {
    const Bot bot =
        stage_.Send(stage_.At(5, 15), stage_.At(10, 15), {.profile = ProfileOf<Swimmer>(&prices_)});
    stage_.Run(6);
    // An edit makes it find its footing anew.
    Must(stage_.database.AddTagVolume({stage_.Around({8, 16, 9, 17}), "ground"}));
    stage_.Tick();
    EXPECT_EQ(bot.RequestPathBlocking(stage_.At(12, 15)), PathResult::Found);
    EXPECT_GT(bot.GetPath().Length(), 26);
}

TEST_P(OneWayShore, MovesThatAreFedBackNeverGetIntoTheWater) {
    MoveOnNavMeshQuery<Swimmer> move;
    move.BindToDatabase(&stage_.database);
    move.SetTraverseLogicUserData(&prices_);
    Vec3f at = stage_.At(8, 12);
    for (int step = 0; step < 200; ++step) {
        move.Initialize(at, (stage_.At(0.1, 0.05) - stage_.At(0, 0)).Plan());
        move.PerformQueryBlocking();
        at = move.GetArrivalPos();
    }
    EXPECT_LT(Distance(at, stage_.At(10, 20)), 0.02);
}

TEST_P(OneWayShore, ABotThatRunsIntoTheShoreFindsItsWayOnFromTheWater) {
    Stage stage(
        GetParam(),
        SceneBuilder(GetParam()).Floor({0, 0, 21, 9}, "water", 0, 3).Paint({9, 0, 15, 6}, "ground").Build());
    prices_.byTag["water"] = 0.5F;
    for (int lane = 0; lane < 20; ++lane) {
        // The game moves it against the shore, where rounding may put its point on the land.
        const double z = 2 + 0.17 * lane;
        const Bot bot = stage.Send(stage.At(8, z), stage.At(8, z), {.profile = ProfileOf<Swimmer>(&prices_)});
        stage.Tick();
        for (const double x : {8.5, 8.9, 8.9996}) {
            Must(bot.SetPosition(stage.At(x, z)));
            stage.Tick();
        }
        EXPECT_EQ(bot.GetNavTag()->GetName(), "water");
        EXPECT_EQ(bot.RequestPathBlocking(stage.At(7, z)), PathResult::Found);
        EXPECT_LT(bot.GetPath().Length(), 2.1);
        Must(stage.world.RemoveBot(bot));
    }
}

TEST_P(OneWayShore, ABotPassesBetweenTwoCornersAndThenAlongABorder) {
    // The two waters touch at (6, 6), where the ramp joins them. The way on is along the second one's shore.
    const NavData data = SceneBuilder(GetParam())
                             .Floor({0, 0, 6, 6}, "water")
                             .Floor({0, 6, 6, 12}, "ramp")
                             .Floor({6, 0, 18, 6}, "ground")
                             .Floor({6, 6, 18, 12}, "water")
                             .Floor({18, 0, 24, 12}, "water")
                             .Build();
    for (const float water : {1.0F, 0.5F}) {
        prices_.byTag["water"] = water;
        for (int lane = 0; lane < 12; ++lane) {
            Stage stage(GetParam(), data);
            const Bot bot = stage.Send(stage.At(1, 1 + 0.3 * lane), stage.At(21, 3),
                                       {.profile = ProfileOf<Swimmer>(&prices_)});
            Must(bot.SetUpdatePosition(lane % 2 == 0));
            EXPECT_TRUE(stage.RunUntil(1 + bot.GetPath().Length() / 1.5, [&] {
                EXPECT_FALSE(bot.GetNavTag()->Is("ground"));
                return bot.GetState() == BotState::Arrived;
            }));
        }
    }
}

TEST_P(OneWayShore, ABotThatTheGameMovesLooselyKeepsItsSide) {
    prices_.byTag["water"] = 1;
    const Bot bot = stage_.Send(stage_.At(5, 1), stage_.At(4, 22), {.profile = ProfileOf<Swimmer>(&prices_)});
    Must(bot.SetUpdatePosition(false));
    detail::Random random(3);
    EXPECT_TRUE(stage_.RunUntil(22, [&] {
        const float x = random.Between(-0.015F, 0.015F);
        Must(bot.SetPosition(bot.GetPosition() + Vec3f{x, 0, random.Between(-0.015F, 0.015F)}));
        // From the ramp it may step onto the land and back.
        EXPECT_FALSE(bot.GetNavTag()->Is("ground") && stage_.Local(bot.GetPosition()).z > 2.5);
        return bot.GetState() == BotState::Arrived;
    }));
}

TEST_P(OneWayShore, AWarmBotAllocatesNothingAlongTheShore) {
    const Bot bot = stage_.Send(stage_.At(5, 1), stage_.At(4, 22), {.profile = ProfileOf<Swimmer>(&prices_)});
    Must(stage_.world.Update(0, {.database = {}}));
    for (const bool isWarm : {false, true}) {
        Must(bot.Teleport(stage_.At(5, 1)));
        const std::size_t allocations = AllocationCount();
        EXPECT_EQ(bot.RequestPathBlocking(stage_.At(4, 22)), PathResult::Found);
        EXPECT_TRUE(stage_.RunUntil(25, bot, BotState::Arrived));
        EXPECT_TRUE(!isWarm || AllocationCount() == allocations);
    }
}

TEST_P(OneWayShore, ABotFindsTheSidesOfAPathFromElsewhere) {
    const Bot bot = stage_.Send(stage_.At(5, 1), stage_.At(5, 1), {.profile = ProfileOf<Swimmer>(&prices_)});
    const std::vector<Vec3f> line{stage_.At(5, 1), stage_.At(10, 2), stage_.At(10, 9), stage_.At(10, 20),
                                  stage_.At(4, 22)};
    Must(bot.FollowPath(Path::FromPositions(line)));
    EXPECT_TRUE(stage_.RunUntil(22, [&] {
        EXPECT_FALSE(bot.GetNavTag()->Is("ground"));
        return bot.GetState() == BotState::Arrived;
    }));
}

/// Squares of land, water and ramp at random, some of them missing.
NavData Archipelago(const Placement& placement, detail::Random& random) {
    SceneBuilder scene(placement);
    for (int row = 0; row < 7; ++row) {
        for (int column = 0; column < 7; ++column) {
            const double kind = random.Unit();
            const char* tag = kind < 0.45 ? "ground" : kind < 0.85 ? "water" : "ramp";
            if (kind < 0.93) scene.Floor({3.0 * column, 3.0 * row, 3.0 * column + 3, 3.0 * row + 3}, tag);
        }
    }
    return scene.Build();
}

TEST_P(OneWayShore, BotsInRandomWorldsArriveByAboutTheRouteThatTheyPlanned) {
    detail::Random random(1);
    for (int world = 0; world < 12; ++world) {
        Stage stage(GetParam(), Archipelago(GetParam(), random));
        const Prices prices{{{"water", std::array{1.0F, 4.0F, 0.5F}.at(world % 3)}}, {{"ground", "water"}}};
        const auto anywhere = [&] {
            const float x = random.Between(0.5F, 20.5F);
            return stage.At(x, random.Between(0.5F, 20.5F));
        };
        for (int trip = 0; trip < 10; ++trip) {
            SCOPED_TRACE(testing::Message() << "world " << world << ", trip " << trip);
            const Vec3f from = anywhere();
            const Vec3f to = anywhere();
            const FoundPath path = CheckedPath<Swimmer>(stage.database, from, to, &prices, 0.02F);
            if (!path) continue;
            const Bot bot = stage.Send(from, to, {.profile = ProfileOf<Swimmer>(&prices)});
            const double planned = bot.GetPath().Length();
            double walked = 0;
            Vec3f last = bot.GetPosition();
            EXPECT_TRUE(stage.RunUntil(5 + planned, [&] {
                walked += Distance(std::exchange(last, bot.GetPosition()), bot.GetPosition());
                return bot.GetState() == BotState::Arrived;
            }));
            EXPECT_NEAR(walked, planned, 1 + 0.1 * planned);
            Must(stage.world.RemoveBot(bot));
        }
    }
}

}  // namespace
}  // namespace wend::test
