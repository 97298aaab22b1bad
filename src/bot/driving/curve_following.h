#pragma once

#include "bot/state/bot_record.h"

// The two halves of a tick for a bot that has a turning radius.
namespace wend::detail {

/// Finds where it is on its curve, whether that holds, and what lies just ahead. It reads no other bot.
void PrepareDrive(BotRecord& bot, float seconds, BotWorkspace& workspace);

/// Moves it on as far as traffic lets it, and writes its output.
void DriveOn(BotRecord& bot, float seconds, BotWorkspace& workspace);

/// Whether standing for so long, with a path to follow, is being stuck.
bool HasStoodTooLong(const BotRecord& bot, float seconds);

}  // namespace wend::detail
