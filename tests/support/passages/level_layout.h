#pragma once

#include <cstddef>
#include <cstdint>

#include "support/passages/crowd_layout.h"

namespace wend::test::passages {

/// Scatters bots over a level, each with a goal that it can reach. Every other one has a Navigator. Fewer
/// than `count` come if no more goals fit. Small islands stay empty, since two may be unable to pass there.
CrowdLayout MakeLevelLayout(const NavData& navData, std::size_t count, std::uint64_t seed);

}  // namespace wend::test::passages
