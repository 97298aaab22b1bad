#pragma once

#include "bot/state/bot_record.h"
#include "routing/curves/curve_obstacles.h"
#include "wend/core/detail/memory.h"

// The walkers that a vehicle gives way to.
namespace wend::detail {

/// Whether a bot is under way, and the rest of its path comes nearer to a place, to within `reach` in plan.
bool IsAboutToPass(const BotRecord& bot, Vec2d place, double reach);

/// A vehicle that has pulled aside is about this far from the way of the bot that it did so for.
double ReachOfPullingAside(const BotRecord& vehicle, const BotRecord& other);

/// Whether a walker has yet to pass the vehicle, and goes against its path if it has one.
bool IsComingToward(const BotRecord& vehicle, const BotRecord& walker);

/// Appends the rest of a walker's path, as tracks.
void AppendWalkersTracks(const BotRecord& walker, Vector<CurveObstacle>& obstacles);

}  // namespace wend::detail
