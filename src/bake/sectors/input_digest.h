#pragma once

#include <cstdint>

#include "bake/sectors/divided_level.h"

namespace wend::detail {

/// Stands for a sector's input and for the baker that reads it. It is the same on every platform.
std::uint64_t DigestOf(const SectorInput& input);

}  // namespace wend::detail
