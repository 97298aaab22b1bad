#pragma once

#include "bot/state/bot_record.h"

// A bot that is not under way, has made way for others, and goes back to where it stood.
namespace wend::detail {

/// Forgets the bot's post.
inline void LeavePost(BotRecord& bot) {
    bot.rest = {};
}

/// Has the bot go to a post whenever there is room.
void TakePost(BotRecord& bot, Vec3f post);

/// Has a bot that has settled short go on to its goal, if it is not there and can walk straight to it.
void CloseUpOnGoal(BotRecord& bot);

/// Takes note of a step that began at `from`.
void WatchPost(BotRecord& bot, Vec3f from, float seconds);

/// The velocity that leads back. It may ask for a way back instead.
Vec2f WishToReturn(BotRecord& bot, float seconds);

/// Heads along the way to its post that `search` has found, or stays where it is.
void TakeWayToPost(BotRecord& bot, const AStarQueryBase& search);

}  // namespace wend::detail
