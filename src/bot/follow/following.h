#pragma once

#include "bot/state/bot_record.h"

// A bot's progress along its path, from taking it to arriving.
namespace wend::detail {

/// Makes the bot follow `path`, which has a point.
void TakePath(BotRecord& bot, const Path& path, const FollowOptions& options);

/// Ends the bot's way where it stands, and raises the event.
void Arrive(BotRecord& bot);

/// Leaves the bot idle. It keeps its goal.
void DropPath(BotRecord& bot);

/// The first half of a tick, which reads no other bot: where it is, whether its path holds, and its wish.
/// One that needs a way back wishes to stand still.
void PrepareStep(BotRecord& bot, float seconds, BotWorkspace& workspace);

/// The end of PrepareStep(), which a bot that needed a way back goes through once it has one.
void FormWish(BotRecord& bot, float seconds, bool hasNewAim);

/// Whether a bot that is under way stands on its aim, as nearly as it has to.
bool HasReachedAim(BotRecord& bot);

/// Passes the points that the bot has reached, up to a link, and notices its hold point or the end.
void NoteProgress(BotRecord& bot);

/// Has the bot arrive where it stands if others rest between it and its goal.
void SettleIfCrowdedOut(BotRecord& bot);

/// Makes the bot wait at a point of its path. kNone lets it go on.
void SetHoldPoint(BotRecord& bot, std::uint32_t point);

/// Notes whether the step that a bot has just been given takes it off its goal. The game may move it off for
/// reasons of its own, and only this tells the two apart.
void WatchGoal(BotRecord& bot);

/// PathProgress::shortBy.
float ShortfallOf(const BotRecord& bot);

/// PathProgress::isQueuing.
bool IsQueuing(const BotRecord& bot);

BotState StateOf(const BotRecord& bot);

}  // namespace wend::detail
