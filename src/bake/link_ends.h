#pragma once

#include "wend/bake/bake.h"

namespace wend::detail {

/// Gives settings without `linkRadii`, in which the ends of those links have moved onto the ground. It bakes
/// the ground around them for itself, since an end may lie outside the sector and links decide what is kept.
Result<BakeSettings> PlaceLinkEnds(const LevelGeometry& level, BakeSettings settings);

}  // namespace wend::detail
