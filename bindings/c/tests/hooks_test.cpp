#include <map>
#include <new>
#include <set>

#include "support/allocations.h"
#include "yard.h"

namespace wend::test {
namespace {

using Hooks = Yard;

/// An allocator that checks what it gets back.
struct Ledger {
    static void* Allocate(void* context, size_t bytes, size_t alignment) {
        void* block = ::operator new(bytes, std::align_val_t{alignment});
        static_cast<Ledger*>(context)->blocks[block] = bytes;
        return block;
    }
    static void Deallocate(void* context, void* block, size_t bytes, size_t alignment) {
        EXPECT_EQ(static_cast<Ledger*>(context)->blocks.extract(block).mapped(), bytes);
        ::operator delete(block, std::align_val_t{alignment});
    }

    std::map<void*, size_t> blocks;
};

TEST(Allocator, GetsEveryKindOfObjectAndCannotChangeUnderOne) {
    Ledger ledger;
    EXPECT_RESULT(wend_set_allocator(Ledger::Allocate, nullptr, &ledger), WEND_ERROR_INVALID_ARGUMENT);
    EXPECT_OK(wend_set_allocator(Ledger::Allocate, Ledger::Deallocate, &ledger));
    {
        const Scene yard;
        size_t held = 0;
        const auto hasGrown = [&] {
            return std::exchange(held, ledger.blocks.size()) < ledger.blocks.size();
        };
        EXPECT_TRUE(hasGrown());
        yard.AddBot(kSouth);
        EXPECT_TRUE(hasGrown());
        EXPECT_OK(yard.FindPath(yard.offStreets, kSouth, kNorth));
        EXPECT_TRUE(hasGrown());
        EXPECT_RESULT(wend_set_allocator(nullptr, nullptr, nullptr), WEND_ERROR_WRONG_STATE);
    }
    EXPECT_TRUE(ledger.blocks.empty());
}

TEST(Allocator, IsTheOnlyHeapThatPoliciesQueriesAndTheirHandlesUse) {
    alignas(64) static std::array<std::byte, 1 << 23> arena;
    size_t used = 0;
    const auto bump = [](void* context, size_t bytes, size_t /*alignment*/) -> void* {
        return &arena.at(std::exchange(*static_cast<size_t*>(context),
                                       *static_cast<size_t*>(context) + (bytes + 63) / 64 * 64));
    };
    EXPECT_OK(wend_set_allocator(bump, [](void*, void*, size_t, size_t) {}, &used));
    WendPolicyDesc desc = Defaults(wend_default_policy_desc);
    const WendTagCost row{"mud", 2};
    desc.costs = &row;
    desc.costCount = 1;
    desc.priceTag = [](void* /*context*/, const WendTag* /*tag*/) { return 1.0F; };
    std::vector<WendPolicy> policies(2000);
    WendDatabase database{};
    WendQuery query{};
    EXPECT_OK(wend_database_create(nullptr, &database));

    const size_t before = AllocationCount();
    for (WendPolicy& policy : policies) wend_policy_create(&desc, &policy);
    wend_query_create(database, &query);
    EXPECT_EQ(AllocationCount(), before);

    for (const WendPolicy policy : policies) EXPECT_OK(wend_policy_destroy(policy));
    EXPECT_OK(wend_query_destroy(query));
    EXPECT_OK(wend_database_destroy(database));
    EXPECT_OK(wend_set_allocator(nullptr, nullptr, nullptr));
}

TEST_F(Hooks, WarmedUpQueriesAllocateNothingWhateverTheirAnswer) {
    std::array<WendPathPoint, 16> points{};
    const auto askAll = [&] {
        WendPathInfo info;
        WendRayHit hit;
        WendPoint point;
        size_t count = 0;
        float cost = 0;
        return std::array{
            wend_query_find_path(query, anywhere, kSouth, kIsland, nullptr, &info, sizeof info),
            wend_query_find_path(query, offStreets, kSouth, kNorth, nullptr, &info, sizeof info),
            wend_query_get_path(query, points.data(), points.size(), &count),
            wend_query_find_travel_cost(query, offStreets, kSouth, kNorth, nullptr, &cost),
            wend_query_can_go(query, offStreets, kSouth, kNorth, nullptr, &hit, sizeof hit),
            wend_query_cast_ray(query, anywhere, kSouth, {3, 3}, nullptr, &hit, sizeof hit),
            wend_query_slide(query, offStreets, kSouth, {9, 9}, nullptr, &hit, sizeof hit),
            wend_query_price_polyline(query, anywhere, &kSouth, 1, nullptr, &hit, sizeof hit),
            wend_query_find_closest_point(query, offStreets, {5, 0, 12}, nullptr, &point, sizeof point),
            wend_query_find_path(query, {}, kSouth, kNorth, nullptr, &info, sizeof info)};
    };
    const size_t cold = AllocationCount();
    const auto first = askAll();
    EXPECT_GT(AllocationCount(), cold);  // So the count does see into the library.
    askAll();
    const size_t before = AllocationCount();
    const auto third = askAll();
    EXPECT_EQ(AllocationCount(), before);
    EXPECT_EQ(third, first);
}

TEST_F(Hooks, WarmedUpTicksAllocateNothingWithTheirEvents) {
    const WendBot bot = AddBot({5, 0, 9});
    AddVolume({0, 21, 20, 22}, {"a name that is too long to lie inside a string"});
    EXPECT_OK(wend_bot_go_to(bot, kNorth));
    TickUntil(WEND_EVENT_TRIP_ENDED);
    EXPECT_OK(wend_bot_go_to(bot, kSouth));
    for (int tick = 0; tick < 10; ++tick) Tick();

    size_t events = 0;
    const size_t before = AllocationCount();
    for (int tick = 0; tick < 240; ++tick) {
        WendBotStatus status;
        WendEvent event;
        wend_bot_go_to(bot, kSouth);
        wend_world_update(world, kTick, nullptr);
        wend_bot_get_status(bot, &status, sizeof status);
        for (size_t index = 0; wend_world_get_event(world, index, &event, sizeof event) == WEND_OK; ++index)
            ++events;
    }
    EXPECT_EQ(AllocationCount(), before);
    EXPECT_EQ(events, 8U);  // It leaves and enters at four borders.
}

TEST_F(Hooks, ZonesAndLogLinesReachTheGame) {
    struct Heard {
        std::vector<uint64_t> open;
        uint64_t zones = 0;
        std::set<WendLogLevel> levels;
    } heard;
    const auto begin = [](void* context, const char* /*name*/) {
        Heard& own = *static_cast<Heard*>(context);
        return own.open.emplace_back(++own.zones);
    };
    const auto end = [](void* context, uint64_t zone) {
        EXPECT_EQ(static_cast<Heard*>(context)->open.back(), zone);
        static_cast<Heard*>(context)->open.pop_back();
    };
    const auto write = [](void* context, WendLogLevel level, const char* /*line*/) {
        static_cast<Heard*>(context)->levels.insert(level);
    };
    EXPECT_RESULT(wend_set_profiler(begin, nullptr, &heard), WEND_ERROR_INVALID_ARGUMENT);
    EXPECT_RESULT(wend_set_logger(write, 3, &heard), WEND_ERROR_INVALID_ARGUMENT);
    EXPECT_OK(wend_set_profiler(begin, end, &heard));
    EXPECT_OK(wend_set_logger(write, WEND_LOG_INFO, &heard));
    EXPECT_OK(wend_sector_remove(sector));
    EXPECT_OK(wend_sector_add(database, navData, nullptr));
    Tick();
    Update();
    EXPECT_OK(wend_set_profiler(nullptr, nullptr, nullptr));
    EXPECT_OK(wend_set_logger(nullptr, WEND_LOG_WARNING, nullptr));
    EXPECT_GT(heard.zones, 0U);
    EXPECT_TRUE(heard.open.empty());
    EXPECT_TRUE(heard.levels.contains(WEND_LOG_INFO));
}

}  // namespace
}  // namespace wend::test
