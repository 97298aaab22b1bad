#pragma once

#include "grid/grid_cells.h"
#include "wend/core/detail/memory.h"
#include "wend/database/ids.h"

// A patch of a grid is its connected open cells with one labelled tag. Its id holds the number of a cell.
namespace wend::detail {

/// No patch of a mesh has this generation.
inline constexpr std::uint32_t kGridPatchGeneration = kNone;

/// The numbers of the cells of a patch, in no order. None if the id names no patch of this grid.
Vector<std::uint32_t> CellsOfPatch(const GridCells& cells, PatchId patch);

/// The same id for every cell of a patch, and null for a cell that is in none.
PatchId PatchOfCell(const GridCells& cells, GridCell cell);

}  // namespace wend::detail
