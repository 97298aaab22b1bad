// Keeping pace with a goal that moves. Far from it the bot follows planned routes, and only its speed is set.
// Near it those would end under its feet, so each update lays a straight one along the velocity that it
// needs.
#include <algorithm>

#include "bot/bot_access.h"
#include "bot/follow/pacing.h"
#include "bot/follow/steering.h"
#include "navigator/trip.h"

namespace wend::detail {
namespace {

/// A chaser keeps this share of its reach from the target.
constexpr float kGapShare = 0.85F;
/// With a smaller gap than this, the direction of the target is too unsteady to steer by.
constexpr float kLeastGap = 0.3F;
/// The share of the distance behind its place that a bot makes up in a second, and of that ahead of it.
constexpr float kCatchUpRate = 2;
constexpr float kDropBackRate = 0.5F;
/// A route ahead is this much longer than the bot needs to stop.
constexpr float kSpareLength = 0.5F;
/// Routes are laid ahead within this distance of where the bot has to begin to slow down.
constexpr float kPursuitRange = 3;
/// A smaller rise of a multiplier is rounding.
constexpr float kSameCost = 1.01F;

/// How much faster than its goal a bot goes that is this far behind it.
float ClosingSpeed(const BotRecord& bot, float behind, float tick) {
    const float rate = std::min(kCatchUpRate, 0.5F / tick);
    return std::min(rate * behind, std::sqrt(bot.settings.maxAcceleration * behind + 1e-9F));
}

}  // namespace

void Trip::LimitSpeed(float speed) {
    if (BotRecord* record = RecordOf(bot)) detail::LimitSpeed(*record, speed);
}

Vec2f Trip::PursuitVelocity(Vec2f direction, float distance) const {
    const BotRecord& record = *RecordOf(bot);
    const GoalTrack& track = chase_.track;
    const float gap = kGapShare * order_.reach;
    const float behind = distance - gap;
    const float closing = behind > 0 ? ClosingSpeed(record, behind, clock_.tick) : 0;
    if (gap < kLeastGap) return track.GetVelocity() + direction * closing;
    // It keeps its speed when the target turns aside, and waits for one that comes toward it.
    const float away = Dot(track.GetVelocity(), direction) / std::max(track.GetSpeed(), 1e-3F);
    const float level = track.GetSpeed() * std::clamp(1.5F + 2 * away, 0.0F, 1.0F);
    if (behind > 0) return direction * (level + closing);
    const float crowding = behind * behind / (gap * gap);
    return direction * std::max(0.0F, level * (1 - crowding * crowding) + kDropBackRate * behind);
}

Location Trip::WalkStraight(const Location& start, Point to, float costLimit) {
    const Rules rules = RulesOf(bot);
    const std::uint32_t face = rules.FaceOf(start.triangle);
    const auto tagOf = [&](std::uint32_t index) { return &rules.mesh->TagOf(rules.Layer().faces[index]); };
    Walk walk = TraceRay(rules, {face, start.plan, to, true, true}, pursuit_.pieces);
    if (walk.outcome != WalkOutcome::Arrived && walk.outcome != WalkOutcome::Blocked) return start;
    std::uint32_t last = face;
    for (const RayPiece& piece : pursuit_.pieces) {
        const bool isDoor =
            tagOf(piece.face) != tagOf(last) && errands_.handlers.contains(tagOf(piece.face)->GetLabel());
        if (isDoor || piece.multiplier > costLimit) {
            walk = {.face = last, .reached = piece.begin};
            break;
        }
        last = piece.face;
    }
    return EndOfWalk(rules, walk, start.plan, to);
}

bool Trip::LayRouteAhead() {
    const BotRecord& record = *RecordOf(bot);
    const bool isFree = (status_.state == NavigatorState::Moving ||
                         (status_.state == NavigatorState::Planning && planning_.usesDefaultPlanner)) &&
                        record.UsesMesh() && !record.isVehicle && !route_.isOffMesh && record.CanWalk() &&
                        record.stance.standing == Standing::Allowed && !bot.GetHoldPoint();
    const float lag = LagOf(record);
    const float maxSpeed = record.settings.maxSpeed;
    const float range = order_.reach + kPursuitRange + 2 * BrakingDistance(record) + maxSpeed * lag;
    if (!isFree || Distance(bot.GetPosition(), order_.goal) > range || bot.GetProgress().isQueuing)
        return false;

    const Rules& rules = record.rules;
    const Location start = FindGround(record);
    const Location goal = Hook(Live(*rules.mesh), order_.goal, record.settings.hooking);
    if (!start || !goal) return false;
    const float goalCost = FindFooting(rules, goal).cost;
    if (!IsUsable(goalCost)) return false;
    const float costLimit = kSameCost * std::max(record.stance.groundCost, goalCost);
    const Location seen = WalkStraight(start, goal.plan, costLimit);
    if (PlanDistance(seen.Position(), goal.Position()) > kSameGoal ||
        std::fabs(seen.y - goal.y) > kSameFloorHeight)
        return false;

    // A character that lags is steered by where it and the goal will be once it has answered.
    const Vec2f from = start.Position().Plan() + record.pace.coast;
    const Vec2f offset = chase_.track.PositionAt(clock_.now + lag) - from;
    const float distance = Length(offset);
    const Vec2f velocity = PursuitVelocity(distance > 0 ? offset * (1 / distance) : Vec2f{}, distance);
    const float speed = Length(velocity);
    const float length = kSpareLength + BrakingDistance(record) + 2 * maxSpeed * clock_.tick;
    const Vec2f ahead = speed > 1e-3F ? from + velocity * (length / speed) : order_.goal.Plan();
    if (!IsInRange(Vec3f{ahead.x, 0, ahead.z})) return false;
    Location end = WalkStraight(start, ToLattice(ahead), costLimit);
    // Where a wall cuts that way short, the way to the goal is the better one.
    if (Norm(end.plan - start.plan) <
        std::min(Norm(seen.plan - start.plan), Norm(ToLattice(ahead) - start.plan) / 2))
        end = seen;

    pursuit_.path.Clear();
    pursuit_.path.Append({start.Position(),
                          rules.mesh->IdOf(start.triangle),
                          {},
                          Distance(start.Position(), end.Position()) * costLimit / kSameCost});
    pursuit_.path.Append({end.Position(), rules.mesh->IdOf(end.triangle)});
    TakeRouteAhead(pursuit_.path);
    LimitSpeed(speed);
    return true;
}

void Trip::KeepPace() {
    if (IsGoalMoving() && LayRouteAhead()) return;
    if (route_.end == RouteEnd::Ahead && planning_.search == PlanSearch::None) AskForPlan(PlanNeed::AtOnce);
    if (!IsGoalMoving() || route_.steps.empty()) {
        LimitSpeed(HUGE_VALF);
        return;
    }
    const float gap = kGapShare * order_.reach;
    const float distance = std::max(
        Distance(bot.GetPosition(), order_.goal),
        route_.end == RouteEnd::Ahead
            ? 0
            : bot.GetProgress().remainingDistance + Distance(route_.steps.back().position, order_.goal));
    const float closing =
        distance > gap ? ClosingSpeed(*RecordOf(bot), distance - gap, clock_.tick) : distance - gap;
    LimitSpeed(std::max(0.0F, chase_.track.GetSpeed() + closing));
}

}  // namespace wend::detail
