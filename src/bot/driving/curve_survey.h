#pragma once

#include "bot/state/bot_record.h"

// Checking a vehicle's way with its whole body.
namespace wend::detail {

/// Sweeps the rest of the curve if that is due, or an edit has touched it. Raises Blocked or CostChanged if
/// that is news.
void CheckCurve(BotRecord& bot, CarSweep& sweep);

/// Keeps Drive::toWall up.
void WatchWalls(BotRecord& bot, CarSweep& sweep);

/// Whether the bot may drive an arc that is not of its curve, from where it stands.
bool MayDrive(const BotRecord& bot, const CarArc& arc, CarSweep& sweep);

}  // namespace wend::detail
