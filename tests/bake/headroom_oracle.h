#pragma once

#include "wend/bake/level_geometry.h"
#include "wend/navdata/nav_data.h"

namespace wend::test {

/// The clear height over a point that a sector's ceilings give its own body. Infinite under none.
double StoredHeadroom(const NavData& sector, Vec3f feet);

/// Expects that each ceiling lies on the level, and that over random points of the ground the
/// ceilings are as low as the level, by trying every triangle. Returns how many points had anything over
/// them.
int ExpectHeadroomOfLevel(const NavData& sector, const LevelGeometry& level, int pointCount);

}  // namespace wend::test
