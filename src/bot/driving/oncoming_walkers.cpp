#include "bot/driving/oncoming_walkers.h"

#include "bot/driving/tracks.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// Where the rest of a bot's path is nearest to a point.
struct NearestLeg {
    double gap = HUGE_VAL;
    Vec2d way;
    bool isAtStart = true;
};

NearestLeg FindNearestLeg(const BotRecord& bot, Vec2d point) {
    NearestLeg nearest;
    Vec2d from = bot.stance.position;
    bool isFirst = true;
    for (const PathPoint& next : bot.Points().subspan(bot.course.next)) {
        const Vec2d to = Vec2d::Of(next.position);
        if (to == from) continue;
        const double gap = DistanceBetweenChords(from, to, point, point);
        if (gap < nearest.gap) nearest = {gap, to - from, isFirst && Dot(point - from, to - from) <= 0};
        from = to;
        isFirst = false;
    }
    return nearest;
}

}  // namespace

bool IsAboutToPass(const BotRecord& bot, Vec2d place, double reach) {
    if (!bot.IsUnderway()) return false;
    const NearestLeg passing = FindNearestLeg(bot, place);
    return !passing.isAtStart && passing.gap <= reach;
}

double ReachOfPullingAside(const BotRecord& vehicle, const BotRecord& other) {
    return vehicle.TurnRadius() + 2.0 * (vehicle.settings.radius + other.settings.radius);
}

bool IsComingToward(const BotRecord& vehicle, const BotRecord& walker) {
    if (!IsAboutToPass(walker, vehicle.stance.position, ReachOfPullingAside(vehicle, walker))) return false;
    return !vehicle.IsFollowing() || Dot(FindNearestLeg(vehicle, walker.stance.position).way,
                                         FindNearestLeg(walker, walker.stance.position).way) < 0;
}

void AppendWalkersTracks(const BotRecord& walker, Vector<CurveObstacle>& obstacles) {
    // A crowd does not keep to its paths.
    constexpr float kSpread = 2;
    Vec3f from = walker.stance.position.At(walker.stance.y);
    for (const PathPoint& next : walker.Points().subspan(walker.course.next)) {
        const Vec3f to = next.position;
        const Body body{kSpread * walker.settings.radius, walker.settings.height + std::fabs(to.y - from.y)};
        obstacles.push_back(SweptBy(Vec2d::Of(from), Vec2d::Of(to), std::min(from.y, to.y), body));
        obstacles.back().isTrack = true;
        from = to;
    }
}

}  // namespace wend::detail
