#pragma once

#include <bit>
#include <cstddef>
#include <functional>
#include <iterator>
#include <ranges>
#include <utility>

// Sorting, selection and heaps. The standard's leave equal items in an order that each library chooses, and
// its stable ones allocate. These leave them in the same order everywhere.
namespace wend::detail {
// NOLINTBEGIN(performance-unnecessary-value-param): iterators go by value, and an item is moved if it can be.
namespace ordering {

/// Puts `item` into the heap at `hole`, or above that as far as it belongs, up to `top`.
template <class Iterator, class Item, class Less>
void Lift(Iterator heap, std::ptrdiff_t hole, std::ptrdiff_t top, Item item, const Less& less) {
    for (; hole > top && less(heap[(hole - 1) / 2], item); hole = (hole - 1) / 2)
        heap[hole] = std::move(heap[(hole - 1) / 2]);
    heap[hole] = std::move(item);
}

/// Fills the hole at `top`. Most items belong near the leaves, so the hole sinks all the way first.
template <class Iterator, class Item, class Less>
void Sink(Iterator heap, std::ptrdiff_t count, std::ptrdiff_t top, Item item, const Less& less) {
    std::ptrdiff_t hole = top;
    for (std::ptrdiff_t child = 2 * hole + 1; child < count; child = 2 * hole + 1) {
        if (child + 1 < count && !less(heap[child + 1], heap[child])) ++child;
        heap[hole] = std::move(heap[child]);
        hole = child;
    }
    Lift(heap, hole, top, std::move(item), less);
}

template <class Iterator, class Less>
void Heapify(Iterator heap, std::ptrdiff_t count, const Less& less) {
    for (std::ptrdiff_t top = count / 2 - 1; top >= 0; --top)
        Sink(heap, count, top, std::move(heap[top]), less);
}

template <class Iterator, class Less>
void MoveTopToEnd(Iterator heap, std::ptrdiff_t count, const Less& less) {
    if (count < 2) return;
    auto last = std::move(heap[count - 1]);
    heap[count - 1] = std::move(heap[0]);
    Sink(heap, count - 1, 0, std::move(last), less);
}

template <class Iterator, class Less>
void SortByInsertion(Iterator first, Iterator last, const Less& less) {
    for (Iterator next = first; next != last; ++next) {
        auto item = std::move(*next);
        Iterator hole = next;
        for (; hole != first && less(item, hole[-1]); --hole) *hole = std::move(hole[-1]);
        *hole = std::move(item);
    }
}

/// Hoare's split of four items or more, at the median of three of them. Returns where the greater part
/// begins.
template <class Iterator, class Less>
Iterator Split(Iterator first, Iterator last, const Less& less) {
    Iterator low = first + 1;
    Iterator high = first + (last - first) / 2;
    if (!less(*low, *high)) std::swap(low, high);
    Iterator median = high;
    if (!less(*high, last[-1])) median = less(*low, last[-1]) ? last - 1 : low;
    std::ranges::iter_swap(first, median);
    for (low = first + 1, high = last - 1;; ++low, --high) {
        while (less(*low, *first)) ++low;
        while (less(*first, *high)) --high;
        if (low >= high) return low;
        std::ranges::iter_swap(low, high);
    }
}

/// After so many splits the input is one of quicksort's bad ones, and a heap takes over.
inline int MostSplits(std::ptrdiff_t count) {
    return 2 * static_cast<int>(std::bit_width(static_cast<std::size_t>(count)));
}

template <class Iterator, class Less>
void SortWithin(int splits, Iterator first, Iterator last, const Less& less) {
    constexpr std::ptrdiff_t kFew = 16;
    for (; last - first > kFew && splits > 0; --splits) {
        const Iterator middle = Split(first, last, less);
        SortWithin(splits - 1, middle, last, less);
        last = middle;
    }
    if (last - first <= kFew) return SortByInsertion(first, last, less);
    Heapify(first, last - first, less);
    for (std::ptrdiff_t count = last - first; count > 1; --count) MoveTopToEnd(first, count, less);
}

template <class Less, class Key>
auto ByKey(const Less& less, const Key& key) {
    return [&less, &key](auto& a, auto& b) -> bool { return less(std::invoke(key, a), std::invoke(key, b)); };
}

}  // namespace ordering

template <std::random_access_iterator Iterator, class Less = std::less<>, class Key = std::identity>
void Sort(Iterator first, Iterator last, const Less& less = {}, const Key& key = {}) {
    ordering::SortWithin(ordering::MostSplits(last - first), first, last, ordering::ByKey(less, key));
}

template <std::ranges::random_access_range Range, class Less = std::less<>, class Key = std::identity>
void Sort(Range&& items, const Less& less = {}, const Key& key = {}) {
    Sort(std::ranges::begin(items), std::ranges::end(items), less, key);
}

/// Puts at `nth` the item that sorting would, with no greater one before it and no lesser one after it.
template <class Range, class Less = std::less<>, class Key = std::identity>
void SelectNth(Range&& items, std::ranges::iterator_t<Range> nth, const Less& less = {},
               const Key& key = {}) {
    const auto byKey = ordering::ByKey(less, key);
    auto first = std::ranges::begin(items);
    auto last = std::ranges::end(items);
    for (int splits = ordering::MostSplits(last - first); last - first > 3 && splits > 0; --splits) {
        const auto middle = ordering::Split(first, last, byKey);
        (middle <= nth ? first : last) = middle;
    }
    ordering::SortWithin(0, first, last, byKey);
}

/// Moves the items that pass the test to the front, and returns the others.
template <class Range, class Test>
auto Partition(Range&& items, const Test& test) {
    auto low = std::ranges::begin(items);
    for (auto high = std::ranges::end(items);; ++low) {
        while (low != high && test(*low)) ++low;
        while (low != high && !test(high[-1])) --high;
        if (low == high) return std::ranges::subrange(low, std::ranges::end(items));
        std::ranges::iter_swap(low, --high);
    }
}

/// The greatest item is the first of a heap.
template <class Range, class Less = std::less<>, class Key = std::identity>
void MakeHeap(Range& items, const Less& less = {}, const Key& key = {}) {
    ordering::Heapify(items.begin(), std::ssize(items), ordering::ByKey(less, key));
}

/// Takes the last item into the heap that the others form.
template <class Range, class Less = std::less<>, class Key = std::identity>
void PushHeap(Range& items, const Less& less = {}, const Key& key = {}) {
    ordering::Lift(items.begin(), std::ssize(items) - 1, 0, std::move(items.back()),
                   ordering::ByKey(less, key));
}

/// Moves the greatest item to the end, and makes the others a heap again.
template <class Range, class Less = std::less<>, class Key = std::identity>
void PopHeap(Range& items, const Less& less = {}, const Key& key = {}) {
    ordering::MoveTopToEnd(items.begin(), std::ssize(items), ordering::ByKey(less, key));
}

// NOLINTEND(performance-unnecessary-value-param)

}  // namespace wend::detail
