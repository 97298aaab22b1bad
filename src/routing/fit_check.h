#pragma once

#include "database/database_state.h"
#include "routing/leg_search.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// The same rules for a body that fits wherever there is ground, and every link.
inline Rules ForSmallestBody(Rules rules) {
    rules.mesh = &rules.mesh->Home();
    rules.body = {};
    return rules;
}

/// Whether a smaller body could go anywhere that this one cannot.
bool MayBeTooBig(const Rules& rules);

/// Finds out whether it is for its size that a body has no route between two locations.
class FitCheck {
public:
    /// Both return WayTooTight, Unreachable, or NotDone if there is searching to do.
    PathResult Begin(const Rules& rules, const DatabaseState& database, const Location& start,
                     const Location& goal, const HookingTolerance& hooking);
    PathResult Run(const Rules& rules, const DatabaseState& database, std::uint64_t& steps);

    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(search_); }

private:
    struct Search {
        ReadLog log;
        LegSearch leg;

        [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(log, leg); }
    };

    Owned<Search> search_;  ///< Made on first use.
};

}  // namespace wend::detail
