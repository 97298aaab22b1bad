#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "core/memory/heap_bytes.h"
#include "wend/core/detail/lattice.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Which node of a search stands for each cell of poses. A cell is known only by a hash.
class ClaimedCells {
public:
    static std::uint64_t Mix(std::uint64_t hash, std::int64_t part) {
        hash = (hash ^ static_cast<std::uint64_t>(part)) * 0x9E3779B97F4A7C15U;
        return (hash ^ (hash >> 29U)) + 0x632BE59BD9B4E019U;
    }

    void Clear() {
        constexpr std::size_t kFirstSize = 1024;
        slots_.assign(kFirstSize, {});
        count_ = 0;
    }
    /// The cell's node, which is kNone if it is new. The reference lasts until the next call.
    std::uint32_t& operator[](std::uint64_t cell) {
        if (2 * count_ >= slots_.size()) Grow();
        Slot& slot = SlotOf(cell);
        count_ += slot.node == kNone ? 1 : 0;
        slot.cell = cell;
        return slot.node;
    }
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(slots_, former_); }

private:
    struct Slot {
        std::uint64_t cell = 0;
        std::uint32_t node = kNone;
    };

    Slot& SlotOf(std::uint64_t cell) {
        const std::size_t mask = slots_.size() - 1;
        std::size_t index = static_cast<std::size_t>(cell >> 20U) & mask;
        while (slots_[index].node != kNone && slots_[index].cell != cell) index = (index + 1) & mask;
        return slots_[index];
    }
    void Grow() {
        former_ = slots_;
        slots_.assign(2 * former_.size(), {});
        for (const Slot& slot : former_) {
            if (slot.node != kNone) SlotOf(slot.cell) = slot;
        }
    }

    Vector<Slot> slots_;
    Vector<Slot> former_;
    std::size_t count_ = 0;
};

}  // namespace wend::detail
