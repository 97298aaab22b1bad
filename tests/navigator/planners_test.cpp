#include "wend/bot/planners.h"

#include <array>
#include <tuple>

#include "navigator/navigator_rig.h"

namespace wend {
namespace {

class PlannersInRooms : public NavigatorInRooms {};
INSTANTIATE_TEST_SUITE_P(Every, PlannersInRooms, ::testing::ValuesIn(test::kPlacements),
                         [](const auto& placed) { return std::string(placed.param.name); });

TEST_P(PlannersInRooms, AFallbackChainReportsEachPlannersReason) {
    MakeRooms();
    Start(At(2, 10));
    const WalkGrid elsewhere = *WalkGrid::Create({2, 2, 1, {9000, 0, 0}});
    navigator_->SetPlanner(
        MakeFallbackPlanner(MakeDirectPlanner(), MakeGridPlanner(elsewhere), MakeNavMeshPlanner()));
    ASSERT_TRUE(navigator_->MoveTo(At(18, 10)));
    RunFor(20);
    ExpectArrivalAt(At(18, 10));
    EXPECT_TRUE(navigator_->GetReason().starts_with("direct line: the line is blocked at ("));
    EXPECT_NE(navigator_->GetReason().find("; grid: there is no ground under the bot"), std::string::npos);

    ASSERT_TRUE(navigator_->MoveTo(At(40, 10)));
    RunFor(1);
    EXPECT_EQ(navigator_->GetState(), NavState::Failed);
    EXPECT_NE(navigator_->GetReason().find("; navmesh: there is no ground under the goal"),
              std::string::npos);
}

class PlannersAmongStoreys : public NavigatorInRooms {
protected:
    /// A ground floor with a table and a ledge. No way leads up to a
    /// storey at 3 m, which has a hole for a pillar, or to a roof at 30 m.
    void SetUp() override {
        test::SceneBuilder scene(GetParam());
        scene.Floor({0, 0, 20, 20}).Floor({4, 4, 6, 6}, {}, 0.8).Floor({0, 10, 4, 20}, {}, 2);
        scene.Floor({6, 10, 8, 20}, {}, 3).Floor({10, 10, 12, 20}, {}, 3).Floor({15, 10, 20, 20}, {}, 30);
        world_.CreateDatabase(scene.Build());
        Start(At(2, 2));
    }
    void GoTo(double x, double z, double height) {
        ASSERT_TRUE(navigator_->MoveTo(GetParam().At(x, z, height)));
        RunFor(30);
    }
};
INSTANTIATE_TEST_SUITE_P(Every, PlannersAmongStoreys, ::testing::ValuesIn(test::kPlacements),
                         [](const auto& placed) { return std::string(placed.param.name); });

TEST_P(PlannersAmongStoreys, TheStoreyBelowAGoalIsNotNearIt) {
    for (const auto& [x, height] : {std::pair(17.0, 30.0), {17, 35}, {7, 3}, {7, 3.9}}) {
        GoTo(x, 15, height);
        EXPECT_EQ(navigator_->GetFailure(),
                  height == 35 ? NavigationFailure::GoalOutside : NavigationFailure::Unreachable);
    }
    GoTo(9, 15, 3);
    EXPECT_EQ(navigator_->GetFailure(), NavigationFailure::GoalOutside) << "in the pillar";
    EXPECT_LT(Distance(bot_.GetPosition(), At(2, 2)), 0.01);

    ASSERT_TRUE(navigator_->SetSettings({.closest = 5}));
    GoTo(7, 15, 3);
    ExpectArrivalAt(At(7, 15));
}

TEST_P(PlannersAmongStoreys, ATableALedgeAndARoughHeightAreNearEnough) {
    for (const auto& [x, z, height] :
         {std::tuple(5.0, 5.0, 0.8), {2, 15, 2}, {2, 17, 3.5}, {12, 5, 9}, {7, 15, -6}}) {
        GoTo(x, z, height);
        ExpectArrivalAt(At(x, z));
        EXPECT_TRUE(navigator_->IsPartial());
    }
}

TEST_P(PlannersInRooms, TheDirectPlannerObeysEveryKindOfPolicy) {
    MakeRooms();
    Fill(5, "fire");
    for (const std::shared_ptr<NavigationProfileBase>& profile :
         std::array<std::shared_ptr<NavigationProfileBase>, 2>{
             std::make_shared<NavigationProfile<test::PricedByTag>>(&fears_),
             std::make_shared<NavigationProfile<test::PricedByTriangle>>(&fears_)}) {
        world_.GetDatabase()->Update();
        bot_ = *world_.AddBot({.position = At(2, 5), .profile = profile, .updatesPosition = true});
        navigator_ = std::make_unique<Navigator>(bot_);
        navigator_->SetPlanner(MakeFallbackPlanner(MakeDirectPlanner(), MakeNavMeshPlanner()));
        ASSERT_TRUE(navigator_->MoveTo(At(18, 5)));
        EXPECT_NEAR(RunFor(30), detour_, 0.5);
        ExpectArrivalAt(At(18, 5));
        ASSERT_TRUE(world_.RemoveBot(bot_));
    }
}

TEST_P(PlannersInRooms, GivesUpOnAPlannerWhoseRoutesCannotBeWalked) {
    struct Blind final : IPlanner {
        [[nodiscard]] std::string GetName() const override { return "blind"; }
        std::optional<Plan> MakePlan(const PlanRequest& request) override {
            return Plan{.path = Path::FromPositions(std::array{request.from, request.to})};
        }
    };
    MakeRooms();
    Start(At(2, 10));
    navigator_->SetPlanner(std::make_unique<Blind>());
    ASSERT_TRUE(navigator_->MoveTo(At(18, 10)));
    RunFor(10);
    EXPECT_EQ(navigator_->GetFailure(), NavigationFailure::Stuck);
}

/// No database: a grid of 9 by 9 with a wall in column 4, open in rows 1 and 7.
class NavigatorOnGrid : public NavigatorRig {
protected:
    void SetUp() override {
        for (const int row : {0, 2, 3, 4, 5, 6, 8}) ASSERT_TRUE(grid_.SetBlocked({4, row}, true));
        Start({0.5F, 0, 1.5F});
        navigator_->SetPlanner(MakeGridPlanner(grid_));
    }
    void ExpectArrivalByTheFarGap() {
        ASSERT_TRUE(navigator_->MoveTo({8.5F, 0, 1.5F}));
        RunFor(30, [&] {
            const GridCell cell = grid_.GetLayout().CellAt(bot_.GetPosition());
            EXPECT_TRUE(cell.column != 4 || cell.row == 7);
        });
        EXPECT_EQ(navigator_->GetState(), NavState::Arrived) << navigator_->GetReason();
        EXPECT_EQ(navigator_->GetReplanCount(), 1U);
    }

    WalkGrid grid_ = *WalkGrid::Create({9, 9});
};

TEST_F(NavigatorOnGrid, PlansAgainWhenTheGridChanges) {
    ASSERT_TRUE(navigator_->MoveTo({8.5F, 0, 1.5F}));
    RunFor(0.5F);
    ASSERT_TRUE(grid_.SetBlocked({4, 1}, true));
    ExpectArrivalByTheFarGap();
}

TEST_F(NavigatorOnGrid, AFastBotHaltsAtACellThatIsBlockedJustAhead) {
    ASSERT_TRUE(bot_.SetSettings({.maxSpeed = 6}));
    ASSERT_TRUE(navigator_->MoveTo({8.5F, 0, 1.5F}));
    while (bot_.GetPosition().x < 3) ASSERT_TRUE(world_.Update(kTick));
    ASSERT_TRUE(grid_.SetBlocked({4, 1}, true));
    ExpectArrivalByTheFarGap();
}

TEST_F(NavigatorOnGrid, GoesRoundARefusedCell) {
    for (const int row : {1, 7}) ASSERT_TRUE(grid_.SetTag({4, row}, {"door", "open"}));
    Refuse("open");
    ExpectArrivalByTheFarGap();
}

TEST_F(NavigatorOnGrid, EndsBesideABlockedGoal) {
    ASSERT_TRUE(navigator_->MoveTo({4.4F, 0, 4.5F}));
    RunFor(30);
    EXPECT_TRUE(navigator_->IsPartial());
    EXPECT_LT(Distance(bot_.GetPosition(), {3.5F, 0, 4.5F}), 0.06);
}

TEST(GridPlanner, PlansAgainWithinTheBudgetAndMeanwhileHaltsBeforeANewWall) {
    WalkGrid grid = *WalkGrid::Create({.width = 30, .height = 9});
    World world;
    const Bot bot = *world.AddBot({.position = {0.5F, 0, 4.5F}, .updatesPosition = true});
    Navigator navigator(bot);
    navigator.SetPlanner(MakeGridPlanner(grid));
    ASSERT_TRUE(navigator.MoveTo({29.5F, 0, 4.5F}));
    EXPECT_EQ(navigator.GetState(), NavState::Moving) << "an order is answered at once";
    for (int row = 1; row < 9; ++row) ASSERT_TRUE(grid.SetBlocked({10, row}, true));
    for (int tick = 0; tick < 300; ++tick) ASSERT_TRUE(world.Update(0.05F, {.queries = {0}}));
    EXPECT_NEAR(bot.GetPosition().z, 4.5, 1e-3);
    EXPECT_GT(bot.GetPosition().x, 8);
    EXPECT_LT(bot.GetPosition().x, 10);
    for (int tick = 0; tick < 600; ++tick) ASSERT_TRUE(world.Update(0.05F, {.queries = {2}}));
    EXPECT_EQ(navigator.GetState(), NavState::Arrived);
    EXPECT_EQ(world.GetQueryQueue().GetSize(), 0U);
}

}  // namespace
}  // namespace wend
