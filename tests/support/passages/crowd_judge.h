#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "support/passages/crowd_run.h"
#include "support/passages/motion_gauge.h"

namespace wend::test::passages {

inline constexpr double kMostReversalsPerSecond = 0.3;

/// How a crowd did. The lists hold the indices of walkers.
struct CrowdVerdict {
    std::size_t travellers = 0;
    std::vector<std::size_t> late{};       ///< They had not arrived by the end.
    std::vector<std::size_t> gaveUp{};     ///< Those of the late whose Navigator failed.
    std::vector<std::size_t> misplaced{};  ///< They claim to have arrived, and where they stand belies it.
    std::size_t settledShort = 0;          ///< They are kept from their goals by others, and say so.
    std::size_t everStuck = 0;
    double seconds = 0;  ///< When the last arrived, or the run was ended.
    double secondsAllowed = 0;
    double reversalsPerSecond = 0;  ///< For each bot, while on its way.
    Overlap overlap{};

    [[nodiscard]] bool Holds() const {
        return late.empty() && misplaced.empty() && reversalsPerSecond <= kMostReversalsPerSecond &&
               overlap.share <= kMostOverlap;
    }
    /// The figures in one line, with what fails in capitals.
    [[nodiscard]] std::string ToString() const;
};

/// Sees the start of a run, and every tick.
using CrowdWatcher = std::function<void(const CrowdRun& run, bool isLast)>;

/// Plays a layout until all have arrived and settled, the time is up, or nobody has moved for a minute.
CrowdVerdict JudgeCrowd(const CrowdLayout& layout, const CrowdWatcher& watch = {});

}  // namespace wend::test::passages
