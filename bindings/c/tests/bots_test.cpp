#include <algorithm>

#include "yard.h"

namespace wend::test {
namespace {

using Bots = Yard;

TEST_F(Bots, OneWalksToItsGoalByItsPolicyAndEventsTellOfIt) {
    const WendBot bot = AddBot(kSouth, offStreets);
    EXPECT_OK(wend_bot_go_to(bot, kNorth));
    const WendEvent found = TickUntil(WEND_EVENT_PATH_FOUND);
    EXPECT_EQ(found.userValue, 0x1234567890U);
    EXPECT_NEAR(found.cost, 2 * std::hypot(29.6, 4.6) + 10.8, 0.5);  // Its body and a margin clear the kerb.
    size_t count = 0;
    EXPECT_OK(wend_bot_get_path(found.bot, nullptr, 0, &count));
    EXPECT_GE(count, 4U);

    const WendEvent entered = TickUntil(WEND_EVENT_TAG_ENTERED);
    EXPECT_STREQ(entered.tag.name, "crosswalk");
    EXPECT_STREQ(StatusOf(bot).tag.name, "crosswalk");
    EXPECT_NEAR(StatusOf(bot).remainingDistance, 39.5, 1.5);
    EXPECT_RESULT(TickUntil(WEND_EVENT_TRIP_ENDED).result, WEND_OK);
    EXPECT_EQ(StatusOf(bot).tripState, WEND_TRIP_ARRIVED);
    EXPECT_LT(PlanDistance(StatusOf(bot).position, kNorth), 0.06);
    EXPECT_TRUE(Tick().empty());
    WendStats stats{};
    EXPECT_OK(wend_world_get_stats(world, &stats, sizeof stats));
    EXPECT_EQ(stats.bots.steps, 1U);
}

TEST_F(Bots, ATripThatFailsOrFallsShortSaysSo) {
    const WendBot bot = AddBot({38, 0, 5});
    EXPECT_OK(wend_bot_go_to(bot, kIsland));
    EXPECT_RESULT(TickUntil(WEND_EVENT_TRIP_ENDED).result, WEND_UNREACHABLE);
    const char* reason = nullptr;
    EXPECT_OK(wend_bot_get_reason(bot, &reason));
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "47", reason);

    WendNavigatorSettings settings = Defaults(wend_default_navigator_settings);
    settings.closestDistance = 10;
    EXPECT_OK(wend_bot_set_navigator_settings(bot, &settings));
    EXPECT_OK(wend_bot_go_to(bot, kIsland));
    EXPECT_RESULT(TickUntil(WEND_EVENT_TRIP_ENDED).result, WEND_PARTIAL);
    EXPECT_NEAR(StatusOf(bot).shortBy, 7.4, 0.3);
}

TEST_F(Bots, TheGameMayMoveOneAndCrossItsLinks) {
    const WendLink bridge = AddBridge(WEND_TRAVERSAL_JUMP);
    WendBotSettings settings = Defaults(wend_default_bot_settings);
    settings.isMovedByGame = settings.areLinksCrossedByGame = 1;
    WendVec3 at{35, 0, 5};
    const WendBot bot = AddBot(at, &settings);
    EXPECT_OK(wend_bot_go_to(bot, kIsland));
    EXPECT_RESULT(wend_bot_complete_link(bot), WEND_ERROR_WRONG_STATE);
    int ticksOnLink = 0;
    for (int tick = 0; tick < 400 && StatusOf(bot).tripState != WEND_TRIP_ARRIVED; ++tick) {
        Tick();
        const WendBotStatus status = StatusOf(bot);
        EXPECT_NEAR(PlanDistance(status.position, at), 0, 1e-3);
        if (status.state != WEND_BOT_TRAVERSING_LINK) {
            at = {at.x + status.velocity.x * kTick, 0, at.z + status.velocity.z * kTick};
        } else if (++ticksOnLink == 100) {
            EXPECT_EQ(status.link.generation, bridge.generation);
            EXPECT_EQ(status.traversal, WEND_TRAVERSAL_JUMP);
            at = status.linkTo;
            EXPECT_OK(wend_bot_complete_link(bot));
        }
        EXPECT_OK(wend_bot_set_position(bot, at));
    }
    EXPECT_EQ(ticksOnLink, 100);
    EXPECT_LT(PlanDistance(at, kIsland), 0.1);
}

TEST_F(Bots, ACrossingCanBeAborted) {
    AddBridge();
    const WendBot bot = AddBot({38, 0, 5});
    EXPECT_OK(wend_bot_go_to(bot, kIsland));
    EXPECT_NEAR(TickUntil(WEND_EVENT_LINK_ENTERED).linkTo.x, 45, 0.01);
    EXPECT_OK(wend_bot_abort_link(bot));
    EXPECT_EQ(TickUntil(WEND_EVENT_LINK_LEFT).isAborted, 1U);
}

TEST_F(Bots, OneWaitsAtADoorForTheGamesAnswer) {
    const WendVolume near = AddVolume({0, 10, 20, 11}, {"gate", "door", 1});
    AddVolume({20, 10, 41, 11}, {"gate", "door", 2});
    const WendBot bot = AddBot(kSouth);
    EXPECT_OK(wend_bot_set_stops_at(bot, "door", 1));
    EXPECT_OK(wend_bot_go_to(bot, kNorth));
    EXPECT_RESULT(wend_bot_answer_step(bot, 1), WEND_ERROR_WRONG_STATE);
    const WendEvent first = TickUntil(WEND_EVENT_STEP_REACHED);
    EXPECT_STREQ(first.tag.label, "door");
    EXPECT_EQ(first.volume.index, near.index);
    for (int tick = 0; tick < 40; ++tick) EXPECT_TRUE(Tick().empty());
    EXPECT_EQ(StatusOf(bot).tripState, WEND_TRIP_AT_STEP);

    EXPECT_OK(wend_bot_stop(bot));
    EXPECT_OK(wend_bot_go_to(bot, kNorth));
    EXPECT_EQ(TickUntil(WEND_EVENT_STEP_REACHED).tag.smartObjectId, 1U);
    EXPECT_OK(wend_bot_answer_step(bot, 0));
    EXPECT_EQ(TickUntil(WEND_EVENT_STEP_REACHED).tag.smartObjectId, 2U);
    EXPECT_OK(wend_bot_answer_step(bot, 1));
    EXPECT_RESULT(TickUntil(WEND_EVENT_TRIP_ENDED).result, WEND_OK);
}

/// A bot that has just asked at a door across the whole yard.
class BotAtDoor : public Yard {
public:
    BotAtDoor() {
        AddVolume({-1, 10, 41, 11}, {"gate", "door", 1});
        EXPECT_OK(wend_bot_set_stops_at(bot, "door", 1));
        EXPECT_OK(wend_bot_go_to(bot, kNorth));
        TickUntil(WEND_EVENT_STEP_REACHED);
    }
    void ExpectToAskAndWait() const {
        TickUntil(WEND_EVENT_STEP_REACHED);
        for (int tick = 0; tick < 40; ++tick) EXPECT_TRUE(Tick().empty());
        EXPECT_EQ(StatusOf(bot).tripState, WEND_TRIP_AT_STEP);
    }

    WendBot bot = AddBot(kSouth);
};

TEST_F(BotAtDoor, AsksOnEachVisitWhateverItWasToldOnTheLast) {
    for (const int answer : {-1, 1, 0}) {
        if (answer >= 0) {
            EXPECT_OK(wend_bot_answer_step(bot, answer));
        }
        EXPECT_OK(wend_bot_go_to(bot, kSouth));
        TickUntil(WEND_EVENT_TRIP_ENDED);
        EXPECT_OK(wend_bot_go_to(bot, kNorth));
        TickUntil(WEND_EVENT_STEP_REACHED);
    }
    for (int tick = 0; tick < 40; ++tick) EXPECT_TRUE(Tick().empty());
    EXPECT_EQ(StatusOf(bot).tripState, WEND_TRIP_AT_STEP);
}

TEST_F(BotAtDoor, AsksAgainWhenANewRouteBringsItBackUnanswered) {
    EXPECT_OK(wend_bot_replan(bot));
    ExpectToAskAndWait();
    EXPECT_OK(wend_bot_go_to(bot, {5, 0, 20}));
    ExpectToAskAndWait();
}

TEST_F(BotAtDoor, KeepsItsAnswerThroughANewPlan) {
    EXPECT_OK(wend_bot_answer_step(bot, 1));
    EXPECT_OK(wend_bot_replan(bot));
    EXPECT_RESULT(TickUntil(WEND_EVENT_TRIP_ENDED).result, WEND_OK);
}

TEST_F(BotAtDoor, DoesNotAskAgainInUpdatesOfNoTime) {
    for (int tick = 0; tick < 3; ++tick) {
        size_t count = 1;
        EXPECT_OK(wend_world_update(world, 0, nullptr));
        EXPECT_OK(wend_world_get_event_count(world, &count));
        EXPECT_EQ(count, 0U);
    }
}

TEST_F(Bots, AFailedSearchIsToldBeforeTheEndOfItsTripAndWithTheSameCause) {
    WendPolicyDesc desc = Defaults(wend_default_policy_desc);
    desc.priceTag = [](void*, const WendTag* tag) { return std::string(tag->name) == "street" ? NAN : 1.0F; };
    const WendPolicy broken = MakePolicy(desc);
    const auto expectFailure = [&](WendPolicy policy, WendVec3 goal, WendResult cause) {
        EXPECT_OK(wend_bot_go_to(AddBot(kSouth, policy), goal));
        std::vector<WendEvent> events;
        for (int tick = 0; tick < 100 && events.empty(); ++tick) events = Tick();
        ASSERT_EQ(events.size(), 2U);
        EXPECT_EQ(events[0].kind, WEND_EVENT_PATH_FAILED);
        EXPECT_EQ(events[1].kind, WEND_EVENT_TRIP_ENDED);
        for (const WendEvent& event : events) EXPECT_RESULT(event.result, cause);
        EXPECT_TRUE(Tick().empty());
    };
    expectFailure(anywhere, {500, 0, 5}, WEND_GOAL_OUTSIDE);
    expectFailure(broken, kNorth, WEND_ERROR_INVALID_COST);
    EXPECT_OK(wend_policy_destroy(broken));
}

TEST_F(Bots, OthersFollowChaseAndSurroundOne) {
    WendBotSettings fast = Defaults(wend_default_bot_settings);
    fast.maxSpeed = 3;
    const WendBot leader = AddBot({10, 0, 15});
    const WendBot follower = AddBot(kSouth, &fast);
    const WendBot chaser = AddBot(kNorth, &fast);
    const WendBot guard = AddBot({30, 0, 25}, &fast);
    EXPECT_OK(wend_bot_go_to(leader, {25, 0, 15}));
    EXPECT_OK(wend_bot_follow(follower, leader, {-2, -3}));
    EXPECT_OK(wend_bot_chase(chaser, leader, 3));
    EXPECT_OK(wend_bot_surround(guard, leader, 6, 1, 4));
    for (int tick = 0; tick < 400; ++tick) Tick();
    EXPECT_LT(PlanDistance(StatusOf(follower).position, {23, 0, 12}), 0.5);
    EXPECT_LT(PlanDistance(StatusOf(chaser).position, {25, 0, 15}), 3.1);
    EXPECT_LT(PlanDistance(StatusOf(guard).position, {25, 0, 21}), 0.5);

    EXPECT_FAILS(wend_bot_chase(leader, leader, 1), WEND_ERROR_INVALID_ARGUMENT, "itself");
    EXPECT_OK(wend_bot_remove(leader));
    AddBot({10, 0, 15});  // It takes the leader's slot.
    EXPECT_RESULT(TickUntil(WEND_EVENT_TRIP_ENDED).result, WEND_TARGET_LOST);
    EXPECT_RESULT(wend_bot_chase(chaser, leader, 1), WEND_ERROR_INVALID_HANDLE);
}

TEST_F(Bots, APlaceBehindAPlayerTurnsWithTheWayThatThePlayerWalks) {
    WendBotSettings settings = Defaults(wend_default_bot_settings);
    settings.maxSpeed = 3;
    const WendBot follower = AddBot({15, 0, 5}, &settings);
    settings.isMovedByGame = 1;
    settings.avoidance = WEND_AVOIDANCE_PASSIVE;
    const WendBot player = AddBot({20, 0, 5}, &settings);
    EXPECT_OK(wend_bot_follow(follower, player, {-3, 0}));
    for (int tick = 0; tick < 400; ++tick) {
        EXPECT_OK(
            wend_bot_set_position(player, {20, 0, 5 + kTick * static_cast<float>(std::min(tick, 300))}));
        Tick();
    }
    EXPECT_LT(PlanDistance(StatusOf(follower).position, {20, 0, 17}), 0.3);
}

TEST_F(Bots, AVehicleDrivesACurveAtTheSpeedThatItsFollowerAllows) {
    WendBotSettings settings = Defaults(wend_default_bot_settings);
    settings.turnRadius = 5;
    settings.mayReverse = 0;
    settings.maxSpeed = 10;
    const WendBot car = AddBot({20, 0, 8}, &settings);
    WendFollowerSettings follower = Defaults(wend_default_follower_settings);
    follower.maxSideAcceleration = 0.2F;
    EXPECT_OK(wend_bot_set_follower_settings(car, &follower));
    EXPECT_OK(wend_bot_set_policy(car, anywhere));
    EXPECT_OK(wend_bot_go_to(car, {10, 0, 20}));
    float farthest = 0;
    for (int tick = 0; tick < 2000 && StatusOf(car).tripState != WEND_TRIP_ARRIVED; ++tick) {
        Tick();
        const WendBotStatus status = StatusOf(car);
        farthest = std::max(farthest, status.position.x);
        if (status.position.x > 24) {
            EXPECT_LT(PlanDistance(status.velocity, {}), 1.3);  // The root of 0.2 times the radius is 1.
        }
    }
    EXPECT_EQ(StatusOf(car).tripState, WEND_TRIP_ARRIVED);
    EXPECT_GT(farthest, 24.9);
}

TEST_F(Bots, StoppingPausingTeleportingAndANewPolicyTakeEffect) {
    const WendBot bot = AddBot(kSouth);
    EXPECT_OK(wend_bot_go_to(bot, kNorth));
    TickUntil(WEND_EVENT_PATH_FOUND);
    EXPECT_OK(wend_bot_set_policy(bot, offStreets));
    EXPECT_GT(TickUntil(WEND_EVENT_PATH_FOUND).cost, 60);
    EXPECT_OK(wend_bot_replan(bot));
    EXPECT_GT(TickUntil(WEND_EVENT_PATH_FOUND).cost, 60);
    EXPECT_OK(wend_bot_set_paused(bot, 1));
    const WendVec3 frozen = StatusOf(bot).position;
    Tick();
    EXPECT_EQ(PlanDistance(StatusOf(bot).position, frozen), 0);
    EXPECT_OK(wend_bot_set_paused(bot, 0));
    EXPECT_RESULT(wend_bot_teleport(bot, {NAN, 0, 0}), WEND_ERROR_INVALID_ARGUMENT);
    EXPECT_EQ(StatusOf(bot).tripState, WEND_TRIP_MOVING);
    EXPECT_OK(wend_bot_teleport(bot, kIsland));
    Tick();
    EXPECT_EQ(StatusOf(bot).tripState, WEND_TRIP_IDLE);
    EXPECT_STREQ(StatusOf(bot).tag.name, "grass");
}

TEST_F(Bots, ASavedOneGoesOnAsAnother) {
    const WendBot first = AddBot(kSouth);
    EXPECT_OK(wend_bot_go_to(first, kNorth));
    TickUntil(WEND_EVENT_TAG_ENTERED);
    std::vector<char> bytes(1 << 16);
    size_t count = 0;
    EXPECT_OK(wend_bot_save(first, bytes.data(), bytes.size(), &count));
    EXPECT_OK(wend_bot_remove(first));
    const WendBot second = AddBot(kIsland);
    EXPECT_RESULT(wend_bot_restore(second, bytes.data(), count / 2), WEND_ERROR_BAD_FORMAT);
    EXPECT_OK(wend_bot_restore(second, bytes.data(), count));
    EXPECT_LT(PlanDistance(TickUntil(WEND_EVENT_TRIP_ENDED).position, kNorth), 0.06);
}

TEST_F(Bots, BadSettingsAndStepsChangeNothing) {
    const WendResult bad = WEND_ERROR_INVALID_ARGUMENT;
    const WendBot bot = AddBot(kSouth);
    WendBotSettings settings = Defaults(wend_default_bot_settings);
    settings.isMovedByGame = 1;
    settings.maxSpeed = NAN;
    EXPECT_FAILS(wend_bot_set_settings(bot, &settings), bad, "maxSpeed");
    settings.maxSpeed = 2;
    settings.priority = 40000;
    EXPECT_FAILS(wend_bot_set_settings(bot, &settings), bad, "priority");
    settings.priority = 0;
    settings.avoidance = -1;
    EXPECT_FAILS(wend_bot_set_settings(bot, &settings), bad, "avoidance");
    EXPECT_OK(wend_bot_get_settings(bot, &settings, sizeof settings));
    EXPECT_EQ(settings.isMovedByGame, 0U);
    EXPECT_EQ(settings.maxSpeed, 1.5F);
    EXPECT_EQ(settings.margin, WEND_AUTO);
    EXPECT_EQ(settings.body.radius, 0);
    WendFollowerSettings follower = Defaults(wend_default_follower_settings);
    follower.climbSpeed = NAN;
    EXPECT_RESULT(wend_bot_set_follower_settings(bot, &follower), bad);
    EXPECT_RESULT(wend_bot_go_to(bot, {0, NAN, 0}), bad);
    EXPECT_RESULT(wend_bot_set_stops_at(bot, nullptr, 1), bad);

    EXPECT_OK(wend_bot_go_to(bot, kNorth));
    TickUntil(WEND_EVENT_PATH_FOUND);
    EXPECT_FAILS(wend_world_update(world, NAN, nullptr), bad, "seconds");
    WendEvent event{};
    EXPECT_OK(wend_world_get_event(world, 0, &event, sizeof event));
    EXPECT_FAILS(wend_world_get_event(world, 99, &event, sizeof event), bad, "index");
}

TEST_F(Bots, TheTextOfAnEventOutlastsTheVolumeThatItTellsOf) {
    const char* const name = "a name that is too long to lie inside a string";
    const WendVolume volume = AddVolume({0, 6, 20, 8}, {.name = name});
    EXPECT_OK(wend_bot_go_to(AddBot(kSouth), kNorth));
    const WendEvent entered = TickUntil(WEND_EVENT_TAG_ENTERED);
    EXPECT_OK(wend_volume_remove(volume));
    EXPECT_OK(wend_sector_remove(sector));
    Update();
    EXPECT_STREQ(entered.tag.name, name);
}

}  // namespace
}  // namespace wend::test
