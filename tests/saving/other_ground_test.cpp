// What a restored bot makes of a world that is not as it was, and of what the game supplies again.
#include "saving/saving_rig.h"
#include "wend/bot/planners.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(OtherGround);

/// Sends the original off, and lets it walk for a quarter of a second.
void SetOff(TwoHouses& houses, Vec3f goal) {
    Must(houses.original.navigator.MoveTo(goal));
    houses.original.Run(5);
}

/// Runs the trip to its arrival, and returns the z at which the bot passed the wall.
double GapTaken(House& house) {
    const auto local = [&] {
        const Vec3f offset = house.bot.GetPosition() - house.at.shift;
        return Placement{"", -house.at.degrees}.At(offset.x, offset.z);
    };
    EXPECT_TRUE(house.RunUntil([&] { return local().x > 10; }));
    const double z = local().z;
    EXPECT_TRUE(house.RunUntil(NavigatorState::Arrived)) << house.navigator.GetReason();
    return z;
}

TEST_P(OtherGround, AFireOnTheRouteGetsANewPlan) {
    TwoHouses houses(GetParam());
    House& copy = houses.copy;
    Must(houses.original.navigator.SetSettings({.maxRetries = 0}));
    SetOff(houses, copy.At(18, 3));
    Must(copy.database.AddTagVolume({PrismOver(copy.at, {9, 1, 11, 5}), "fire"}));
    copy.database.Update();
    houses.Transfer();
    EXPECT_EQ(copy.bot.GetState(), BotState::Blocked);
    EXPECT_NEAR(GapTaken(copy), 10, 1.01);
    EXPECT_EQ(copy.navigator.GetReplanCount(), 1U);
}

TEST_P(OtherGround, MudOnTheRouteMakesItDearer) {
    TwoHouses houses(GetParam());
    SetOff(houses, houses.copy.At(18, 3));
    houses.Transfer();
    EXPECT_FALSE(houses.copy.bot.GetProgress().isDearer);
    Must(houses.copy.database.AddTagVolume({PrismOver(GetParam(), {13, 2, 15, 4}), "mud"}));
    houses.copy.database.Update();
    houses.Transfer();
    EXPECT_TRUE(houses.copy.bot.GetProgress().isDearer);
}

TEST_P(OtherGround, AGivenPathThroughMudIsNoDearerForBeingRestored) {
    TwoHouses houses(GetParam());
    House& original = houses.original;
    Must(original.bot.FollowPath(Path::FromPositions(std::array{original.At(2, 3), original.At(6, 15)})));
    original.Run(3);
    houses.Transfer();
    EXPECT_EQ(houses.copy.Tick(), original.Tick());
    EXPECT_FALSE(houses.copy.bot.GetProgress().isDearer);
}

TEST_P(OtherGround, ANewDoorOnTheRouteIsAsked) {
    TwoHouses houses(GetParam());
    House& copy = houses.copy;
    SetOff(houses, copy.At(8, 3));
    Must(copy.database.AddTagVolume({PrismOver(copy.at, {6, -1, 7, 5}), {"door", "open", 9}}));
    copy.database.Update();
    houses.Transfer();
    ASSERT_TRUE(copy.RunUntil(NavigatorState::Handling));
    EXPECT_NE(copy.Tick().find("asks 9"), std::string::npos);
}

TEST_P(OtherGround, AMissingLinkFailsTheTripByName) {
    TwoHouses houses(GetParam());
    House& copy = houses.copy;
    SetOff(houses, copy.At(31, 3));
    Must(copy.Graph().RemoveLink(copy.ladder));
    // It takes the slot of the ladder, and is not to be taken for it.
    copy.database.Update();
    Must(copy.Graph().AddLink({copy.At(18, 1), copy.At(18, 5), "ladder"}));
    copy.database.Update();
    houses.Transfer();
    ASSERT_TRUE(copy.RunUntil(NavigatorState::Failed));
    EXPECT_EQ(copy.navigator.GetFailure(), NavigationFailure::Unreachable);
}

TEST_P(OtherGround, ABotOnALinkGetsAcrossEvenIfThatIsGone) {
    TwoHouses houses(GetParam());
    House& copy = houses.copy;
    SetOff(houses, copy.At(31, 3));
    ASSERT_TRUE(houses.original.RunUntil(BotState::TraversingLink));
    houses.original.Run(20);
    houses.Transfer();
    ASSERT_NE(copy.ladder, houses.original.ladder);
    EXPECT_EQ(copy.bot.CurrentLinkTraversal().value_or(LinkTraversal{}).link, copy.ladder);
    Must(copy.Graph().RemoveLink(copy.ladder));
    copy.database.Update();
    houses.Transfer();
    EXPECT_EQ(copy.bot.GetState(), BotState::TraversingLink);
    ASSERT_TRUE(copy.RunUntil(NavigatorState::Arrived));
    EXPECT_LT(Distance(copy.bot.GetPosition(), copy.At(31, 3)), 0.01);
}

TEST_P(OtherGround, ABotWithNoFloorIsOffTheMeshUntilOneComes) {
    TwoHouses houses(GetParam());
    House& copy = houses.copy;
    SetOff(houses, copy.At(18, 3));
    const VolumeId hole =
        Must(copy.database.AddTagVolume(TagVolume::Hole(PrismOver(copy.at, {0, 0, 6, 5.5}))));
    copy.database.Update();
    houses.Transfer();
    EXPECT_EQ(copy.bot.GetState(), BotState::OffMesh);
    copy.Run(10);
    Must(copy.database.RemoveTagVolume(hole));
    EXPECT_NEAR(GapTaken(copy), 3, 0.01);
}

TEST_P(OtherGround, GroundThatIsOnlyCutAnewKeepsTheRoute) {
    TwoHouses houses(GetParam());
    House& copy = houses.copy;
    SetOff(houses, copy.At(18, 3));
    Must(copy.database.AddEdgeLimit(copy.database.GetBounds(), 2));
    copy.database.Update();
    houses.Transfer();
    EXPECT_NEAR(GapTaken(copy), 3, 0.01);
    EXPECT_EQ(copy.navigator.GetReplanCount(), 0U);
}

TEST_P(OtherGround, WhatTheGameClosedIsFoundByPlace) {
    TwoHouses houses(GetParam());
    House& original = houses.original;
    House& copy = houses.copy;
    SetOff(houses, copy.At(18, 3));
    const std::span<const PathStep> steps = original.navigator.GetSteps();
    const PatchId painted = std::ranges::find(steps, "open", &PathStep::label)->subject.patch;
    Must(original.bot.SetClosedPatches(std::array{painted}));
    Must(original.bot.SetClosedVolumes(std::array{original.door}));
    Must(original.bot.SetClosedLinks(std::array{original.ladder}));
    Must(copy.bot.SetClosedVolumes(std::array{copy.mud}));
    houses.Transfer();
    ASSERT_NE(copy.door, original.door);
    EXPECT_TRUE(std::ranges::equal(copy.bot.GetClosedVolumes(), std::array{copy.door}));
    EXPECT_TRUE(std::ranges::equal(copy.bot.GetClosedLinks(), std::array{copy.ladder}));
    EXPECT_NEAR(GapTaken(copy), 17, 1.01);
}

TEST_P(OtherGround, OfTwoLinksInOnePlaceTheTagTellsWhich) {
    TwoHouses houses(GetParam());
    const LinkDesc rope{GetParam().At(18, 1), GetParam().At(22, 1, 3), "rope"};
    Must(houses.original.bot.SetClosedLinks(std::array{Must(houses.original.Graph().AddLink(rope))}));
    const LinkId twin = Must(houses.copy.Graph().AddLink(rope));
    houses.Transfer();
    EXPECT_TRUE(std::ranges::equal(houses.copy.bot.GetClosedLinks(), std::array{twin}));
}

TEST_P(OtherGround, AClosedDoorReopensOnTime) {
    TwoHouses houses(GetParam());
    House& copy = houses.copy;
    houses.original.locked = {House::kPaintedDoor};
    SetOff(houses, copy.At(18, 3));
    ASSERT_TRUE(houses.original.RunUntil([&] { return !houses.original.bot.GetClosedPatches().empty(); }));
    houses.original.Run(40);
    houses.Transfer();
    copy.Run(158);  // Of 10 s, 2 had passed.
    EXPECT_EQ(copy.bot.GetClosedPatches().size(), 1U);
    copy.Run(4);
    EXPECT_TRUE(copy.bot.GetClosedPatches().empty());
}

TEST_P(OtherGround, ATripThatWaitsSeesAWayThatHasOpened) {
    TwoHouses houses(GetParam());
    Must(houses.original.Graph().SetLinkEnabled(houses.original.ladder, false));
    Must(houses.original.navigator.SetSettings({.waitForRoute = HUGE_VALF}));
    SetOff(houses, GetParam().At(31, 3));
    houses.Transfer();
    EXPECT_EQ(houses.copy.navigator.GetState(), NavigatorState::WaitingForRoute);
    EXPECT_TRUE(houses.copy.RunUntil(NavigatorState::Arrived));
}

TEST_P(OtherGround, AHandlerThatIsNewIsAskedAndOneThatIsGoneIsNot) {
    TwoHouses houses(GetParam());
    houses.original.navigator.SetHandler("open", {});
    SetOff(houses, GetParam().At(18, 3));
    houses.Transfer();
    EXPECT_TRUE(houses.copy.RunUntil(NavigatorState::Handling));
    Must(houses.original.Restore(houses.copy.Save()));
    EXPECT_TRUE(houses.original.RunUntil(NavigatorState::Arrived));
}

TEST_P(OtherGround, AChaseGoesOnOnlyIfItsTargetIsGivenAgain) {
    TwoHouses houses(GetParam());
    House& copy = houses.copy;
    const auto target = [&] { return std::optional(copy.At(18, 3)); };
    Must(houses.original.navigator.MoveTo(target));
    houses.original.Run(5);
    houses.Transfer();
    copy.Tick();
    EXPECT_EQ(copy.navigator.GetFailure(), NavigationFailure::TargetLost);
    houses.Transfer();
    Must(copy.navigator.MoveTo(target));
    EXPECT_TRUE(copy.RunUntil(NavigatorState::Arrived));
    EXPECT_EQ(copy.navigator.GetReplanCount(), 0U);
}

TEST(Restoring, ARouteOnAGridIsPlannedAnewOnlyIfItIsBarred) {
    for (const bool isBarred : {false, true}) {
        WalkGrid grid = Must(WalkGrid::Create({10, 5}));
        World world;
        Navigator navigator(Must(world.AddBot({.position = {0.5F, 0, 2.5F}, .updatesPosition = true})));
        navigator.SetPlanner(MakeGridPlanner(grid));
        Must(navigator.MoveTo({9.5F, 0, 2.5F}));
        Must(world.Update(0.5F));
        const Bytes bytes = Must(SaveBot(navigator));
        Must(grid.SetBlocked({6, isBarred ? 2 : 0}, true));
        Must(RestoreBot(navigator, bytes));
        for (int tick = 0; tick < 200; ++tick) {
            Must(world.Update(0.05F));
            ASSERT_FALSE(grid.IsBlocked(grid.GetLayout().CellAt(navigator.GetBot().GetPosition())));
        }
        EXPECT_EQ(navigator.GetState(), NavigatorState::Arrived);
        EXPECT_EQ(navigator.GetReplanCount(), isBarred ? 1U : 0U);
    }
}

TEST(Restoring, ABotOnAGridGoesOnRoundTheWallThatItWasPushedBehind) {
    WalkGrid grid = Must(WalkGrid::Create({10, 5}));
    for (const int row : {0, 1, 3, 4}) Must(grid.SetBlocked({5, row}, true));
    std::array<World, 2> worlds;
    std::vector<Navigator> navigators;
    for (World& world : worlds) {
        navigators.emplace_back(Must(world.AddBot({.position = {0.5F, 0, 2.5F}, .updatesPosition = true})));
        navigators.back().SetPlanner(MakeGridPlanner(grid));
    }
    Must(navigators[0].MoveTo({9.5F, 0, 2.5F}));
    Must(worlds[0].Update(0.05F));
    Must(navigators[0].GetBot().SetPosition({4.5F, 0, 0.5F}));
    Must(worlds[0].Update(0.05F));
    Must(RestoreBot(navigators[1], Must(SaveBot(navigators[0]))));
    for (int tick = 0; tick < 120; ++tick) {
        for (World& world : worlds) Must(world.Update(0.05F));
        const Vec3f position = navigators[1].GetBot().GetPosition();
        ASSERT_LT(Distance(position, navigators[0].GetBot().GetPosition()), 1e-3);
        ASSERT_FALSE(grid.IsBlocked(grid.GetLayout().CellAt(position)));
    }
    EXPECT_EQ(navigators[1].GetState(), NavigatorState::Arrived);
}

TEST(Restoring, ABotThatAwaitsASectorGoesOnIfThatIsThere) {
    const NavData west = SceneBuilder({}).Floor({0, 0, 10, 4}).Build();
    World before;
    before.CreateDatabase(west);
    const Bot original = Must(before.AddBot(
        {.position = {8, 0, 2}, .settings = {.headsForUnloadedGoals = true}, .updatesPosition = true}));
    Must(original.RequestPath({15, 0, 2}));
    for (int tick = 0; tick < 40; ++tick) Must(before.Update(0.1F));
    ASSERT_TRUE(original.GetProgress().isWaitingForSector);

    Stage after({}, SceneBuilder({}).Floor({0, 0, 20, 4}).Build());
    const Bot copy = Must(after.world.AddBot({}));
    Must(RestoreBot(copy, Must(SaveBot(original))));
    EXPECT_TRUE(after.RunUntil(10, copy, BotState::Arrived));
    EXPECT_LT(Distance(copy.GetPosition(), {15, 0, 2}), 0.01);
}

TEST(Restoring, WorksFromInsideAHandler) {
    TwoHouses houses;
    House& house = houses.original;
    SetOff(houses, house.At(18, 3));
    const Bytes checkpoint = house.Save();
    const Vec3f start = house.bot.GetPosition();
    bool hasDied = false;
    house.navigator.SetHandler("open", [&](Navigator& self, const PathStep&, float) {
        if (std::exchange(hasDied, true)) return StepOutcome::Done;
        Must(RestoreBot(self, checkpoint));
        return StepOutcome::Refused;
    });
    ASSERT_TRUE(house.RunUntil([&] { return hasDied; }));
    EXPECT_EQ(house.bot.GetPosition(), start);
    EXPECT_NEAR(GapTaken(house), 3, 0.01);
}

}  // namespace
}  // namespace wend::test
