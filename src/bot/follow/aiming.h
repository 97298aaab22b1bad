#pragma once

#include "bot/state/bot_record.h"

// Choosing the point that a bot steers for.
namespace wend::detail {

/// Aims at the point `bot.course.next` of the path.
void AimAtNext(BotRecord& bot);

/// Moves on to the following point of the path.
void PassPoint(BotRecord& bot);

/// Takes any shortcut that is allowed and no dearer, and asks for a way back if the bot has been pushed to
/// where it cannot walk straight to its point.
void ReviseAim(BotRecord& bot, float seconds, BotWorkspace& workspace);

inline bool HasLink(const PathPoint& point) {
    return static_cast<bool>(point.link);
}

/// Whether a search found a way that takes no link.
bool IsWalkable(const AStarQueryBase& search);

/// Asks for a way back to the post of a bot that rests.
void AskForWayToPost(BotRecord& bot);

/// Aims along the way back that `search` has found, or marks the bot as blocked.
void TakeWayBack(BotRecord& bot, const AStarQueryBase& search);

}  // namespace wend::detail
