#include "bot/follow/resting.h"

#include <algorithm>

#include "bot/follow/aiming.h"
#include "bot/follow/grid_ground.h"
#include "bot/follow/placement.h"
#include "bot/follow/steering.h"

namespace wend::detail {
namespace {

using Phase = Rest::Phase;

constexpr float kAtPost = 0.01F;

bool CanWalkTo(const BotRecord& bot, Vec3f place) {
    if (bot.UsesGrid()) return WallsOf(bot).IsWalkable(bot.stance.position, Vec2d::Of(place));
    if (!bot.UsesMesh()) return true;
    const Walk walk =
        WalkRayCompiled(bot.rules, {bot.stance.face, bot.stance.position.Lattice(), ToLattice(place)});
    if (walk.outcome != WalkOutcome::Arrived) return false;
    const Location end = LocateInFace(*bot.rules.mesh, bot.rules.Layer(), walk.face, ToLattice(place));
    return std::fabs(end.y - place.y) <= kSameFloorHeight;
}

void HeadFor(Rest& rest, Vec3f via) {
    rest.via = via.Plan();
    rest.phase = Phase::Returning;
    rest.seconds = 0;
}

void SeekWayToPost(BotRecord& bot) {
    if (!bot.UsesGrid()) {
        AskForWayToPost(bot);
        return;
    }
    const std::optional<Vec3f> turn = WallsOf(bot).FindTurn(bot.stance.position, Vec2d::Of(bot.rest.post));
    turn ? HeadFor(bot.rest, *turn) : LeavePost(bot);
}

}  // namespace

void TakePost(BotRecord& bot, Vec3f post) {
    bot.rest = {.post = post, .nudgeSeconds = bot.rest.nudgeSeconds, .phase = Phase::Away};
}

void CloseUpOnGoal(BotRecord& bot) {
    const Vec3f goal = bot.Points().back().position;
    if (bot.rest.phase == Phase::AtPost &&
        Length(bot.OffsetTo(goal)) > std::max(kAtPost, bot.follower.arrivalTolerance) && CanWalkTo(bot, goal))
        TakePost(bot, goal);
}

void WatchPost(BotRecord& bot, Vec3f from, float seconds) {
    Rest& rest = bot.rest;
    if (bot.encounter.seesTraffic && !bot.task.isShort) rest.nudgeSeconds = kCrowd.nudgeSeconds;
    if (bot.encounter.isJammed) rest.nudgeSeconds -= seconds;
    if (bot.encounter.isDisturbed) {
        TakePost(bot, rest.phase == Phase::AtPost ? from : rest.post);
    } else if (rest.phase != Phase::AtPost) {
        const bool isGettingThere =
            rest.phase == Phase::Returning &&
            Dot(bot.motion.velocity, bot.wish) > kCrowd.shuffleShare * Dot(bot.wish, bot.wish);
        if (!isGettingThere) rest.seconds += seconds;
    }
}

Vec2f WishToReturn(BotRecord& bot, float seconds) {
    Rest& rest = bot.rest;
    if (rest.phase == Phase::AtPost || (rest.phase == Phase::Away && rest.seconds < kCrowd.awaySeconds))
        return {};
    const bool isInVain = rest.seconds > kCrowd.returnSeconds;
    if (isInVain && bot.task.isShort) {
        LeavePost(bot);
        return {};
    }
    if (rest.phase == Phase::Away || isInVain ||
        Length(bot.OffsetTo({rest.via.x, 0, rest.via.z})) < kAtPost) {
        if (Length(bot.OffsetTo(rest.post)) < kAtPost &&
            std::fabs(rest.post.y - bot.stance.y) <= kSameFloorHeight) {
            LeavePost(bot);
            return {};
        }
        if (!CanWalkTo(bot, rest.post)) {
            bot.IsResting() ? SeekWayToPost(bot) : LeavePost(bot);
            return {};
        }
        HeadFor(rest, rest.post);
    }
    const Vec2f offset = bot.OffsetTo({rest.via.x, 0, rest.via.z});
    const float distance = Length(offset);
    if (distance == 0) return {};
    const float speed = std::min(ApproachSpeed(bot, distance, 0, seconds), distance / seconds);
    return offset * (std::min(speed, kCrowd.returnSpeedShare * bot.settings.maxSpeed) / distance);
}

void TakeWayToPost(BotRecord& bot, const AStarQueryBase& search) {
    const std::span<const PathPoint> way = search.GetPath().Points();
    const auto corner = std::ranges::find_if(
        way, [&](const PathPoint& point) { return Length(bot.OffsetTo(point.position)) >= 2 * kAtPost; });
    if (IsWalkable(search) && corner != way.end()) {
        HeadFor(bot.rest, corner->position);
    } else {
        LeavePost(bot);
    }
}

}  // namespace wend::detail
