#pragma once

#include <span>

#include "routing/curves/car_sweep.h"

namespace wend::detail {

/// Sets `curve` to these arcs, which a sweep has found clear, with heights and costs.
void WriteCurve(CarSweep& sweep, const CarPlace& start, std::span<const CarArc> arcs, Curve& curve);

}  // namespace wend::detail
