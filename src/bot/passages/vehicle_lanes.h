#pragma once

#include "bot/passages/lane_marks.h"
#include "bot/state/bot_record.h"

namespace wend::detail {

/// Marks the way ahead of a vehicle that cannot give way to walkers, or has done so for long enough, as that
/// of a bot which has its turn. Those who could not pass it then wait outside a passage, or back out of it.
void MarkLaneOfVehicle(const BotRecord& bot, LaneMarks& marks);

}  // namespace wend::detail
