#pragma once

#include <algorithm>

#include "bot/state/bot_record.h"
#include "wend/query/detail/path_request.h"

namespace wend::detail {

inline bool KeepsMargins(const BotRecord& bot) {
    return bot.settings.margin.value_or(bot.settings.radius) > 0;
}

/// The margins of a bot's centre. The mesh keeps its body off walls, but not off forbidden ground.
inline Margins MarginsOf(const BotRecord& bot) {
    // By default it leaves a little room, and less on a route that is all corners.
    constexpr float kUsualRadii = 0.5F;
    constexpr float kUsualDetour = 0.015F;
    if (!KeepsMargins(bot)) return {};
    const float radius = bot.settings.radius;
    const float room = std::min(bot.settings.margin.value_or(kUsualRadii * radius), Margins::kWidest);
    return {room, std::min(room + radius, Margins::kWidest), bot.settings.margin ? 0 : kUsualDetour};
}

}  // namespace wend::detail
