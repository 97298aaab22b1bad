#pragma once

#include <span>

#include "wend/logic/detail/rules.h"
#include "wend/path/path_steps.h"

namespace wend::detail {

/// A walk may cut a corner by as much as the slack. A step that is put on it is rounded to the lattice, which
/// can take the walk past that. This moves such steps to a nearby point from which the way is open. The ends
/// of the route and of its links stay.
void RoundToOpenSide(const Rules& rules, std::span<PathStep> steps, TriangleId first);

}  // namespace wend::detail
