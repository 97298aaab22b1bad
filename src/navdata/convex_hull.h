#pragma once

#include <span>
#include <vector>

#include "wend/navdata/detail/nav_data_storage.h"

namespace wend::detail {

/// The corners of the least convex outline round the vertices in plan, turning left.
std::vector<Point> ConvexHull(std::span<const StoredVertex> vertices);

}  // namespace wend::detail
