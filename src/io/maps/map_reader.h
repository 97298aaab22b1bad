#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace wend::detail {

enum class MapCell : std::uint8_t { Ground, Swamp, Water, Wall };

/// The tag names of the kinds of cell that are not walls.
inline constexpr std::array<const char*, 3> kMapTagNames{"ground", "swamp", "water"};

/// The cell in column x and row z covers the square from (x, z) to (x + 1, z + 1).
struct CellMap {
    int width = 0;
    int height = 0;
    std::vector<MapCell> cells;  ///< Row after row.

    /// Everything outside is wall.
    [[nodiscard]] MapCell At(int x, int z) const {
        if (x < 0 || z < 0 || x >= width || z >= height) return MapCell::Wall;
        return cells[static_cast<std::size_t>(z) * width + x];
    }
};

/// Reads a Moving AI `.map` file.
CellMap ParseMapFile(std::string bytes, const std::string& file, const std::string& encoding);

}  // namespace wend::detail
