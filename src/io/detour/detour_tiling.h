#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "io/detour/detour_tile.h"
#include "wend/core/detail/lattice.h"
#include "wend/navdata/detail/nav_data_storage.h"

namespace wend::detail {

/// What Detour knows of a tag.
struct DetourSurface {
    std::uint8_t area = 0;
    std::uint16_t flags = 1;
};

/// A square of square tiles.
struct DetourTiling {
    Point origin;
    std::int32_t tileSize = 0;  ///< In lattice units.
    int tilesPerSide = 1;
    std::vector<DetourTile> tiles;  ///< Row after row. Some may be empty. They have no connections yet.

    /// The tile that holds a point, or the nearest one.
    [[nodiscard]] DetourTile& TileAt(Vec3f position);
};

/// Merges triangles into Detour's convex polygons, in as few tiles as will hold them. The triangles live
/// on as the detail meshes. `surfaces` has an entry for each tag.
DetourTiling MakeDetourTiling(const NavDataStorage& mesh, std::span<const DetourSurface> surfaces,
                              const std::string& file);

}  // namespace wend::detail
