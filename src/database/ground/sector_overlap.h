#pragma once

#include <optional>

#include "wend/navdata/nav_data.h"

namespace wend::detail {

/// Ground of two sectors that is this close in height is one floor: it is stitched where it meets, and
/// must not overlap.
float JoinHeight(const NavData& first, const NavData& second);

/// A place where both sectors have ground on one floor, over more than rounding explains.
std::optional<Vec3f> FindOverlap(const NavData& first, const NavData& second);

}  // namespace wend::detail
