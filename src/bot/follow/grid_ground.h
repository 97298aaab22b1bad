#pragma once

#include "bot/state/bot_record.h"
#include "grid/cell_walls.h"

// The grid that stands in for a mesh while a bot is on none.
namespace wend::detail {

/// Gives the bot a grid, or with null takes it away. It also holds for the path that the bot has now.
void SetGrid(BotRecord& bot, const WalkGrid* grid);
/// Finds the cells of its closed doors again, if they or the grid have changed. Needs UsesGrid().
void RenewClosedCells(BotRecord& bot);

/// The radius that keeps the bot from a grid's blocked cells: its own if the game has set one, and else that
/// with which the grid feeds a database.
float RadiusOnGrid(const BotRecord& bot, const GridCells& cells);
/// Needs UsesGrid().
CellWalls WallsOf(const BotRecord& bot, bool barsAwaitedDoor = false);
/// Where a move of the bot ends, on its mesh or its grid. With neither, nothing stops it.
MoveEnd MoveOnGround(const BotRecord& bot, const Move& move);
/// Has the bot stop at a corner if the usual swing would leave it with no way on to `after`. Needs
/// UsesGrid().
void StopAtTightCorner(const BotRecord& bot, Vec2f in, Vec3f after, Aim& corner);

}  // namespace wend::detail
