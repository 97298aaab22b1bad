#pragma once

#include <atomic>
#include <cstddef>

#include "core/time_account.h"
#include "wend/database/database_stats.h"

namespace wend::detail {

/// A count of bytes that takes a walk to make. It is made when someone asks, and kept until it is outdated.
class CachedBytes {
public:
    /// Readers on several threads may call it at once.
    template <class Count>
    std::size_t Get(const Count& count) const {
        if (bytes_.load(std::memory_order_relaxed) == 0) bytes_.store(count(), std::memory_order_relaxed);
        return bytes_.load(std::memory_order_relaxed);
    }
    void Outdate() { bytes_.store(0, std::memory_order_relaxed); }

private:
    mutable std::atomic<std::size_t> bytes_ = 0;
};

/// What one update of a Database leaves for the next, and for those who ask about it.
struct UpdateAccounts {
    DatabaseStats last;  ///< Without the bytes, and without what is waiting.
    CachedBytes editBytes;
    Overrun editOverrun;
    /// What observers have lately taken after the edits, which must therefore stop that much sooner.
    Duration observerTime{};
};

}  // namespace wend::detail
