#pragma once

#include <array>
#include <span>

#include "bot/state/bot_record.h"
#include "core/memory/heap_bytes.h"
#include "wend/query/query_queue.h"

namespace wend::detail {

/// Finds ways back to their paths for bots that have lost sight of them.
///
/// The searches go through the world's queue. They run at once on what the update has left of its budget,
/// which mostly does. Otherwise they go on in later updates, and their bots stand still meanwhile.
class WayBackSearches {
public:
    WayBackSearches();

    /// `seekers` are the slots of all bots that want a way back or wait for one, ascending.
    void Run(std::span<BotRecord> bots, std::span<const std::uint32_t> seekers, QueryQueue& queue,
             IJobRunner* jobs);
    /// Drops the search for a slot, whose rules must not be read any more.
    void Cancel(std::uint32_t slot, QueryQueue& queue);
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(entries_); }

private:
    /// A fixed number, used again and again, so that a crowd allocates nothing.
    static constexpr std::size_t kMostAtOnce = 32;

    struct Entry {
        std::uint32_t slot = kNone;
        AStarQueryBase search;

        [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(search); }
    };

    void Collect(std::span<BotRecord> bots, QueryQueue& queue);
    void Release(Entry& entry, QueryQueue& queue);

    std::array<Entry, kMostAtOnce> entries_;
    std::size_t busyCount_ = 0;
    std::uint32_t lastServed_ = 0;  ///< Bots take turns, so that a small budget starves none.
};

}  // namespace wend::detail
