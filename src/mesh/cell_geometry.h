#pragma once

#include <array>
#include <cstdint>

#include "wend/core/detail/lattice.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// What Edge::twin holds where there is no neighbour.
// NOLINTNEXTLINE(*-enum-class): the values share a field with edge numbers.
enum WallKind : std::uint32_t {
    kInnerWall = kNone - 2,  ///< The sector goes on in another cell, if that has the same edge.
    kOuterWall = kNone - 1,  ///< A stored wall. Another sector with the same edge is stitched to it.
    kCutWall = kNone,        ///< The rim of a hole. Nothing joins it.
};

/// The triangles of one cell, before they are merged and joined to their neighbours.
struct CellGeometry {
    struct Corner {
        Point plan;
        float y = 0;
        std::uint32_t stored = kNone;  ///< Its number in the sector's NavData; kNone if an edit made it.
    };
    struct Triangle {
        std::array<Corner, 3> corners;        ///< Orient() > 0.
        std::array<std::uint32_t, 3> twin{};  ///< An edge of this cell (3 * triangle + k), or a WallKind.
        std::uint32_t surface = 0;
        std::uint32_t stored = 0;  ///< The triangle of the sector's NavData that it is, or is a piece of.
    };

    Vector<Triangle> triangles;
};

}  // namespace wend::detail
