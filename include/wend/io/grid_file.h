#pragma once

#include <string>

#include "wend/core/export.h"
#include "wend/core/result.h"
#include "wend/grid/walk_grid.h"

namespace wend {

/// Reads a Moving AI `.map` file. `S` gives the tag `swamp`, `W` gives `water`, and walls are blocked.
/// The cell size and the origin are those of GridLayout. `encoding` is as in ImportSettings. Errors begin
/// with the path.
WEND_TOOLS_API Result<WalkGrid> ReadWalkGrid(const std::string& path, float cellSize = 1, Vec3f origin = {},
                                             const std::string& encoding = {});

}  // namespace wend
