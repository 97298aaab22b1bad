#pragma once

#include <span>

#include "support/oracle/oracle_gates.h"

namespace wend::test::oracle {

/// Moves all stops but the first and the last along their gates, to within about 0.003% of the least cost.
/// Returns that cost, which never grows.
double Slide(const Gates& gates, std::span<Stop> stops);

}  // namespace wend::test::oracle
