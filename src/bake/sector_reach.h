#pragma once

#include "bake/level/bake_plan.h"

// How much of a level decides one sector.
namespace wend::detail {

/// The ground around a sector that is baked with it, since it decides the sector's islands and links.
Box3f AreaBakedFor(const BakeRectangle& sector, const BakePlan& plan, const BakeSettings& settings);

/// No triangle or volume outside this area in plan has any bearing on the sector.
Box3f AreaReadFor(const BakeRectangle& sector, const BakePlan& plan, const BakeSettings& settings);

}  // namespace wend::detail
