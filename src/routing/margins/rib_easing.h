#pragma once

#include <vector>

#include "routing/margins/rib.h"

namespace wend::detail {

/// Lets a walk regain its margin by degrees on each side of a narrow place. It would otherwise duck into
/// every alcove of a corridor, and come at a door by a sharp hook. `other` is scratch space.
void EaseBesideNarrows(std::vector<Rib>& ribs, std::vector<Rib>& other);

}  // namespace wend::detail
