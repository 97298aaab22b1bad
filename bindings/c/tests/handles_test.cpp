#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>
#include <random>

#include "yard.h"

namespace wend::test {
namespace {

using Handles = Yard;
constexpr WendResult kInvalid = WEND_ERROR_INVALID_HANDLE;

/// Calls every function that takes a handle of the first five kinds as its subject, with these bits.
std::vector<WendResult> CallAllWith(uint64_t bits, const Yard& yard) {
    const WendNavData navData{bits};
    const WendDatabase database{bits};
    const WendPolicy policy{bits};
    const WendQuery query{bits};
    const WendWorld world{bits};
    WendMeshInfo info{};
    WendStats stats{};
    WendEvent event{};
    WendQuery made{};
    WendBot bot{};
    WendBotDesc desc = Defaults(wend_default_bot_desc);
    desc.policy = policy;
    const WendObstacleDesc obstacle = Defaults(wend_default_obstacle_desc);
    size_t count = 0;
    uint64_t revision = 0;
    return {wend_nav_data_save(navData, ""),
            wend_nav_data_encode(navData, nullptr, 0, &count),
            wend_nav_data_prepare(navData),
            wend_nav_data_get_info(navData, &info, sizeof info),
            wend_sector_add(yard.database, navData, nullptr),
            wend_sector_replace(yard.sector, navData),
            wend_database_update(database, nullptr),
            wend_database_prepare_costs(database, yard.anywhere),
            wend_database_prepare_costs(yard.database, policy),
            wend_database_keep_body(database, {}),
            wend_database_release_body(database, {}),
            wend_database_get_info(database, &info, sizeof info),
            wend_database_get_revision(database, &revision),
            wend_database_get_triangles(database, nullptr, 0, &count),
            wend_database_get_stats(database, &stats, sizeof stats),
            wend_sector_add(database, yard.navData, nullptr),
            wend_volume_add(database, nullptr, nullptr),
            wend_obstacle_add(database, &obstacle, nullptr),
            wend_link_add(database, nullptr, nullptr),
            wend_query_create(database, &made),
            wend_query_find_closest_point(query, yard.anywhere, kSouth, nullptr, nullptr, 0),
            wend_query_find_path(query, yard.anywhere, kSouth, kNorth, nullptr, nullptr, 0),
            wend_query_find_path(yard.query, policy, kSouth, kNorth, nullptr, nullptr, 0),
            wend_query_get_path(query, nullptr, 0, &count),
            wend_query_find_travel_cost(query, yard.anywhere, kSouth, kNorth, nullptr, nullptr),
            wend_query_can_go(query, yard.anywhere, kSouth, kNorth, nullptr, nullptr, 0),
            wend_query_cast_ray(query, yard.anywhere, kSouth, {}, nullptr, nullptr, 0),
            wend_query_slide(query, yard.anywhere, kSouth, {}, nullptr, nullptr, 0),
            wend_query_price_polyline(query, yard.anywhere, &kSouth, 1, nullptr, nullptr, 0),
            wend_world_add_database(world, yard.database),
            wend_world_add_database(yard.world, database),
            wend_world_remove_database(world, yard.database),
            wend_world_remove_database(yard.world, database),
            wend_world_update(world, kTick, nullptr),
            wend_world_get_event_count(world, &count),
            wend_world_get_event(world, 0, &event, sizeof event),
            wend_world_get_stats(world, &stats, sizeof stats),
            wend_bot_add(world, &desc, nullptr, &bot),
            wend_bot_add(yard.world, &desc, nullptr, &bot),
            wend_nav_data_destroy(navData),
            wend_database_destroy(database),
            wend_policy_destroy(policy),
            wend_query_destroy(query),
            wend_world_destroy(world)};
}

/// The same for the five kinds that live in a database or a world.
std::vector<WendResult> CallAllWith(WendBot bot, const Yard& yard) {
    const auto sector = std::bit_cast<WendSector>(bot);
    const auto volume = std::bit_cast<WendVolume>(bot);
    const auto obstacle = std::bit_cast<WendObstacle>(bot);
    const auto link = std::bit_cast<WendLink>(bot);
    const WendTag tag{};
    const WendObstacleDesc desc = Defaults(wend_default_obstacle_desc);
    WendLinkInfo info{};
    WendBotSettings settings{};
    WendBotStatus status{};
    const char* reason = nullptr;
    size_t count = 0;
    return {wend_sector_replace(sector, yard.navData),
            wend_sector_get_links(sector, nullptr, 0, &count),
            wend_sector_remove(sector),
            wend_volume_set_tag(volume, &tag),
            wend_volume_remove(volume),
            wend_obstacle_set(obstacle, &desc),
            wend_obstacle_remove(obstacle),
            wend_link_set_enabled(link, 0),
            wend_link_set_tag(link, &tag),
            wend_link_set_cost(link, 1),
            wend_link_get_info(link, &info, sizeof info),
            wend_link_remove(link),
            wend_bot_go_to(bot, kNorth),
            wend_bot_chase(bot, bot, 1),
            wend_bot_follow(bot, bot, {}),
            wend_bot_surround(bot, bot, 1, 0, 1),
            wend_bot_stop(bot),
            wend_bot_replan(bot),
            wend_bot_set_paused(bot, 1),
            wend_bot_teleport(bot, kNorth),
            wend_bot_set_position(bot, kNorth),
            wend_bot_complete_link(bot),
            wend_bot_abort_link(bot),
            wend_bot_set_stops_at(bot, "door", 1),
            wend_bot_answer_step(bot, 1),
            wend_bot_set_policy(bot, yard.anywhere),
            wend_bot_set_settings(bot, nullptr),
            wend_bot_get_settings(bot, &settings, sizeof settings),
            wend_bot_set_follower_settings(bot, nullptr),
            wend_bot_set_navigator_settings(bot, nullptr),
            wend_bot_get_status(bot, &status, sizeof status),
            wend_bot_get_reason(bot, &reason),
            wend_bot_get_path(bot, nullptr, 0, &count),
            wend_bot_save(bot, nullptr, 0, &count),
            wend_bot_restore(bot, nullptr, 0),
            wend_bot_remove(bot)};
}

template <class Handle>
void ExpectAllRefuse(Handle handle, const Yard& yard) {
    const std::vector<WendResult> results = CallAllWith(handle, yard);
    EXPECT_EQ(results, std::vector<WendResult>(results.size(), kInvalid));
}

TEST_F(Handles, NullAndMadeUpOnesAreRefusedEverywhere) {
    const WendBot bot = AddBot(kSouth);
    ExpectAllRefuse(uint64_t{0}, *this);
    ExpectAllRefuse(WendBot{}, *this);
    std::mt19937_64 random(1);
    for (int bit = 0; bit < 64; ++bit) {
        const uint64_t flipped = uint64_t{1} << bit;
        for (const uint64_t bits : {navData.bits, database.bits, anywhere.bits, query.bits, world.bits})
            ExpectAllRefuse(bits ^ flipped, *this);
        ExpectAllRefuse(random(), *this);
        ExpectAllRefuse(WendBot{bot.owner ^ flipped, bot.index, bot.generation}, *this);
        for (const uint64_t owner : {bot.owner, sector.owner}) {
            ExpectAllRefuse(WendBot{owner, static_cast<uint32_t>(flipped), static_cast<uint32_t>(random())},
                            *this);
            ExpectAllRefuse(WendBot{owner, 0, 0}, *this);
        }
    }
    EXPECT_FAILS(wend_query_destroy({}), kInvalid, "null");
}

TEST_F(Handles, StaleOnesAreRefusedEvenOnceTheirSlotsAreInUseAgain) {
    WendDatabase other{};
    WendWorld gone{};
    WendQuery old{};
    EXPECT_OK(wend_database_create(nullptr, &other));
    EXPECT_OK(wend_world_create(nullptr, &gone));
    EXPECT_OK(wend_query_create(database, &old));
    EXPECT_OK(wend_query_destroy(old));
    EXPECT_OK(wend_world_destroy(gone));
    EXPECT_OK(wend_database_destroy(other));
    WendDatabase successor{};
    EXPECT_OK(wend_database_create(nullptr, &successor));
    for (const uint64_t bits : {other.bits, gone.bits, old.bits}) ExpectAllRefuse(bits, *this);
    EXPECT_FAILS(wend_database_update(other, nullptr), kInvalid, "stale");
    EXPECT_OK(wend_database_destroy(successor));

    const WendBot removed = AddBot(kSouth);
    EXPECT_OK(wend_bot_remove(removed));
    const WendBot next = AddBot(kSouth);
    EXPECT_EQ(next.index, removed.index);
    ExpectAllRefuse(removed, *this);
    EXPECT_OK(wend_world_destroy(world));
    ExpectAllRefuse(next, *this);
}

TEST_F(Handles, ThoseOfAnotherKindOrWorldAreRefused) {
    EXPECT_FAILS(wend_world_destroy({database.bits}), kInvalid, "a WendDatabase was given for a WendWorld");
    const WendVolume volume = AddVolume({0, 0, 5, 5}, {});
    const WendLink link = AddBridge();
    ASSERT_EQ(volume.index, link.index);
    EXPECT_FAILS(wend_link_remove(std::bit_cast<WendLink>(volume)), kInvalid, "WendVolume");

    WendWorld elsewhere{};
    EXPECT_OK(wend_world_create(nullptr, &elsewhere));
    WendBotDesc desc = Defaults(wend_default_bot_desc);
    desc.policy = anywhere;
    WendBot stranger{};
    EXPECT_FAILS(wend_bot_add(elsewhere, &desc, nullptr, &stranger), kInvalid, "none or several");
    desc.database = database;
    EXPECT_FAILS(wend_bot_add(elsewhere, &desc, nullptr, &stranger), kInvalid, "not one of this world's");
    EXPECT_OK(wend_world_add_database(elsewhere, database));
    EXPECT_RESULT(wend_world_add_database(elsewhere, database), WEND_ERROR_WRONG_STATE);
    EXPECT_OK(wend_bot_add(elsewhere, &desc, nullptr, &stranger));
    EXPECT_FAILS(wend_bot_chase(AddBot(kSouth), stranger, 1), kInvalid, "another world");
    EXPECT_FAILS(wend_world_remove_database(elsewhere, database), WEND_ERROR_WRONG_STATE, "bots");
    EXPECT_OK(wend_bot_remove(stranger));
    EXPECT_OK(wend_world_remove_database(elsewhere, database));
    EXPECT_OK(wend_world_destroy(elsewhere));
}

TEST_F(Handles, AWorldLetsGoOfADatabaseThatHasBeenDestroyed) {
    const WendBot bot = AddBot(kSouth);
    EXPECT_OK(wend_database_destroy(database));
    EXPECT_FAILS(wend_world_remove_database(world, database), WEND_ERROR_WRONG_STATE, "bots");
    EXPECT_OK(wend_bot_remove(bot));
    EXPECT_OK(wend_world_remove_database(world, database));
    EXPECT_FAILS(wend_world_remove_database(world, database), kInvalid, "stale");

    EXPECT_OK(wend_database_create(nullptr, &database));
    EXPECT_OK(wend_world_add_database(world, database));
    EXPECT_OK(wend_bot_remove(AddBot(kSouth)));
}

TEST(HandlesInAnyOrder, WhatIsLeftKeepsWorkingAndTheContextIsReleasedOnce) {
    std::array<int, 5> order{};
    std::iota(order.begin(), order.end(), 0);
    do {
        Scene yard;
        int releases = 0;
        WendPolicyDesc desc = Defaults(wend_default_policy_desc);
        desc.context = &releases;
        desc.release = [](void* context) { ++*static_cast<int*>(context); };
        desc.priceTag = [](void* context, const WendTag* /*tag*/) {
            return *static_cast<int*>(context) == 0 ? 2.0F : NAN;
        };
        const WendPolicy policy = MakePolicy(desc);
        WendBotSettings large = Defaults(wend_default_bot_settings);
        large.body.radius = 1;
        const WendBot bot = yard.AddBot(kSouth, policy, &large);
        EXPECT_OK(wend_bot_go_to(bot, kNorth));
        EXPECT_OK(wend_bot_follow(yard.AddBot({9, 0, 5}, policy), bot, {-2, 0}));
        const std::array<std::function<WendResult()>, 5> destroy{
            [&] { return wend_world_destroy(yard.world); }, [&] { return wend_query_destroy(yard.query); },
            [&] { return wend_policy_destroy(policy); }, [&] { return wend_database_destroy(yard.database); },
            [&] { return wend_nav_data_destroy(yard.navData); }};
        std::array<bool, 5> isGone{};
        for (const int next : order) {
            EXPECT_OK(destroy[next]());
            isGone[next] = true;
            EXPECT_RESULT(wend_world_update(yard.world, kTick, nullptr), isGone[0] ? kInvalid : WEND_OK);
            EXPECT_RESULT(yard.FindPath(yard.anywhere, kSouth, kNorth), isGone[1] ? kInvalid : WEND_OK);
            EXPECT_EQ(releases, isGone[0] && isGone[2] ? 1 : 0);
        }
    } while (std::ranges::next_permutation(order).found);
}

/// A policy that calls `act` each time that it is asked.
struct Meddler {
    explicit Meddler(std::function<void()> own) : act(std::move(own)) {
        WendPolicyDesc desc = Defaults(wend_default_policy_desc);
        desc.context = this;
        desc.priceTag = [](void* context, const WendTag* /*tag*/) {
            Meddler& meddler = *static_cast<Meddler*>(context);
            if (meddler.isArmed) meddler.act();
            ++meddler.calls;
            return 1.0F;
        };
        policy = MakePolicy(desc);
    }

    std::function<void()> act;
    WendPolicy policy{};
    bool isArmed = true;
    int calls = 0;
};

TEST_F(Handles, ACallbackCannotChangeWhatItsCallerUses) {
    WendQuery second{};
    EXPECT_OK(wend_query_create(database, &second));
    const Meddler meddler([&] {
        EXPECT_FAILS(FindPath(anywhere, kSouth, kNorth), WEND_ERROR_BUSY, "WendQuery");
        EXPECT_FAILS(wend_sector_remove(sector), WEND_ERROR_BUSY, "WendDatabase");
        EXPECT_FAILS(wend_world_update(world, kTick, nullptr), WEND_ERROR_BUSY, "WendDatabase");
        EXPECT_OK(wend_query_can_go(second, anywhere, kSouth, kNorth, nullptr, nullptr, 0));
    });
    EXPECT_NEAR(PathCost(meddler.policy, kSouth, kNorth), 20, 0.01);
    EXPECT_GT(meddler.calls, 0);
    EXPECT_OK(wend_query_destroy(second));
    EXPECT_OK(wend_policy_destroy(meddler.policy));
}

TEST_F(Handles, ACallbackMayDestroyEverythingUnderAQuery) {
    const Meddler meddler([&] {
        wend_policy_destroy(meddler.policy);
        wend_query_destroy(query);
        wend_world_destroy(world);
        wend_database_destroy(database);
    });
    WendRayHit hit{};
    EXPECT_NEAR(PathCost(meddler.policy, kSouth, kNorth), 20, 0.01);
    EXPECT_RESULT(wend_query_can_go(query, anywhere, kSouth, kNorth, nullptr, &hit, sizeof hit), kInvalid);
}

TEST_F(Handles, ACallbackMayDestroyEverythingUnderAnUpdate) {
    WendBot bot{};
    Meddler meddler([&] {
        EXPECT_LT(wend_bot_remove(bot), 0);
        wend_policy_destroy(meddler.policy);
        wend_query_destroy(query);
        wend_world_destroy(world);
        wend_database_destroy(database);
    });
    meddler.isArmed = false;
    bot = AddBot(kSouth, meddler.policy);
    EXPECT_OK(wend_bot_go_to(bot, kNorth));
    meddler.isArmed = true;
    EXPECT_OK(wend_world_update(world, kTick, nullptr));
    EXPECT_RESULT(wend_world_update(world, kTick, nullptr), kInvalid);
}

TEST_F(Handles, ThousandsMayExistAtOnce) {
    std::vector<WendPolicy> policies(5000);
    for (WendPolicy& policy : policies) EXPECT_OK(wend_policy_create(nullptr, &policy));
    EXPECT_OK(FindPath(policies.back(), kSouth, kNorth));
    for (const WendPolicy policy : policies) EXPECT_OK(wend_policy_destroy(policy));
    EXPECT_RESULT(FindPath(policies.back(), kSouth, kNorth), kInvalid);
}

TEST_F(Handles, NullPointersAndWrongSizesAreRefused) {
    const WendResult bad = WEND_ERROR_INVALID_ARGUMENT;
    const WendBot bot = AddBot(kSouth);
    WendNavData made{};
    WendBot added{};
    for (const WendResult result :
         {wend_nav_data_load(nullptr, &made), wend_nav_data_load("a", nullptr),
          wend_nav_data_save(navData, nullptr), wend_nav_data_bake(nullptr, nullptr, &made),
          wend_nav_data_decode(nullptr, 8, &made), wend_database_create(nullptr, nullptr),
          wend_database_get_revision(database, nullptr),
          wend_database_get_info(database, nullptr, sizeof(WendMeshInfo)),
          wend_query_create(database, nullptr), wend_policy_create(nullptr, nullptr),
          wend_world_create(nullptr, nullptr), wend_world_get_event_count(world, nullptr),
          wend_bot_add(world, nullptr, nullptr, &added), wend_bot_add(world, nullptr, nullptr, nullptr),
          wend_bot_get_reason(bot, nullptr), wend_link_set_tag(AddBridge(), nullptr),
          wend_default_budget(nullptr, sizeof(WendBudget))})
        EXPECT_RESULT(result, bad);

    WendPathOptions options{};
    EXPECT_FAILS(FindPath(anywhere, kSouth, kNorth, &options), bad, "wend_default_");
    options.structSize = sizeof options + 4;
    EXPECT_FAILS(FindPath(anywhere, kSouth, kNorth, &options), WEND_ERROR_UNSUPPORTED, "later wend_c.h");
    WendBotStatus status{};
    EXPECT_FAILS(wend_bot_get_status(bot, &status, sizeof(void*)), bad, "'status'");
    EXPECT_RESULT(wend_default_path_options(&options, SIZE_MAX), WEND_ERROR_UNSUPPORTED);
    EXPECT_EQ(wend_get_version(), uint32_t{WEND_C_VERSION});
    EXPECT_STREQ(wend_get_result_name(INT32_MIN), "unknown");
    EXPECT_STREQ(wend_get_result_name(WEND_TOO_BIG), "too_big");
    EXPECT_STREQ(wend_get_result_name(WEND_ERROR_SYSTEM), "system");
}

}  // namespace
}  // namespace wend::test
