#pragma once

#include <span>

#include "wend/core/detail/memory.h"
#include "wend/navdata/detail/nav_data_storage.h"

namespace wend::detail {

/// The corners of the least convex outline round the vertices in plan, turning left.
Vector<Point> ConvexHull(std::span<const StoredVertex> vertices);

}  // namespace wend::detail
