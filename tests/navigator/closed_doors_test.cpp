#include <gtest/gtest.h>

#include "core/random.h"
#include "support/stage.h"
#include "wend/bot/navigator.h"
#include "wend/bot/planners.h"
#include "wend/query/path_tools.h"

// Doors that are painted into the mesh or a grid, and that a handler refuses.
namespace wend {
namespace {

using test::Must;

WEND_PLACED_SUITE(PaintedDoors);

/// Refuses, for good, the steps that `isLocked` picks.
void Lock(Navigator& navigator, const std::function<bool(const PathStep&)>& isLocked) {
    navigator.SetHandler("open", [isLocked](Navigator& self, const PathStep& step, float) {
        if (!isLocked(step)) return StepOutcome::Done;
        Must(self.Close(step, HUGE_VALF));
        return StepOutcome::Refused;
    });
}

bool HasEnded(const Navigator& navigator) {
    return navigator.GetState() == NavigatorState::Arrived || navigator.GetState() == NavigatorState::Failed;
}

NavData Corridor(const test::Placement& here) {
    return test::SceneBuilder(here).Floor({0, 0, 30, 1}).Paint({15, 0, 16, 1}, {"door", "open"}).Build();
}

TEST_P(PaintedDoors, HoldAgainstACrowdThatPushesFromBehind) {
    test::Stage stage(GetParam(), Corridor(GetParam()));
    const Bot bot = Must(stage.world.AddBot({.position = stage.At(13, 0.5), .updatesPosition = true}));
    Navigator navigator(bot);
    Lock(navigator, [](const PathStep&) { return true; });
    Must(navigator.SetSettings({.waitForRoute = HUGE_VALF}));
    Must(navigator.MoveTo(stage.At(28, 0.5)));
    for (int index = 0; index < 6; ++index)
        stage.Send(stage.At(8 - index, 0.5), stage.At(28 - index, 0.5),
                   {.settings = {.avoidance = {.mode = AvoidanceMode::Passive}}});
    float furthest = 0;
    stage.RunUntil(30, [&] {
        furthest = std::max(furthest, stage.Local(bot.GetPosition()).x);
        return false;
    });
    EXPECT_GT(furthest, 14.9) << "it was pushed right up to the door";
    EXPECT_LT(furthest, 15.005);
    EXPECT_EQ(navigator.GetFailure(), NavigationFailure::Closed);
}

TEST_P(PaintedDoors, StayClosedWhenTheirSectorIsReplacedAndReopenWithTheOldStep) {
    World world;
    Database& database = world.CreateDatabase();
    const NavData corridor = Corridor(GetParam());
    const SectorId sector = Must(database.AddNavData(corridor));
    database.Update();
    Navigator navigator(Must(world.AddBot({.position = GetParam().At(13, 0.5), .updatesPosition = true})));
    std::vector<PathStep> asked;
    Lock(navigator, [&](const PathStep& step) {
        asked.push_back(step);
        return asked.size() == 1;
    });
    Must(navigator.SetSettings({.waitForRoute = HUGE_VALF}));
    Must(navigator.MoveTo(GetParam().At(18, 0.5)));
    const auto run = [&] {
        for (int tick = 0; tick < 100; ++tick) Must(world.Update(0.05F));
    };
    run();
    Must(database.RemoveNavData(sector));
    Must(database.AddNavData(corridor));
    run();
    ASSERT_EQ(asked.size(), 1U);
    EXPECT_EQ(navigator.GetFailure(), NavigationFailure::Closed);
    Must(navigator.Close(PathStep(asked[0]), 0));
    run();
    EXPECT_EQ(navigator.GetState(), NavigatorState::Arrived);
}

TEST_P(PaintedDoors, AreClosedBesideWhatTheGameCloses) {
    test::Stage stage(GetParam(), Corridor(GetParam()));
    const Bot bot = Must(stage.world.AddBot({.position = stage.At(13, 0.5), .updatesPosition = true}));
    auto navigator = std::make_unique<Navigator>(bot);
    Lock(*navigator, [](const PathStep&) { return true; });
    Must(navigator->MoveTo(stage.At(28, 0.5)));
    stage.Run(3);
    ASSERT_EQ(bot.GetClosedPatches().size(), 1U);
    const PatchId door = bot.GetClosedPatches()[0];
    Must(bot.SetClosedPatches({}));
    EXPECT_EQ(bot.GetClosedPatches().size(), 1U) << "the game's list does not reopen it";
    navigator.reset();
    EXPECT_EQ(bot.RequestPathBlocking(stage.At(28, 0.5)), PathResult::Found);
    Must(bot.SetClosedPatches(std::array{door}));
    EXPECT_EQ(bot.RequestPathBlocking(stage.At(28, 0.5)), PathResult::Unreachable);
}

TEST_P(PaintedDoors, HoldAgainstACrowdUntilTheHandlerIsDone) {
    test::Stage stage(GetParam(), Corridor(GetParam()));
    const Bot bot = stage.bots.emplace_back(Must(stage.world.AddBot({.position = stage.At(13, 0.5)})));
    Navigator navigator(bot);
    float furthest = 0;
    navigator.SetHandler("open", [&](Navigator&, const PathStep&, float elapsed) {
        furthest = std::max(furthest, stage.Local(bot.GetPosition()).x);
        return elapsed < 15 ? StepOutcome::Working : StepOutcome::Done;
    });
    Must(navigator.MoveTo(stage.At(20, 0.5)));
    for (int index = 0; index < 6; ++index)
        stage.Send(stage.At(8 - index, 0.5), stage.At(28 - index, 0.5),
                   {.settings = {.avoidance = {.mode = AvoidanceMode::Passive}}});
    EXPECT_TRUE(stage.RunUntil(60, [&] { return navigator.GetState() == NavigatorState::Arrived; }));
    EXPECT_NEAR(furthest, 14.95, 0.055);
}

TEST_P(PaintedDoors, SendABotThatTheGameShovedInBackTheWayItCame) {
    for (const double shovedTo : {15.02, 15.3, 15.95}) {
        test::Stage stage(GetParam(), Corridor(GetParam()));
        const Bot bot = Must(stage.world.AddBot({.position = stage.At(13, 0.5), .updatesPosition = true}));
        Navigator navigator(bot);
        int refusals = 0;
        navigator.SetHandler("open", [&](Navigator&, const PathStep&, float) {
            Must(bot.SetPosition(stage.At(shovedTo, 0.5)));
            ++refusals;
            return StepOutcome::Refused;
        });
        Must(navigator.MoveTo(stage.At(28, 0.5)));
        stage.Run(8);
        EXPECT_EQ(refusals, 1);
        EXPECT_EQ(navigator.GetFailure(), NavigationFailure::Closed);
        EXPECT_LT(stage.Local(bot.GetPosition()).x, 15.005) << shovedTo;
    }
}

TEST_P(PaintedDoors, ThatMeetAtACornerAreBothAsked) {
    const NavTag door{"door", "open"};
    test::Stage stage(GetParam(), test::SceneBuilder(GetParam())
                                      .Floor({0, 0, 9, 10})
                                      .Floor({9, 0, 10, 5}, door)
                                      .Floor({9, 5, 10, 10})
                                      .Floor({10, 5, 11, 10}, door)
                                      .Floor({10, 0, 11, 5})
                                      .Floor({11, 0, 20, 10})
                                      .Build());
    const Bot bot = Must(stage.world.AddBot({.position = stage.At(5, 2), .updatesPosition = true}));
    Navigator navigator(bot);
    Lock(navigator, [](const PathStep&) { return true; });
    Must(navigator.MoveTo(stage.At(16, 2)));
    stage.Run(15);
    EXPECT_EQ(navigator.GetFailure(), NavigationFailure::Closed);
    EXPECT_EQ(bot.GetClosedPatches().size(), 2U);
}

TEST_P(PaintedDoors, OfAnotherDatabaseCannotBeClosed) {
    test::Stage stage(GetParam(), Corridor(GetParam()));
    const Database twin(Corridor(GetParam()));
    const PathSteps steps = ReadSteps(twin, *FindPath(twin, stage.At(1, 0.5), stage.At(28, 0.5)));
    Navigator navigator(Must(stage.world.AddBot({.position = stage.At(13, 0.5)})));
    EXPECT_EQ(navigator.Close(steps.at(1), 10).GetError().code, ErrorCode::StaleId);
    EXPECT_TRUE(navigator.GetBot().GetClosedPatches().empty());
}

/// Sends bots across a wall at 9 < x < 11 whose only open door is at 5 < z < 6.
void ExpectTripsToTakeTheOpenDoor(const test::Placement& here, const NavData& rooms, test::Rect locked) {
    test::Stage stage(here, rooms);
    detail::Random random(5);
    for (int trip = 0; trip < 40; ++trip) {
        // Many trips run right along the side that the doors share.
        const auto pick = [&](float x) {
            return stage.At(x + random.Between(0, 7), random.Below(3) == 0 ? 5 : random.Between(1, 9));
        };
        Vec3f from = pick(1);
        Vec3f to = pick(12);
        if (trip % 2 == 0) std::swap(from, to);
        const Bot bot = Must(
            stage.world.AddBot({.position = from, .settings = {.maxSpeed = 4}, .updatesPosition = true}));
        Navigator navigator(bot);
        Lock(navigator, [&](const PathStep& step) {
            return step.subject.smartObjectId == 1 ||
                   (step.subject.smartObjectId == 0 && stage.Local(step.subject.place).z < 4.95);
        });
        Must(navigator.MoveTo(to));
        double deepest = -1;
        stage.RunUntil(20, [&] {
            deepest = std::max(deepest, test::DepthIn(locked, stage.Local(bot.GetPosition())));
            return HasEnded(navigator);
        });
        EXPECT_EQ(navigator.GetState(), NavigatorState::Arrived) << trip << ": " << navigator.GetReason();
        EXPECT_LT(deepest, 0.005) << trip;
        Must(stage.world.RemoveBot(bot));
    }
}

TEST_P(PaintedDoors, SideBySideLeaveAWayRoundWhenOneIsRefused) {
    test::SceneBuilder rooms(GetParam());
    rooms.Floor({0, 0, 9, 10})
        .Floor({11, 0, 20, 10})
        .Floor({9, 4, 11, 5}, {"door", "open", 1})
        .Floor({9, 5, 11, 6}, {"door", "open", 2});
    ExpectTripsToTakeTheOpenDoor(GetParam(), rooms.Build(), {9, 4, 11, 5});
}

TEST_P(PaintedDoors, OfOneTagAreToldApartByAThinPost) {
    test::SceneBuilder rooms(GetParam());
    rooms.Floor({0, 0, 9, 10})
        .Floor({11, 0, 20, 10})
        .Floor({9, 4, 11, 4.9}, {"door", "open"})
        .Floor({9, 5, 11, 6}, {"door", "open"});
    ExpectTripsToTakeTheOpenDoor(GetParam(), rooms.Build(), {9, 4, 11, 4.9});
}

WalkGrid GridWithOneDoor() {
    WalkGrid grid = *WalkGrid::Create({.width = 20, .height = 10});
    for (int row = 0; row < 10; ++row)
        Must(row == 4 ? grid.SetTag({10, row}, {"door", "open"}) : grid.SetBlocked({10, row}, true));
    return grid;
}

TEST(GridDoors, StopABotThatIsRefusedOnTheirVeryEdge) {
    const WalkGrid grid = GridWithOneDoor();
    World world;
    Navigator navigator(Must(world.AddBot({.position = {5.5F, 0, 4.5F}, .updatesPosition = true})));
    navigator.SetPlanner(MakeGridPlanner(grid));
    Must(navigator.SetSettings({.stopBefore = 0}));
    Lock(navigator, [](const PathStep&) { return true; });
    Must(navigator.MoveTo({16.5F, 0, 4.5F}));
    for (int tick = 0; tick < 200; ++tick) Must(world.Update(0.05F));
    EXPECT_EQ(navigator.GetFailure(), NavigationFailure::Closed);
    EXPECT_NEAR(navigator.GetBot().GetPosition().x, 10, 0.01);
}

TEST(GridDoors, ThatTheGameClosedForABotStayClosedWhenTheirChunkIsMeshedAgain) {
    World world;
    Database& database = world.CreateDatabase();
    WalkGrid grid = GridWithOneDoor();
    Must(grid.BindToDatabase(&database));
    database.Update();
    const Vec3f start{5.5F, 0, 4.5F};
    const Vec3f goal{16.5F, 0, 4.5F};
    const std::array door{ReadSteps(database, *FindPath(database, start, goal)).at(1).subject.patch};
    const Bot bot = Must(world.AddBot({.position = start, .updatesPosition = true}));
    for (int edit = 0; edit < 3; ++edit) {
        Must(bot.SetClosedPatches(door));
        Must(grid.SetBlocked({edit, 0}, true));
        database.Update();
        EXPECT_EQ(bot.RequestPathBlocking(goal), PathResult::Unreachable);
    }
    Navigator navigator(bot);
    navigator.SetPlanner(MakeGridPlanner(grid));
    Must(navigator.MoveTo(goal));
    Must(world.Update(0.05F));
    EXPECT_EQ(navigator.GetFailure(), NavigationFailure::Unreachable);
}

TEST(GridDoors, OfOneTagAreToldApartByOneBlockedCell) {
    WalkGrid grid = *WalkGrid::Create({.width = 20, .height = 12, .cellSize = 0.5F});
    for (int row = 0; row < 12; ++row) {
        const bool isDoor = row == 4 || row == 6 || row == 10;
        Must(isDoor ? grid.SetTag({10, row}, {"door", "open"}) : grid.SetBlocked({10, row}, true));
    }
    World world;
    Navigator navigator(Must(world.AddBot({.position = {1.25F, 0, 2.25F}, .updatesPosition = true})));
    navigator.SetPlanner(MakeGridPlanner(grid));
    std::vector<int> asked;
    navigator.SetHandler("open", [&](Navigator&, const PathStep& step, float) {
        asked.push_back(grid.GetLayout().CellAt(step.subject.place).row);
        return asked.back() == 10 ? StepOutcome::Done : StepOutcome::Refused;
    });
    Must(navigator.MoveTo({8.25F, 0, 2.25F}));
    for (int tick = 0; tick < 400; ++tick) Must(world.Update(0.05F));
    EXPECT_EQ(asked, (std::vector{4, 6, 10}));
    EXPECT_EQ(navigator.GetState(), NavigatorState::Arrived);
}

}  // namespace
}  // namespace wend
