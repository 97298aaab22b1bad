#include <gtest/gtest.h>

#include <cstdio>
#include <stdexcept>

#include "core/memory/containers.h"
#include "core/memory/small_vector.h"
#include "support/counting_allocator.h"
#include "wend/navdata/nav_data.h"

namespace wend::test {
namespace {

void* GiveNothing(void* /*context*/, std::size_t /*bytes*/, std::size_t /*alignment*/) {
    return nullptr;
}
void TakeNothing(void* /*context*/, void* /*block*/, std::size_t /*bytes*/, std::size_t /*alignment*/) {}

TEST(Allocator, CannotBeReplacedWhileItsBlocksAreInUse) {
    {
        const detail::Vector<int> held(3);
        const Status refused = SetAllocator({&GiveNothing, &TakeNothing});
        ASSERT_FALSE(refused);
        EXPECT_EQ(refused.GetError().code, ErrorCode::WrongState);
        EXPECT_EQ(detail::Vector<int>(5, 1).back(), 1);
    }
    const CountingAllocator allocator;
    const detail::Vector<int> held(3);
    EXPECT_FALSE(SetAllocator({}));
    EXPECT_EQ(allocator.BytesInUse(), 3 * sizeof(int));
}

TEST(Allocator, CanBeSetBesideAnEmptyNavData) {
    const NavData global;
    const CountingAllocator allocator;
    EXPECT_EQ(global.GetTriangleCount(), 0U);
    EXPECT_EQ(allocator.BytesGiven(), 0U);
}

TEST(Allocator, NeedsBothFunctions) {
    EXPECT_EQ(SetAllocator({.allocate = &GiveNothing}).GetError().message,
              "an allocator needs both allocate and deallocate");
    EXPECT_FALSE(SetAllocator({.deallocate = &TakeNothing}));
}

struct alignas(128) CacheLines {
    explicit CacheLines(bool throws = false) {
        if (throws) throw std::runtime_error("not made");
    }
    char first = 0;
};

void ExpectEveryBlockAligned() {
    const detail::Vector<CacheLines> many(3);
    const auto owned = detail::MakeOwned<CacheLines>();
    const auto shared = detail::MakeShared<const CacheLines>();
    const detail::Deque<CacheLines> queue(9);
    for (const CacheLines* block : {many.data(), &std::as_const(*owned), shared.get(), &queue.back()})
        EXPECT_EQ(reinterpret_cast<std::uintptr_t>(block) % 128, 0U);
}

TEST(Allocator, IsAskedForTheAlignmentOfTheType) {
    ExpectEveryBlockAligned();
    const CountingAllocator allocator;
    ExpectEveryBlockAligned();
    EXPECT_GE(allocator.BytesGiven(), 14 * sizeof(CacheLines));
}

TEST(Allocator, GetsBackTheBlockOfAnObjectThatWasNotMade) {
    const CountingAllocator allocator;
    EXPECT_THROW(detail::MakeOwned<CacheLines>(true), std::runtime_error);
    EXPECT_EQ(allocator.BytesGiven(), sizeof(CacheLines));
    EXPECT_EQ(allocator.BytesInUse(), 0U);
}

TEST(Allocator, ServesASmallVectorThatOutgrowsItself) {
    const CountingAllocator allocator;
    detail::SmallVector<int, 4> numbers(4);
    EXPECT_EQ(allocator.BytesGiven(), 0U);
    numbers.resize(100);
    EXPECT_GE(allocator.BytesInUse(), 100 * sizeof(int));
}

void RunOutOfMemory(const Logger& logger) {
    SetLogger(logger);
    ASSERT_TRUE(SetAllocator({&GiveNothing, &TakeNothing}));
    const detail::Vector<char> bytes(77);
}

TEST(AllocatorDeathTest, ThatHasNothingEndsTheProgramWithAMessage) {
    EXPECT_DEATH(RunOutOfMemory({}), "wend: the game's allocator has no block of 77 bytes");
    const auto write = [](void* /*context*/, LogLevel level, const char* line) {
        std::fprintf(stderr, "game: %s: %s", ToString(level), line);
    };
    EXPECT_DEATH(RunOutOfMemory({write}), "game: error: the game's allocator has no block of 77 bytes");
}

}  // namespace
}  // namespace wend::test
