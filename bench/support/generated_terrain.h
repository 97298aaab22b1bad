#pragma once

#include "wend/navdata/nav_data.h"

namespace wend::bench {

/// Rolling ground, 160 m square, in about 3,000 triangles. Slopes reach about 40 degrees, and scattered
/// squares of 4 m are holes. All of it is connected.
/// `relief` scales the heights.
NavData GenerateTerrain(float relief = 1);

}  // namespace wend::bench
