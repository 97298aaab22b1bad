// Signals and links, together so that Boost.Signals2 is compiled once.
#include <cmath>
#include <string>

#include "support/stage.h"
#include "wend/bot/link_motion.h"
#include "wend/bot/signals.h"
#include "wend/database/threat_cost_map.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(Events);
WEND_PLACED_SUITE(Links);

using Handler = std::function<void(const BotEvent&)>;

void Connect(BotSignal& signal, const Handler& handler) {
    signal.connect(handler);
}

/// Keeps what a signal fires.
struct Log : std::vector<BotEvent> {
    explicit Log(BotSignal& signal) {
        Connect(signal, [this](const BotEvent& event) { push_back(event); });
    }
};

NavData WallWithTwoGaps(const Placement& placement) {
    return SceneBuilder(placement)
        .Floor({0, 0, 20, 20})
        .Hole({9, -1, 11, 4})
        .Hole({9, 6, 11, 14})
        .Hole({9, 16, 11, 21})
        .Build();
}

NavData TwoRooms(const Placement& placement, double heightOfSecond = 0) {
    return SceneBuilder(placement).Floor({0, 0, 9, 10}).Floor({11, 0, 20, 10}, {}, heightOfSecond).Build();
}

LinkId AddLink(Stage& stage, LinkDesc link = {}, double height = 0) {
    link.from = stage.At(8, 5);
    link.to = stage.At(12, 5, height);
    const LinkId id = Must(stage.database.GetNavGraph().AddLink(link));
    stage.database.Update();
    return id;
}

const Prices kFearsFire{{{"fire", kNever}, {"mud", 5}}};

TEST_P(Events, OnlyTheBotWhoseGapClosesIsToldAndOnlyOnce) {
    Stage stage(GetParam(), WallWithTwoGaps(GetParam()));
    const BotDesc desc{.profile = ProfileOf<Allowing>(&kFearsFire), .settings = {.margin = 0.0F}};
    const Bot a = stage.Send(stage.At(2, 5), stage.At(18, 5), desc);
    const Bot b = stage.Send(stage.At(2, 15), stage.At(18, 15), desc);
    const Log blockedA(a.GetSignals()->Blocked);
    const Log blockedB(b.GetSignals()->Blocked);
    const Log arrivedB(b.GetSignals()->Arrived);
    Must(stage.world.Update(0));
    const VolumeId fire = Must(stage.database.AddTagVolume({stage.Around({9, 3, 11, 7}), "fire"}));
    stage.Run(1);
    Must(stage.database.AddTagVolume({stage.Around({14, 3, 15, 7}), "mud"}));
    stage.Run(12);

    ASSERT_EQ(blockedA.size(), 1U);
    EXPECT_LT(Distance(blockedA[0].position, stage.At(9, 5)), 0.01);
    EXPECT_TRUE(blockedA[0].tag != nullptr && blockedA[0].tag->Is("fire") && blockedA[0].bot == a);
    EXPECT_TRUE(a.GetOutput().needsNewPath);
    EXPECT_TRUE(blockedB.empty());
    EXPECT_EQ(arrivedB.size(), 1U);

    Must(stage.database.RemoveTagVolume(fire));
    Must(stage.world.Update(0));
    EXPECT_EQ(a.GetState(), BotState::Moving);
    Must(stage.database.AddTagVolume({stage.Around({9, 3, 11, 7}), "fire"}));
    Must(stage.world.Update(0));
    EXPECT_EQ(a.RequestPathBlocking(stage.At(18, 5)), PathResult::Found);
    EXPECT_NEAR(a.GetPath().Length(), 2 * std::hypot(7, 9) + 2, 0.02);
    EXPECT_TRUE(stage.RunUntil(20, a, BotState::Arrived));
}

TEST_P(Events, ForbiddenGroundDroppedOnABotHasAWayOutOnItsOwnFloor) {
    Stage stage(GetParam(),
                SceneBuilder(GetParam()).Floor({0, 0, 20, 10}).Floor({0, 0, 20, 10}, {}, 2.5).Build());
    const Bot bot =
        stage.Send(stage.At(5, 5, 2.5), stage.At(18, 5, 2.5), {.profile = ProfileOf<Allowing>(&kFearsFire)});
    Must(stage.database.AddTagVolume({stage.Around({1, 1, 8, 9}, 2.5), "fire"}));
    stage.Run(1);
    EXPECT_EQ(bot.GetState(), BotState::OnForbiddenGround);
    EXPECT_TRUE(bot.GetOutput().needsNewPath);
    Must(bot.RequestPath(stage.At(18, 5, 2.5)));
    EXPECT_TRUE(stage.RunUntil(10, [&] {
        EXPECT_NEAR(bot.GetPosition().y, stage.At(0, 0, 2.5).y, 1e-3);
        EXPECT_FALSE(bot.GetOutput().needsNewPath);
        return bot.GetState() == BotState::Arrived;
    }));
}

TEST_P(Events, ChangesAheadAreToldAndChangesBehindAreNot) {
    Stage stage(GetParam(), SceneBuilder(GetParam()).Floor({0, 0, 20, 10}).Build());
    const Bot bot =
        stage.Send(stage.At(2, 5), stage.At(18, 5), {.profile = ProfileOf<PricedByTag>(&kFearsFire)});
    const Log dearer(bot.GetSignals()->CostChanged);
    const Log blocked(bot.GetSignals()->Blocked);
    stage.Run(4);
    Must(stage.database.AddTagVolume({stage.Around({5, 4, 6, 6}), "mud"}));
    stage.Tick();
    Must(stage.database.AddTagVolume(TagVolume::Hole(stage.Around({1, 4, 4, 6}))));
    stage.Tick();
    EXPECT_TRUE(dearer.empty());

    const float x = stage.Local(bot.GetPosition()).x;
    Must(stage.database.AddTagVolume({stage.Around({12, 4, 14, 6}), "mud"}));
    stage.Tick();
    EXPECT_TRUE(bot.GetOutput().needsNewPath);
    EXPECT_TRUE(stage.RunUntil(10, bot, BotState::Arrived));
    ASSERT_EQ(dearer.size(), 1U);
    EXPECT_NEAR(dearer[0].cost, 18 - x + 2 * 4, 0.02);
    EXPECT_TRUE(blocked.empty());
}

TEST_P(Events, APathIsBlockedWhenTheGroundInsideItsTurnGoes) {
    Stage stage(GetParam(), SceneBuilder(GetParam()).Floor({0, 0, 12, 24}).Floor({12, 12, 24, 24}).Build());
    const Prices prices{{{"fire", kNever}}};
    const Bot bot =
        stage.Send(stage.At(10, 2), stage.At(22, 14), {.profile = ProfileOf<PricedByTag>(&prices)});
    const Log blocked(bot.GetSignals()->Blocked);
    stage.Run(1);
    Must(stage.database.AddTagVolume({stage.Around({-1, 12, 12, 25}), "fire"}));
    stage.Run(20);
    EXPECT_EQ(bot.GetState(), BotState::Blocked);
    EXPECT_EQ(blocked.size(), 1U);
}

TEST(Signals, ACostMapMakesAPathDearer) {
    struct Wary : TraverseLogicWithCostPerTriangle<> {
        using UserData = ThreatCostMap;
        static bool CanTraverseNavTriangle(ThreatCostMap* map, NavTriangle triangle, float* multiplier) {
            *multiplier = map->GetCostMultiplier(triangle);
            return true;
        }
    };
    Stage stage({}, SceneBuilder({}).Floor({0, 0, 20, 10}, {}, 0, 1).Build());
    ThreatCostMap map;
    map.BindToDatabase(&stage.database);
    const Bot bot = stage.Send({2, 0, 5}, {18, 0, 5}, {.profile = ProfileOf<Wary>(&map)});
    const Log dearer(bot.GetSignals()->CostChanged);
    stage.Run(1);
    Must(map.SetThreats(std::array{Threat{{12, 0, 5}, 4}}));
    stage.database.Update();  // Within a budget the costs would change again, when the finer triangles come.
    stage.Run(1);
    EXPECT_EQ(dearer.size(), 1U);
    EXPECT_EQ(bot.GetState(), BotState::Moving);
}

TEST(Signals, NewUserDataAndClosedVolumesHaveThePathCheckedAgain) {
    Stage stage({}, SceneBuilder({}).Floor({0, 0, 20, 10}).Build());
    const VolumeId door = Must(stage.database.AddTagVolume({stage.Around({9, -1, 11, 11}), "fire"}));
    stage.database.Update();
    Prices prices;
    const Bot bot = stage.Send({2, 0, 5}, {18, 0, 5}, {.profile = ProfileOf<Allowing>(&prices)});
    const auto stateAfter = [&](const Status& change) {
        Must(change);
        stage.Tick();
        return bot.GetState();
    };
    EXPECT_EQ(stateAfter(bot.SetBotTraverseLogicUserData(&kFearsFire)), BotState::Blocked);
    EXPECT_EQ(stateAfter(bot.SetBotTraverseLogicUserData(nullptr)), BotState::Moving);
    EXPECT_EQ(stateAfter(bot.SetClosedVolumes(std::array{door})), BotState::Blocked);
    EXPECT_EQ(stateAfter(bot.SetClosedVolumes({})), BotState::Moving);

    // Unannounced, it is found out at the border.
    prices = kFearsFire;
    EXPECT_TRUE(stage.RunUntil(10, bot, BotState::Blocked));
    EXPECT_NEAR(bot.GetPosition().x, 9, 0.002);
}

TEST_P(Events, TagsAreToldEvenWhenCrossedWithinOneTick) {
    for (const bool movesItself : {true, false}) {
        Stage stage(GetParam(), SceneBuilder(GetParam())
                                    .Floor({0, 0, 20, 10})
                                    .Paint({9, -1, 9.2, 11}, "wire")
                                    .Paint({14, -1, 21, 11}, "sand")
                                    .Build());
        const Bot bot = stage.Send(stage.At(2, 5), stage.At(18, 5),
                                   {.settings = {.maxSpeed = 30, .maxAcceleration = HUGE_VALF}});
        Must(bot.SetUpdatePosition(movesItself));
        std::string told;
        Connect(bot.GetSignals()->TagEntered,
                [&](const BotEvent& event) { told += '+' + event.tag->GetName(); });
        Connect(bot.GetSignals()->TagLeft,
                [&](const BotEvent& event) { told += '-' + event.tag->GetName(); });
        stage.Run(1);
        EXPECT_EQ(told, "-ground+wire-wire+ground-ground+sand");
        EXPECT_EQ(bot.GetNavTag()->GetName(), "sand");
    }
}

TEST(Signals, SearchesAndStallsAreTold) {
    Stage stage({}, TwoRooms({}));
    const Bot bot = Must(stage.world.AddBot({.position = {2, 0, 5}}));
    const Log found(bot.GetSignals()->PathFound);
    const Log failed(bot.GetSignals()->PathFailed);
    const Log stuck(bot.GetSignals()->Stuck);
    Connect(bot.GetSignals()->PathFailed, [&](const BotEvent& event) {
        EXPECT_EQ(stage.world.Update(0.1F).GetError().code, ErrorCode::WrongState);
        Must(event.bot.RequestPath({8, 0, 5}));
    });
    Must(bot.RequestPath({18, 0, 5}));
    EXPECT_TRUE(stage.RunUntil(3.2, bot, BotState::Stuck));  // The game never moves it.
    stage.Run(5);
    ASSERT_TRUE(found.size() == 1 && failed.size() == 1 && stuck.size() == 1);
    EXPECT_EQ(failed[0].result, PathResult::Unreachable);
    EXPECT_FLOAT_EQ(found[0].cost, 6);
    stage.bots.push_back(bot);
    EXPECT_TRUE(stage.RunUntil(5, bot, BotState::Arrived));
}

struct CountingLink : LinkObject {
    void OnLinkEntered(const BotEvent& /*event*/) override {
        mostUsers = std::max(mostUsers, ++entries - exits);
    }
    void OnLinkExited(const BotEvent& /*event*/) override { ++exits; }
    int entries = 0;
    int exits = 0;
    int mostUsers = 0;
};

std::shared_ptr<CountingLink> Count(Stage& stage, LinkId link) {
    auto counter = std::make_shared<CountingLink>();
    Must(stage.world.SetLinkObject(stage.database, link, counter));
    return counter;
}

TEST_P(Links, ACrossingIsSeenOnceInEachOfFourWays) {
    for (const bool movesItself : {true, false}) {
        Stage stage(GetParam(), TwoRooms(GetParam()));
        const LinkId link = AddLink(stage, {.tag = "fire"});
        const auto counter = Count(stage, link);
        const Bot zombie = Must(
            stage.world.AddBot({.position = stage.At(2, 2), .profile = ProfileOf<Allowing>(&kFearsFire)}));
        EXPECT_EQ(zombie.RequestPathBlocking(stage.At(18, 5)), PathResult::Unreachable);
        const Bot human = stage.Send(stage.At(2, 5), stage.At(18, 5));
        Must(human.SetUpdatePosition(movesItself));
        const std::array logs{std::make_unique<Log>(counter->LinkEntered),
                              std::make_unique<Log>(counter->LinkExited),
                              std::make_unique<Log>(human.GetSignals()->LinkEnter),
                              std::make_unique<Log>(human.GetSignals()->LinkExit)};
        double onLink = 0;
        EXPECT_TRUE(stage.RunUntil(11.2, [&] {
            onLink += human.IsTraversingLink() ? stage.tick : 0;
            return human.GetState() == BotState::Arrived;
        }));
        EXPECT_NEAR(onLink, 4 / 1.5, 0.11);
        EXPECT_TRUE(counter->entries == 1 && counter->exits == 1);
        for (const auto& log : logs) {
            ASSERT_EQ(log->size(), 1U);
            EXPECT_TRUE(log->front().traversal.link == link && !log->front().isAborted);
            EXPECT_LT(Distance(log->front().traversal.exitPosition, stage.At(12, 5)), 0.002);
        }
    }
}

TEST(Link, TheLinkOrTheBotMayBeRemovedInAnyHandler) {
    for (int variant = 0; variant < 8; ++variant) {
        const bool removesBot = (variant & 1) != 0;
        const bool onEntry = (variant & 2) != 0;
        Stage stage({}, TwoRooms({}));
        const LinkId link = AddLink(stage);
        const auto counter = Count(stage, link);
        const Bot bot = stage.Send({2, 0, 5}, {18, 0, 5});
        BotSignal& ofLink = onEntry ? counter->LinkEntered : counter->LinkExited;
        BotSignal& ofBot = onEntry ? bot.GetSignals()->LinkEnter : bot.GetSignals()->LinkExit;
        Connect((variant & 4) != 0 ? ofLink : ofBot, [&, bot](const BotEvent& /*event*/) {
            Must(removesBot ? stage.world.RemoveBot(bot) : stage.database.GetNavGraph().RemoveLink(link));
        });
        stage.Run(12);
        EXPECT_EQ(bot.GetState(), removesBot ? BotState::Removed : BotState::Arrived) << variant;
        EXPECT_TRUE(counter->entries == 1 && counter->exits == 1) << variant;
        EXPECT_EQ(stage.world.GetLinkObject(stage.database, link), removesBot ? counter.get() : nullptr);
    }
}

TEST(Link, OneThatIsSwitchedOffBlocksThePath) {
    Stage stage({}, TwoRooms({}));
    const LinkId link = AddLink(stage);
    const Bot bot = stage.Send({2, 0, 5}, {18, 0, 5});
    const Log blocked(bot.GetSignals()->Blocked);
    stage.Tick();
    Must(stage.database.GetNavGraph().SetLinkEnabled(link, false));
    stage.Run(1);
    ASSERT_EQ(blocked.size(), 1U);
    EXPECT_EQ(blocked[0].traversal.link, link);
    Must(stage.database.GetNavGraph().SetLinkEnabled(link, true));
    EXPECT_TRUE(stage.RunUntil(12, bot, BotState::Arrived));
}

TEST_P(Links, TheGameMayTakeOverAbortAndGiveOrdersMeanwhile) {
    Stage stage(GetParam(), TwoRooms(GetParam()));
    AddLink(stage);
    const Bot bot = stage.Send(stage.At(2, 5), stage.At(18, 5));
    const Log exits(bot.GetSignals()->LinkExit);
    Must(bot.SetAutoTraverseLinks(false));
    EXPECT_EQ(bot.AbortLinkTraversal().GetError().code, ErrorCode::WrongState);
    stage.Run(10);
    EXPECT_LT(Distance(bot.CurrentLinkTraversal().value_or(LinkTraversal{}).botPosition, stage.At(8, 5)),
              0.005);
    Must(bot.SetPosition(stage.At(10, 5, 1)));
    stage.Tick();
    Must(bot.AbortLinkTraversal());
    EXPECT_EQ(bot.GetState(), BotState::Idle);
    EXPECT_LT(Distance(bot.GetPosition(), stage.At(8, 5)), 0.005);

    Must(bot.RequestPath(stage.At(18, 5)));
    ASSERT_TRUE(stage.RunUntil(1, bot, BotState::TraversingLink));
    EXPECT_EQ(bot.RequestPathBlocking(stage.At(12, 9)), PathResult::NotDone);
    stage.Run(1);
    EXPECT_TRUE(bot.IsTraversingLink() && bot.IsComputingNewPath());
    Must(bot.CompleteLinkTraversal());
    EXPECT_TRUE(stage.RunUntil(3, bot, BotState::Arrived));
    EXPECT_LT(Distance(bot.GetPosition(), stage.At(12, 9)), 0.005);
    EXPECT_TRUE(exits.size() == 2 && exits[0].isAborted && !exits[1].isAborted);
}

TEST(Link, AStopInAChainThroughTheAirWaitsForTheGround) {
    Stage stage({}, TwoRooms({}));
    NavGraph& graph = stage.database.GetNavGraph();
    const GraphVertexId bend = Must(graph.AddVertex({10, 6, 5}, VertexPlacement::InAir));
    Must(graph.AddEdge(Must(graph.AddVertex({8, 0, 5})), bend));
    Must(graph.AddEdge(bend, Must(graph.AddVertex({12, 0, 5}))));
    stage.database.Update();
    const Bot bot = stage.Send({7, 0, 5}, {18, 0, 5});
    const Log entries(bot.GetSignals()->LinkEnter);
    ASSERT_TRUE(stage.RunUntil(2, bot, BotState::TraversingLink));
    Must(bot.Stop());
    EXPECT_TRUE(stage.RunUntil(9, bot, BotState::Idle));
    EXPECT_LT(Distance(bot.GetPosition(), {12, 0, 5}), 0.005);
    EXPECT_EQ(entries.size(), 2U);
}

TEST_P(Links, AJumpPeaksAboveTheHigherEndAndALadderIsClimbedUpright) {
    for (const LinkTraversalKind kind : {LinkTraversalKind::Jump, LinkTraversalKind::Ladder}) {
        Stage stage(GetParam(), TwoRooms(GetParam(), 3));
        AddLink(stage, {.twoWay = true, .traversal = kind}, 3);
        const Bot bot = stage.Send(stage.At(7, 5), stage.At(7, 5));
        for (const Vec3f goal : {stage.At(13, 5, 3), stage.At(7, 5)}) {
            Must(bot.RequestPath(goal));
            float peak = 0;
            double onLink = 0;
            EXPECT_TRUE(stage.RunUntil(10, [&] {
                const float height = bot.GetPosition().y - stage.At(0, 0).y;
                peak = std::max(peak, height);
                onLink += bot.IsTraversingLink() ? stage.tick : 0;
                const bool isClimbing = kind == LinkTraversalKind::Ladder && height > 0.01 && height < 2.99;
                EXPECT_TRUE(!isClimbing || PlanDistance(bot.GetPosition(), stage.At(8, 5)) < 0.005);
                return bot.GetState() == BotState::Arrived;
            }));
            EXPECT_NEAR(peak, kind == LinkTraversalKind::Jump ? 3.5 : 3, 0.005);
            EXPECT_NEAR(onLink, kind == LinkTraversalKind::Jump ? 5 / 1.5 : 3 + 4 / 1.5, 0.06);
        }
    }
    EXPECT_EQ(LinkMotion::Jump({}, {0.1F, 0, 0}, 5, 0.5F, 0.4F).GetDuration(), 0.4F);
}

TEST(Link, ABallisticLaunchLandsOnTheExitOrRecovers) {
    Stage stage({}, TwoRooms({}, 1));
    AddLink(stage, {}, 1);
    const Bot bot = stage.Send({7, 0, 5}, {18, 1, 5});
    BallisticLaunch launch;
    EXPECT_FALSE(launch.Launch(bot));
    ASSERT_TRUE(stage.RunUntil(2, bot, BotState::TraversingLink));
    Must(launch.Launch(bot));
    EXPECT_FALSE(Must(launch.Land({6, 0, 7})));

    ASSERT_TRUE(stage.RunUntil(4, bot, BotState::TraversingLink));
    Vec3f velocity = Must(launch.Launch(bot, 10, 0.8F));
    EXPECT_NEAR(velocity.y, 6, 1e-4);  // Rises 1.8 m in 0.6 s, and falls 0.8 m in 0.4 s.
    EXPECT_NEAR(velocity.x, 4, 0.005);
    EXPECT_FALSE(bot.GetUpdatePosition());
    for (int tick = 0; tick < 20; ++tick) {
        Must(bot.SetPosition(bot.GetPosition() + (velocity - Vec3f{0, 0.25F, 0}) * 0.05F));
        velocity.y -= 0.5F;
        stage.Tick();
    }
    EXPECT_TRUE(Must(launch.Land(bot.GetPosition(), 0.01F)));
    EXPECT_TRUE(bot.GetUpdatePosition() && bot.GetAutoTraverseLinks());
    EXPECT_TRUE(stage.RunUntil(5, bot, BotState::Arrived));
}

TEST_P(Links, AFastBotSlowsForATurnAtTheExit) {
    Stage stage(GetParam(), TwoRooms(GetParam()));
    AddLink(stage);
    const Bot bot = stage.Send(stage.At(1, 5), stage.At(12, 9.5), {.settings = {.maxSpeed = 6}});
    EXPECT_TRUE(stage.RunUntil(10, [&] {
        EXPECT_LT(stage.Local(bot.GetPosition()).x, 12.2);
        return bot.GetState() == BotState::Arrived;
    }));
}

TEST_P(Links, ABotThatCannotUseItsTurnLetsOthersGo) {
    for (const bool isHeldByGame : {false, true}) {
        Stage stage(GetParam(), TwoRooms(GetParam()));
        AddLink(stage, {.twoWay = true, .capacity = 1});
        stage.Send(stage.At(7.5, 5), stage.At(18, 2));
        const Bot held = stage.Send(stage.At(6.5, 5), stage.At(18, 8));
        const Bot other = stage.Send(stage.At(16, 5), stage.At(8, 1));
        stage.Run(2.5);
        Must(isHeldByGame ? held.SetUpdatePosition(false) : held.SetSettings({.maxSpeed = 0}));
        std::erase(stage.bots, held);
        EXPECT_TRUE(stage.RunUntil(20, other, BotState::Arrived));
        Must(isHeldByGame ? held.SetUpdatePosition(true) : held.SetSettings({}));
        EXPECT_TRUE(stage.RunUntil(20, held, BotState::Arrived));
    }
}

TEST_P(Links, OneWithALimitIsTakenInTurnsFromBothEnds) {
    for (const std::uint32_t capacity : {1U, 3U, 0U}) {
        Stage stage(GetParam(), TwoRooms(GetParam()));
        const auto counter = Count(stage, AddLink(stage, {.twoWay = true, .capacity = capacity}));
        for (int z = 1; z <= 8; ++z) {
            stage.Send(stage.At(4, z), stage.At(18, z));
            stage.Send(stage.At(16, z), stage.At(2, z));
        }
        EXPECT_TRUE(stage.RunUntil(100, [&] { return stage.HaveAllArrived(); })) << capacity;
        EXPECT_EQ(counter->exits, 16);
        EXPECT_TRUE(capacity == 0 ? counter->mostUsers > 3
                                  : counter->mostUsers == static_cast<int>(capacity));
    }
}

}  // namespace
}  // namespace wend::test
