#pragma once

#include <span>

#include "support/passages/crowd_layout.h"

namespace wend::test::passages {

/// How much further than the taut path bots walk when each is alone.
struct Detours {
    std::size_t arrived = 0;
    double mean = 0;  ///< As a share of each trip's taut path.
    double worst = 0;
};

/// Sends each walker to its goal, with nobody in its way.
Detours WalkAlone(const NavData& navData, std::span<const Walker> walkers);

}  // namespace wend::test::passages
