#pragma once

#include "wend/logic/detail/rules.h"

namespace wend::detail {

/// Rounds a location to a position that is on the side of its triangle when it comes back as a bare Vec3f.
/// The side matters where a border may not be crossed both ways, and where two walls touch.
///
/// The result is more than `depth` lattice units from any other side, and no further from `location` than the
/// slack plus three times that. It is `location` itself if that will do, or if its side is too thin.
Location RoundToOwnSide(const Rules& rules, const Location& location, int depth = 0);

}  // namespace wend::detail
