#pragma once

#include "bot/state/bot_record.h"

// Telling progress from waiting and from being stuck.
namespace wend::detail {

/// Starts the watch afresh.
void ResetHeadway(BotRecord& bot);

/// Carries the watch over to a new path that replaces one of which `leftBefore` remained.
void CarryHeadwayOver(BotRecord& bot, float leftBefore);

/// Judges the last step of a bot that is under way, and raises Stuck.
void WatchHeadway(BotRecord& bot, float seconds);

/// The same for a bot that stands at its hold point or is on a link, which only matters to those behind it.
void WatchStandstill(BotRecord& bot, bool hasMoved, float seconds);

/// How long a turn may get the bot nowhere before it lapses. A sluggish bot needs time to get going.
inline float LapseSeconds(const BotRecord& bot) {
    return kCrowd.lapseSeconds +
           std::min(kCrowd.lapseSeconds, bot.settings.maxSpeed / bot.settings.maxAcceleration);
}

/// Whether other bots keep it where it is, and have not done so for longer than any knot of them lasts.
inline bool IsInKnotOfBots(const BotRecord& bot) {
    return (bot.encounter.hasCompany || bot.turn.IsHeld()) && !bot.encounter.isBarred &&
           bot.headway.stillSeconds < 3 * kCrowd.deadlockSeconds;
}

}  // namespace wend::detail
