#pragma once

#include "bake/level/level_survey.h"
#include "wend/navdata/detail/nav_data_storage.h"

// Gives finished ground its ceilings.
namespace wend::detail {

/// The same sector with the headroom that the plan asks for. One without ground has none.
Result<NavData> WithHeadroom(const NavData& ground, const LevelFacets& level);

/// The same for ground that had `old` before it, or the level, changed in a column. `level` is the whole.
Result<NavData> WithRenewedHeadroom(const NavData& ground, const Headroom& old, const LevelFacets& level,
                                    const Box3f& changed);

/// The same for what is left of ground that had `old`.
Result<NavData> WithTrimmedHeadroom(const NavData& ground, const Headroom& old);

}  // namespace wend::detail
