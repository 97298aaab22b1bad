#pragma once

#include <cstdint>

#include "navdata/meshing/work_mesh.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

struct CellPartition {
    Vector<std::uint32_t> triangles;  ///< Those that are not removed, cell after cell.
    Vector<std::uint32_t> cellSizes;
};

/// Groups triangles that lie close together. Cells that follow each other are close too. No cell
/// border runs through a polygon that searches could have used whole.
CellPartition PartitionIntoCells(const WorkMesh& mesh);

}  // namespace wend::detail
