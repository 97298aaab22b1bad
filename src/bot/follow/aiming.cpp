#include "bot/follow/aiming.h"

#include <algorithm>

#include "bot/follow/bot_margins.h"
#include "bot/follow/grid_ground.h"
#include "bot/follow/pacing.h"
#include "bot/follow/path_survey.h"
#include "bot/follow/placement.h"
#include "bot/follow/resting.h"
#include "bot/follow/route_sides.h"
#include "bot/follow/steering.h"
#include "wend/core/detail/arithmetic.h"

namespace wend::detail {
namespace {

/// How far a bot may drift from the line that it last found clear before it looks again.
constexpr float kDriftDistance = 0.25F;
/// By how many metres' worth a pushed bot's straight way may be dearer than its path.
constexpr float kSightAllowance = 0.05F;
/// Per-triangle costs differ a little on any two lines.
constexpr float kPerTriangleAllowance = 1.05F;
constexpr float kRoundingAllowance = 1.00001F;
/// By what factor a shortcut, and a pushed bot's straight way, may be dearer over the rises and dips.
constexpr double kShortcutOnGround = 1.002;
constexpr double kSightOnGround = 1.05;
/// A point this near to the line between its neighbours is only a crease of the ground, and no turn.
constexpr float kOnCourse = 0.02F;
/// The cosine of the sharpest bend by which a margin rounds a corner.
constexpr float kGentleBend = 0.6F;
/// How far ahead such points are looked past.
constexpr float kCourseLength = 2;
/// The sine of the slightest bend that is more than rounding.
constexpr float kLeastBend = 0.01F;
/// A path may start where the bot was this long ago, when it asked for it.
constexpr float kPlanningSeconds = 1;
constexpr float kCarefulSeconds = 1;

bool IsStopAt(const BotRecord& bot, std::size_t point) {
    return point + 1 == bot.Points().size() || point == bot.detail->holdPoint;
}

/// The way on from a point, as far as it runs straight in plan.
Vec2f CourseFrom(const BotRecord& bot, std::size_t point) {
    const std::span<const PathPoint> points = bot.Points();
    Vec2f course = (points[point + 1].position - points[point].position).Plan();
    for (std::size_t end = point + 1;
         Length(course) < kCourseLength && !IsStopAt(bot, end) && !points[end].link; ++end) {
        const Vec2f further = (points[end + 1].position - points[point].position).Plan();
        if (std::fabs(Cross(course, further)) > kOnCourse * Length(further) ||
            Length(further) < Length(course) || Dot(course, further) < 0)
            break;
        course = further;
    }
    return course;
}

/// The limit at a point of the path for its own sake.
Aim CornerAt(const BotRecord& bot, std::size_t point, Vec2f in) {
    const std::span<const PathPoint> points = bot.Points();
    Aim aim{.point = points[point].position,
            .triangle = points[point].triangle,
            .isStop = IsStopAt(bot, point),
            .isHold = point == bot.detail->holdPoint};
    if (!aim.isStop) LimitCorner(bot, in, CourseFrom(bot, point), aim);
    if (!aim.isStop && bot.UsesGrid()) StopAtTightCorner(bot, in, points[point + 1].position, aim);
    if (points[point].link || (bot.task.isEscaping && point == bot.detail->escapeEdges)) aim.overshoot = 0;
    return aim;
}

/// What the straight way to a point costs in plan; infinite if it is not open. Under a policy without
/// costs, every open way costs nothing.
float CostOfWalk(const BotRecord& bot, const SidedPosition& to) {
    const Vec3f point = to.position;
    const Rules& rules = bot.rules;
    const bool hasCosts = rules.logic->kind != LogicKind::Simple;
    Ray ray = RayToSide(rules, bot.stance.face, bot.stance.position, point, to.triangle);
    ray.wantsCost = hasCosts;
    const Walk walk = WalkRayCompiled(rules, ray);
    if (walk.outcome != WalkOutcome::Arrived) return kForbidden;
    const Location end = LocateInFace(*rules.mesh, rules.Layer(), walk.face, ray.to);
    if (!IsOnFloorOf(Live(*rules.mesh), end, point.y, bot.settings.hooking)) return kForbidden;
    return hasCosts ? static_cast<float>(walk.cost) * Length(bot.OffsetTo(point)) : 0;
}

/// The mean multiplier that the path has between the bot and its next point.
float MultiplierToNext(const BotRecord& bot) {
    if (bot.rules.logic->kind == LogicKind::Simple) return 1;
    const float mean =
        bot.course.next == 0 ? 0 : MeanMultiplier(*bot.detail, bot.course.next - 1, ShareOfEdge(bot));
    return mean > 0 ? mean : bot.stance.groundCost;
}

/// Whether the straight way to a point, which is open, costs at most `factor` times the way by `via` over the
/// rises and dips of the ground.
bool IsAsCheapOnGround(const BotRecord& bot, const SidedPosition& via, const SidedPosition& to, double factor,
                       GroundProfile& profile) {
    const Rules& rules = bot.rules;
    if (Live(*rules.mesh).IsLevel()) return true;
    const Walk first = profile.Trace(
        rules, RayToSide(rules, bot.stance.face, bot.stance.position, via.position, via.triangle));
    if (first.outcome != WalkOutcome::Arrived) return true;
    double around = profile.Cost(rules);
    const Walk second =
        profile.Trace(rules, RayToSide(rules, first.face, Vec2d::Of(via.position), to.position, to.triangle));
    if (second.outcome != WalkOutcome::Arrived) return true;
    around += profile.Cost(rules);
    profile.Trace(rules, RayToSide(rules, bot.stance.face, bot.stance.position, to.position, to.triangle));
    return profile.Cost(rules) <= around * factor;
}

/// Whether the bot may walk straight to the end of a line that it was to follow from `start`.
bool IsInSight(const BotRecord& bot, Vec2f start, const SidedPosition& to, float multiplier,
               GroundProfile& profile) {
    const float allowance = bot.rules.logic->kind == LogicKind::PerTriangle ? kPerTriangleAllowance : 1;
    if (CostOfWalk(bot, to) > (Length(bot.OffsetTo(to.position)) * allowance + kSightAllowance) * multiplier)
        return false;
    if (Live(*bot.rules.mesh).IsLevel()) return true;
    const Point from = ToLattice(start);
    const Point end = ToLattice(to.position);
    const Point level = PointAlong(from, end, NearestAlong(from, end, bot.stance.position.Lattice()));
    return Norm(level - bot.stance.position.Lattice()) <= kDriftDistance * kUnitsPerMetre ||
           IsAsCheapOnGround(bot, ToMetres(level, bot.stance.y), to, kSightOnGround, profile);
}

float DistanceToSegment(const BotRecord& bot, Vec2f a, Vec2f b) {
    const Vec2f along = b - a;
    const Vec2f offset = (bot.stance.position - Vec2d::Of(a)).Narrow();
    const float full = Dot(along, along);
    return Length(offset - along * (full > 0 ? std::clamp(Dot(offset, along) / full, 0.0F, 1.0F) : 0));
}

bool HasPassedAim(const BotRecord& bot) {
    return Dot(bot.OffsetTo(bot.course.aim.point), bot.course.aim.point.Plan() - bot.course.aim.seenFrom) <=
           0;
}

/// A path with margins rounds its corners by gentle bends, and to cut those would give the margin away. That
/// is for a bot that can keep to its line.
float GentleCornerDistance(const BotRecord& bot) {
    const float usual = bot.follower.cornerDistance;
    // Nothing depends on reaching such a point, and somebody may have come to rest on it.
    if (bot.encounter.arrivals != Arrivals::None) return usual + 2 * bot.settings.radius;
    const bool swingsWide = bot.settings.maxTurnRate != HUGE_VALF || IsLagging(bot);
    return bot.motion.isDeflected || swingsWide ? usual : 0;
}

/// From how far before its next point the bot may cut the corner.
float CornerDistance(const BotRecord& bot) {
    const float usual = bot.follower.cornerDistance;
    if (bot.task.keepsCorners) return 0;
    if (!KeepsMargins(bot) || bot.course.next == 0) return usual;
    const float atGentleBend = GentleCornerDistance(bot);
    if (atGentleBend == usual) return usual;
    const std::span<const PathPoint> around = bot.Points().subspan(bot.course.next - 1, 3);
    const Vec2f in = (around[1].position - around[0].position).Plan();
    const Vec2f out = (around[2].position - around[1].position).Plan();
    return Dot(in, out) <= kGentleBend * Length(in) * Length(out) ? usual : atGentleBend;
}

/// Whether a lone bot that is off its path needs its next point to get round a corner with its margin. Like
/// a string pulled round the corner, it leaves out only the bends that it is outside of or beyond.
bool NeedsNextForMargin(const BotRecord& bot) {
    if (!KeepsMargins(bot) || bot.encounter.hasCompany || !bot.UsesMesh() || bot.task.isEscaping)
        return false;
    const std::span<const PathPoint> around = bot.Points().subspan(bot.course.next - 1, 3);
    const Vec2f in = (around[1].position - around[0].position).Plan();
    const Vec2f out = (around[2].position - around[1].position).Plan();
    const Vec2f toBend = bot.OffsetTo(around[1].position);
    const float turn = Cross(in, out);
    return std::fabs(turn) > kLeastBend * Length(in) * Length(out) && turn * Cross(toBend, out) > 0 &&
           Dot(toBend, out) > 0 && CostOfWalk(bot, {around[1].position, around[1].triangle}) != kForbidden;
}

/// Whether the bot is near enough to its next point, or far enough off its path, to leave the point out.
/// Points further ahead may be waypoints that the game wants visited.
bool MaySkipNext(const BotRecord& bot, float seconds) {
    const Vec3f corner =
        bot.course.aim.isWayBack ? bot.Points()[bot.course.next].position : bot.course.aim.point;
    const float step = bot.settings.maxSpeed * seconds;
    if (bot.course.next == 0) {
        const float reach = CornerDistance(bot) + step;
        const bool isFresh = Length(bot.stance.position.Narrow() - bot.course.aim.seenFrom) <= reach;
        return DistanceToSegment(bot, corner.Plan(), bot.Points()[1].position.Plan()) <=
               reach + (isFresh ? bot.settings.maxSpeed * kPlanningSeconds : 0);
    }
    const float offPath = DistanceToSegment(bot, bot.course.edgeStart, corner.Plan());
    const float distance = Length(bot.OffsetTo(corner));
    // Most bots are far from their corners, and need not wait for their paths to come into the cache.
    const float furthest = std::max(bot.follower.cornerDistance, GentleCornerDistance(bot));
    if (distance > furthest + step + 3 * offPath) return false;
    const float reach = CornerDistance(bot) + step;
    const float astray = std::max(0.0F, offPath - reach);
    return distance <= reach || (distance <= reach + 3 * astray && !NeedsNextForMargin(bot));
}

bool IsShortcutOpen(const BotRecord& bot, GroundProfile& profile) {
    const Vec3f corner = bot.Points()[bot.course.next].position;
    const Vec3f after = bot.Points()[bot.course.next + 1].position;
    const float toCorner = Length(bot.OffsetTo(corner));
    if (!bot.UsesMesh() || bot.task.isEscaping) {
        // With nothing to test against, a corner is left only from beside or beyond it.
        const bool isBeyond = bot.course.next == 0 ? Dot(bot.OffsetTo(corner), (after - corner).Plan()) <= 0
                                                   : HasPassedAim(bot);
        return isBeyond || (bot.motion.isDeflected && toCorner <= bot.settings.radius);
    }
    const SidedPosition via{corner, bot.Points()[bot.course.next].triangle};
    const SidedPosition to{after, bot.Points()[bot.course.next + 1].triangle};
    const float direct = CostOfWalk(bot, to);
    if (direct == kForbidden) return false;
    if (direct > 0) {
        const float first =
            std::min(CostOfWalk(bot, via), toCorner * std::max(MultiplierToNext(bot), bot.stance.groundCost));
        const float second = PlanDistance(corner, after) * MeanMultiplier(*bot.detail, bot.course.next, 0);
        if (direct > (first + second) * kRoundingAllowance) return false;
    }
    return IsAsCheapOnGround(bot, via, to, kShortcutOnGround, profile);
}

bool IsNextFixed(const BotRecord& bot) {
    if (!bot.course.aim.isWayBack) return bot.course.aim.isStop || bot.course.aim.isLinkEntry;
    return IsStopAt(bot, bot.course.next) || static_cast<bool>(bot.Points()[bot.course.next].link);
}

void TakeShortcuts(BotRecord& bot, float seconds, GroundProfile& profile) {
    while (!IsNextFixed(bot) && MaySkipNext(bot, seconds)) {
        const bool isOpen = IsShortcutOpen(bot, profile);
        // Having swung past a corner, the bot looks for a way onward rather than turn back to it.
        if (!isOpen && (bot.course.next == 0 || bot.course.aim.isWayBack || !HasPassedAim(bot))) return;
        PassPoint(bot);
        bot.course.needsSight = !isOpen || bot.UsesGrid();
        if (!isOpen) return;
        bot.survey.Unblock();
    }
}

/// Aims at the first corner of the way that was found to the next point. False if it cannot be walked.
bool AimAtWayBack(BotRecord& bot, const AStarQueryBase& search) {
    const std::span<const PathPoint> way = search.GetPath().Points();
    if (!IsWalkable(search)) return false;

    AimAtNext(bot);
    std::size_t corner = 1;
    while (corner + 1 < way.size() && Length(bot.OffsetTo(way[corner].position)) <= ExactReach(bot)) ++corner;
    if (corner + 1 == way.size()) return true;
    auto& corners = bot.detail->wayBackCorners;
    corners.clear();
    for (std::size_t index = corner; index + 1 < way.size() && corners.size() < corners.capacity(); ++index)
        corners.push_back(way[index].position);
    const Vec3f point = way[corner].position;
    const float length = Distance(way[corner - 1].position, point);
    const float slopeCost = bot.rules.SlopeCost(PlanDistance(way[corner - 1].position, point),
                                                point.y - way[corner - 1].position.y);
    bot.course.aim = {
        .point = point,
        .triangle = way[corner].triangle,
        .lengthBeyond = bot.course.aim.lengthBeyond + search.GetPath().Length() - length,
        .seenFrom = bot.stance.position.Narrow(),
        .multiplier = length > 0 ? way[corner - 1].cost / (length * slopeCost) : bot.stance.groundCost,
        .isWayBack = true};
    LimitCorner(bot, bot.OffsetTo(point), (way[corner + 1].position - point).Plan(), bot.course.aim);
    return true;
}

void AskForWayBack(BotRecord& bot, BotWorkspace& workspace) {
    // A bot that nothing has pushed can lose sight only because its policy has changed its mind.
    if (!bot.course.aim.isWayBack &&
        DistanceToSegment(bot, bot.course.edgeStart, bot.course.aim.point.Plan()) <= ExactReach(bot)) {
        bot.survey.Request();
        SurveyPath(bot, workspace);
        bot.course.needsSight = false;
        if (bot.survey.blockage == Blockage::OnPath) return;
    }
    bot.course.wayBack = WayBack::Wanted;
}

bool IsWayBackOpen(const BotRecord& bot, GroundProfile& profile) {
    const Aim& aim = bot.course.aim;
    // An edit may have taken the side of its corner.
    if (bot.rules.ChecksTransitions() && !bot.rules.mesh->IsLive(aim.triangle)) return false;
    return IsInSight(bot, aim.seenFrom, {aim.point, aim.triangle}, aim.multiplier, profile);
}

void KeepInSight(BotRecord& bot, BotWorkspace& workspace) {
    Aim& aim = bot.course.aim;
    // A way that clears a corner only by the slack can be missed again and again. A lone bot that gets
    // nowhere therefore stops exactly on the corner, from where the way is exact too.
    if (aim.isWayBack && bot.headway.stalledSeconds > kCarefulSeconds && !bot.motion.isDeflected &&
        !bot.course.needsSight) {
        aim.exitSpeed = aim.overshoot = 0;
        const bool isOnCourse = DistanceToSegment(bot, aim.seenFrom, aim.point.Plan()) <= kDriftDistance;
        if (isOnCourse && bot.survey.blockage == Blockage::None &&
            Length(bot.OffsetTo(aim.point)) > ExactReach(bot) / 8)
            return;
    }
    const bool hasDrifted = bot.survey.blockage == Blockage::None
                                ? DistanceToSegment(bot, aim.seenFrom, aim.point.Plan()) > kDriftDistance
                                : Length(bot.stance.position.Narrow() - aim.seenFrom) > kDriftDistance;
    const bool mustLook = bot.course.needsSight || hasDrifted;
    if (!mustLook && (!aim.isWayBack || bot.survey.blockage != Blockage::None)) return;
    bot.course.needsSight = false;
    const PathPoint& next = bot.Points()[bot.course.next];
    // The next point comes into sight at the very edge of a corner, before the way back has rounded it.
    const bool isRounding =
        aim.isWayBack && bot.survey.blockage == Blockage::None && KeepsMarginsOffPath(bot);
    if (!isRounding && IsInSight(bot, bot.course.edgeStart, {next.position, next.triangle},
                                 MultiplierToNext(bot), workspace.profile)) {
        if (aim.isWayBack) AimAtNext(bot);
        bot.survey.Unblock();
    } else if (!aim.isWayBack || bot.survey.blockage != Blockage::None || HasPassedAim(bot) ||
               Length(bot.OffsetTo(aim.point)) <= ExactReach(bot) ||
               (mustLook && !IsWayBackOpen(bot, workspace.profile))) {
        AskForWayBack(bot, workspace);
    } else if (!mustLook) {
        return;
    }
    aim.seenFrom = bot.stance.position.Narrow();
}

void AimAtTurnOnGrid(BotRecord& bot, Vec3f turn) {
    AimAtNext(bot);
    const Vec3f next = bot.course.aim.point;
    bot.detail->wayBackCorners.assign(1, turn);
    bot.course.aim = {.point = turn,
                      .lengthBeyond = bot.course.aim.lengthBeyond + Distance(turn, next),
                      .seenFrom = bot.stance.position.Narrow(),
                      .isWayBack = true};
    LimitCorner(bot, bot.OffsetTo(turn), (next - turn).Plan(), bot.course.aim);
    StopAtTightCorner(bot, bot.OffsetTo(turn), next, bot.course.aim);
}

/// Routes on a grid turn in the open, and many on one spot, which may be in the lane of a door. A bot that
/// others hinder therefore leaves out a corner that it is near, if it has another way to the point after.
void LeaveCrowdedCornerOnGrid(BotRecord& bot) {
    constexpr float kNearRadii = 4;
    if (!bot.motion.isDeflected || IsNextFixed(bot)) return;
    const Vec3f corner = bot.Points()[bot.course.next].position;
    const Vec3f after = bot.Points()[bot.course.next + 1].position;
    const float toCorner = Length(bot.OffsetTo(corner));
    if (toCorner > kNearRadii * bot.settings.radius) return;
    const CellWalls walls = WallsOf(bot);
    if (walls.IsClear(bot.stance.position, Vec2d::Of(after))) {
        PassPoint(bot);
        return;
    }
    const std::optional<Vec3f> turn = walls.FindTurn(bot.stance.position, Vec2d::Of(after));
    if (!turn ||
        Length(bot.OffsetTo(*turn)) + PlanDistance(*turn, after) >= toCorner + PlanDistance(corner, after))
        return;
    PassPoint(bot);
    AimAtTurnOnGrid(bot, *turn);
}

/// On a grid the way back has one corner. For any more it takes a new route, which only the planner can give.
void KeepInSightOnGrid(BotRecord& bot) {
    Aim& aim = bot.course.aim;
    const bool hasDrifted = DistanceToSegment(bot, aim.seenFrom, aim.point.Plan()) > kDriftDistance;
    if (!std::exchange(bot.course.needsSight, false) && !hasDrifted && !aim.isWayBack) return;
    aim.seenFrom = bot.stance.position.Narrow();
    const CellWalls walls = WallsOf(bot);
    const Vec3f next = bot.Points()[bot.course.next].position;
    bot.task.hasLostPath = false;
    if (walls.IsWalkable(bot.stance.position, Vec2d::Of(next))) {
        if (aim.isWayBack) AimAtNext(bot);
        return;
    }
    if (aim.isWayBack && Length(bot.OffsetTo(aim.point)) > ExactReach(bot) / 8 &&
        walls.IsWalkable(bot.stance.position, Vec2d::Of(aim.point)))
        return;
    if (const std::optional<Vec3f> turn = walls.FindTurn(bot.stance.position, Vec2d::Of(next))) {
        AimAtTurnOnGrid(bot, *turn);
        return;
    }
    if (aim.isWayBack) AimAtNext(bot);
    // One that is still on its route would be given the same again.
    bot.task.hasLostPath = DistanceToSegment(bot, bot.course.edgeStart, next.Plan()) > ExactReach(bot);
}

}  // namespace

void AimAtNext(BotRecord& bot) {
    const std::span<const PathPoint> points = bot.Points();
    const PathPoint& next = points[bot.course.next];
    bot.course.edgeStart = points[bot.course.next == 0 ? 0 : bot.course.next - 1].position.Plan();
    Aim& aim = bot.course.aim = CornerAt(bot, bot.course.next, bot.OffsetTo(next.position));
    aim.lengthBeyond = static_cast<float>(std::max(0.0, bot.course.lengthAfterNext));
    aim.seenFrom = bot.stance.position.Narrow();
    if (next.link && !aim.isStop && bot.detail->database != nullptr) {
        const LinkInfo link = bot.detail->Ground()->GetNavGraph().GetLink(next.link);
        aim.isLinkEntry = bot.UsesMesh() || link.state == LinkState::Open;
    }
    bot.course.wayBack = WayBack::None;

    // Corners and stops that lie within braking distance limit the speed here too. Half of the
    // acceleration is kept for the turns on the way.
    float distance = 0;
    Vec2f in = bot.OffsetTo(next.position);
    for (std::size_t point = bot.course.next; !IsStopAt(bot, point) && !points[point].link;) {
        const Vec2f edge = (points[point + 1].position - points[point].position).Plan();
        // The direction of a very short edge is only rounding.
        if (Length(edge) > kOnCourse) in = edge;
        distance += Length(edge);
        if (distance >= 2 * BrakingDistance(bot)) break;
        const float there = CornerAt(bot, ++point, in).exitSpeed;
        aim.exitSpeed =
            std::min(aim.exitSpeed, Sqrt(there * there + bot.settings.maxAcceleration * distance));
    }
}

void PassPoint(BotRecord& bot) {
    const std::span<const PathPoint> points = bot.Points();
    bot.course.lengthAfterNext -=
        Distance(points[bot.course.next].position, points[bot.course.next + 1].position);
    if (++bot.course.next + 1 == points.size()) bot.course.lengthAfterNext = 0;
    AimAtNext(bot);
}

bool IsWalkable(const AStarQueryBase& search) {
    return search.GetResult() == PathResult::Found &&
           std::ranges::none_of(search.GetPath().Points(), HasLink);
}

void AskForWayToPost(BotRecord& bot) {
    bot.course.wayBack = WayBack::Wanted;
}

void TakeWayBack(BotRecord& bot, const AStarQueryBase& search) {
    WEND_ASSERT(bot.course.wayBack == WayBack::Searching, "the bot asked for no way back");
    bot.course.wayBack = WayBack::None;
    if (bot.IsResting()) {
        TakeWayToPost(bot, search);
        return;
    }
    if (bot.survey.blockage == Blockage::OnPath) return;
    // The way is clear from where the bot asked for it, and it may have been pushed since.
    const Vec2f askedFrom = bot.course.aim.seenFrom;
    if (AimAtWayBack(bot, search)) {
        bot.survey.Unblock();
    } else {
        Block(bot, Blockage::OffPath, {.kind = BotEventKind::Blocked, .position = bot.stance.reported});
    }
    bot.course.aim.seenFrom = askedFrom;
}

void ReviseAim(BotRecord& bot, float seconds, BotWorkspace& workspace) {
    if (bot.survey.blockage == Blockage::OnPath || bot.task.isAtHoldPoint) return;
    TakeShortcuts(bot, seconds, workspace.profile);
    if (bot.UsesMesh() && !bot.task.isEscaping && bot.course.wayBack == WayBack::None)
        KeepInSight(bot, workspace);
    // Its grid has gone, and with it what the way back led round.
    if (!bot.HasWalls() && bot.course.aim.isWayBack) AimAtNext(bot);
    if (!bot.UsesGrid()) return;
    LeaveCrowdedCornerOnGrid(bot);
    KeepInSightOnGrid(bot);
}

}  // namespace wend::detail
