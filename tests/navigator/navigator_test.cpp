#include "wend/bot/navigator.h"

#include "navigator/navigator_rig.h"
#include "wend/bot/planners.h"
#include "wend/bot/signals.h"
#include "wend/database/nav_graph.h"

namespace wend {
namespace {

INSTANTIATE_TEST_SUITE_P(Every, NavigatorInRooms, ::testing::ValuesIn(test::kPlacements),
                         [](const auto& placed) { return std::string(placed.param.name); });

TEST_P(NavigatorInRooms, StopsShortOfADoorOnATautPathUntilItsHandlerIsDone) {
    MakeRooms({"door", "open", 7});
    SetOff();
    int calls = 0;
    int finishes = 0;
    navigator_->SetOnFinished([&](Navigator&) { ++finishes; });
    navigator_->SetHandler("open", [&](Navigator&, const PathStep& step, float elapsed) {
        // The 7 m to the door are cut into 12 parts.
        EXPECT_LT(Distance(bot_.GetPosition(), At(9 - 7.0 / 12, 5)), 0.06);
        EXPECT_EQ(step.subject.smartObjectId, 7U);
        EXPECT_NEAR(elapsed, static_cast<float>(calls++) * kTick, 1e-3);
        return calls == 20 ? StepOutcome::Done : StepOutcome::Working;
    });
    EXPECT_NEAR(RunFor(20), 16, 0.05);
    ExpectArrivalAt(At(18, 5));
    EXPECT_EQ(calls, 20);
    EXPECT_EQ(finishes, 1);
    EXPECT_EQ(navigator_->GetSteps().size(), 3U);
    EXPECT_EQ(navigator_->GetReplanCount(), 0U);
}

TEST_P(NavigatorInRooms, GoesRoundARefusedDoorOfTheMesh) {
    MakeRooms({"door", "open"});
    SetOff();
    Refuse("open");
    EXPECT_GT(RunFor(30), detour_);
    ExpectArrivalAt(At(18, 5));
    EXPECT_EQ(refusals_, 2) << "the other door has the same tag, and is asked too";
}

TEST_P(NavigatorInRooms, ClosesADoorForThisBotAloneAndOnlyForAWhile) {
    Database& database = MakeRooms();
    const VolumeId door = Fill(5, {"door", "open"});
    SetOff();
    navigator_->SetHandler("open", [](Navigator& self, const PathStep& step, float) {
        EXPECT_TRUE(self.Close(step, 60));
        return StepOutcome::Refused;
    });
    EXPECT_GT(RunFor(30), detour_);
    ExpectArrivalAt(At(18, 5));
    EXPECT_EQ(bot_.GetClosedVolumes()[0], door);
    EXPECT_NEAR(FindPath(database, At(2, 5), At(18, 5))->Length(), 16, 0.02);

    ASSERT_TRUE(world_.Update(60));
    navigator_->SetHandler("open", {});
    ASSERT_TRUE(navigator_->MoveTo(At(2, 5)));
    EXPECT_NEAR(RunFor(30), 16, 0.1);
}

TEST_P(NavigatorInRooms, NamesTheLabelAndThePlaceWhenNoOtherWayExists) {
    Database& database = world_.CreateDatabase(
        test::SceneBuilder(GetParam()).Floor({0, 0, 9, 10}).Floor({11, 0, 20, 10}).Build());
    ASSERT_TRUE(database.GetNavGraph().AddLink({At(8, 5), At(12, 5), "lift"}));
    SetOff();
    Refuse("lift");
    RunFor(30);
    EXPECT_EQ(navigator_->GetFailure(), NavigationFailure::Closed);
    EXPECT_TRUE(
        navigator_->GetReason().starts_with(GetParam().degrees == 0 ? "'lift' at (8, 0, 5)" : "'lift' at ("))
        << navigator_->GetReason();

    // With patience it asks again once the time is up.
    ASSERT_TRUE(navigator_->SetSettings({.waitForRoute = 15}));
    ASSERT_TRUE(navigator_->MoveTo(At(18, 5)));
    RunFor(5);
    EXPECT_EQ(navigator_->GetState(), NavState::WaitingForRoute);
    RunFor(20);
    ExpectArrivalAt(At(18, 5));
}

TEST_P(NavigatorInRooms, GivesUpOnDoorsThatKeepRefusingInTurn) {
    MakeRooms({"door", "open"});
    SetOff();
    ASSERT_TRUE(navigator_->SetSettings({.closeSeconds = 1, .maxRetries = 1}));
    refusesAll_ = true;
    Refuse("open");
    RunFor(120);
    EXPECT_EQ(navigator_->GetFailure(), NavigationFailure::Closed);
    EXPECT_EQ(refusals_, 3);
}

TEST_P(NavigatorInRooms, PlansOnceMoreWhenItsWayIsBlockedOrDearer) {
    MakeRooms();
    for (const char* tag : {"fire", "mud"}) {
        SetOff(&fears_);
        ASSERT_TRUE(world_.Update(0));
        const VolumeId volume = Fill(5, tag);
        EXPECT_NEAR(RunFor(30), detour_, 0.7);
        ExpectArrivalAt(At(18, 5));
        EXPECT_EQ(navigator_->GetReplanCount(), 1U);
        ASSERT_TRUE(world_.GetDatabase()->RemoveTagVolume(volume));
        ASSERT_TRUE(world_.RemoveBot(bot_));
    }
}

TEST_P(NavigatorInRooms, WaitsForARouteWithoutThrashing) {
    Database& database = MakeRooms();
    const VolumeId fire = Fill(5, "fire");
    Fill(15, "fire");
    SetOff(&fears_);
    RunFor(1);
    EXPECT_EQ(navigator_->GetFailure(), NavigationFailure::Unreachable);
    EXPECT_EQ(navigator_->GetState(), NavState::Failed);

    ASSERT_TRUE(navigator_->SetSettings({.waitForRoute = HUGE_VALF}));
    ASSERT_TRUE(navigator_->MoveTo(At(18, 5)));
    EXPECT_EQ(RunFor(10), 0);
    EXPECT_LE(navigator_->GetReplanCount(), 1U);
    ASSERT_TRUE(database.RemoveTagVolume(fire));
    RunFor(20);
    ExpectArrivalAt(At(18, 5));
}

TEST_P(NavigatorInRooms, AcceptsAPathThatEndsNearTheGoalUnlessToldNotTo) {
    MakeRooms();
    Start(At(2, 10));
    ASSERT_TRUE(navigator_->SetSettings({.closest = 0}));
    ASSERT_TRUE(navigator_->MoveTo(At(9.9, 10)));
    RunFor(10);
    EXPECT_EQ(navigator_->GetFailure(), NavigationFailure::GoalOutside);
    ASSERT_TRUE(navigator_->SetSettings({}));
    ASSERT_TRUE(navigator_->MoveTo(At(9.9, 10)));
    RunFor(10);
    ExpectArrivalAt(At(9, 10));
    EXPECT_TRUE(navigator_->IsPartial());
}

TEST_P(NavigatorInRooms, CatchesAMovingTargetWithFewPlans) {
    MakeRooms();
    Start(At(2, 5));
    double z = 2;
    ASSERT_TRUE(navigator_->MoveTo([&] { return std::optional(At(18, z)); }));
    RunFor(16, [&] { z += kTick; });
    EXPECT_EQ(navigator_->GetState(), NavState::Arrived);
    EXPECT_LE(Distance(bot_.GetPosition(), At(18, z)), 1);
    EXPECT_LT(navigator_->GetReplanCount(), (z - 2) / 0.5);

    ASSERT_TRUE(navigator_->MoveTo([&] { return z > 0 ? std::optional(At(2, 2)) : std::nullopt; }));
    RunFor(1, [&] { z = 0; });
    EXPECT_EQ(navigator_->GetFailure(), NavigationFailure::TargetLost);
}

TEST_P(NavigatorInRooms, TakesAnOrderOnEveryTickAndEndsAtTheLastGoal) {
    MakeRooms();
    Start(At(2, 5));
    int tick = 0;
    EXPECT_NEAR(RunFor(20, [&] { EXPECT_TRUE(navigator_->MoveTo(At(18, ++tick < 20 ? 5 : 5.3))); }), 16.3,
                0.1);
    ExpectArrivalAt(At(18, 5.3));
    EXPECT_EQ(navigator_->GetReplanCount(), 1U);
}

TEST_P(NavigatorInRooms, AStandingOrderEndsOnceAndBeginsAgainWhenSomethingChanges) {
    Database& database = MakeRooms();
    const VolumeId fire = Fill(5, "fire");
    Fill(15, "fire");
    database.Update();
    Start(At(2, 5), &fears_);
    std::vector<NavState> ends;
    navigator_->SetOnFinished([&](const Navigator& self) { ends.push_back(self.GetState()); });
    const auto insist = [&] {
        for (int tick = 0; tick < 300; ++tick) {
            EXPECT_TRUE(navigator_->MoveTo(At(18, 5)));
            EXPECT_TRUE(world_.Update(kTick));
        }
    };
    insist();
    EXPECT_EQ(ends, std::vector{NavState::Failed});
    ASSERT_TRUE(database.RemoveTagVolume(fire));
    insist();
    EXPECT_EQ(ends, (std::vector{NavState::Failed, NavState::Arrived}));
    ASSERT_TRUE(bot_.Teleport(At(14, 5)));
    insist();
    EXPECT_EQ(ends.size(), 3U);
    ExpectArrivalAt(At(18, 5));
}

TEST_P(NavigatorInRooms, AnOrderFromTheCallbackAlwaysEndsInAnotherCallback) {
    MakeRooms();
    Start(At(2, 5));
    int ends = 0;
    navigator_->SetOnFinished([&](Navigator& self) {
        if (++ends < 5) {
            EXPECT_TRUE(self.MoveTo(At(40, 5)));
        }
    });
    ASSERT_TRUE(navigator_->MoveTo(At(40, 5)));
    RunFor(5);
    EXPECT_EQ(ends, 5);
}

TEST_P(NavigatorInRooms, TakesTheShortWayOnceItsRulesAllowIt) {
    MakeRooms();
    Fill(5, "fire");
    for (const bool isToldByTheBot : {true, false}) {
        test::Prices prices = fears_;
        SetOff(&prices);
        RunFor(0.2F);
        prices = {};
        if (isToldByTheBot) {
            ASSERT_TRUE(bot_.SetBotTraverseLogicUserData(&std::as_const(prices)));
        } else {
            navigator_->Replan();
        }
        EXPECT_NEAR(RunFor(30), 16, 0.4);
        EXPECT_EQ(navigator_->GetReplanCount(), 1U);
        ASSERT_TRUE(world_.RemoveBot(bot_));
    }
}

TEST_P(NavigatorInRooms, ASearchUnderWayLetsGoOfUserDataThatWasReplaced) {
    MakeRooms();
    Fill(5, "fire");
    const auto old = std::make_unique<test::Prices>(fears_);
    const test::Prices fearless;
    SetOff(old.get());
    ASSERT_TRUE(bot_.SetBotTraverseLogicUserData(&fearless));
    EXPECT_NEAR(RunFor(30), 16, 0.05);
    EXPECT_EQ(navigator_->GetReplanCount(), 0U);
}

TEST_P(NavigatorInRooms, AsksAtADoorWhoseEdgeItStandsOnButNotInTheDoorway) {
    MakeRooms({"door", "open"});
    for (const auto& [x, expected] : {std::pair{8.99, 1}, {9.0, 1}, {9.01, 1}, {10.0, 0}}) {
        Start(At(x, 5));
        int calls = 0;
        navigator_->SetHandler("open", [&](Navigator&, const PathStep&, float) {
            ++calls;
            return StepOutcome::Done;
        });
        ASSERT_TRUE(navigator_->MoveTo(At(18, 5)));
        RunFor(20);
        ExpectArrivalAt(At(18, 5));
        EXPECT_EQ(calls, expected) << "from x = " << x;
        ASSERT_TRUE(world_.RemoveBot(bot_));
    }
}

TEST_P(NavigatorInRooms, WalksOutOfAFireEvenIfItsGoalCannotBeReached) {
    Database& database = MakeRooms();
    const Prism room{{At(-1, -1).Plan(), At(7, -1).Plan(), At(7, 21).Plan(), At(-1, 21).Plan()}, -50, 50};
    ASSERT_TRUE(database.AddTagVolume({room, "fire"}));
    Start(At(4, 10), &fears_);
    ASSERT_TRUE(navigator_->MoveTo(At(2, 2)));
    RunFor(10);
    EXPECT_EQ(navigator_->GetFailure(), NavigationFailure::GoalForbidden);
    EXPECT_LT(Distance(bot_.GetPosition(), At(7, 10)), 0.06);
    EXPECT_NE(bot_.GetState(), BotState::OnForbiddenGround);
    EXPECT_EQ(bot_.FindObstructions(At(2, 2)).inTheWay.at(0).tag.GetName(), "fire");
}

TEST_P(NavigatorInRooms, ItsPlansFireTheSignalsOfTheBot) {
    MakeRooms();
    SetOff();
    std::vector<BotEvent> events;
    const auto keep = [&](const BotEvent& event) { events.push_back(event); };
    bot_.GetSignals()->PathFound.connect(keep);
    bot_.GetSignals()->PathFailed.connect(keep);
    RunFor(20);
    ASSERT_TRUE(navigator_->MoveTo(At(40, 5)));
    RunFor(1);
    ASSERT_TRUE(world_.Update(0));
    ASSERT_EQ(events.size(), 2U);
    EXPECT_STREQ(ToString(events[0].kind), "path_found");
    EXPECT_NEAR(events[0].cost, 16, 0.01);
    EXPECT_EQ(events[1].result, PathResult::GoalOutside);
}

TEST_P(NavigatorInRooms, CarriesOnWhenMovedAndGoesIdleWhenReplaced) {
    MakeRooms();
    SetOff();
    const Navigator* finisher = nullptr;
    navigator_->SetOnFinished([&](const Navigator& self) { finisher = &self; });
    RunFor(1);
    const auto former = std::exchange(navigator_, std::make_unique<Navigator>());
    *navigator_ = std::move(*former);
    EXPECT_EQ(former->MoveTo(At(2, 2)).GetError().code, ErrorCode::StaleId);
    RunFor(20);
    ExpectArrivalAt(At(18, 5));
    EXPECT_EQ(finisher, navigator_.get());

    ASSERT_TRUE(navigator_->MoveTo(At(2, 5)));
    RunFor(1);
    const Navigator usurper(bot_);
    EXPECT_EQ(navigator_->GetState(), NavState::Idle);
    EXPECT_EQ(navigator_->MoveTo(At(2, 2)).GetError().code, ErrorCode::WrongState);
}

TEST_P(NavigatorInRooms, GivesUpWhenTheGameNeverMovesTheBot) {
    MakeRooms();
    SetOff();
    ASSERT_TRUE(bot_.SetUpdatePosition(false));
    RunFor(60);
    EXPECT_EQ(navigator_->GetFailure(), NavigationFailure::Stuck);
    EXPECT_EQ(navigator_->GetReplanCount(), 3U);
}

TEST_P(NavigatorInRooms, SurvivesWhatHandlersDoToItAndRefusesBadOrders) {
    MakeRooms({"door", "open"});
    SetOff();
    EXPECT_EQ(navigator_->MoveTo({NAN, 0, 0}).GetError().code, ErrorCode::InvalidArgument);
    EXPECT_EQ(navigator_->SetSettings({.closest = -1}).GetError().message, "closest is negative or NaN");
    EXPECT_FALSE(navigator_->Close({}, 1));
    navigator_->SetHandler("open", [&](Navigator&, const PathStep&, float) {
        EXPECT_TRUE(world_.RemoveBot(bot_));
        return StepOutcome::Done;
    });
    RunFor(10);
    EXPECT_EQ(navigator_->GetFailure(), NavigationFailure::BotRemoved);
    EXPECT_EQ(navigator_->MoveTo(At(2, 2)).GetError().code, ErrorCode::StaleId);

    SetOff();
    navigator_->SetHandler("open", [&](Navigator&, const PathStep&, float) {
        navigator_.reset();
        return StepOutcome::Refused;
    });
    RunFor(10);
    EXPECT_EQ(navigator_, nullptr);
    EXPECT_EQ(bot_.GetController(), nullptr);
}

TEST_P(NavigatorInRooms, AsksAtADoorThatShutsWhileItIsOnItsWay) {
    MakeRooms();
    const VolumeId door = Fill(5, "doorway");
    SetOff();
    Refuse("open");
    RunFor(1);
    ASSERT_TRUE(world_.GetDatabase()->SetTagVolumeTag(door, {"door", "open"}));
    EXPECT_GT(RunFor(30), detour_ - 2);
    ExpectArrivalAt(At(18, 5));
    EXPECT_EQ(refusals_, 1);
}

TEST_P(NavigatorInRooms, PassesAlongTheSideOfARefusedDoor) {
    world_.CreateDatabase(
        test::SceneBuilder(GetParam()).Floor({0, 0, 16, 16}).Paint({0, 4, 3, 5}, {"door", "open"}).Build());
    Start(At(2, 1));
    refusesAll_ = true;
    Refuse("open");
    ASSERT_TRUE(navigator_->MoveTo(At(2, 8)));
    RunFor(30, [&] { EXPECT_GT(Distance(bot_.GetPosition(), At(2.5, 4.5)), 0.45); });
    ExpectArrivalAt(At(2, 8));
    EXPECT_EQ(refusals_, 1);
}

TEST_P(NavigatorInRooms, AsksOnTheGroundForALinkThatStartsInTheAir) {
    NavGraph& graph = MakeRooms().GetNavGraph();
    Fill(5, "fire");
    const auto top = *graph.AddVertex(GetParam().At(10, 5, 2), VertexPlacement::InAir);
    ASSERT_TRUE(graph.AddEdge(*graph.AddVertex(At(8, 5)), top, {.tag = "wire"}));
    ASSERT_TRUE(graph.AddEdge(top, *graph.AddVertex(At(12, 5)), {.tag = {"wire", "gate"}}));
    SetOff(&fears_);
    Refuse("gate");
    RunFor(30, [&] { EXPECT_FALSE(bot_.IsTraversingLink()); });
    ExpectArrivalAt(At(18, 5));
    EXPECT_EQ(refusals_, 1);
}

TEST_P(NavigatorInRooms, FailsOnceItsBotHasLostItsGround) {
    Database& database = MakeRooms();
    SetOff();
    RunFor(1);
    ASSERT_TRUE(database.AddObstacle(
        CylinderObstacle{.position = bot_.GetPosition(), .radius = 2, .cutsMesh = true}));
    RunFor(2);
    EXPECT_EQ(navigator_->GetState(), NavState::Moving);
    RunFor(2);
    EXPECT_EQ(navigator_->GetState(), NavState::Failed);
    EXPECT_EQ(navigator_->GetFailure(), NavigationFailure::StartOutside);
}

TEST_P(NavigatorInRooms, ATargetMayDestroyItOnItsFirstCall) {
    MakeRooms();
    Start(At(2, 5));
    EXPECT_FALSE(navigator_->MoveTo([&] {
        navigator_.reset();
        return std::optional(At(18, 5));
    }));
    EXPECT_EQ(bot_.GetController(), nullptr);
}

}  // namespace
}  // namespace wend
