#pragma once

#include "mesh/live_mesh.h"

namespace wend::detail {

/// What lies under a cell of a larger body's mesh now.
BaseShares FindBaseShares(const LiveMesh& mesh, std::uint32_t cell);

}  // namespace wend::detail
