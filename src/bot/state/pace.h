#pragma once

#include "bot/state/controller_model.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// What holds a bot's speed down beside its settings and its path. Kept by pacing.cpp.
struct Pace {
    float speedLimit = HUGE_VALF;  ///< What keeps it level with a goal that moves.
    /// How far the character would yet go if it were told to stand. Zero unless its controller lags.
    Vec2f coast;
    Owned<ControllerModel> controller;  ///< Made when the game first moves the bot.
};

}  // namespace wend::detail
