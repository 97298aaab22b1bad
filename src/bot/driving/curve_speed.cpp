#include "bot/driving/curve_speed.h"

#include <algorithm>

#include "bot/driving/curve_place.h"
#include "bot/follow/steering.h"
#include "wend/core/detail/arithmetic.h"

namespace wend::detail {
namespace {

/// In a long tick it turns no more radians than this, so that the straight move which a game makes of the
/// step stays near the arc.
constexpr float kMostTurnInTick = 0.3F;
/// However good its brakes, it comes up to others as if they were no better than this many times its grip.
constexpr float kBrakingForOthers = 1.5F;

float SpeedInBend(const BotRecord& bot, float radius, float seconds) {
    const float grip = std::min(bot.follower.maxSideAcceleration, bot.settings.maxAcceleration);
    return std::min(Sqrt(grip * radius),
                    radius * std::min(bot.settings.maxTurnRate, kMostTurnInTick / seconds));
}

/// The most that lets it have `speed` at a place `distance` ahead.
float SpeedToSlowTo(const BotRecord& bot, double distance, float speed, float seconds) {
    const auto room = static_cast<float>(std::max(distance, 0.0));
    return std::max(speed, std::min(ApproachSpeed(bot, room, speed, seconds), room / seconds));
}

float SpeedForBends(const BotRecord& bot, float speed, double end, float seconds) {
    const Drive& drive = *bot.detail->drive;
    const std::span<const CurvePoint> points = drive.curve.Points();
    const double horizon = std::min(end, drive.along + 2.0 * BrakingDistance(bot) + 2.0 * speed * seconds);
    for (std::size_t index = drive.curve.IndexAt(drive.along);
         index < points.size() && points[index].distance < horizon; ++index) {
        if (drive.bendRadii[index] == HUGE_VALF) continue;
        const float inBend = SpeedInBend(bot, drive.bendRadii[index], seconds);
        speed = std::min(speed, SpeedToSlowTo(bot, points[index].distance - drive.along, inBend, seconds));
    }
    return speed;
}

}  // namespace

bool IsOnTooTightArc(const BotRecord& bot) {
    constexpr float kRounding = 1.001F;
    const Drive& drive = *bot.detail->drive;
    if (drive.curve.IsEmpty()) return false;
    const float curvature = drive.curve.Points()[drive.curve.IndexAt(drive.along)].curvature;
    return std::fabs(curvature) * bot.TurnRadius() > kRounding;
}

double ChooseStride(const BotRecord& bot, float seconds) {
    const Drive& drive = *bot.detail->drive;
    // It stands for a tick to change gear.
    if (drive.curve.IsEmpty() || (SpeedOnCurve(bot) == 0 && bot.motion.velocity != Vec2f{})) return 0;
    const GearRun run = RunAt(drive.curve, drive.along);
    const double end = std::min({run.end, EndOfWay(bot), drive.handover, drive.along + drive.road.room});
    const double room = std::max(0.0, end - drive.along);
    float wanted = 0;
    if (WantsToMove(bot) && !IsOnTooTightArc(bot)) {
        const float share = run.isReverse ? std::min(bot.follower.reverseSpeedShare, 1.0F) : 1;
        const double braking = 2.0 * kBrakingForOthers * bot.follower.maxSideAcceleration;
        wanted = std::min({share * bot.settings.maxSpeed, bot.pace.speedLimit,
                           SpeedToSlowTo(bot, room, 0, seconds),
                           drive.road.room > 0 ? static_cast<float>(Sqrt(braking * drive.road.room)) : 0});
        wanted = SpeedForBends(bot, wanted, end, seconds);
    }
    const float speed = SpeedOnCurve(bot);
    const float change = bot.settings.maxAcceleration * seconds;
    const double stride = double{std::clamp(wanted, speed - change, speed + change)} * seconds;
    // What rounding leaves of the way to a stop would be a step too short to have a direction.
    constexpr double kCrumb = 1e-4;
    return std::min(stride > 0 && stride > room - kCrumb ? room : stride, drive.road.longestStep);
}

}  // namespace wend::detail
