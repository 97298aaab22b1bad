#pragma once

#include "bot/state/bot_record.h"

namespace wend::detail {

/// How many metres of its curve a vehicle drives in this tick. It slows for bends and for whatever it has to
/// stop at, and brakes harder than it may only so as not to pass such a place.
double ChooseStride(const BotRecord& bot, float seconds);

/// Whether it is on an arc that was planned before its turning radius was raised. There it only brakes.
bool IsOnTooTightArc(const BotRecord& bot);

}  // namespace wend::detail
