#pragma once

#include "routing/cost_field.h"
#include "wend/core/function_ref.h"

namespace wend::detail {

/// Calls `visit(from, to)` for the segments around the ground that is within a field's budget, which lies
/// on their left. Curves are followed in steps of at most `step` metres.
void TraceOutline(const CostField& field, const Rules& rules, float step,
                  FunctionRef<void(Vec3f, Vec3f)> visit);

}  // namespace wend::detail
