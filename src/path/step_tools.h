#pragma once

#include <cstddef>

#include "wend/core/detail/memory.h"
#include "wend/core/function_ref.h"
#include "wend/path/path_steps.h"

// The tools of wend/path/path_steps.h, with their results in memory from the game's Allocator.
namespace wend::detail {

Vector<PathStep> Resampled(std::span<const PathStep> steps, float spacing);
Vector<PathStep> Simplified(std::span<const PathStep> steps, float degrees);
Vector<PathStep> WithLabelsCollapsed(std::span<const PathStep> steps);
Vector<PathStep> WithStopsBefore(std::span<const PathStep> steps, float distance);

/// Simplify(), dropping the steps between two only if `mayJoin` accepts a straight walk from one to the
/// other.
Vector<PathStep> SimplifyWhere(std::span<const PathStep> steps, float degrees,
                               FunctionRef<bool(std::size_t from, std::size_t to)> mayJoin);

}  // namespace wend::detail
