#include "bot/follow/following.h"

#include <algorithm>

#include "bot/follow/aiming.h"
#include "bot/follow/pacing.h"
#include "bot/follow/path_survey.h"
#include "bot/follow/placement.h"
#include "bot/follow/steering.h"

namespace wend::detail {
namespace {

/// Gaining this much, or a quarter of what it could in the time, is progress.
constexpr float kProgressDistance = 0.1F;
/// Waiting in a crowd is not being stuck, unless it goes on this many times longer.
constexpr float kCrowdPatience = 10;
/// For how long a bot tries to get nearer to its goal through those who have settled there.
constexpr float kSettleSeconds = 1;
constexpr float kSettleSecondsPerMetre = 0.5F;
/// Those that had other goals make way unless they are pinned, so a bot tries for longer. It gives up only
/// within this many radii of its goal.
constexpr float kCrowdedOutSeconds = 8;
constexpr float kCrowdedOutRadii = 5;
/// A bot that others keep from a link's queue counts as in it from this many queue distances away.
constexpr float kQueueSpread = 4;

void ResetProgress(BotRecord& bot) {
    bot.survey.Unblock();
    bot.course.wayBack = WayBack::None;
    bot.survey.isDearer = false;
    bot.task.isEscaping = bot.isStuck = bot.task.hasLostPath = bot.task.awaitsSector = false;
    bot.isWaiting = bot.task.isAtHoldPoint = bot.isAtLink = bot.asksForTurn = bot.hasTurn = false;
    bot.course.next = 0;
    bot.stalledSeconds = 0;
    bot.avoidance.secondsToReturn = 0;
    bot.avoidance.touchesArrived = bot.avoidance.touchesSettled = bot.avoidance.isGoalTaken = false;
    bot.detail->holdPoint = kNone;
    bot.detail->stretches.clear();
    bot.detail->cells.clear();
    bot.detail->sideTags.clear();
}

void SetIgnoresMesh(BotRecord& bot, bool ignores) {
    if (bot.task.ignoresMesh == ignores) return;
    bot.task.ignoresMesh = ignores;
    if (ignores) bot.stance.standing = Standing::Allowed;
    ForgetGround(bot);
}

void Arrive(BotRecord& bot) {
    bot.task.activity = Activity::Arrived;
    bot.course.wayBack = WayBack::None;
    bot.isStuck = bot.survey.isDearer = bot.task.isEscaping = false;
    bot.course.next = static_cast<std::uint32_t>(bot.Points().size() - 1);
    bot.motion.Halt();
    if (!bot.task.awaitsSector) bot.Raise(BotEventKind::Arrived);
}

/// How near to its aim the bot has to get. It is exact unless something keeps it from being so.
float ReachOfAim(const BotRecord& bot) {
    const float exact = ExactReach(bot);
    if (!bot.course.aim.isStop && !bot.course.aim.isLinkEntry) return exact;
    if (!bot.motion.isDeflected)
        return bot.control.updatesPosition ? exact : std::max(exact, bot.follower.arrivalTolerance);
    // Several may want the same link or door, and cannot all stand on the spot.
    const bool isShared = bot.course.aim.isLinkEntry || bot.course.aim.isHold;
    return std::max({exact, bot.follower.arrivalTolerance, isShared ? bot.settings.radius : 0});
}

void JoinQueue(BotRecord& bot, float seconds) {
    const float distance = Length(bot.OffsetTo(bot.course.aim.point));
    const float front = QueueDistance(bot) + bot.follower.arrivalTolerance;
    const bool isHeldUp = bot.avoidance.pushingSeconds > 0 && distance <= kQueueSpread * front;
    if (distance <= front + BrakingDistance(bot) + 2 * bot.settings.maxSpeed * seconds || isHeldUp)
        bot.asksForTurn = true;
    if (distance <= front || isHeldUp) bot.isWaiting = true;
}

bool HasOnlyWalkingLeft(const BotRecord& bot) {
    const auto isLink = [](const PathPoint& point) { return static_cast<bool>(point.link); };
    return bot.detail->holdPoint == kNone &&
           std::ranges::none_of(bot.Points().subspan(bot.course.next), isLink);
}

/// Whether bots that have arrived have kept this one from its goal for long enough.
bool IsCrowdedOut(const BotRecord& bot, float remaining) {
    if (bot.avoidance.touchesSettled)
        return bot.stalledSeconds >= kSettleSeconds + kSettleSecondsPerMetre * remaining;
    return bot.avoidance.touchesArrived && bot.course.aim.isStop &&
           bot.stalledSeconds >= kCrowdedOutSeconds && remaining <= kCrowdedOutRadii * bot.settings.radius;
}

void CheckPath(BotRecord& bot, BotWorkspace& workspace) {
    if (bot.task.isEscaping && bot.stance.standing == Standing::Allowed &&
        bot.course.next > bot.detail->escapeEdges) {
        bot.task.isEscaping = false;
        bot.course.DoubtSight();
    }
    if (!bot.UsesMesh() || bot.stance.standing == Standing::Nowhere) return;
    if (bot.seenRevision != bot.rules.mesh->revision && !bot.survey.isDue) {
        if (bot.survey.blockage != Blockage::None || IsPathTouched(bot, bot.detail->surveyedRevision))
            bot.survey.Request();
        if (bot.course.aim.isWayBack) bot.course.DoubtSight();
    }
    if (bot.survey.isDue) SurveyPath(bot, workspace);
}

}  // namespace

void TakePath(BotRecord& bot, const Path& path, const FollowOptions& options) {
    WEND_ASSERT(!path.IsEmpty(), "a path to follow needs a point");
    BotDetail& detail = *bot.detail;
    ResetProgress(bot);
    SetIgnoresMesh(bot, options.ignoresMesh);
    bot.task.keepsCorners = options.keepsCorners;
    bot.task.awaitsSector = options.awaitsSector;
    detail.path = path;
    detail.statedRevision = bot.rules.mesh != nullptr ? bot.rules.mesh->revision : 0;
    bot.task.pathEnd = path.Points().back().position.Plan();
    detail.escapeEdges = static_cast<std::uint32_t>(options.escapeEdges);
    bot.task.activity = Activity::Following;
    bot.task.isEscaping = options.escapeEdges != 0;
    bot.survey.Request();
    bot.course.lengthAfterNext = path.Length();
    AimAtNext(bot);
    bot.bestRemaining = bot.RemainingInPlan();
}

void DropPath(BotRecord& bot) {
    ResetProgress(bot);
    SetIgnoresMesh(bot, false);
    bot.detail->path.Clear();
    bot.task.activity = Activity::Idle;
}

void PrepareStep(BotRecord& bot, float seconds, BotWorkspace& workspace) {
    const bool wasMoved = bot.stance.isMisplaced;
    WatchController(bot, seconds);
    Place(bot, workspace);
    if (bot.IsFollowing()) {
        if (wasMoved || bot.survey.isDue) NoteProgress(bot);
        if (bot.IsFollowing()) CheckPath(bot, workspace);
    }
    if (bot.rules.mesh != nullptr) bot.seenRevision = bot.rules.mesh->revision;
    const std::uint32_t before = bot.course.next;
    if (bot.IsFollowing() && bot.CanWalk()) ReviseAim(bot, seconds, workspace);
    bot.wish = {};
    if (bot.course.wayBack == WayBack::None) FormWish(bot, seconds, bot.course.next != before);
}

void FormWish(BotRecord& bot, float seconds, bool hasNewAim) {
    if (bot.IsFollowing() && bot.CanWalk()) {
        if (hasNewAim || !bot.control.updatesPosition) NoteProgress(bot);
        if (bot.course.aim.hasQueue && !bot.hasTurn && bot.IsUnderway()) JoinQueue(bot, seconds);
    }
    bot.wish = seconds > 0 ? ChooseWish(bot, seconds) : Vec2f{};
}

void NoteProgress(BotRecord& bot) {
    // Points of a path on another storey must not be passed from underneath.
    const auto isLevel = [&] {
        return !bot.UsesMesh() ||
               std::fabs(bot.course.aim.point.y - bot.stance.y) <=
                   std::max(bot.settings.hooking.up, bot.settings.hooking.down) + kProgressDistance;
    };
    while (bot.IsUnderway() && !bot.course.aim.isWayBack &&
           Length(bot.OffsetTo(bot.course.aim.point)) <= ReachOfAim(bot) && isLevel() &&
           !IsCoastingPastStop(bot) && ReachSideOfAim(bot)) {
        if (bot.course.aim.isHold) {
            bot.isWaiting = bot.task.isAtHoldPoint = true;
            bot.motion.Halt();
        } else if (bot.course.aim.isStop) {
            Arrive(bot);
        } else if (bot.course.aim.isLinkEntry) {
            bot.isAtLink = true;
            return;
        } else {
            PassPoint(bot);
            bot.course.DoubtSight();
        }
    }
}

void WatchForStall(BotRecord& bot, float seconds) {
    if (!bot.IsUnderway() || bot.settings.maxSpeed == 0) return;
    const bool isEndInSight = bot.course.aim.isStop && !bot.course.aim.isHold;
    if (isEndInSight && bot.avoidance.isGoalTaken) {
        // It has not braked for this, and does so now.
        const Vec2f velocity = bot.motion.velocity;
        Arrive(bot);
        bot.motion.velocity = velocity;
        return;
    }
    const float remaining = bot.RemainingInPlan();
    const float patience = bot.follower.stuckSeconds;
    const float gain = bot.avoidance.touchesSettled ? bot.settings.radius : kProgressDistance;
    if (remaining <= bot.bestRemaining - std::min(gain, 0.25F * bot.settings.maxSpeed * patience)) {
        bot.bestRemaining = remaining;
        bot.stalledSeconds = 0;
        bot.isStuck = false;
        return;
    }
    // A bot that was pushed far back is not stuck while it makes that up.
    bot.bestRemaining = std::max(bot.bestRemaining, remaining - kProgressDistance - bot.settings.radius);
    bot.stalledSeconds += seconds;
    if (IsCrowdedOut(bot, remaining) && HasOnlyWalkingLeft(bot)) {
        Arrive(bot);
        // It still closes up into any gap that opens.
        bot.avoidance.post = bot.course.aim.point.Plan();
        bot.avoidance.secondsToReturn = kReturnSeconds;
    } else if (!bot.isStuck &&
               bot.stalledSeconds >= patience * (bot.avoidance.isInCrowd ? kCrowdPatience : 1)) {
        bot.isStuck = true;
        bot.Raise(BotEventKind::Stuck);
    }
}

BotState StateOf(const BotRecord& bot) {
    if (bot.control.isPaused) return BotState::Paused;
    if (bot.task.activity == Activity::Crossing) return BotState::TraversingLink;
    if (bot.stance.standing == Standing::Nowhere) return BotState::OffMesh;
    if (bot.stance.standing == Standing::Forbidden && !bot.task.isEscaping) {
        return bot.detail->logic.fault == UserDataFault::None ? BotState::OnForbiddenGround
                                                              : BotState::MissingUserData;
    }
    if (bot.task.activity == Activity::Arrived)
        return bot.task.awaitsSector ? BotState::Waiting : BotState::Arrived;
    if (!bot.IsFollowing()) return BotState::Idle;
    if (bot.survey.blockage != Blockage::None) return BotState::Blocked;
    if (bot.isWaiting) return BotState::Waiting;
    return bot.isStuck ? BotState::Stuck : BotState::Moving;
}

}  // namespace wend::detail
