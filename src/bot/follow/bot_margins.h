#pragma once

#include <algorithm>

#include "bot/state/bot_record.h"
#include "bot/state/crowd_tuning.h"
#include "wend/query/detail/path_request.h"

namespace wend::detail {

inline bool KeepsMargins(const BotRecord& bot) {
    return bot.settings.margin.value_or(bot.settings.radius) > 0;
}

/// The margins of a bot's centre. The mesh keeps its body off walls, but not off forbidden ground.
inline Margins MarginsOf(const BotRecord& bot) {
    // By default it leaves a little room, and less on a route that is all corners.
    constexpr float kUsualRadii = 0.44F;
    constexpr float kUsualDetour = 0.0125F;
    if (!KeepsMargins(bot)) return {};
    const float radius = bot.settings.radius;
    const float room = std::min(bot.settings.margin.value_or(kUsualRadii * radius), Margins::kWidest);
    return {room, std::min(room + radius, Margins::kWidest), bot.settings.margin ? 0 : kUsualDetour};
}

/// Whether the bot keeps its margins on a way back to its path. In a crowd the shortest way is better.
/// That way is searched afresh at each of its corners, and only the shortest is sure to get shorter each
/// time. So it is also taken over the last few steps, and by a bot that has stopped getting on.
inline bool KeepsMarginsOffPath(const BotRecord& bot) {
    if (!KeepsMargins(bot) || bot.IsResting() || bot.encounter.hasCompany || bot.motion.isDeflected)
        return false;
    return bot.headway.stalledSeconds < kCrowd.otherSideSeconds &&
           Length(bot.OffsetTo(bot.Points()[bot.course.next].position)) > 2 * MarginsOf(bot).ground;
}

/// About how much less the rest of the bot's path would cost if it were taut. To round a corner adds the
/// length of the arc, and the edges of arcs are shorter than the margin.
inline float CostOfRounding(const BotRecord& bot) {
    constexpr float kLeastSine = 0.1F;
    const float longest = 0.9F * MarginsOf(bot).ground;
    const std::span<const PathPoint> points = bot.Points();
    float cost = 0;
    for (std::size_t edge = std::max(bot.course.next, 1U); edge + 2 < points.size(); ++edge) {
        const Vec2f in = (points[edge].position - points[edge - 1].position).Plan();
        const Vec2f out = (points[edge + 1].position - points[edge].position).Plan();
        const bool bends = std::fabs(Cross(in, out)) > kLeastSine * Length(in) * Length(out);
        if (bends && !points[edge].link && Length(out) < longest) cost += points[edge].cost;
    }
    return cost;
}

}  // namespace wend::detail
