#pragma once

#include <cstdint>

#include "core/memory/containers.h"
#include "core/memory/heap_bytes.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// What the change that is under way does to a cell.
enum class Fate : std::uint8_t {
    Kept,
    Stale,     ///< It is yet to become one of the next two.
    AsStored,  ///< It gets its stored triangles.
    Cut,       ///< It gets triangles from a WorkCopy.
    Divided,   ///< Its tiles get its ground.
    Removed,
};

/// The fate of each cell, and what is known of the triangles that it has.
class CellFates {
public:
    struct Entry {
        Fate fate = Fate::Kept;
        bool isAsStored = false;     ///< It is known to have just its stored triangles.
        bool hasFinePieces = false;  ///< A fine box has split some of it.
    };

    Entry& operator[](std::uint32_t cell) {
        if (cell >= entries_.size()) entries_.resize(cell + 1);
        return entries_[cell];
    }
    void Set(std::uint32_t cell, Fate fate) {
        Entry& entry = (*this)[cell];
        if (entry.fate == Fate::Kept) changed.push_back(cell);
        if (fate == Fate::Stale && entry.fate != Fate::Stale) stale.push_back(cell);
        entry.fate = fate;
    }
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(entries_, changed, stale); }

    Deque<std::uint32_t> changed;  ///< The cells that are not kept.
    Deque<std::uint32_t> stale;    ///< Holds all that are stale.

private:
    Vector<Entry> entries_;
};

}  // namespace wend::detail
