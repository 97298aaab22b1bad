#pragma once

#include "bot/state/bot_record.h"
#include "saving/saved_bot.h"

// Saving and restoring what a vehicle has beyond a walker.
namespace wend::detail {

SavedDrive CaptureDrive(const BotRecord& bot);

/// The bot has a turning radius, and has been given its path and its place on that.
void ApplyDrive(BotRecord& bot, const SavedDrive& saved);

/// What is wrong with the saved curve; null if nothing is, or there is none.
const char* FaultOfDrive(const SavedBot& saved);

}  // namespace wend::detail
