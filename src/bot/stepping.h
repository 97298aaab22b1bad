#pragma once

#include "bot/bot_record.h"
#include "bot/crowd.h"

namespace wend::detail {

/// The second half of a tick: avoids the others, moves over the mesh and writes the bot's output. It
/// changes no other bot.
void Step(BotRecord& bot, std::uint32_t slot, const Crowd& crowd, float seconds, BotWorkspace& workspace);

}  // namespace wend::detail
