#include "navigator/places.h"

#include <algorithm>
#include <numbers>

#include "bot/state/bot_record.h"
#include "core/maths/elementary.h"
#include "walk/standing.h"

namespace wend::detail {
namespace {

/// A leader's way is told from a move of this length.
constexpr float kStride = 0.1F;
/// The share of a bot's speed that a turn of the formation may take.
constexpr float kTurnShare = 0.4F;
/// How far above its floor a leader may be, as in a jump.
constexpr float kLeapHeight = 5;

Vec2f Rotate(Vec2f offset, Vec2f heading) {
    return heading * offset.x + Vec2f{-heading.z, heading.x} * offset.z;
}

/// The ground under the leader, or else the nearest that the bot may use.
Location GroundOfLeader(const BotRecord& bot, Vec3f leader, float reach) {
    const Rules& rules = bot.rules;
    const auto isAllowed = [&](std::uint32_t triangle) {
        return IsUsable(rules.FaceCost(rules.FaceOf(triangle)));
    };
    const HookingTolerance& own = bot.settings.hooking;
    if (const Location ground = Hook(Live(*rules.mesh), leader, own, isAllowed)) return ground;
    return Hook(Live(*rules.mesh), leader, {own.up, own.down + kLeapHeight, own.sideways + reach}, isAllowed);
}

}  // namespace

void Station::Turn(const Navigator::Pose& leader, float most) {
    const Vec2f moved = leader.position.Plan() - leaderAt;
    const bool looks = Length(leader.facing.Plan()) > 1e-6F;
    if (looks || Length(moved) >= kStride) {
        const Vec2f way = looks ? leader.facing.Plan() : moved;
        facing = way * (1 / Length(way));
        leaderAt = leader.position.Plan();
    }
    if (most == 0) return;
    if (most >= std::numbers::pi_v<float> || Dot(heading, facing) >= Cos(most)) {
        heading = facing;
    } else {
        heading = Rotate({Cos(most), std::copysign(Sin(most), Cross(heading, facing))}, heading);
        heading = heading * (1 / Length(heading));
    }
}

float Station::TurnRate(float maxSpeed) const {
    return kTurnShare * maxSpeed / std::max(Length(offset), kStride);
}

bool IsSound(const std::optional<Navigator::Pose>& pose) {
    return pose && IsInRange(pose->position) && IsInRange(pose->facing);
}

Vec3f FindPlace(const BotRecord& bot, Vec3f leader, const Station& place) {
    const Vec2f turned = leader.Plan() + Rotate(place.offset, place.heading);
    const Vec3f wanted{std::clamp(turned.x, -kMaxCoordinate, kMaxCoordinate), leader.y,
                       std::clamp(turned.z, -kMaxCoordinate, kMaxCoordinate)};
    const Rules& rules = bot.rules;
    const Location ground =
        rules.mesh != nullptr ? GroundOfLeader(bot, leader, Length(place.offset)) : Location{};
    if (!ground) return wanted;
    const MoveEnd end = MoveOnMesh(rules, {.face = rules.FaceOf(ground.triangle),
                                           .from = Vec2d::Of(ground.plan),
                                           .to = Vec2d::Of(wanted),
                                           .needsWayBack = true});
    return LocateInFace(*rules.mesh, rules.Layer(), end.face, end.position.Lattice()).Position();
}

}  // namespace wend::detail
