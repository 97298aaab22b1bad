#pragma once

#include <cstddef>

#include "wend/core/function_ref.h"
#include "wend/path/path_steps.h"

namespace wend::detail {

/// Simplify(), dropping the steps between two only if `mayJoin` accepts a straight walk from one to the
/// other.
PathSteps SimplifyWhere(std::span<const PathStep> steps, float degrees,
                        FunctionRef<bool(std::size_t from, std::size_t to)> mayJoin);

}  // namespace wend::detail
