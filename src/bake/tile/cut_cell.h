#pragma once

#include <boost/container/static_vector.hpp>

#include "bake/floors/clearance.h"

namespace wend::detail {

/// The floors at the corners of a cell, turning left from the one at its low x and z.
using CellCorners = std::array<std::uint32_t, 4>;

/// The order in which an outline runs round a cell, with the inside on its left.
inline constexpr std::array<CellSide, 4> kOutlineSides{kPlusX, kPlusZ, kMinusX, kMinusZ};

struct CutCorner {
    Point offset;  ///< From the cell's low corner, on the lattice.
    /// The direction of the outline from here, if it follows a side of the cell. Otherwise it is a wall.
    std::optional<CellSide> onward;

    friend bool operator==(const CutCorner&, const CutCorner&) = default;
};

using CutCell = boost::container::static_vector<CutCorner, 12>;

/// The convex outline of the room in a cell that a wall runs through, or nothing. Neighbouring cells agree
/// on the side that they share.
CutCell CutCellToRoom(const FloorGrid& grid, const Clearance& clearance, const CellCorners& corners);

}  // namespace wend::detail
