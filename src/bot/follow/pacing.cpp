#include "bot/follow/pacing.h"

#include <algorithm>

#include "bot/follow/steering.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// A character that is slower than this, in metres a second, is as good as at rest.
constexpr float kRestSpeed = 0.3F;
/// The share of a coast that may be the model's error, and is no reason to turn back yet.
constexpr float kCoastDoubt = 0.15F;
/// The least distance over which a drift to the side is made good.
constexpr float kLeastLookAhead = 0.3F;
/// The direction of a shorter edge is only rounding.
constexpr float kShortEdge = 0.02F;

float SpeedToBrake(const BotRecord& bot, float room, float exitSpeed, float seconds) {
    room = std::max(room, 0.0F);
    return std::min(ApproachSpeed(bot, room, exitSpeed, seconds), exitSpeed + room / seconds);
}

/// The most that the turns and stops ahead allow. `room` is from the point of rest to the aim.
float SpeedForWayAhead(const BotRecord& bot, Vec2f heading, float room, float seconds) {
    const std::span<const PathPoint> points = bot.Points();
    const float horizon = BrakingDistance(bot) + bot.settings.maxSpeed * seconds;
    const float lag = std::max(LagOf(bot), seconds);
    float speed = bot.settings.maxSpeed;
    Vec3f corner = bot.course.aim.point;
    for (std::size_t next = bot.course.next + (bot.course.aim.isWayBack ? 0 : 1); room < horizon; ++next) {
        const bool isOnPath = next > bot.course.next;
        if (isOnPath && (next == points.size() || next - 1 == bot.detail->holdPoint || points[next - 1].link))
            return std::min(speed, SpeedToBrake(bot, room, 0, seconds));
        const Vec2f edge = (points[next].position - corner).Plan();
        const float length = Length(edge);
        if (length > kShortEdge) {
            const float astray = Dot(heading, edge) > 0 ? std::fabs(Cross(heading, edge)) / length : 1;
            const float exitSpeed = bot.follower.maxSwing / (lag * std::max(astray, 1e-3F));
            speed = std::min(speed, SpeedToBrake(bot, room, std::max(exitSpeed, kRestSpeed), seconds));
        }
        room += length;
        corner = points[next].position;
    }
    return speed;
}

}  // namespace

void ExpectController(BotRecord& bot) {
    if (!bot.pace.controller && !bot.control.updatesPosition)
        bot.pace.controller = MakeOwned<ControllerModel>();
}

void WatchController(BotRecord& bot, float seconds) {
    ControllerModel* controller = bot.pace.controller.get();
    if (controller == nullptr || seconds == 0) return;
    const bool isDriven =
        !bot.control.updatesPosition && !bot.control.isPaused && bot.task.activity != Activity::Crossing;
    if (!isDriven) controller->Interrupt();
    controller->Observe(bot.stance.reported.Plan(), bot.motion.output.Plan(), seconds, bot.settings.maxSpeed);
    bot.pace.coast = controller->GetCoast();
}

bool IsCoastingPastStop(const BotRecord& bot) {
    if (!IsLagging(bot) || !bot.course.aim.isStop || bot.motion.isDeflected) return false;
    return bot.pace.controller->GetSpeed() > kRestSpeed ||
           Length(bot.pace.coast) > std::max(bot.follower.arrivalTolerance, kShortEdge);
}

Vec2f WishAheadOfLag(const BotRecord& bot, float seconds) {
    const Aim& aim = bot.course.aim;
    const Vec2f coast = bot.pace.coast;
    const Vec2f offset = bot.OffsetTo(aim.point);
    const Vec2f rest = offset - coast;
    if (aim.isStop || aim.isLinkEntry) {
        const float distance = Length(rest);
        const float doubt = Dot(rest, coast) < 0 ? kCoastDoubt * Length(coast) : 0;
        if (distance <= doubt + 0.2F * bot.follower.arrivalTolerance) return {};
        return rest * (SpeedToBrake(bot, distance - doubt, 0, seconds) / distance);
    }
    const Vec2f heading = offset * (1 / Length(offset));
    const float room = Dot(rest, heading);
    // It turns no sooner than the character is at the corner, since the inside of a turn is a wall.
    const Vec2f way = rest + heading * std::max(0.0F, std::max(Length(coast), kLeastLookAhead) - room);
    return way * (SpeedForWayAhead(bot, heading, room, seconds) / Length(way));
}

}  // namespace wend::detail
