#include "bot/follow/steering.h"

#include <algorithm>
#include <numbers>

#include "bot/follow/pacing.h"
#include "core/maths/elementary.h"
#include "wend/core/detail/arithmetic.h"

namespace wend::detail {
namespace {

/// Braking is planned with this share of the acceleration, which leaves some for steering.
constexpr float kBrakingShare = 0.9F;
constexpr float kSharpTurn = 0.7F;
constexpr float kSwingShareOfEdge = 0.2F;

/// Cuts a change of velocity down to `most`. A bot that is speeding up puts its course right first.
Vec2f LimitChange(Vec2f change, Vec2f wanted, float most) {
    if (Dot(change, wanted) <= 0 || Length(wanted) < 1e-12F) return change * (most / Length(change));
    const Vec2f ahead = wanted * (1 / Length(wanted));
    const float aside = std::clamp(Cross(ahead, change), -most, most);
    return Vec2f{-ahead.z, ahead.x} * aside + ahead * Sqrt(most * most - aside * aside);
}

/// Slows a bot that does not face its aim, so that its arc neither misses the aim nor swings too wide.
float TurningSpeed(const BotRecord& bot, Vec2f direction, float distance) {
    const float cosine = Dot(bot.motion.facing, direction);
    const float sine = std::fabs(Cross(bot.motion.facing, direction));
    if (cosine <= 0) return 0;
    if (sine < 1e-4F) return HUGE_VALF;
    // Any swing may miss a gap between cells that is just its width.
    if (bot.UsesGrid() && bot.headway.stalledSeconds > kCrowd.waitingSeconds) return 0;
    const float radius =
        std::min(distance / (2 * sine), bot.follower.maxSwing * (1 + cosine) / (sine * sine));
    return radius * bot.settings.maxTurnRate;
}

}  // namespace

void LimitCorner(const BotRecord& bot, Vec2f in, Vec2f out, Aim& aim) {
    const float lengths = Length(in) * Length(out);
    const float acceleration = bot.settings.maxAcceleration;
    aim.exitSpeed = HUGE_VALF;
    aim.overshoot = 0;
    if (lengths == 0 || acceleration == HUGE_VALF) return;
    // The share of its speed that carries the bot away from the new edge.
    const float astray = std::max(Dot(in, out) > 0 ? std::fabs(Cross(in, out)) / lengths : 1.0F, 1e-3F);
    // At a sharp corner, a swing that is long beside the next edge would be a loop.
    const float swing = astray < kSharpTurn
                            ? bot.follower.maxSwing
                            : std::min(bot.follower.maxSwing, kSwingShareOfEdge * Length(out));
    aim.exitSpeed = Sqrt(acceleration * swing) / astray;
    aim.overshoot = std::min(0.5F * swing / astray, 0.5F * Length(out));
}

float ApproachSpeed(const BotRecord& bot, float distance, float exitSpeed, float seconds) {
    const float acceleration = kBrakingShare * bot.settings.maxAcceleration;
    if (acceleration == HUGE_VALF) return HUGE_VALF;
    // Speed falls in steps, one a tick, which covers half a step's worth more than a smooth fall would.
    const float half = 0.5F * acceleration * seconds;
    return std::max(exitSpeed,
                    Sqrt(half * half + exitSpeed * exitSpeed + 2 * acceleration * distance) - half);
}

float BrakingDistance(const BotRecord& bot) {
    return bot.settings.maxSpeed * bot.settings.maxSpeed / (2 * kBrakingShare * bot.settings.maxAcceleration);
}

Vec2f ChooseWish(BotRecord& bot, float seconds) {
    const Aim& aim = bot.course.aim;
    const Vec2f offset = bot.OffsetTo(aim.point);
    const float distance = Length(offset);
    if (distance == 0) return {};
    Vec2f direction = offset * (1 / distance);
    float speed = std::min({bot.settings.maxSpeed, bot.pace.speedLimit, (distance + aim.overshoot) / seconds,
                            ApproachSpeed(bot, distance, aim.exitSpeed, seconds)});
    if (IsLagging(bot)) {
        const Vec2f early = WishAheadOfLag(bot, seconds);
        if (early == Vec2f{}) return {};
        direction = early * (1 / Length(early));
        speed = std::min(speed, Length(early));
    }
    if (bot.settings.maxTurnRate == HUGE_VALF) return direction * speed;
    TurnToward(bot, direction, seconds);
    return bot.motion.facing * std::min(speed, TurningSpeed(bot, direction, distance));
}

Vec2f Accelerate(const BotRecord& bot, Vec2f wanted, float seconds) {
    const Vec2f change = wanted - bot.motion.velocity;
    const float most = bot.settings.maxAcceleration * seconds;
    if (Dot(change, change) <= most * most) return wanted;
    const Vec2f velocity = bot.motion.velocity + LimitChange(change, wanted, most);
    if (!bot.IsUnderway()) return velocity;
    // Not overshooting matters more than the limit, which only a sudden new goal can bring to this.
    const Vec2f offset = bot.OffsetTo(bot.course.aim.point);
    const bool overshoots =
        bot.course.aim.overshoot == 0 && Dot(velocity, offset) * seconds > Dot(offset, offset);
    return overshoots ? wanted : velocity;
}

void TurnToward(BotRecord& bot, Vec2f direction, float seconds) {
    const float length = Length(direction);
    if (length < 1e-3F) return;
    direction = direction * (1 / length);
    const float most = bot.settings.maxTurnRate * seconds;
    if (most >= std::numbers::pi_v<float> || Dot(bot.motion.facing, direction) >= Cos(most)) {
        bot.motion.facing = direction;
        return;
    }
    const Vec2f left{-bot.motion.facing.z, bot.motion.facing.x};
    const Vec2f turned =
        bot.motion.facing * Cos(most) + left * std::copysign(Sin(most), Dot(left, direction));
    bot.motion.facing = turned * (1 / Length(turned));
}

}  // namespace wend::detail
