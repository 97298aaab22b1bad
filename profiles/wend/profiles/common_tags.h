#pragma once

#include "wend/navdata/nav_tag.h"

/// Ready-made policies. Use them as they are, or copy one and give it your own game's tags.
namespace wend::profiles {

/// True for `street` and `road`.
inline bool IsRoad(const NavTag& tag) {
    return tag.Is("street") || tag.Is("road");
}

/// True for `water`, `river` and `lake`.
inline bool IsWater(const NavTag& tag) {
    return tag.Is("water") || tag.Is("river") || tag.Is("lake");
}

}  // namespace wend::profiles
