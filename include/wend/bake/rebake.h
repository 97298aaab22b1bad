#pragma once

#include "wend/bake/bake.h"
#include "wend/core/export.h"

namespace wend {

/// Brings a baked sector up to date with a level that has changed only inside a box, by baking only the
/// ground near the box. The result has the routes of a fresh Bake(). Give it to Database::ReplaceNavData().
///
/// `level` is the level as it is now, and `settings` those that `baked` was made with, but for volumes and
/// links that changed in the box. The box holds all that was added, moved or removed, and counts at every
/// height. Any thread may call it, since it touches no database.
///
/// Fails as Bake() does, and with InvalidArgument for a box that is empty or out of range, or for settings
/// with another agent than that of `baked`.
WEND_TOOLS_API Result<NavData> Rebake(const NavData& baked, const LevelGeometry& level, const Box3f& changed,
                                      const BakeSettings& settings = {});

}  // namespace wend
