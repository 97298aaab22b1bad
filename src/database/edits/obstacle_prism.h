#pragma once

#include "navdata/meshing/outline.h"
#include "wend/database/obstacle.h"
#include "wend/navdata/nav_data.h"

namespace wend::detail {

/// Fails with InvalidArgument if a number is not finite or out of range, or a size is not above zero.
Status CheckObstacle(const Obstacle& obstacle);

/// Where the centre of an agent cannot stand because of an obstacle, which must have passed the check.
LatticePrism MakeObstaclePrism(const Obstacle& obstacle, const AgentShape& agent);

}  // namespace wend::detail
