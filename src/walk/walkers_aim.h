#pragma once

#include "wend/core/function_ref.h"
#include "wend/logic/detail/rules.h"

namespace wend::detail {

/// The point to head for, for one who walks from `from` toward `turn` and keeps only a bare position.
///
/// It is `turn`, unless the way there touches a border that may not be crossed both ways. Then it is a place
/// a few millimetres from where it first does, clear of the border, from which `costLeft` is less. A turn
/// that `isExact` is reached in the end.
Point WalkersAim(const Rules& rules, const Location& from, Point turn, bool isExact,
                 FunctionRef<float(const Location&)> costLeft);

}  // namespace wend::detail
