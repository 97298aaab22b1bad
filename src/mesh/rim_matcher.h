#pragma once

#include <cstdint>

#include "core/memory/containers.h"
#include "core/memory/heap_bytes.h"
#include "wend/core/detail/lattice.h"
#include "wend/core/detail/memory.h"
#include "wend/core/function_ref.h"

namespace wend::detail {

/// An edge without a neighbour that might get one, with its ends in sorted order.
struct RimEdge {
    Point low;
    Point high;
    float lowY = 0;
    float highY = 0;
    float joinHeight = 0;
    std::uint32_t edge = 0;
    std::uint32_t sector = 0;
    bool startsLow = false;
    bool isOuter = false;
    bool isLive = false;
};

/// Pairs up rim edges that have the same ends. The order in which they come leaves no trace.
class RimMatcher {
public:
    /// Makes ready for about this many edges. It must be empty.
    void Expect(std::size_t count);
    void Add(const RimEdge& edge);
    [[nodiscard]] std::uint32_t Size() const { return static_cast<std::uint32_t>(entries_.size()); }
    /// Calls `join` for the pairs among the edges that have the ends of this one, unless it has done so
    /// before.
    void Match(std::uint32_t index, FunctionRef<void(const RimEdge&, const RimEdge&)> join);
    /// Forgets up to this many edges. True when it is empty.
    bool Shrink(std::size_t count);
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(entries_, buckets_); }

private:
    struct Entry {
        RimEdge edge;
        std::uint32_t next = kNone;
        bool isDone = false;
    };

    std::uint32_t& BucketOf(const RimEdge& edge);

    Deque<Entry> entries_;
    Vector<std::uint32_t> buckets_;
};

}  // namespace wend::detail
