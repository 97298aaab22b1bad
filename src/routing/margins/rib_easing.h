#pragma once

#include "routing/margins/rib.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Lets a walk regain its margin by degrees on each side of a narrow place. It would otherwise duck into
/// every alcove of a corridor, and come at a door by a sharp hook. `other` is scratch space.
void EaseBesideNarrows(Vector<Rib>& ribs, Vector<Rib>& other);

}  // namespace wend::detail
