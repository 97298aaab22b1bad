#pragma once

#include "bot/state/bot_record.h"

// Giving a vehicle a new curve without a jolt.
namespace wend::detail {

/// Makes `curve` the bot's, after as much of its present one as leads there. False, with nothing changed, if
/// it begins neither there nor where the bot is.
bool JoinCurve(BotRecord& bot, const Curve& curve);

/// Works out what follows from a curve that the bot has just been given, and has it checked.
void StudyCurve(BotRecord& bot);

/// Makes the outline of the bot's curve its path.
void TakeOutline(BotRecord& bot, const FollowOptions& options);

/// Says that the bot's curve is for the path that it has, from its next point on. `reach` is how near the
/// curve comes to each point.
void SetCourse(BotRecord& bot, double reach);

/// Brings what the game reads of its progress up to date.
void ShowProgress(BotRecord& bot);

}  // namespace wend::detail
