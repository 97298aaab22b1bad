#pragma once

#include <cstdint>
#include <span>

#include "database/ground/overlay.h"
#include "database/ground/work_copy.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Whether an edge is too long for a box of short edges, and near enough to be the longest of a triangle that
/// reaches into it. So triangles grow step by step with their distance from the box, and none is a needle.
bool IsTooLongFor(const Overlay& box, Point from, Point to);

/// Halves the edges that are too long for these overlays, within the stored triangles that reach into
/// their boxes. What a stored triangle becomes does not depend on what else is in the copy. Returns the
/// cells that were changed, ascending.
Vector<std::uint32_t> SplitLongEdges(WorkCopy& copy, std::span<const Overlay* const> boxes);

}  // namespace wend::detail
