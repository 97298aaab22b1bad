#pragma once

#include <mutex>

#include "database/upkeep/cost_set.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Collects, from any thread, the costs that searches were given and that no CostSet has in full. What it
/// holds does not depend on the order in which they came.
class Wishes {
public:
    struct Wish {
        std::uint64_t key = 0;
        GroundCosts costs;
        Need need;
    };

    /// Allocates only for costs that are new to it.
    void Add(const GroundCosts& costs, Need need);
    /// Hands over all, and forgets them. No search may be running.
    void Take(FunctionRef<void(const Wish&)> visit);
    [[nodiscard]] std::size_t GetMemoryUsage() const;

private:
    std::mutex mutex_;
    Vector<Wish> wishes_;  ///< The first `count_` are in use, in the order of their keys.
    std::size_t count_ = 0;
};

}  // namespace wend::detail
