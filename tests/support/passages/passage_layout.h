#pragma once

#include <cstdint>

#include "support/passages/crowd_layout.h"
#include "support/passages/passage_shapes.h"

namespace wend::test::passages {

/// Seeds in a row go through the kinds in turn.
constexpr Kind KindOf(std::uint64_t seed) {
    return static_cast<Kind>(seed % kKindNames.size());
}

/// Rooms with passages of one to three bodies between them, and up to 30 bots in each that want to be in
/// another. No two starts overlap, nor two goals, and the rooms have space for all to wait and to pass.
CrowdLayout MakePassageLayout(std::uint64_t seed);

}  // namespace wend::test::passages
