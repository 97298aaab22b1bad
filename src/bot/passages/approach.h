#pragma once

#include "bot/state/bot_record.h"

// A bot on its way to and through the narrow places of its route.
namespace wend::detail {

/// Finds the bot's place among them, and whether it wants a turn. `isNewRoute` follows a survey.
void FollowNarrows(BotRecord& bot, bool isNewRoute, float seconds);

/// How far before a passage the bot waits for its turn.
inline float StandOff(const BotRecord& bot) {
    return kCrowd.standOffRadii * bot.settings.radius + bot.follower.arrivalTolerance;
}

/// The bot's priority in a queue. Nobody is passed over for ever: after a long wait it is the `greatest`.
inline std::int16_t PriorityInQueue(const BotRecord& bot, std::int16_t greatest) {
    const bool isOverdue = bot.turn.queuedSeconds > kCrowd.priorityFactor * kCrowd.turnSeconds;
    return isOverdue ? greatest : bot.settings.avoidance.priority;
}

/// How far the bot goes on if it brakes now.
float StoppingDistance(const BotRecord& bot, float seconds);

/// How far right of the centre a bot has to be to leave the other half of a place to oncoming bots.
inline float LaneOffset(float width, float radius) {
    return std::min(width / 2, kCrowd.comfortPairs * radius);
}

struct LaneEdge {
    Vec2f outward;
    float distance;  ///< Negative if the bot is over it.
};

/// The left edge of the bot's lane, if it is in a place with two and others come the other way.
std::optional<LaneEdge> FindLaneEdge(const BotRecord& bot);

/// The bot's wish, once it stops for its turn and keeps to its side.
Vec2f WishAmongNarrows(const BotRecord& bot, float seconds);

}  // namespace wend::detail
