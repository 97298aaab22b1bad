// What holds a bot whose planner is the grid's: walls, doors and its own size.
#include <algorithm>
#include <vector>

#include "navigator/navigator_rig.h"
#include "support/stage.h"
#include "wend/bot/planners.h"

namespace wend {
namespace {

using test::Must;

/// A grid of 21 by 11 m with a wall at 10 < x < 11, and the bots on it.
class GridGround : public ::testing::Test {
protected:
    static constexpr float kTick = 0.05F;

    GridGround() {
        for (int row = 0; row < 11; ++row) Must(grid_.SetBlocked({10, row}, true));
    }
    void Open(int firstRow, int rows, const NavTag& tag = {}) {
        for (int row = firstRow; row < firstRow + rows; ++row) {
            Must(grid_.SetBlocked({10, row}, false));
            Must(grid_.SetTag({10, row}, tag));
        }
    }
    Navigator& Add(const BotDesc& desc) {
        navigators_.emplace_back(Must(world_.AddBot(desc)));
        navigators_.back().SetPlanner(MakeGridPlanner(grid_));
        return navigators_.back();
    }
    Navigator& Send(Vec3f from, Vec3f to, float radius = kRadiusOfMesh) {
        Must(Add({.position = from, .settings = {.radius = radius}, .updatesPosition = true}).MoveTo(to));
        return navigators_.back();
    }
    void SendTwoCrowds(float radius, bool movesItself = true) {
        for (const float x : {3.5F, 5.5F, 15.5F, 17.5F}) {
            for (const float z : {1.5F, 3.5F, 5.5F, 7.5F, 9.5F}) {
                Must(Add({.position = {x, 0, z},
                          .settings = {.radius = radius},
                          .updatesPosition = movesItself})
                         .MoveTo({21 - x, 0, z}));
            }
        }
    }
    /// From the nearest blocked cell or the rim.
    [[nodiscard]] float RoomAt(Vec3f place) const {
        float room = std::min({place.x, 21 - place.x, place.z, 11 - place.z});
        for (int row = 0; row < 11; ++row) {
            const Vec3f away = place - grid_.GetLayout().CentreOf({10, row});
            const float x = std::fabs(away.x) - 0.5F;
            const float z = std::fabs(away.z) - 0.5F;
            const float distance = x > 0 && z > 0 ? std::hypot(x, z) : std::max(x, z);
            if (grid_.IsBlocked({10, row})) room = std::min(room, distance);
        }
        return room;
    }
    [[nodiscard]] std::size_t Count(NavState state) const {
        return static_cast<std::size_t>(std::ranges::count(navigators_, state, &Navigator::GetState));
    }
    void Tick() {
        Must(world_.Update(kTick));
        for (const Navigator& navigator : navigators_) {
            const Bot bot = navigator.GetBot();
            if (!bot.GetUpdatePosition())
                Must(bot.SetPosition(bot.GetPosition() + bot.GetOutput().velocity * kTick));
            leastRoom_ = std::min(leastRoom_, RoomAt(bot.GetPosition()));
        }
    }
    void RunToTheEnd() {
        for (int tick = 0;
             tick < 3000 && Count(NavState::Arrived) + Count(NavState::Failed) < navigators_.size(); ++tick)
            Tick();
    }
    /// Has a row of bots that heed nobody drive the first one toward +X, and returns how far it got.
    float Shove() {
        const Bot victim = navigators_.front().GetBot();
        const Vec3f at = victim.GetPosition();
        std::vector<Bot> row;
        for (const float aside : {-1.5F, -0.75F, 0.0F, 0.75F, 1.5F}) {
            row.push_back(Must(world_.AddBot({.position = at + Vec3f{-1.5F, 0, aside},
                                              .settings = {.avoidance = {.mode = AvoidanceMode::Passive}},
                                              .updatesPosition = true})));
            const std::array way{row.back().GetPosition(), Vec3f{11, 0, at.z + aside}};
            Must(row.back().FollowPath(Path::FromPositions(way)));
        }
        float furthest = at.x;
        for (int tick = 0; tick < 100; ++tick) {
            Tick();
            furthest = std::max(furthest, victim.GetPosition().x);
        }
        for (const Bot& bot : row) Must(world_.RemoveBot(bot));
        return furthest;
    }

    World world_;
    WalkGrid grid_ = *WalkGrid::Create({.width = 21, .height = 11});
    std::vector<Navigator> navigators_;
    float leastRoom_ = HUGE_VALF;
};

TEST_F(GridGround, CrowdsThatMeetAtADoorKeepOutOfItsWall) {
    Open(5, 1);
    SendTwoCrowds(kRadiusOfMesh);
    RunToTheEnd();
    EXPECT_EQ(Count(NavState::Arrived), 20U);
    EXPECT_GE(leastRoom_, 0);
}

TEST_F(GridGround, ThatFeedsADatabaseKeepsThemAsFarFromWallsAsItsMeshWould) {
    Open(5, 1);
    Must(grid_.BindToDatabase(&world_.CreateDatabase(), 0.4F));
    SendTwoCrowds(kRadiusOfMesh);
    RunToTheEnd();
    EXPECT_EQ(Count(NavState::Arrived), 20U);
    EXPECT_GE(leastRoom_, 0.389);
}

TEST_F(GridGround, CharactersAsWideAsTheDoorTakeTurns) {
    Open(5, 1);
    SendTwoCrowds(0.5F, false);
    RunToTheEnd();
    EXPECT_EQ(Count(NavState::Arrived), 20U);
    EXPECT_GE(leastRoom_, 0.489);
}

TEST_F(GridGround, AnIdleBotIsNotShovedIntoAWall) {
    Add({.position = {9.5F, 0, 5.5F}, .updatesPosition = true});
    EXPECT_NEAR(Shove(), 9.995, 0.005);
}

TEST_F(GridGround, NorIntoADoorThatHasRefusedIt) {
    Open(0, 11, {"door", "open"});
    Navigator& navigator = Send({5.5F, 0, 5.5F}, {15.5F, 0, 5.5F});
    navigator.SetHandler("open", [](Navigator&, const PathStep&, float) { return StepOutcome::Refused; });
    RunToTheEnd();
    ASSERT_EQ(navigator.GetFailure(), NavigationFailure::Closed);
    EXPECT_NEAR(Shove(), 9.995, 0.005);
}

TEST_F(GridGround, NorFromTheThresholdOfOneThatHasYetToAnswer) {
    Open(0, 11, {"door", "open"});
    Navigator& navigator = Add({.position = {7.5F, 0, 5.5F}, .updatesPosition = true});
    Must(navigator.SetSettings({.stopBefore = 0}));
    navigator.SetHandler("open", [](Navigator&, const PathStep&, float) { return StepOutcome::Working; });
    Must(navigator.MoveTo({15.5F, 0, 5.5F}));
    for (int tick = 0; tick < 80; ++tick) Tick();
    ASSERT_EQ(navigator.GetState(), NavState::Handling);
    EXPECT_NEAR(Shove(), 10, 0.005);
}

TEST_F(GridGround, NorOntoForbiddenGroundOrOverABorderWithNoWayBack) {
    Open(0, 11, {"pit"});
    for (const test::Prices& prices :
         {test::Prices{{{"pit", test::kNever}}}, test::Prices{{}, {{"pit", "ground"}}}}) {
        using Logic = test::WithTransitions<test::PricedByTag>;
        Add({.position = {9.5F, 0, 5.5F},
             .profile = std::make_shared<NavigationProfile<Logic>>(&prices),
             .updatesPosition = true});
        EXPECT_NEAR(Shove(), 9.995, 0.005);
        Must(world_.RemoveBot(navigators_.front().GetBot()));
        navigators_.clear();
    }
}

TEST_F(GridGround, DoesNotHoldABotOnAPathOfTheGamesOrOnceItsNavigatorIsGone) {
    const Bot bot = Add({.position = {9.5F, 0, 5.5F}, .updatesPosition = true}).GetBot();
    const std::array way{bot.GetPosition(), Vec3f{12, 0, 5.5F}};
    Must(bot.FollowPath(Path::FromPositions(way)));
    for (int tick = 0; tick < 80; ++tick) Tick();
    EXPECT_EQ(bot.GetState(), BotState::Arrived);

    Must(bot.Stop());
    Must(bot.Teleport({9.5F, 0, 5.5F}));
    navigators_.clear();
    navigators_.emplace_back(bot);
    EXPECT_GT(Shove(), 10.5);
}

TEST_F(GridGround, ABotThatIsPutBehindAWallPlansAgain) {
    Open(1, 1);
    const Navigator& navigator = Send({5.5F, 0, 1.5F}, {15.5F, 0, 1.5F});
    for (int tick = 0; tick < 10; ++tick) Tick();
    Must(navigator.GetBot().SetPosition({9.5F, 0, 8.5F}));
    Tick();
    Tick();
    EXPECT_EQ(navigator.GetReplanCount(), 1U);
    RunToTheEnd();
    EXPECT_EQ(navigator.GetState(), NavState::Arrived);
    EXPECT_GE(leastRoom_, 0);
}

TEST_F(GridGround, ABodyTakesOnlyADoorThatItFits) {
    for (int rows = 1; rows <= 4; ++rows) {
        Open(3, rows);
        for (const float radius : {0.5F, 0.6F, 1.0F, 1.2F, 1.5F, 2.0F}) {
            SCOPED_TRACE(testing::Message() << "radius " << radius << ", door " << rows);
            leastRoom_ = HUGE_VALF;
            const Navigator& navigator = Send({3.3F, 0, 8.8F}, {17.6F, 0, 2.1F}, radius);
            RunToTheEnd();
            const bool fits = 2 * radius <= static_cast<float>(rows);
            EXPECT_EQ(navigator.GetFailure(), fits ? NavigationFailure::None : NavigationFailure::TooBig);
            EXPECT_EQ(Distance(navigator.GetBot().GetPosition(), {17.6F, 0, 2.1F}) < 0.01, fits);
            EXPECT_GE(leastRoom_, radius - 0.011);
            Must(world_.RemoveBot(navigator.GetBot()));
            navigators_.clear();
        }
    }
}

TEST_F(GridGround, ABodyThatIsPutOrSentBesideAWallTakesTheNearestPlaceThatItFits) {
    Open(7, 3);
    const Navigator& navigator = Send({9.9F, 0, 0.2F}, {11.1F, 0, 3}, 1.2F);
    RunToTheEnd();
    EXPECT_EQ(navigator.GetState(), NavState::Arrived);
    EXPECT_LT(Distance(navigator.GetBot().GetPosition(), {12.2F, 0, 3}), 0.02);
}

TEST_F(GridGround, ABodyThatTurnsSlowlyGetsIntoADoorOfItsVeryWidth) {
    Open(5, 1);
    for (int row = 0; row < 11; ++row) Must(grid_.SetBlocked({8, row}, true));
    Navigator& navigator = Add({.position = {9.5F, 0, 1.5F},
                                .settings = {.radius = 0.5F, .maxSpeed = 5, .maxTurnRate = 4},
                                .updatesPosition = true});
    Must(navigator.MoveTo({15.5F, 0, 5.5F}));
    RunToTheEnd();
    EXPECT_EQ(navigator.GetState(), NavState::Arrived);
}

TEST_F(GridGround, AWallWithNoDoorIsNotBlamedOnTheBody) {
    const Navigator& navigator = Send({3.5F, 0, 5.5F}, {17.5F, 0, 5.5F}, 1.2F);
    RunToTheEnd();
    EXPECT_EQ(navigator.GetFailure(), NavigationFailure::Unreachable);
}

TEST_F(GridGround, ABodyOfTwoCellsAsksADoorFromEitherSide) {
    Open(4, 2, {"door", "open"});
    Navigator& navigator =
        Add({.position = {5, 0, 8}, .settings = {.radius = 0.9F}, .updatesPosition = true});
    std::vector<float> askedAt;
    navigator.SetHandler("open", [&](Navigator& self, const PathStep&, float) {
        askedAt.push_back(self.GetBot().GetPosition().x);
        return StepOutcome::Done;
    });
    for (const float x : {16.0F, 11.2F, 5.0F}) {
        Must(navigator.MoveTo({x, 0, 5}));
        RunToTheEnd();
        EXPECT_EQ(navigator.GetState(), NavState::Arrived);
    }
    ASSERT_EQ(askedAt.size(), 2U);
    EXPECT_LE(askedAt[0], 10);
    EXPECT_GE(askedAt[1], 10.99);
}

}  // namespace
}  // namespace wend
