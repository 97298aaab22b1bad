#include <atomic>
#include <thread>

#include "yard.h"

namespace wend::test {
namespace {

using Threads = Yard;

TEST_F(Threads, SeveralQueryOneDatabaseWithOnePolicyAndKeepTheirOwnMessages) {
    const float expected = PathCost(offStreets, kSouth, kNorth);
    std::vector<std::jthread> threads;
    for (const bool isEven : {true, false, true, false}) {
        threads.emplace_back([&, isEven] {
            WendQuery own{};
            WendPathOptions options = Defaults(wend_default_path_options);
            options.body.radius = isEven ? 0 : 0.8F;
            EXPECT_OK(wend_query_create(database, &own));
            for (int round = 0; round < 100; ++round) {
                WendPathInfo info{};
                EXPECT_OK(
                    wend_query_find_path(own, offStreets, kSouth, kNorth, &options, &info, sizeof info));
                EXPECT_NEAR(info.cost, expected, 0.05);
                EXPECT_FAILS(wend_query_can_go(own, isEven ? WendPolicy{} : WendPolicy{own.bits}, kSouth,
                                               kNorth, nullptr, nullptr, 0),
                             WEND_ERROR_INVALID_HANDLE, isEven ? "null" : "WendQuery");
            }
            EXPECT_OK(wend_query_destroy(own));
        });
    }
}

TEST_F(Threads, AnEditThatMeetsAQueryIsBusyAndNeverARace) {
    std::atomic<bool> isOver = false;
    std::jthread asker([&] {
        while (!isOver) {
            const WendResult result = FindPath(offStreets, kSouth, kNorth);
            EXPECT_TRUE(result == WEND_OK || result == WEND_ERROR_BUSY) << result;
            std::this_thread::yield();
        }
    });
    WendObstacleDesc desc = Defaults(wend_default_obstacle_desc);
    desc.cutsMesh = 1;
    for (int edit = 0; edit < 20; ++edit) {
        desc.position = {static_cast<float>(edit + 2), 0, 28};
        while (wend_obstacle_add(database, &desc, nullptr) == WEND_ERROR_BUSY) std::this_thread::yield();
        while (wend_database_update(database, nullptr) == WEND_ERROR_BUSY) std::this_thread::yield();
    }
    isOver = true;
}

// As a garbage collector's finalizers do.
TEST_F(Threads, AnotherMayDestroyWorldsAndQueriesWhileTheirDatabaseIsEdited) {
    WendBotSettings large = Defaults(wend_default_bot_settings);
    large.body.radius = 1;
    WendPathOptions options = Defaults(wend_default_path_options);
    options.body.radius = 0.7F;
    EXPECT_OK(FindPath(anywhere, kSouth, kNorth, &options));
    AddBridge();
    for (int index = 0; index < 20; ++index) {
        const WendBot bot = AddBot({2 + 1.9F * static_cast<float>(index), 0, 5}, offStreets,
                                   index % 2 == 0 ? &large : nullptr);
        EXPECT_OK(wend_bot_go_to(bot, index % 3 == 0 ? kNorth : kIsland));
        Tick();
    }
    const std::jthread finalizer([&] {
        EXPECT_OK(wend_query_destroy(query));
        EXPECT_OK(wend_policy_destroy(offStreets));
        EXPECT_OK(wend_world_destroy(world));
    });
    for (int edit = 0; edit < 5; ++edit) EXPECT_OK(wend_volume_remove(AddVolume({1, 1, 30, 8}, {})));
}

TEST_F(Threads, OfTwoThatDestroyOneHandleOneSucceeds) {
    std::vector<WendPolicy> policies(3000);
    for (WendPolicy& policy : policies) EXPECT_OK(wend_policy_create(nullptr, &policy));
    std::atomic<size_t> destroyed = 0;
    const auto destroyAll = [&] {
        for (const WendPolicy policy : policies) {
            WendPolicy successor{};
            if (wend_policy_destroy(policy) == WEND_OK) ++destroyed;
            EXPECT_OK(wend_policy_create(nullptr, &successor));
            EXPECT_OK(wend_policy_destroy(successor));
        }
    };
    std::thread other(destroyAll);
    destroyAll();
    other.join();
    EXPECT_EQ(destroyed, policies.size());
}

TEST_F(Threads, AWorldGivesTheSameCrowdOnAnyNumber) {
    const auto run = [&](uint32_t threads) {
        WendWorldSettings settings = Defaults(wend_default_world_settings);
        settings.threads = threads;
        EXPECT_OK(wend_world_destroy(world));
        EXPECT_OK(wend_world_create(&settings, &world));
        EXPECT_OK(wend_world_add_database(world, database));
        std::vector<WendBot> bots;
        for (int index = 0; index < 150; ++index) {
            const int row = index / 30;
            const WendVec3 at{static_cast<float>(2 + index % 30), 0, static_cast<float>(2 + row)};
            EXPECT_OK(wend_bot_go_to(bots.emplace_back(AddBot(at, offStreets)), {at.x, 0, 30 - at.z}));
        }
        std::vector<float> trace(40);
        for (float& eventCount : trace) eventCount = static_cast<float>(Tick().size());
        for (const WendBot bot : bots) trace.push_back(StatusOf(bot).position.x);
        return trace;
    };
    EXPECT_OK(wend_database_prepare_costs(database, offStreets));
    const std::vector<float> alone = run(1);
    EXPECT_EQ(run(3), alone);
}

}  // namespace
}  // namespace wend::test
