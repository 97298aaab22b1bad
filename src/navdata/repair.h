#pragma once

#include <cstdint>
#include <vector>

#include "navdata/work_mesh.h"

namespace wend::detail {

/// Mends every triangle that is flat or turned over, without moving a vertex. Twins must be set.
void Repair(WorkMesh& mesh);

/// The same for the given triangles and for whatever mending them spoils. Empties the list.
void Repair(WorkMesh& mesh, std::vector<std::uint32_t>& suspects);

}  // namespace wend::detail
