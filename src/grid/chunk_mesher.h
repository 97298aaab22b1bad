#pragma once

#include <cstddef>

#include "grid/grid_cells.h"
#include "wend/navdata/nav_data.h"

namespace wend::detail {

/// The open cells of a chunk as a sector, less what lies within `radius` of a blocked cell or the rim
/// along both axes. `radius` is under half a cell. The sector has no triangles if no cell is open.
Result<NavData> MeshChunk(const GridCells& cells, std::size_t chunk, float radius);

}  // namespace wend::detail
