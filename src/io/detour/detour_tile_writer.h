#pragma once

#include <string>

#include "io/detour/detour_tile.h"

namespace wend::detail {

/// The bytes that dtNavMesh::addTile() takes. `box` is the tile's square, with the heights of the whole
/// mesh. `arriving` are the connections of other tiles that end in this one, for which it must keep room.
std::string WriteDetourTile(const DetourTile& tile, const Box3f& box,
                            std::span<const DetourConnection> arriving, const std::string& file);

}  // namespace wend::detail
