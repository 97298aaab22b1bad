#pragma once

#include "wend/bake/bake.h"

namespace wend::detail {

/// Bake() for what one sector reads of a level that has been checked. An excerpt says nothing about the axes
/// or the unit of the whole, so only the warnings of tiles are heard.
Result<NavData> BakeExcerpt(const LevelGeometry& excerpt, const BakeSettings& settings);

}  // namespace wend::detail
