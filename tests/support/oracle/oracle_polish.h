#pragma once

#include <vector>

#include "support/oracle/oracle_gates.h"

namespace wend::test::oracle {

/// Makes a route locally the cheapest: it slides the stops along their edges, and tries the other way round
/// each vertex that they end up at. Returns the cost, which never grows.
double Polish(const Gates& gates, std::vector<Stop>& stops);

}  // namespace wend::test::oracle
