#pragma once

#include "bot/crowd/crowd.h"
#include "bot/passages/lane_marks.h"
#include "bot/state/bot_record.h"

namespace wend::detail {

/// The second half of a tick: avoids the others, moves over the mesh and writes the bot's output. It
/// changes no other bot.
void Step(BotRecord& bot, std::uint32_t slot, const Crowd& crowd, const LaneMarks& lanes, float seconds,
          BotWorkspace& workspace);

}  // namespace wend::detail
