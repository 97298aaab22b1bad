#pragma once

#include <algorithm>

#include "core/memory/heap_bytes.h"
#include "wend/core/detail/memory.h"
#include "wend/query/astar_query.h"

namespace wend::detail {

/// Lends searches to bots, so that one that is not searching has none.
class SpareSearches {
public:
    Owned<AStarQueryBase> Take() {
        if (spares_.empty()) return MakeOwned<AStarQueryBase>();
        Owned<AStarQueryBase> search = std::move(spares_.back());
        spares_.pop_back();
        fewest_ = std::min(fewest_, spares_.size());
        return search;
    }
    /// The search lasts until Trim(), so its own callback may give it back.
    void GiveBack(Owned<AStarQueryBase> search) {
        search->BindToDatabase(nullptr);  // That lets go of its body's ground.
        spares_.push_back(std::move(search));
    }
    /// Frees most of those that have been spare ever since the last call.
    void Trim() {
        constexpr std::size_t kKept = 32;
        if (fewest_ > kKept) spares_.resize(spares_.size() - (fewest_ - kKept));
        fewest_ = spares_.size();
    }

    [[nodiscard]] std::size_t Count() const { return spares_.size(); }
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(spares_); }

private:
    Vector<Owned<AStarQueryBase>> spares_;
    std::size_t fewest_ = 0;  ///< Since the last Trim().
};

}  // namespace wend::detail
