#pragma once

#include "bot/state/bot_record.h"

// The limits on a bot's speed, acceleration and turning.
namespace wend::detail {

/// Sets how fast the bot may pass `aim`, given the directions in which it comes and goes.
void LimitCorner(const BotRecord& bot, Vec2f in, Vec2f out, Aim& aim);

/// The speed from which the bot can brake to `exitSpeed` within `distance`.
float ApproachSpeed(const BotRecord& bot, float distance, float exitSpeed, float seconds);

/// How far the bot goes when it brakes from full speed.
float BrakingDistance(const BotRecord& bot);

/// The velocity that a bot that is under way would take if it were alone. Turns it, if its turning is
/// limited.
Vec2f ChooseWish(BotRecord& bot, float seconds);

/// The nearest velocity to `wanted` that the bot can have after this tick.
Vec2f Accelerate(const BotRecord& bot, Vec2f wanted, float seconds);

/// Turns the bot toward a direction, as far as it can in this tick.
void TurnToward(BotRecord& bot, Vec2f direction, float seconds);

}  // namespace wend::detail
