#include "bot/follow/following.h"

#include <algorithm>

#include "bot/follow/aiming.h"
#include "bot/follow/grid_ground.h"
#include "bot/follow/headway.h"
#include "bot/follow/pacing.h"
#include "bot/follow/path_survey.h"
#include "bot/follow/placement.h"
#include "bot/follow/resting.h"
#include "bot/follow/steering.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

void ResetProgress(BotRecord& bot) {
    bot.task = {.pathEnd = bot.task.pathEnd,
                .activity = bot.task.activity,
                .ignoresMesh = bot.task.ignoresMesh,
                .awaitsLanding = bot.task.awaitsLanding};
    bot.course = {.aim = bot.course.aim};
    ForgetSurvey(bot);
    LeavePost(bot);
    bot.encounter.Outdate();
    bot.detail->holdPoint = kNone;
    bot.detail->sideTags.clear();
    if (bot.isVehicle) bot.detail->drive->LoseCourse();
}

void SetIgnoresMesh(BotRecord& bot, bool ignores) {
    if (bot.task.ignoresMesh == ignores) return;
    bot.task.ignoresMesh = ignores;
    if (ignores) bot.stance.standing = Standing::Allowed;
    ForgetGround(bot);
}

/// How near to its aim the bot has to get. It is exact unless something keeps it from being so.
float ReachOfAim(const BotRecord& bot) {
    const float exact = ExactReach(bot);
    if (!bot.course.aim.isStop && !bot.course.aim.isLinkEntry) return exact;
    if (!bot.motion.isDeflected)
        return bot.control.updatesPosition ? exact : std::max(exact, bot.follower.arrivalTolerance);
    // Several may want the same link or door, and cannot all stand on the spot.
    const bool isShared = bot.course.aim.isLinkEntry || bot.course.aim.isHold;
    const float tolerance = bot.control.updatesPosition
                                ? std::min(bot.follower.arrivalTolerance, bot.settings.radius)
                                : bot.follower.arrivalTolerance;
    return std::max({exact, tolerance, isShared ? bot.settings.radius : 0});
}

bool HasOnlyWalkingLeft(const BotRecord& bot) {
    return bot.detail->holdPoint == kNone &&
           std::ranges::none_of(bot.Points().subspan(bot.course.next), HasLink);
}

/// Whether bots that have arrived have kept this one from its goal for long enough.
bool IsCrowdedOut(const BotRecord& bot) {
    const float stalled = bot.headway.stalledSeconds;
    const float left = bot.RemainingInPlan();
    switch (bot.encounter.arrivals) {
        case Arrivals::None: return false;
        case Arrivals::OnItsGoal:
            if (bot.course.aim.isStop) return true;
            [[fallthrough]];
        case Arrivals::WithItsGoal:
            return stalled >= kCrowd.settleSeconds + kCrowd.settleSecondsPerMetre * left;
        case Arrivals::WithOtherGoals: break;
    }
    // Those in a dead end cannot make way, and there may be a file of them.
    const bool isInLastPassage = bot.turn.kind == Turn::Kind::Committed &&
                                 bot.detail->narrows.passages[bot.approach.passage].holdsGoal;
    return stalled >= kCrowd.crowdedOutSeconds &&
           left <= (isInLastPassage ? kCrowd.deadEndRadii : kCrowd.crowdedOutRadii) * bot.settings.radius;
}

bool IsAtPathEnd(const BotRecord& bot) {
    return Length(bot.OffsetTo(bot.Points().back().position)) <=
           std::max(ExactReach(bot), bot.follower.arrivalTolerance);
}

void CheckPath(BotRecord& bot, BotWorkspace& workspace) {
    if (bot.task.isEscaping && bot.stance.standing == Standing::Allowed &&
        bot.course.next > bot.detail->escapeEdges) {
        bot.task.isEscaping = false;
        bot.course.DoubtSight();
    }
    if (!bot.UsesMesh() || bot.stance.standing == Standing::Nowhere) return;
    const bool isEdited = bot.seenRevision != bot.rules.mesh->revision && !bot.survey.isDue;
    if (isEdited && bot.survey.blockage != Blockage::None) bot.survey.Request();
    if (isEdited && bot.course.aim.isWayBack) bot.course.DoubtSight();
    if (bot.survey.isDue || (isEdited && IsPathTouched(bot, bot.detail->surveyedRevision)))
        SurveyPath(bot, workspace);
}

}  // namespace

void TakePath(BotRecord& bot, const Path& path, const FollowOptions& options) {
    WEND_ASSERT(!path.IsEmpty(), "a path to follow needs a point");
    BotDetail& detail = *bot.detail;
    const bool wasUnderway = bot.IsUnderway();
    const float leftBefore = bot.RemainingInPlan();
    ResetProgress(bot);
    SetIgnoresMesh(bot, options.ignoresMesh);
    bot.task.ignoresGrid = true;
    bot.task.keepsCorners = options.keepsCorners;
    bot.task.awaitsSector = options.awaitsSector;
    detail.path = path;
    if (!detail.crossing && std::ranges::any_of(path.Points(), HasLink))
        detail.crossing = MakeOwned<Crossing>();
    detail.statedRevision = bot.rules.mesh != nullptr ? bot.rules.mesh->revision : 0;
    bot.task.pathEnd = path.Points().back().position.Plan();
    detail.escapeEdges = static_cast<std::uint32_t>(options.escapeEdges);
    bot.task.activity = Activity::Following;
    bot.task.isEscaping = options.escapeEdges != 0;
    bot.course.lengthAfterNext = path.Length();
    AimAtNext(bot);
    wasUnderway ? CarryHeadwayOver(bot, leftBefore) : ResetHeadway(bot);
}

void Arrive(BotRecord& bot) {
    bot.task.activity = Activity::Arrived;
    bot.course.wayBack = WayBack::None;
    bot.survey.isDearer = bot.task.isEscaping = false;
    ResetHeadway(bot);
    bot.course.next = static_cast<std::uint32_t>(bot.Points().size() - 1);
    bot.motion.Halt();
    bot.detail->shunned = {};
    if (!bot.task.awaitsSector) bot.Raise(BotEventKind::Arrived);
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
    if (bot.UsesGrid()) RenewClosedCells(bot);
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
    if (!bot.CanWalk()) return;
    if (hasNewAim || !bot.control.updatesPosition) NoteProgress(bot);
    if (seconds > 0) bot.wish = bot.IsUnderway() ? ChooseWish(bot, seconds) : WishToReturn(bot, seconds);
}

bool HasReachedAim(BotRecord& bot) {
    const Aim& aim = bot.course.aim;
    if (!bot.IsUnderway() || aim.isWayBack || Length(bot.OffsetTo(aim.point)) > ReachOfAim(bot)) return false;
    // Points of a path on another storey must not be passed from underneath.
    const float height = std::max(bot.settings.hooking.up, bot.settings.hooking.down) + kCrowd.progressMetres;
    return (!bot.UsesMesh() || std::fabs(aim.point.y - bot.stance.y) <= height) && !IsCoastingPastStop(bot) &&
           ReachSideOfAim(bot);
}

void NoteProgress(BotRecord& bot) {
    while (HasReachedAim(bot)) {
        if (bot.course.aim.isHold) {
            bot.task.isAtHoldPoint = true;
            bot.motion.Halt();
        } else if (bot.course.aim.isStop) {
            Arrive(bot);
        } else if (bot.course.aim.isLinkEntry) {
            return;
        } else {
            PassPoint(bot);
            bot.course.DoubtSight();
        }
    }
}

void SettleIfCrowdedOut(BotRecord& bot) {
    if (!IsCrowdedOut(bot) || !HasOnlyWalkingLeft(bot)) return;
    // It has not braked for this, and does so now.
    const Vec2f velocity = bot.motion.velocity;
    const bool closesUp = bot.encounter.arrivals != Arrivals::OnItsGoal;
    bot.task.isShort = true;
    Arrive(bot);
    bot.motion.velocity = velocity;
    if (closesUp) TakePost(bot, bot.Points().back().position);
}

void SetHoldPoint(BotRecord& bot, std::uint32_t point) {
    const bool hasPath = bot.IsFollowing() || bot.task.activity == Activity::Crossing;
    if (std::exchange(bot.detail->holdPoint, point) == point || !hasPath) return;
    bot.task.isAtHoldPoint = false;
    LeavePost(bot);
    bot.course.DoubtSight();
    if (!bot.Drives()) AimAtNext(bot);
}

void WatchGoal(BotRecord& bot) {
    if (bot.task.activity != Activity::Arrived || bot.control.updatesPosition || !IsAtPathEnd(bot)) return;
    // A character that lags may slide off after its last step.
    const bool slidesOn = bot.task.hasLeftGoal && Length(bot.pace.coast) > ExactReach(bot);
    bot.task.hasLeftGoal = bot.motion.velocity != Vec2f{} || slidesOn;
}

float ShortfallOf(const BotRecord& bot) {
    const bool isForOthers = bot.task.isShort || bot.task.hasLeftGoal ||
                             bot.rest.phase != Rest::Phase::AtPost || bot.control.updatesPosition;
    if (bot.task.activity != Activity::Arrived || !isForOthers || IsAtPathEnd(bot)) return 0;
    return Distance(bot.stance.position.At(bot.stance.y), bot.Points().back().position);
}

bool IsQueuing(const BotRecord& bot) {
    return bot.IsUnderway() && bot.headway.verdict == Headway::Verdict::Queuing;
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
    if (bot.task.isAtHoldPoint || IsQueuing(bot)) return BotState::Waiting;
    return bot.headway.verdict == Headway::Verdict::Stuck ? BotState::Stuck : BotState::Moving;
}

}  // namespace wend::detail
