#pragma once

#include <cstdint>

#include "wend/bot/bot_event.h"

namespace wend::detail {

/// Tells the game's Logger of the events that mean trouble, whether or not the bot has signals.
void LogBotEvent(std::uint32_t slot, const BotEvent& event);

}  // namespace wend::detail
