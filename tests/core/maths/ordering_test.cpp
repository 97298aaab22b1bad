#include "core/maths/ordering.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <memory>
#include <numeric>
#include <vector>

#include "core/random.h"

namespace wend::detail {
namespace {

/// A key with many ties, and a number that tells the items apart.
using KeyedItems = std::vector<std::pair<std::uint32_t, int>>;
constexpr auto kKeyOfItem = &KeyedItems::value_type::first;

KeyedItems DrawItems(std::uint64_t seed) {
    Random random(seed);
    KeyedItems items(seed % 150);
    const std::uint32_t kinds = 1 + random.Below(200);
    int number = 0;
    for (auto& item : items) item = {random.Below(kinds), number++};
    if (seed % 7 == 0) std::ranges::sort(items);
    if (seed % 14 == 0) std::ranges::reverse(items);
    return items;
}

KeyedItems InFullOrder(KeyedItems items) {
    std::ranges::sort(items);
    return items;
}

TEST(Ordering, SortsSelectsAndPartitionsWithoutLosingAnItem) {
    for (std::uint64_t seed = 1; seed < 300; ++seed) {
        const KeyedItems given = DrawItems(seed);
        const KeyedItems ordered = InFullOrder(given);

        KeyedItems items = given;
        Sort(items, {}, kKeyOfItem);
        EXPECT_TRUE(std::ranges::is_sorted(items, {}, kKeyOfItem));
        EXPECT_EQ(InFullOrder(items), ordered);

        items = given;
        const auto isEven = [](const auto& item) { return item.first % 2 == 0; };
        EXPECT_EQ(Partition(items, isEven).begin() - items.begin(), std::ranges::count_if(given, isEven));
        EXPECT_TRUE(std::ranges::is_partitioned(items, isEven));
        EXPECT_EQ(InFullOrder(items), ordered);

        if (given.empty()) continue;
        items = given;
        const std::uint32_t place = Random(seed).Below(static_cast<std::uint32_t>(items.size()));
        const auto nth = items.begin() + static_cast<std::ptrdiff_t>(place);
        SelectNth(items, nth, {}, kKeyOfItem);
        EXPECT_EQ(nth->first, ordered[place].first);
        EXPECT_EQ(std::ranges::max_element(items.begin(), nth + 1, {}, kKeyOfItem)->first, nth->first);
        EXPECT_EQ(InFullOrder(items), ordered);
    }
}

TEST(Ordering, AHeapGivesItsGreatestItemFirst) {
    for (std::uint64_t seed = 1; seed < 150; ++seed) {
        const KeyedItems given = DrawItems(seed);
        KeyedItems heap(given.begin(), given.begin() + std::ssize(given) / 2);
        MakeHeap(heap);
        while (heap.size() < given.size()) {
            heap.push_back(given[heap.size()]);
            PushHeap(heap);
        }
        KeyedItems taken;
        for (; !heap.empty(); heap.pop_back()) {
            PopHeap(heap);
            taken.insert(taken.begin(), heap.back());
        }
        EXPECT_EQ(taken, InFullOrder(given));
    }
}

TEST(Ordering, MovesItemsThatCannotBeCopied) {
    std::vector<std::unique_ptr<int>> items(40);
    for (int index = 0; index < 40; ++index) items[index] = std::make_unique<int>(index * 7 % 40);
    Sort(items, {}, [](const auto& item) { return *item; });
    for (int index = 0; index < 40; ++index) EXPECT_EQ(*items[index], index);
}

// The order is decided as late as possible, so that every pivot is a bad one (McIlroy, 1999).
TEST(Ordering, TakesNoQuadraticTimeOnTheWorstInput) {
    constexpr int kCount = 4000;
    std::vector<int> ranks(kCount, kCount);
    int ranked = 0;
    int suspect = 0;
    int comparisons = 0;
    std::vector<int> items(kCount);
    std::iota(items.begin(), items.end(), 0);
    Sort(items, [&](int a, int b) {
        ++comparisons;
        if (ranks[a] == kCount && ranks[b] == kCount) ranks[a == suspect ? a : b] = ranked++;
        if (ranks[a] == kCount || ranks[b] == kCount) suspect = ranks[a] == kCount ? a : b;
        return ranks[a] < ranks[b];
    });
    EXPECT_TRUE(std::ranges::is_sorted(items, {}, [&](int item) { return ranks[item]; }));
    EXPECT_LT(comparisons, 5 * 12 * kCount);
}

}  // namespace
}  // namespace wend::detail
