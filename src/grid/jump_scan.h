#pragma once

#include <optional>

#include "grid/grid_rules.h"

namespace wend::detail {

/// Goes from a cell along a row or a column, and returns the first cell at which a shortest route may
/// have to stop: the goal, or one past the corner of an obstacle at the side. None if a wall comes first.
/// This is the straight scan of jump point search (Harabor and Grastien, 2011 and 2014).
std::optional<GridCell> ScanToJumpPoint(const GridRules& rules, GridCell from, GridCell move, GridCell goal);

}  // namespace wend::detail
