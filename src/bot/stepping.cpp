#include "bot/stepping.h"

#include <algorithm>

#include "bot/crowd/avoidance.h"
#include "bot/follow/following.h"
#include "bot/follow/grid_ground.h"
#include "bot/follow/headway.h"
#include "bot/follow/path_survey.h"
#include "bot/follow/placement.h"
#include "bot/follow/resting.h"
#include "bot/follow/route_sides.h"
#include "bot/follow/steering.h"

namespace wend::detail {
namespace {

/// How much dearer than its own ground a bot may swing onto at a corner.
constexpr float kSwingCostFactor = 1.05F;
/// How far beyond this step the bot looks to see which ground its own way leads onto.
constexpr float kIntentDistance = 0.5F;
/// A way that only grazes dearer ground for this far is no reason to dodge onto it.
constexpr double kGrazeDistance = 0.1;
/// Two walls make a corner; a third is for the one beyond a short edge.
constexpr int kMostWalls = 3;
/// The share of the gap between the game's position and the mesh that is closed in a second.
constexpr float kPullRate = 4;

class Stepper {
public:
    Stepper(BotRecord& bot, float seconds, BotWorkspace& workspace)
        : bot_(bot), seconds_(seconds), workspace_(workspace) {}

    MoveEnd MoveAlone() {
        bot_.motion.isDeflected = false;
        // A bot that is still turning waits at a wall, since a slide could take it away from its aim.
        return Try(Accelerate(bot_, bot_.wish, seconds_), !IsTurning());
    }

    /// Walls are found by running into them: most steps meet none, and so pay for none.
    MoveEnd MoveAmong(Avoidance& avoidance) {
        // At a fine tick, a bot's whole step from rest may be shorter than a tenth of a millimetre.
        const double unhindered = std::min(1e-4, 0.02 * bot_.settings.maxAcceleration * seconds_ * seconds_);
        for (int walls = 0;; ++walls) {
            const Vec2f chosen = avoidance.Choose();
            if (walls == 0) bot_.motion.isDeflected = chosen != bot_.wish;
            const Vec2f velocity =
                avoidance.KeepClear(Accelerate(bot_, StopBeforeTurningBack(chosen), seconds_));
            // A slide could end inside a neighbour, which a step that is only cut short cannot.
            const MoveEnd end = Try(velocity, walls < kMostWalls);
            if (walls == kMostWalls || !end.hasHit || Length(end.position - Target(velocity)) < unhindered)
                return end;
            avoidance.AddWall(end.hitNormal, end.hitDistance);
        }
    }

    void Commit(const MoveEnd& end) {
        const Vec2f step = (end.position - bot_.stance.position).Narrow();
        const Location location =
            bot_.UsesMesh() ? LocateEnd(bot_, end) : Location{.y = HeightWithoutMesh(step)};
        bot_.motion.velocity = step * (1 / seconds_);
        bot_.motion.output = {bot_.motion.velocity.x, (location.y - bot_.stance.y) / seconds_,
                              bot_.motion.velocity.z};
        const bool onlyShuffles =
            bot_.motion.isDeflected &&
            Length(bot_.motion.velocity) < kCrowd.shufflingFaceShare * bot_.settings.maxSpeed;
        if (!onlyShuffles && (bot_.settings.maxTurnRate == HUGE_VALF || !bot_.IsUnderway()))
            TurnToward(bot_, bot_.motion.velocity, seconds_);
        if (!bot_.control.updatesPosition) {
            if (bot_.IsUnderway()) PullOntoMesh();
        } else if (bot_.UsesMesh()) {
            StepTo(bot_, end, location, workspace_);
        } else {
            bot_.stance.position = end.position;
            bot_.stance.y = location.y;
            bot_.stance.reported = bot_.stance.position.At(bot_.stance.y);
        }
    }

private:
    [[nodiscard]] Vec2d Target(Vec2f velocity) const {
        return bot_.stance.position + Vec2d::Of(velocity) * seconds_;
    }

    /// A body that others turn round comes to rest first, which no animation could hide the lack of.
    [[nodiscard]] Vec2f StopBeforeTurningBack(Vec2f chosen) const {
        return bot_.motion.isDeflected && Dot(chosen, bot_.motion.velocity) < 0 ? Vec2f{} : chosen;
    }

    [[nodiscard]] bool IsTurning() const {
        constexpr float kFacing = 0.999F;
        if (bot_.settings.maxTurnRate == HUGE_VALF || !bot_.IsUnderway()) return false;
        const Vec2f way = bot_.OffsetTo(bot_.course.aim.point);
        return Dot(bot_.motion.facing, way) < kFacing * Length(way);
    }

    /// A bot has no choice but dearer ground once it is pinned, or the only way out of a lane is over that.
    [[nodiscard]] bool HasChoice() const {
        return bot_.encounter.pinnedSeconds < kCrowd.noChoiceSeconds &&
               bot_.headway.verdict != Headway::Verdict::Stuck && !bot_.encounter.isForcedAlong;
    }

    /// The door beyond its hold point is a wall to a bot that is pushed, until it has been let through.
    [[nodiscard]] bool IsAwaitedDoorBarred() const {
        return bot_.awaitsDoor && (bot_.motion.isDeflected || bot_.task.isAtHoldPoint);
    }

    [[nodiscard]] Rules BarAwaitedDoor(Move& move) const {
        if (!IsAwaitedDoorBarred()) return bot_.rules;
        Rules rules = bot_.rules;
        rules.closed = bot_.detail->closures->WithAwaited();
        // One that stands on the threshold is still outside.
        const Footing footing =
            FindFooting(rules, {bot_.stance.triangle.index, bot_.stance.position.Lattice(), bot_.stance.y});
        if (!IsUsable(footing.cost)) return bot_.rules;
        move.face = footing.face;
        return rules;
    }

    MoveEnd TryOnGrid(const Move& move) {
        const MoveEnd end = WallsOf(bot_, IsAwaitedDoorBarred()).Slide(move);
        if (end.hasHit) bot_.course.DoubtSight();
        return end;
    }

    MoveEnd Try(Vec2f velocity, bool slides) {
        Move move{bot_.stance.face, bot_.stance.position, Target(velocity), kForbidden, slides};
        if (bot_.UsesGrid() && velocity != Vec2f{}) return TryOnGrid(move);
        if (!bot_.UsesMesh() || velocity == Vec2f{}) return {bot_.stance.face, move.to};
        if (bot_.task.isEscaping) return MoveOnMesh(WithoutPolicy(bot_.rules), move);
        if (HasChoice())
            move.costLimit = bot_.stance.groundCost *
                             (bot_.motion.isDeflected ? kCrowd.dodgeCostFactor : kSwingCostFactor);
        move.needsWayBack = true;
        const Rules rules = BarAwaitedDoor(move);
        MoveEnd end = MoveOnMesh(rules, move);
        // At a corner a wall may be what is hit, when the limits have shut the way round it.
        const bool mayBeLimited = IsUsable(end.hitCost) || (end.hasHit && !bot_.motion.isDeflected);
        if (mayBeLimited && bot_.IsUnderway() && AllowOwnWay(move)) end = MoveOnMesh(rules, move);
        if (end.hasHit) bot_.course.DoubtSight();
        if (!bot_.IsUnderway()) return end;
        if (rules.ChecksTransitions()) return KeepToRoute(rules, move, end);
        return IsSnagged(move, end) ? MoveAlongLine(bot_, move).value_or(end) : end;
    }

    /// `end` is that of the move with one-way borders as walls.
    [[nodiscard]] MoveEnd KeepToRoute(const Rules& rules, const Move& move, const MoveEnd& end) const {
        if (StaysWellInside(rules, move.face, end)) return end;
        // The line ends at the aim, where a bot at speed need not stop.
        const bool passesAim = Length(move.to - move.from) > Length(bot_.OffsetTo(bot_.course.aim.point));
        const auto alongLine = [&] { return FollowsRay(move) ? MoveAlongLine(bot_, move) : std::nullopt; };
        if (const std::optional<MoveEnd> along = passesAim ? std::nullopt : alongLine()) return *along;
        const MoveEnd best = end.hasHit ? MoveOverBorders(bot_, rules, move).value_or(end) : end;
        return best.hasHit && passesAim ? alongLine().value_or(best) : best;
    }

    [[nodiscard]] bool IsOnLine() const {
        const Vec2f line = bot_.course.aim.point.Plan() - bot_.course.aim.seenFrom;
        return std::fabs(Cross(line, bot_.OffsetTo(bot_.course.aim.point))) <=
               ExactReach(bot_) * Length(line);
    }

    /// Whether a step is right along a way that rays found clear.
    [[nodiscard]] bool FollowsRay(const Move& move) const {
        constexpr double kAligned = 0.9999;
        if (bot_.motion.isDeflected || !IsOnLine()) return false;
        const Vec2d step = move.to - move.from;
        const Vec2d way = Vec2d::Of(bot_.course.aim.point) - move.from;
        return Dot(step, way) > kAligned * Length(step) * Length(way);
    }

    /// Whether such a step has been stopped all the same.
    [[nodiscard]] bool IsSnagged(const Move& move, const MoveEnd& end) const {
        return end.hasHit && FollowsRay(move) &&
               Length(move.to - end.position) >
                   std::min<double>(ExactReach(bot_), Length(move.to - move.from) / 2);
    }

    /// Lifts the move's limit on cost as far as the straight way to the aim needs. False if that changes
    /// nothing.
    bool AllowOwnWay(Move& move) {
        const Ray ray = RayToAim(bot_);
        const double length = Norm(ray.to - ray.from);
        const double ahead = (Length(move.to - move.from) + kIntentDistance) * kUnitsPerMetre;
        TraceRay(bot_.rules, ray, workspace_.pieces);

        const float limitBefore = move.costLimit;
        // Off the line that it last found clear, the straight way may cross what the path goes round.
        const float planned =
            std::max(move.costLimit, GreatestMultiplier(*bot_.detail, bot_.course.next - 1));
        const bool isOnLine = IsOnLine();
        for (const RayPiece& piece : workspace_.pieces) {
            const bool isPlanned = piece.multiplier <= planned;
            if (piece.begin * length > ahead || !(isPlanned || isOnLine)) break;
            const double negligible = isPlanned ? SlackAt(ray.from) : kGrazeDistance * kUnitsPerMetre;
            if ((piece.end - piece.begin) * length > negligible)
                move.costLimit = std::max(move.costLimit, piece.multiplier);
        }
        return move.costLimit != limitBefore;
    }

    [[nodiscard]] float HeightWithoutMesh(Vec2f step) const {
        const float distance = Length(bot_.OffsetTo(bot_.course.aim.point));
        if (!bot_.IsUnderway() || distance == 0) return bot_.stance.y;
        return bot_.stance.y +
               (bot_.course.aim.point.y - bot_.stance.y) * std::min(1.0F, Length(step) / distance);
    }

    /// The step was taken from the bot's point on the mesh, and the game may have it a little off that.
    void PullOntoMesh() {
        const Vec2f gap = -bot_.OffsetTo(bot_.stance.reported);
        if (gap == Vec2f{}) return;
        Vec2f velocity = bot_.motion.velocity + gap * std::min(kPullRate, 1 / seconds_);
        if (Length(velocity) > bot_.settings.maxSpeed)
            velocity = velocity * (bot_.settings.maxSpeed / Length(velocity));
        bot_.motion.output = {velocity.x, bot_.motion.output.y, velocity.z};
    }

    BotRecord& bot_;
    float seconds_;
    BotWorkspace& workspace_;
};

}  // namespace

void Step(BotRecord& bot, std::uint32_t slot, const Crowd& crowd, const LaneMarks& lanes, float seconds,
          BotWorkspace& workspace) {
    if (!bot.CanWalk()) {
        if (bot.task.activity != Activity::Crossing || bot.control.isPaused) bot.motion.Halt();
        bot.motion.output = {};
        return;
    }
    const Vec3f from = bot.stance.position.At(bot.stance.y);
    Stepper stepper(bot, seconds, workspace);
    Avoidance avoidance(bot, slot, crowd, lanes, seconds);
    stepper.Commit(avoidance.IsNeeded() ? stepper.MoveAmong(avoidance) : stepper.MoveAlone());
    avoidance.Remember();
    if (bot.control.updatesPosition) NoteProgress(bot);
    if (!bot.IsUnderway()) {
        WatchPost(bot, from, seconds);
        WatchGoal(bot);
        if (bot.task.isShort && avoidance.SeesNobodyNearerToGoal()) CloseUpOnGoal(bot);
        if (bot.IsFollowing()) WatchStandstill(bot, false, seconds);
    } else if (bot.settings.maxSpeed > 0) {
        WatchHeadway(bot, seconds);
        SettleIfCrowdedOut(bot);
    }
}

}  // namespace wend::detail
