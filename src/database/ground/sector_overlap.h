#pragma once

#include <optional>

#include "navdata/fitting/sector_meeting.h"
#include "wend/navdata/nav_data.h"

namespace wend::detail {

/// A place where both sectors have ground on one floor, over more than rounding explains.
std::optional<Vec3f> FindOverlap(const NavData& first, const NavData& second);

}  // namespace wend::detail
