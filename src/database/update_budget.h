#pragma once

#include <algorithm>

#include "core/search_support.h"
#include "core/time_account.h"
#include "wend/database/database_settings.h"
#include "wend/database/database_stats.h"

// Spending the budget of an update in slices and in shares.
namespace wend::detail {

/// Under a time limit, the steps between two looks at the clock: some tens of microseconds.
inline constexpr std::uint64_t kEditSlice = 1;
inline constexpr std::uint64_t kUpkeepSlice = 1000;

/// Calls `run(steps)`, which returns how many it took: once without a time limit, and else in slices, of
/// which there is always one. Returns the steps taken.
template <class Run, class IsPending>
std::uint64_t RunInSlices(std::uint64_t steps, std::uint64_t slice, const TimeAccount& account,
                          const Run& run, const IsPending& isPending) {
    if (!account.HasLimit()) return run(steps);
    std::uint64_t taken = 0;
    std::uint64_t left = steps;
    do {
        const std::uint64_t count = run(std::min(slice, left));
        taken += count;
        Spend(left, std::max<std::uint64_t>(count, 1));
    } while (left > 0 && isPending() && !account.IsUp());
    return taken;
}

/// One of so many equal shares. Any steps at all leave one for each.
inline DatabaseBudget ShareOfBudget(DatabaseBudget budget, std::size_t sharers) {
    for (std::uint64_t* steps : {&budget.editSteps, &budget.upkeepSteps}) {
        if (*steps != kUnlimitedSteps && *steps != 0) *steps = (*steps - 1) / sharers + 1;
    }
    if (budget.time) *budget.time /= static_cast<int>(sharers);
    return budget;
}

/// What is left of a budget. That is one step at least of any that it had, so that nothing starves.
inline DatabaseBudget LessWhatWasSpent(DatabaseBudget budget, const DatabaseStats& spent) {
    const auto lessen = [](std::uint64_t& steps, std::uint64_t taken) {
        if (steps != kUnlimitedSteps && steps != 0) steps -= std::min(steps - 1, taken);
    };
    lessen(budget.editSteps, spent.edits.steps);
    lessen(budget.upkeepSteps, spent.upkeep.steps);
    budget.time =
        Tighter(budget.time, ShareOf(ToTimeLimit(budget.time), spent.edits.time + spent.upkeep.time));
    return budget;
}

}  // namespace wend::detail
