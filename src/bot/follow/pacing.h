#pragma once

#include "bot/state/bot_record.h"

// Keeping pace with a goal that moves, and allowing for a character controller that lags.
namespace wend::detail {

/// Holds the bot to a speed until further notice. Infinity lifts the limit.
inline void LimitSpeed(BotRecord& bot, float speed) {
    bot.pace.speedLimit = speed;
}

/// Says that the bot is level with a goal that moves. That is progress, however little ground it gains.
inline void NoteKeepingPace(BotRecord& bot) {
    bot.headway.stalledSeconds = 0;
    bot.headway.verdict = Headway::Verdict::Moving;
}

/// Says that the game has given the bot a position, so that there may be a controller to learn about.
void ExpectController(BotRecord& bot);

/// Says that the bot's next position is none of the controller's doing.
inline void InterruptController(BotRecord& bot) {
    if (bot.pace.controller) bot.pace.controller->Interrupt();
    bot.pace.coast = {};
}

/// Compares the game's move with the last output. Called once a tick, before the bot is placed.
void WatchController(BotRecord& bot, float seconds);

/// By how many seconds the character follows the bot's output.
inline float LagOf(const BotRecord& bot) {
    return bot.pace.controller ? bot.pace.controller->GetLag() : 0;
}

inline bool IsLagging(const BotRecord& bot) {
    return bot.pace.coast != Vec2f{};
}

/// Whether a bot that is at a stop of its path has yet to come to rest there.
bool IsCoastingPastStop(const BotRecord& bot);

/// The velocity for a lagging bot that is under way, but for its greatest speed. It steers the point where
/// the character would come to rest, which answers at once.
Vec2f WishAheadOfLag(const BotRecord& bot, float seconds);

}  // namespace wend::detail
