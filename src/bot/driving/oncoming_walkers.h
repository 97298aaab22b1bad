#pragma once

#include "bot/state/bot_record.h"
#include "routing/curves/curve_obstacles.h"
#include "wend/core/detail/memory.h"

// The walkers that a vehicle gives way to.
namespace wend::detail {

/// Whether a walker goes against the vehicle's path, and has yet to pass the vehicle.
bool IsComingToward(const BotRecord& vehicle, const BotRecord& walker);

/// Appends the rest of a walker's path, as tracks.
void AppendWalkersTracks(const BotRecord& walker, Vector<CurveObstacle>& obstacles);

}  // namespace wend::detail
