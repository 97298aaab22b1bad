#pragma once

#include "routing/refining/corridor.h"
#include "routing/refining/route.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Adds the bends that keep the line through a corridor on the ground. Every gate must know its crossing.
/// With `mayBendAnywhere` the line need not be straight between the bends that it has.
void AddCreases(const Rules& rules, Corridor& corridor, bool mayBendAnywhere, Vector<Bend>& scratch);

/// Rounds the bends to the lattice and appends them, last first, and then the start, to a route that so
/// far holds the corridor's end. Each edge gets the cost that a ray would give it, or is marked as needing
/// a ray because it runs along a border. No ground is cheaper than `leastMultiplier`.
void AppendCorridorBackwards(const Rules& rules, const Corridor& corridor, float leastMultiplier,
                             Route& route);

}  // namespace wend::detail
