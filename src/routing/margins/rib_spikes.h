#pragma once

#include <span>

#include "routing/margins/rib_string.h"
#include "routing/margins/taut_walk.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Each rib finds its room alone, and neighbours can send the string far to opposite sides. Where it doubles
/// back for that, and not because the taut walk does, the ribs there ask for half as much, or the one at the
/// tip goes. Returns whether any has changed, so that the string is to be pulled again.
bool BluntSpikes(const TautWalk& walk, std::span<const RibString::Knot> knots, Vector<Rib>& ribs);

}  // namespace wend::detail
