#include "navigator/grid_ends.h"

#include <tuple>

namespace wend::detail {
namespace {

/// `inBlock` is `position` moved into one block of cells. A body may as well stand astride two.
Vec3f LeastMoved(const CellWalls& walls, Vec3f position, Vec3f inBlock) {
    for (const Vec3f place :
         {position, Vec3f{inBlock.x, position.y, position.z}, Vec3f{position.x, position.y, inBlock.z}}) {
        if (walls.Fits(Vec2d::Of(place))) return place;
    }
    return inBlock;
}

}  // namespace

std::optional<GridEnd> FitEnd(const CellWalls& walls, Vec3f position, GridCell under, bool isGoal) {
    const GridCells& cells = walls.cells;
    const GridLayout& layout = cells.Layout();
    const CellBody& body = walls.body;
    position.y = layout.origin.y;
    if (body.Span() == 1)
        return GridEnd{under, LeastMoved(walls, position, body.NearestIn(layout, under, position))};

    std::optional<GridEnd> best;
    std::tuple<bool, float, float> bestRank;
    // These are the cells whose blocks hold the position.
    for (int row = under.row - body.Span() / 2; row <= under.row + (body.Span() - 1) / 2; ++row) {
        for (int column = under.column - body.Span() / 2; column <= under.column + (body.Span() - 1) / 2;
             ++column) {
            const GridCell cell{column, row};
            if (!layout.Contains(cell)) continue;
            const Vec3f middle = body.PlaceOf(layout, cell);
            const Vec3f place = body.NearestIn(layout, cell, position);
            // A route that began in a door beside the bot would have no step for that door.
            const std::tuple rank(cells.TagIdOf(cell) != cells.TagIdOf(under), PlanDistance(place, position),
                                  PlanDistance(middle, position));
            if ((best && rank >= bestRank) || !body.HasRoom(cells, cell)) continue;
            const Vec2d end = Vec2d::Of(LeastMoved(walls, position, place));
            if (!(isGoal ? walls.IsClear(Vec2d::Of(middle), end) : walls.IsClear(end, Vec2d::Of(middle))))
                continue;
            best = {cell, end.At(position.y)};
            bestRank = rank;
        }
    }
    return best;
}

}  // namespace wend::detail
