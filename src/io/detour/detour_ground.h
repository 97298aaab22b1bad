#pragma once

#include <optional>
#include <span>
#include <string>

#include "io/detour/detour_tile.h"
#include "io/soup/polygon_soup.h"
#include "wend/core/function_ref.h"

namespace wend::detail {

/// The detail triangles of all tiles, as polygons that meet corner to corner wherever Detour joins them.
/// `tagOf` gives a polygon's tag, or nothing to leave it out.
PolygonSoup StitchDetourGround(std::span<const DetourTile> tiles, const std::string& file,
                               FunctionRef<std::optional<NavTag>(const DetourPolygon&)> tagOf);

}  // namespace wend::detail
