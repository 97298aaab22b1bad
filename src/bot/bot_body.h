#pragma once

#include "bot/state/bot_record.h"

namespace wend::detail {

/// What these settings come to for a bot with this policy and database.
BodyFit FitFor(const BotDetail& detail, const BotSettings& given);

/// Works out the bot's size, the settings that follow from it and the ground that it fits, from its given
/// settings, its policy and its database. True if the size or the ground has changed, which calls for new
/// rules.
bool FitBody(BotRecord& bot);

}  // namespace wend::detail
