#pragma once

#include <cstddef>
#include <cstdint>

#include "support/passages/crowd_layout.h"

namespace wend::test::passages {

/// Scatters bots over a level, each with a goal that it can reach. Every other one has a Navigator. A small
/// level gets fewer than `count`: one for every two square metres of ground.
CrowdLayout MakeLevelLayout(const NavData& navData, std::size_t count, std::uint64_t seed);

}  // namespace wend::test::passages
