#pragma once

#include "bot/state/bot_record.h"
#include "walk/standing.h"

// Keeping track of where on the mesh a bot stands.
namespace wend::detail {

/// Two heights this near to each other, at one place in plan, are taken to be on one floor.
inline constexpr float kSameFloorHeight = 0.5F;

/// Finds the bot's ground again if it was moved or the mesh changed, and judges that ground.
void Place(BotRecord& bot, BotWorkspace& workspace);

/// Makes the next Place() look the position up afresh.
void ForgetGround(BotRecord& bot);

/// Puts the bot at rest on the floor in reach of `position`, or at that very point if there is none. On a
/// border it is on the side of `triangle`, or else on the one from which most is open.
void PutAt(BotRecord& bot, Vec3f position, TriangleId triangle = {});

/// The triangle and height at the end of a move of this bot.
Location LocateEnd(const BotRecord& bot, const MoveEnd& end);

/// Has the bot stand in a face that is within the slack of its position.
void StandInFace(BotRecord& bot, std::uint32_t face);

/// Puts the bot at the end of a move, and reports the tags on the way.
void StepTo(BotRecord& bot, const MoveEnd& end, const Location& location, BotWorkspace& workspace);

/// How near to a point counts as exactly on it, in metres.
inline float ExactReach(const BotRecord& bot) {
    return static_cast<float>((SlackAt(bot.stance.position.Lattice()) + 1) / kUnitsPerMetre);
}

/// Puts a bot that has come within reach of its aim on the aim's side. False if it cannot get there from its
/// own.
bool ReachSideOfAim(BotRecord& bot);

/// The ground of a bot that uses the mesh, even if it was moved or the mesh changed since the last update.
Location FindGround(const BotRecord& bot);

/// Whether the bot has a mesh, and no floor of it within its hooking tolerance.
inline bool IsAloft(const BotRecord& bot) {
    return bot.UsesMesh() && bot.task.activity != Activity::Crossing && !FindGround(bot);
}

/// Where the bot is, for a search. It has a triangle under transitions.
SidedPosition SearchStart(const BotRecord& bot);

}  // namespace wend::detail
