#pragma once

#include "core/vec2d.h"
#include "grid/grid_cells.h"

namespace wend::detail {

/// A body on a grid, where it is a square. A route for it runs through cells that each stand for a block of
/// Span() by Span() open cells around them.
class CellBody {
public:
    CellBody() = default;
    /// A radius that is not above zero gives a point.
    CellBody(const GridLayout& layout, float radius);

    /// Half of its side, in cells. That is a little less than was asked for, so that it can move in a gap of
    /// its very width.
    [[nodiscard]] double Half() const { return half_; }
    [[nodiscard]] int Span() const { return span_; }
    /// Lets it overlap walls by this much more. Its blocks stay as they are.
    void Loosen(double cells);

    /// Whether the block of a cell is open. The cell may be outside.
    [[nodiscard]] bool HasRoom(const GridCells& cells, GridCell cell) const;
    /// Whether all that it sweeps on a move from a cell with room to one of the eight neighbours is open.
    [[nodiscard]] bool HasRoom(const GridCells& cells, GridCell from, GridCell move) const;
    /// The middle of a cell's block. For an even span that is just inside a corner of the cell.
    [[nodiscard]] Vec3f PlaceOf(const GridLayout& layout, GridCell cell) const;
    /// The place nearest to `position` at which it lies wholly in the block of a cell.
    [[nodiscard]] Vec3f NearestIn(const GridLayout& layout, GridCell cell, Vec3f position) const;

private:
    double half_ = 0;
    double give_ = 0;  ///< In cells: by how much it may overlap a wall, and the least room in its block.
    int span_ = 1;
};

/// How far short of a wall a move ends, in metres, so that rounding to floats does not put it inside.
double SkinAt(Vec2d place);
/// Whether all cells from one corner to the other are open. They may be outside.
bool IsOpenBlock(const GridCells& cells, GridCell low, GridCell high);

}  // namespace wend::detail
