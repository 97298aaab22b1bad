#pragma once

#include <atomic>
#include <cstdint>

namespace wend::detail {

/// Lets a search that edits keep restarting hold them back until it is done.
///
/// A hold lasts for one update and is asked for again, so it ends by itself when nobody runs the search.
/// Afterwards the edits get as many updates as they lost, or fewer if they catch up, before the next hold.
class EditHold {
public:
    /// Asks that the next update leave the mesh alone. False if it is the turn of the edits. `goesOn` is for
    /// the search that was granted the last one. Queues on several threads may ask at once.
    bool Ask(bool goesOn) const {
        if (owed_ != 0 && !(goesOn && isHolding_)) return false;
        isAsked_.store(true, std::memory_order_relaxed);
        return true;
    }

    /// Whether this update holds its edits back. One that has no budget promises to apply them all.
    bool BeginUpdate(bool hasBudget) {
        isHolding_ = isAsked_.load(std::memory_order_relaxed) && hasBudget;
        isAsked_.store(false, std::memory_order_relaxed);
        return isHolding_;
    }
    void EndUpdate(bool areEditsPending) {
        if (!areEditsPending) {
            owed_ = 0;
        } else if (isHolding_) {
            ++owed_;
        } else if (owed_ != 0) {
            --owed_;
        }
    }

private:
    mutable std::atomic<bool> isAsked_ = false;
    bool isHolding_ = false;
    std::uint64_t owed_ = 0;
};

}  // namespace wend::detail
