#pragma once

#include "bake/level/shells.h"
#include "wend/bake/bake.h"

namespace wend::detail {

/// Bake() for what one sector reads of a level that has been checked. An excerpt says nothing about the axes
/// or the unit of the whole, so it gives no warnings. Nor can it tell which surfaces are closed, so
/// `shells` come from the whole.
Result<NavData> BakeExcerpt(const LevelGeometry& excerpt, const Shells& shells, const BakeSettings& settings);

}  // namespace wend::detail
