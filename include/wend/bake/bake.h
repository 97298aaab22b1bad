#pragma once

#include "wend/bake/bake_settings.h"
#include "wend/bake/level_geometry.h"
#include "wend/core/export.h"
#include "wend/core/result.h"
#include "wend/navdata/nav_data.h"

namespace wend {

/// Finds the ground of a level on which the centre of the agent fits. The same level and settings
/// give the same bytes for any number of threads.
///
/// Fails with InvalidArgument, InvalidMesh or InvalidOutline for bad input, LimitExceeded,
/// NoWalkableGround or Cancelled. A sector without ground, in a level that has some, is empty NavData.
WEND_TOOLS_API Result<NavData> Bake(const LevelGeometry& level, const BakeSettings& settings = {});

}  // namespace wend
