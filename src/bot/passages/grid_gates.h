#pragma once

#include <optional>

#include "bot/passages/gate_finder.h"
#include "grid/cell_walls.h"

namespace wend::detail {

/// What a GateFinder gives on a mesh, for one section of a straight walk over a grid: the narrowest gate
/// under `widest`, from `begin` to `end` metres along the walk.
std::optional<GateFinder::Gate> FindGateOnGrid(const CellWalls& walls, Vec3f from, Vec3f to, float begin,
                                               float end, float widest);

}  // namespace wend::detail
