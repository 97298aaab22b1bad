#include "grid/cell_body.h"

#include <algorithm>
#include <cmath>

namespace wend::detail {

CellBody::CellBody(const GridLayout& layout, float radius) {
    if (!(radius > 0)) return;
    const Vec2d far{std::fabs(layout.origin.x) + static_cast<double>(layout.width) * layout.cellSize,
                    std::fabs(layout.origin.z) + static_cast<double>(layout.height) * layout.cellSize};
    give_ = std::clamp(8 * SkinAt(far) / layout.cellSize, 0.01, 0.25);
    const double widest = std::max(layout.width, layout.height);
    half_ = std::clamp(static_cast<double>(radius) / layout.cellSize - give_, 0.0, widest);
    span_ = static_cast<int>(std::ceil(2 * half_ + give_));
}

void CellBody::Loosen(double cells) {
    half_ = std::max(0.0, half_ - cells);
}

bool CellBody::HasRoom(const GridCells& cells, GridCell cell) const {
    const int before = (span_ - 1) / 2;
    const int after = span_ / 2;
    return cells.Layout().Contains(cell) && IsOpenBlock(cells, {cell.column - before, cell.row - before},
                                                        {cell.column + after, cell.row + after});
}

bool CellBody::HasRoom(const GridCells& cells, GridCell from, GridCell move) const {
    const int before = (span_ - 1) / 2;
    const int after = span_ / 2;
    const GridCell low{from.column - before + std::min(move.column, 0),
                       from.row - before + std::min(move.row, 0)};
    const GridCell high{from.column + after + std::max(move.column, 0),
                        from.row + after + std::max(move.row, 0)};
    const int column = move.column > 0 ? high.column : low.column;
    const int row = move.row > 0 ? high.row : low.row;
    return (move.column == 0 || IsOpenBlock(cells, {column, low.row}, {column, high.row})) &&
           (move.row == 0 || IsOpenBlock(cells, {low.column, row}, {high.column, row}));
}

Vec3f CellBody::PlaceOf(const GridLayout& layout, GridCell cell) const {
    if (span_ % 2 != 0) return layout.CentreOf(cell);
    const Vec2d corner{cell.column + 1 - give_ / 4, cell.row + 1 - give_ / 4};
    return (Vec2d::Of(layout.origin) + corner * layout.cellSize).At(layout.origin.y);
}

Vec3f CellBody::NearestIn(const GridLayout& layout, GridCell cell, Vec3f position) const {
    const auto along = [&](double origin, int index, double wanted) {
        const int first = index - (span_ - 1) / 2;
        const double inset = half_ > 0 ? half_ + give_ / 4 : 0;
        return static_cast<float>(std::clamp(wanted, origin + (first + inset) * layout.cellSize,
                                             origin + (first + span_ - inset) * layout.cellSize));
    };
    return {along(layout.origin.x, cell.column, position.x), layout.origin.y,
            along(layout.origin.z, cell.row, position.z)};
}

double SkinAt(Vec2d place) {
    return 1e-4 + 7e-8 * std::max(std::fabs(place.x), std::fabs(place.z));
}

bool IsOpenBlock(const GridCells& cells, GridCell low, GridCell high) {
    if (!cells.Layout().Contains(low) || !cells.Layout().Contains(high)) return false;
    for (int row = low.row; row <= high.row; ++row) {
        for (int column = low.column; column <= high.column; ++column) {
            if (cells.IsBlocked({column, row})) return false;
        }
    }
    return true;
}

}  // namespace wend::detail
