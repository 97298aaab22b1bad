#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "core/maths/elementary.h"
#include "core/memory/heap_bytes.h"
#include "wend/core/assertions.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Takes `count` from a budget, stopping at zero.
inline void Spend(std::uint64_t& steps, std::uint64_t count) {
    steps -= std::min(steps, count);
}

/// Values by index, all forgotten at once in constant time.
template <class T>
class StampedArray {
public:
    void Clear() {
        if (++stamp_ != 0) return;
        std::ranges::fill(slots_, Slot{});
        stamp_ = 1;
    }
    /// Makes room for indices below `size`, keeping what is there.
    void Fit(std::size_t size) {
        if (slots_.size() < size) slots_.resize(size);
    }

    /// Null if the index has no value.
    [[nodiscard]] const T* Find(std::size_t index) const {
        return slots_[index].stamp == stamp_ ? &slots_[index].value : nullptr;
    }
    /// The same for an index that there may be no room for.
    [[nodiscard]] const T* FindIfFits(std::size_t index) const {
        return index < slots_.size() ? Find(index) : nullptr;
    }
    T& Set(std::size_t index, const T& value) {
        WEND_ASSERT(index < slots_.size(), "Fit() has made no room for the index");
        slots_[index] = {stamp_, value};
        return slots_[index].value;
    }
    /// The value at the index, which becomes `initial` if there is none.
    T& Get(std::size_t index, const T& initial) {
        return slots_[index].stamp == stamp_ ? slots_[index].value : Set(index, initial);
    }
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(slots_); }

private:
    struct Slot {
        std::uint32_t stamp = 0;
        T value{};
    };
    Vector<Slot> slots_;
    std::uint32_t stamp_ = 1;
};

/// A priority queue of numbers by keys that are not negative. Of equal keys the higher number comes
/// first, so the order is total and the same everywhere.
class OpenList {
public:
    void Clear() { heap_.assign(1, 0); }
    [[nodiscard]] bool IsEmpty() const { return heap_.size() == 1; }
    /// Infinity if the list is empty.
    [[nodiscard]] float LeastKey() const {
        return IsEmpty() ? HUGE_VALF : std::bit_cast<float>(static_cast<std::uint32_t>(heap_[1] >> 32));
    }

    void Push(float key, std::uint32_t number) {
        WEND_ASSERT(!IsNan(key), "a priority is NaN");
        const std::uint64_t entry =
            std::uint64_t{std::bit_cast<std::uint32_t>(std::fabs(key))} << 32 | ~number;
        heap_.push_back(entry);
        Lift(heap_.size() - 1, entry);
    }

    std::uint32_t Pop() {
        WEND_ASSERT(!IsEmpty(), "the open list is empty");
        const std::uint64_t least = heap_[1];
        const std::uint64_t last = heap_.back();
        // Sinking the hole to the bottom needs no branch that depends on the keys.
        const std::size_t size = heap_.size() - 1;
        std::size_t hole = 1;
        for (std::size_t child = 2; child < size; child = 2 * hole) {
            child += heap_[child + 1] < heap_[child] ? 1 : 0;
            heap_[hole] = heap_[child];
            hole = child;
        }
        Lift(hole, last);
        heap_.pop_back();
        return ~static_cast<std::uint32_t>(least);
    }
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(heap_); }

private:
    void Lift(std::size_t hole, std::uint64_t entry) {
        for (; entry < heap_[hole / 2]; hole /= 2) heap_[hole] = heap_[hole / 2];
        heap_[hole] = entry;
    }

    Vector<std::uint64_t> heap_{0};  ///< Counted from 1, after a sentinel.
};

/// Costs that differ by less than this share are equal but for rounding.
inline constexpr float kCostRounding = 1e-6F;

}  // namespace wend::detail
