#pragma once

#include <cstdint>
#include <vector>

#include "navdata/meshing/work_mesh.h"

namespace wend::detail {

struct CellPartition {
    std::vector<std::uint32_t> triangles;  ///< Those that are not removed, cell after cell.
    std::vector<std::uint32_t> cellSizes;
};

/// Groups triangles that lie close together. Cells that follow each other are close too. No cell
/// border runs through a polygon that searches could have used whole.
CellPartition PartitionIntoCells(const WorkMesh& mesh);

}  // namespace wend::detail
