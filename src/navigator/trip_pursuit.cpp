// Keeping pace with a goal that moves. Far from it the bot follows planned routes, and only its speed is set.
// Near it those would end under its feet, so each update lays a straight one along the velocity that it
// needs. A vehicle cannot take that, so it plans curves to a place ahead of the goal.
#include <algorithm>

#include "bot/bot_access.h"
#include "bot/follow/pacing.h"
#include "bot/follow/steering.h"
#include "navigator/trip.h"
#include "wend/core/detail/arithmetic.h"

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
/// A vehicle plans to where its goal will be this long after the next plan, and brakes with this to spare.
constexpr float kSecondsToSpare = 0.5F;
constexpr float kSpareBraking = 1.25F;
/// A smaller rise of a multiplier is rounding.
constexpr float kSameCost = 1.01F;

/// How much faster than its goal a bot goes that is this far behind it.
float ClosingSpeed(const BotRecord& bot, float behind, float tick) {
    const float rate = std::min(kCatchUpRate, 0.5F / tick);
    return std::min(rate * behind, Sqrt(bot.settings.maxAcceleration * behind + 1e-9F));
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

Location Trip::SightGoal(Location& start, float& costLimit) {
    const BotRecord& record = *RecordOf(bot);
    const bool isFree = (status_.state == NavigatorState::Moving ||
                         (status_.state == NavigatorState::Planning && planning_.usesDefaultPlanner)) &&
                        record.UsesMesh() && !route_.isOffMesh && record.CanWalk() &&
                        record.stance.standing == Standing::Allowed && !bot.GetHoldPoint();
    const float lag = LagOf(record);
    const float maxSpeed = record.settings.maxSpeed;
    const float range = order_.reach + kPursuitRange + 2 * BrakingDistance(record) + maxSpeed * lag;
    if (!isFree || Distance(bot.GetPosition(), order_.goal) > range || bot.GetProgress().isQueuing) return {};

    const Rules& rules = record.rules;
    start = FindGround(record);
    const Location goal = Hook(Live(*rules.mesh), order_.goal, record.settings.hooking);
    if (!start || !goal) return {};
    const float goalCost = FindFooting(rules, goal).cost;
    if (!IsUsable(goalCost)) return {};
    costLimit = kSameCost * std::max(record.stance.groundCost, goalCost);
    const Location seen = WalkStraight(start, goal.plan, costLimit);
    if (PlanDistance(seen.Position(), goal.Position()) > kSameGoal ||
        std::fabs(seen.y - goal.y) > kSameFloorHeight)
        return {};
    return seen;
}

std::optional<Vec3f> Trip::PlaceAheadOfGoal() {
    const BotRecord* record = RecordOf(bot);
    if (record == nullptr || !record->isVehicle || !IsGoalMoving() || status_.state != NavigatorState::Moving)
        return std::nullopt;
    Location start;
    float costLimit = 0;
    const Location goal = SightGoal(start, costLimit);
    const float speed = Length(chase_.track.GetVelocity());
    if (!goal || speed < 1e-3F) return std::nullopt;
    const Vec2f way = chase_.track.GetVelocity() * (1 / speed);
    // Twice the way to stop from the goal's speed is enough at any speed at which it closes in.
    const float seconds =
        settings_.replanInterval + kSecondsToSpare + kSpareBraking * speed / record->settings.maxAcceleration;
    const float lead = std::max(record->TurnRadius(), speed * seconds);
    // It meets a goal that comes toward it, unless it has only got a little ahead of that.
    const Vec2f offset = record->OffsetTo(order_.goal);
    if (Dot(offset, way) < 0 && (Dot(record->motion.facing, way) < 0 || Length(offset) > lead / 2))
        return std::nullopt;

    // The body needs room beyond that place.
    const float room = 2 * record->settings.radius;
    const Vec2f from = goal.Position().Plan();
    const Vec2f furthest = from + way * (lead + room);
    if (!IsInRange(Vec3f{furthest.x, 0, furthest.z})) return std::nullopt;
    const float clear =
        PlanDistance(goal.Position(), WalkStraight(goal, ToLattice(furthest), costLimit).Position());
    if (clear <= room) return std::nullopt;
    return WalkStraight(goal, ToLattice(from + way * (clear - room)), costLimit).Position();
}

bool Trip::LayRouteAhead() {
    const BotRecord& record = *RecordOf(bot);
    if (record.isVehicle) return false;
    Location start;
    float costLimit = 0;
    const Location seen = SightGoal(start, costLimit);
    if (!seen) return false;
    const Rules& rules = record.rules;
    const float lag = LagOf(record);
    const float maxSpeed = record.settings.maxSpeed;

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
    const bool drivesAhead = route_.end == RouteEnd::Ahead && RecordOf(bot)->isVehicle && IsGoalMoving();
    if (route_.end == RouteEnd::Ahead && planning_.search == PlanSearch::None)
        AskForPlan(drivesAhead ? PlanNeed::WhenDue : PlanNeed::AtOnce);
    if (!IsGoalMoving() || route_.steps.empty()) {
        LimitSpeed(HUGE_VALF);
        return;
    }
    const Vec2f offset = RecordOf(bot)->OffsetTo(order_.goal);
    if (drivesAhead && Dot(offset, chase_.track.GetVelocity()) < 0) {
        LimitSpeed(std::max(0.0F, chase_.track.GetSpeed() - kDropBackRate * Length(offset)));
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
