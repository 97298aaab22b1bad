#pragma once

// Detour itself is optional. Reading its files needs none of it.

#ifdef WEND_HAS_DETOUR
#include <DetourNavMesh.h>
#endif

#include <string_view>

#include "io/text/input_error.h"

namespace wend::detail {

#ifdef WEND_HAS_DETOUR
inline constexpr bool kHasDetour = true;
/// Tiles come from the Detour that Wend is built with, so a set must have references of that width.
inline constexpr bool kHasWideReferences = sizeof(dtTileRef) == 8;
inline constexpr bool kPadsTileRecords = alignof(dtTileRef) == 8;
#else
inline constexpr bool kHasDetour = false;
inline constexpr bool kHasWideReferences = false;
inline constexpr bool kPadsTileRecords = false;
#endif

[[noreturn]] inline void RefuseForWantOfDetour(std::string_view place) {
    Refuse(place, "this Wend was built without Detour; install Recast Navigation, and build Wend again",
           ErrorCode::Unsupported);
}

}  // namespace wend::detail
