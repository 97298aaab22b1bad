#include "bot/follow/aiming.h"

#include <algorithm>

#include "bot/follow/path_survey.h"
#include "bot/follow/placement.h"
#include "bot/follow/steering.h"

namespace wend::detail {
namespace {

/// How far a bot may drift from the line that it last found clear before it looks again.
constexpr float kDriftDistance = 0.25F;
/// By how many metres' worth a pushed bot's straight way may be dearer than its path.
constexpr float kSightAllowance = 0.05F;
/// Per-triangle costs differ a little on any two lines.
constexpr float kPerTriangleAllowance = 1.05F;
constexpr float kRoundingAllowance = 1.00001F;
/// A path may start where the bot was this long ago, when it asked for it.
constexpr float kPlanningSeconds = 1;
constexpr float kCarefulSeconds = 1;

bool IsStopAt(const BotRecord& bot, std::size_t point) {
    return point + 1 == bot.Points().size() || point == bot.detail->holdPoint;
}

/// The limit at a point of the path for its own sake.
Aim CornerAt(const BotRecord& bot, std::size_t point, Vec2f in) {
    const std::span<const PathPoint> points = bot.Points();
    Aim aim{.point = points[point].position,
            .isStop = IsStopAt(bot, point),
            .isHold = point == bot.detail->holdPoint};
    if (!aim.isStop) LimitCorner(bot, in, (points[point + 1].position - aim.point).Plan(), aim);
    if (points[point].link || (bot.isEscaping && point == bot.detail->escapeEdges)) aim.overshoot = 0;
    return aim;
}

/// What the straight way to a point costs in plan; infinite if it is not open. Under a policy without
/// costs, every open way costs nothing.
float CostOfWalk(const BotRecord& bot, Vec3f point) {
    const Rules& rules = bot.rules;
    const bool hasCosts = rules.logic->kind != LogicKind::Simple;
    const Ray ray{bot.face, bot.position.Lattice(), ToLattice(point), hasCosts, true};
    const Walk walk = WalkRayCompiled(rules, ray);
    if (walk.outcome != WalkOutcome::Arrived) return kForbidden;
    const Location end = LocateInFace(*rules.mesh, rules.Layer(), walk.face, ray.to);
    if (!IsOnFloorOf(Live(*rules.mesh), end, point.y, bot.settings.hooking)) return kForbidden;
    return hasCosts ? static_cast<float>(walk.cost) * Length(bot.OffsetTo(point)) : 0;
}

/// The mean multiplier that the path has between the bot and its next point.
float MultiplierToNext(const BotRecord& bot) {
    if (bot.rules.logic->kind == LogicKind::Simple) return 1;
    const float mean = bot.next == 0 ? 0 : MeanMultiplier(*bot.detail, bot.next - 1, ShareOfEdge(bot));
    return mean > 0 ? mean : bot.groundCost;
}

bool IsInSight(const BotRecord& bot, Vec3f point, float multiplier) {
    const float length =
        Length(bot.OffsetTo(point)) * (bot.rules.IsPerTriangle() ? kPerTriangleAllowance : 1);
    return CostOfWalk(bot, point) <= (length + kSightAllowance) * multiplier;
}

float DistanceToSegment(const BotRecord& bot, Vec2f a, Vec2f b) {
    const Vec2f along = b - a;
    const Vec2f offset = (bot.position - Vec2d::Of(a)).Narrow();
    const float full = Dot(along, along);
    return Length(offset - along * (full > 0 ? std::clamp(Dot(offset, along) / full, 0.0F, 1.0F) : 0));
}

bool HasPassedAim(const BotRecord& bot) {
    return Dot(bot.OffsetTo(bot.aim.point), bot.aim.point.Plan() - bot.aim.seenFrom) <= 0;
}

/// Whether the bot is near enough to its next point, or far enough off its path, to leave the point out.
/// Points further ahead may be waypoints that the game wants visited.
bool MaySkipNext(const BotRecord& bot, float seconds) {
    const Vec3f corner = bot.aim.isWayBack ? bot.Points()[bot.next].position : bot.aim.point;
    const float reach =
        (bot.keepsCorners ? 0 : bot.follower.cornerDistance) + bot.settings.maxSpeed * seconds;
    if (bot.next == 0) {
        const bool isFresh = Length(bot.position.Narrow() - bot.aim.seenFrom) <= reach;
        return DistanceToSegment(bot, corner.Plan(), bot.Points()[1].position.Plan()) <=
               reach + (isFresh ? bot.settings.maxSpeed * kPlanningSeconds : 0);
    }
    const float astray = std::max(0.0F, DistanceToSegment(bot, bot.edgeStart, corner.Plan()) - reach);
    return Length(bot.OffsetTo(corner)) <= reach + 3 * astray;
}

bool IsShortcutOpen(const BotRecord& bot) {
    const Vec3f corner = bot.Points()[bot.next].position;
    const Vec3f after = bot.Points()[bot.next + 1].position;
    const float toCorner = Length(bot.OffsetTo(corner));
    if (!bot.UsesMesh() || bot.isEscaping) {
        // With nothing to test against, a corner is left only from beside or beyond it.
        const bool isBeyond =
            bot.next == 0 ? Dot(bot.OffsetTo(corner), (after - corner).Plan()) <= 0 : HasPassedAim(bot);
        return isBeyond || (bot.isDeflected && toCorner <= bot.settings.radius);
    }
    const float direct = CostOfWalk(bot, after);
    if (direct == 0 || direct == kForbidden) return direct == 0;
    const float first =
        std::min(CostOfWalk(bot, corner), toCorner * std::max(MultiplierToNext(bot), bot.groundCost));
    return direct <= (first + PlanDistance(corner, after) * MeanMultiplier(*bot.detail, bot.next, 0)) *
                         kRoundingAllowance;
}

void TakeShortcuts(BotRecord& bot, float seconds) {
    const auto isFixed = [&] {
        if (!bot.aim.isWayBack) return bot.aim.isStop || bot.aim.isLinkEntry;
        return IsStopAt(bot, bot.next) || static_cast<bool>(bot.Points()[bot.next].link);
    };
    while (!isFixed() && MaySkipNext(bot, seconds)) {
        const bool isOpen = IsShortcutOpen(bot);
        // Having swung past a corner, the bot looks for a way onward rather than turn back to it.
        if (!isOpen && (bot.next == 0 || bot.aim.isWayBack || !HasPassedAim(bot))) return;
        PassPoint(bot);
        bot.needsSight = !isOpen;
        if (!isOpen) return;
        bot.blockage = Blockage::None;
    }
}

/// Aims at the first corner of the way that was found to the next point. False if it cannot be walked.
bool AimAtWayBack(BotRecord& bot, const AStarQueryBase& search) {
    const std::span<const PathPoint> way = search.GetPath().Points();
    const auto isLink = [](const PathPoint& point) { return static_cast<bool>(point.link); };
    if (search.GetResult() != PathResult::Found || std::ranges::any_of(way, isLink)) return false;

    AimAtNext(bot);
    std::size_t corner = 1;
    while (corner + 1 < way.size() && Length(bot.OffsetTo(way[corner].position)) <= ExactReach(bot)) ++corner;
    if (corner + 1 == way.size()) return true;
    const Vec3f point = way[corner].position;
    const float length = Distance(way[corner - 1].position, point);
    bot.aim = {.point = point,
               .lengthBeyond = bot.aim.lengthBeyond + search.GetPath().Length() - length,
               .seenFrom = bot.position.Narrow(),
               .multiplier = length > 0 ? way[corner - 1].cost / length : bot.groundCost,
               .isWayBack = true};
    LimitCorner(bot, bot.OffsetTo(point), (way[corner + 1].position - point).Plan(), bot.aim);
    return true;
}

void AskForWayBack(BotRecord& bot, BotWorkspace& workspace) {
    // A bot that nothing has pushed can lose sight only because its policy has changed its mind.
    if (!bot.aim.isWayBack &&
        DistanceToSegment(bot, bot.edgeStart, bot.aim.point.Plan()) <= ExactReach(bot)) {
        SurveyPath(bot, workspace);
        bot.needsSight = false;
        if (bot.blockage == Blockage::OnPath) return;
    }
    bot.wayBack = WayBack::Wanted;
}

void KeepInSight(BotRecord& bot, BotWorkspace& workspace) {
    Aim& aim = bot.aim;
    // A way that clears a corner only by the slack can be missed again and again. A lone bot that gets
    // nowhere therefore stops exactly on the corner, from where the way is exact too.
    if (aim.isWayBack && bot.stalledSeconds > kCarefulSeconds && !bot.isDeflected && !bot.needsSight) {
        aim.exitSpeed = aim.overshoot = 0;
        const bool isOnCourse = DistanceToSegment(bot, aim.seenFrom, aim.point.Plan()) <= kDriftDistance;
        if (isOnCourse && bot.blockage == Blockage::None &&
            Length(bot.OffsetTo(aim.point)) > ExactReach(bot) / 8)
            return;
    }
    const bool hasDrifted = bot.blockage == Blockage::None
                                ? DistanceToSegment(bot, aim.seenFrom, aim.point.Plan()) > kDriftDistance
                                : Length(bot.position.Narrow() - aim.seenFrom) > kDriftDistance;
    const bool mustLook = bot.needsSight || hasDrifted;
    if (!mustLook && (!aim.isWayBack || bot.blockage != Blockage::None)) return;
    bot.needsSight = false;
    if (IsInSight(bot, aim.isWayBack ? bot.Points()[bot.next].position : aim.point, MultiplierToNext(bot))) {
        if (aim.isWayBack) AimAtNext(bot);
        bot.blockage = Blockage::None;
    } else if (!aim.isWayBack || bot.blockage != Blockage::None || HasPassedAim(bot) ||
               Length(bot.OffsetTo(aim.point)) <= ExactReach(bot) ||
               (mustLook && !IsInSight(bot, aim.point, aim.multiplier))) {
        AskForWayBack(bot, workspace);
    } else if (!mustLook) {
        return;
    }
    aim.seenFrom = bot.position.Narrow();
}

}  // namespace

void AimAtNext(BotRecord& bot) {
    const std::span<const PathPoint> points = bot.Points();
    const PathPoint& next = points[bot.next];
    bot.edgeStart = points[bot.next == 0 ? 0 : bot.next - 1].position.Plan();
    Aim& aim = bot.aim = CornerAt(bot, bot.next, bot.OffsetTo(next.position));
    aim.lengthBeyond = static_cast<float>(std::max(0.0, bot.lengthAfterNext));
    aim.seenFrom = bot.position.Narrow();
    if (next.link && !aim.isStop && bot.detail->database != nullptr) {
        const LinkInfo link = bot.detail->database->GetNavGraph().GetLink(next.link);
        aim.isLinkEntry = bot.UsesMesh() || link.state == LinkState::Open;
        aim.hasQueue = link && link.desc->capacity != 0;
    }
    bot.isAtLink = false;
    bot.wayBack = WayBack::None;

    // Corners and stops that lie within braking distance limit the speed here too. Half of the
    // acceleration is kept for the turns on the way.
    float distance = 0;
    for (std::size_t point = bot.next; !IsStopAt(bot, point) && !points[point].link;) {
        const Vec2f in = (points[point + 1].position - points[point].position).Plan();
        distance += Length(in);
        if (distance >= 2 * BrakingDistance(bot)) break;
        const float there = CornerAt(bot, ++point, in).exitSpeed;
        aim.exitSpeed =
            std::min(aim.exitSpeed, std::sqrt(there * there + bot.settings.maxAcceleration * distance));
    }
}

void PassPoint(BotRecord& bot) {
    const std::span<const PathPoint> points = bot.Points();
    bot.lengthAfterNext -= Distance(points[bot.next].position, points[bot.next + 1].position);
    if (++bot.next + 1 == points.size()) bot.lengthAfterNext = 0;
    AimAtNext(bot);
}

void TakeWayBack(BotRecord& bot, const AStarQueryBase& search) {
    WEND_ASSERT(bot.wayBack == WayBack::Searching && bot.IsFollowing(), "the bot asked for no way back");
    bot.wayBack = WayBack::None;
    if (bot.blockage == Blockage::OnPath) return;
    // The way is clear from where the bot asked for it, and it may have been pushed since.
    const Vec2f askedFrom = bot.aim.seenFrom;
    if (AimAtWayBack(bot, search)) {
        bot.blockage = Blockage::None;
    } else {
        Block(bot, Blockage::OffPath, {.kind = BotEventKind::Blocked, .position = bot.reported});
    }
    bot.aim.seenFrom = askedFrom;
}

void ReviseAim(BotRecord& bot, float seconds, BotWorkspace& workspace) {
    if (bot.blockage == Blockage::OnPath || bot.isWaiting) return;
    TakeShortcuts(bot, seconds);
    if (bot.UsesMesh() && !bot.isEscaping && bot.wayBack == WayBack::None) KeepInSight(bot, workspace);
}

}  // namespace wend::detail
