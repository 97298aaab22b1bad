#pragma once

#include <optional>

#include "grid/cell_walls.h"

namespace wend::detail {

/// Where a body starts or ends a route on a grid.
struct GridEnd {
    GridCell cell;  ///< Where the search does.
    Vec3f place;    ///< The nearest to the position that the body fits.
};

/// For a position in or just beside the open cell `under`. The place is no further from it than the body is
/// wide, and not beyond a wall. None if the body has no room there.
std::optional<GridEnd> FitEnd(const CellWalls& walls, Vec3f position, GridCell under, bool isGoal);

}  // namespace wend::detail
