#include "bot/driving/curve_following.h"

#include <algorithm>
#include <limits>

#include "bot/driving/curve_place.h"
#include "bot/driving/curve_speed.h"
#include "bot/driving/curve_survey.h"
#include "bot/driving/curve_taking.h"
#include "bot/driving/making_way.h"
#include "bot/driving/tracks.h"
#include "bot/follow/aiming.h"
#include "bot/follow/following.h"
#include "bot/follow/pacing.h"
#include "bot/follow/placement.h"
#include "core/maths/elementary.h"

namespace wend::detail {
namespace {

/// A vehicle that the game has not moved as far as it was told to has not turned as far either.
void ReviseFacing(BotRecord& bot, const CarStep& step) {
    constexpr double kAsTold = 0.02;
    const Vec2d told = After(step.from, step.arc).position - step.from.position;
    const Vec2d moved = PoseOf(bot).position - step.from.position;
    if (Length(moved - told) <= kAsTold * Length(told) + ExactReach(bot) / 8) return;
    const double share = told != Vec2d{} ? std::clamp(Dot(moved, told) / Dot(told, told), 0.0, 1.0) : 0;
    bot.motion.facing = After(step.from, step.arc.Part(share)).facing.Narrow();
}

/// How far the game's position falls short of where a step ends. Zero if that is more than its rounding.
Vec2d FindRoundedOff(const BotRecord& bot, const CarStep& step) {
    const Vec2d reported = Vec2d::Of(bot.stance.reported);
    const Vec2d rest = After(step.from, step.arc).position - reported - Vec2d::Of(bot.pace.coast);
    const double spacing =
        std::numeric_limits<float>::epsilon() * std::max(std::fabs(reported.x), std::fabs(reported.z));
    return std::max(std::fabs(rest.x), std::fabs(rest.z)) <= spacing ? rest : Vec2d{};
}

/// Finds the bot on its curve again after the game or an edit has moved it.
void FindOnCurve(BotRecord& bot) {
    Drive& drive = *bot.detail->drive;
    const std::optional<CarStep> step = std::exchange(drive.lastStep, std::nullopt);
    drive.roundedOff = {};
    if (step && !bot.control.updatesPosition) {
        drive.roundedOff = FindRoundedOff(bot, *step);
        ReviseFacing(bot, *step);
    }
    if (drive.curve.IsEmpty()) return;
    const CarPose pose = PoseOf(bot);
    const double apart = Length(pose.position - PoseAt(drive.curve, drive.along).position);
    if (apart > ExactReach(bot) / 8) {
        const GearRun run = RunAt(drive.curve, drive.along);
        drive.along =
            NearestDistance(drive.curve, pose.position, std::max(run.begin, drive.along - 2 * apart),
                            std::min(run.end, drive.along + 2 * apart));
    }
    if (!(bot.IsFollowing() || bot.IsShunting()) || bot.task.isAtHoldPoint) return;
    const float rise = std::fabs(drive.curve.Sample(drive.along).position.y - bot.stance.y);
    const bool isOnItsFloor =
        !bot.UsesMesh() || bot.stance.face == kNone || rise <= 2 * kSameFloorHeight + apart;
    if (!isOnItsFloor || !IsWithinSteering(bot, pose, PoseAt(drive.curve, drive.along))) drive.LeaveCurve();
}

bool IsAt(const BotRecord& bot, double distance) {
    const Drive& drive = *bot.detail->drive;
    const double tolerance = bot.follower.arrivalTolerance;
    if (Length(bot.pace.coast) > tolerance) return false;
    if (bot.control.updatesPosition) return drive.along >= distance;
    return distance - drive.along <=
           (IsSamePose(PoseOf(bot), PoseAt(drive.curve, drive.along)) && !IsLagging(bot) ? ExactReach(bot)
                                                                                         : tolerance);
}

void NoteStops(BotRecord& bot) {
    const Drive& drive = *bot.detail->drive;
    if (bot.IsShunting() && IsAt(bot, drive.curve.Length())) EndShunting(bot, true);
    if (!bot.IsFollowing()) return;
    ShowProgress(bot);
    if (!bot.IsUnderway() || drive.stage != Drive::Stage::OnCourse) return;
    const std::uint32_t hold = bot.detail->holdPoint;
    if (hold != kNone) {
        if (!IsAt(bot, HoldDistance(bot))) return;
        while (bot.course.next < hold) PassPoint(bot);
        bot.task.isAtHoldPoint = true;
        bot.motion.Halt();
    } else if (drive.road.hasGoalTaken || IsAt(bot, drive.curve.Length())) {
        bot.task.isShort =
            Length(bot.OffsetTo(bot.Points().back().position)) > 2 * bot.follower.arrivalTolerance;
        Arrive(bot);
    }
}

/// The arc that brings a bot which is beside its curve back onto it, with no overshoot.
CarArc SteerBack(const BotRecord& bot, const CarPose& pose, double stride, bool isReverse) {
    constexpr double kSteepestApproach = 0.5;
    const Drive& drive = *bot.detail->drive;
    const CarPose here = PoseAt(drive.curve, drive.along);
    const double gear = isReverse ? -1 : 1;
    const double own =
        AngleFromTo(here.facing, PoseAt(drive.curve, drive.along + stride).facing) / (gear * stride);
    const double settling = std::max(bot.TurnRadius() / 4.0, 2 * stride);
    const double aside = Cross(here.facing, pose.position - here.position);
    const double approach = std::clamp(aside / (2 * settling), -kSteepestApproach, kSteepestApproach);
    const double curvature =
        own - (2 * (approach + (gear * AngleFromTo(here.facing, pose.facing))) / settling);
    const double most = 1 / ChassisOf(bot).turnRadius;
    return {std::clamp(curvature, -most, most), gear * stride};
}

/// Takes a bot that moves itself over the mesh, by chords that stay within the room that its way has.
void RollOver(BotRecord& bot, double stride, FunctionRef<Vec2d(double share)> positionAt,
              BotWorkspace& workspace) {
    const Chassis chassis = ChassisOf(bot);
    const int chords = 2 * chassis.ChordsOf({1 / chassis.turnRadius, stride});
    const Rules rules = bot.stance.standing == Standing::Allowed ? bot.rules : WithoutPolicy(bot.rules);
    for (int chord = 1; chord <= chords; ++chord) {
        const MoveEnd end =
            MoveLikeRay(rules, {bot.stance.face, bot.stance.position, positionAt(1.0 * chord / chords)});
        StepTo(bot, end, LocateEnd(bot, end), workspace);
    }
}

float HeightAfter(const BotRecord& bot, double stride) {
    const Drive& drive = *bot.detail->drive;
    if (bot.UsesMesh()) return drive.curve.Sample(drive.along).position.y;
    if (!bot.IsFollowing()) return bot.stance.y;
    const double distance = std::max<double>(stride, Length(bot.OffsetTo(bot.course.aim.point)));
    return Blend(bot.stance.y, bot.course.aim.point.y, static_cast<float>(stride / distance));
}

/// False if it stays where it is.
bool TakeStride(BotRecord& bot, double stride, float seconds, BotWorkspace& workspace) {
    Drive& drive = *bot.detail->drive;
    const CarPose from = PoseOf(bot);
    const double begin = drive.along;
    const GearRun run = RunAt(drive.curve, begin);
    const bool isOnCurve = IsSamePose(from, PoseAt(drive.curve, begin));
    CarArc arc = isOnCurve ? CarArc{} : SteerBack(bot, from, stride, run.isReverse);
    if (!isOnCurve && !MayDrive(bot, arc, workspace.sweep)) {
        drive.LeaveCurve();
        return false;
    }
    // A sum that is rounded must neither pass a stop nor miss it.
    const double stop = std::min({run.end, EndOfWay(bot), drive.handover});
    drive.along = begin + stride >= stop - 1e-9 ? std::max(stop, begin) : begin + stride;
    const auto poseAt = [&](double share) {
        return isOnCurve ? PoseAt(drive.curve, Blend(begin, drive.along, share))
                         : After(from, arc.Part(share));
    };
    const CarPose to = poseAt(1);
    if (isOnCurve) {
        arc.length = run.isReverse ? -stride : stride;
        arc.curvature = AngleFromTo(from.facing, to.facing) / arc.length;
    }
    const float yBefore = bot.stance.y;
    float y = HeightAfter(bot, stride);
    if (bot.control.updatesPosition && bot.UsesMesh()) {
        RollOver(bot, stride, [&](double share) { return poseAt(share).position; }, workspace);
        y = bot.stance.y;
    } else if (bot.control.updatesPosition) {
        bot.stance.position = to.position;
        bot.stance.y = y;
        bot.stance.reported = to.position.At(y);
    }
    // The step also makes up for rounding, in the curve's points and the game's position. That is no speed.
    const Vec2d driven = After(from, arc).position - from.position;
    bot.motion.velocity = (driven * (1.0 / seconds)).Narrow();
    bot.motion.facing = to.facing.Narrow();
    const Vec2f told = ((to.position - from.position + drive.roundedOff) * (1.0 / seconds)).Narrow();
    bot.motion.output = {told.x, (y - yBefore) / seconds, told.z};
    drive.lastStep = {{to.position - driven, from.facing}, arc};
    return true;
}

/// Any move is progress, since a vehicle moves only along a curve that leads somewhere.
void WatchStanding(BotRecord& bot, bool hasMoved, float seconds) {
    using Verdict = Headway::Verdict;
    Drive& drive = *bot.detail->drive;
    Headway& headway = bot.headway;
    if (hasMoved || !bot.IsDriving() || bot.settings.maxSpeed == 0 || bot.pace.speedLimit == 0) {
        drive.road.stoodSeconds = 0;
        drive.road.failures = 0;
        headway = {};
        return;
    }
    drive.road.stoodSeconds += seconds;
    headway.stillSeconds += seconds;
    if (drive.errand != CurveErrand::None || bot.IsShunting()) return;
    const bool givesWay = drive.stage == Drive::Stage::GivingWay;
    headway.stalledSeconds = givesWay ? 0 : headway.stalledSeconds + seconds;
    bot.encounter.hasCompany = drive.road.isHeldByMover;
    if (HasStoodTooLong(bot, headway.stalledSeconds)) {
        if (std::exchange(headway.verdict, Verdict::Stuck) != Verdict::Stuck) bot.Raise(BotEventKind::Stuck);
    } else if ((givesWay || drive.road.isHeldByMover) && drive.road.stoodSeconds >= kCrowd.waitingSeconds) {
        headway.verdict = Verdict::Queuing;
    }
}

}  // namespace

bool HasStoodTooLong(const BotRecord& bot, float seconds) {
    const Drive& drive = *bot.detail->drive;
    return drive.stage != Drive::Stage::GivingWay &&
           seconds >= bot.follower.stuckSeconds + (drive.road.isHeldByMover ? kCrowd.deadlockSeconds : 0);
}

void PrepareDrive(BotRecord& bot, float seconds, BotWorkspace& workspace) {
    Drive& drive = *bot.detail->drive;
    WatchController(bot, seconds);
    Place(bot, workspace);
    if (bot.rules.mesh != nullptr &&
        std::exchange(bot.seenRevision, bot.rules.mesh->revision) != bot.rules.mesh->revision)
        drive.toWallFrom.reset();
    WatchWalls(bot, workspace.sweep);
    if (bot.stance.standing == Standing::Allowed) bot.task.isEscaping = false;
    if (seconds > 0) drive.lastSeconds = seconds;
    FindOnCurve(bot);
    if (bot.IsFollowing() || bot.IsShunting() || bot.motion.velocity != Vec2f{})
        CheckCurve(bot, workspace.sweep);
    NoteStops(bot);
    LayTrack(bot);
    bot.approach = {};
    bot.wish = {};
    if (drive.track.size() < 2) return;
    const Vec2d way = drive.track[1].position - drive.track[0].position;
    // One that waits shows a crawl: enough for walkers to make way, and little enough for them to go round
    // it.
    constexpr float kCrawl = 0.4F;
    const float speed = std::max(Length(bot.motion.velocity), std::min(kCrawl, bot.settings.maxSpeed));
    bot.wish = (way * (speed / std::max(Length(way), 1e-9))).Narrow();
}

void DriveOn(BotRecord& bot, float seconds, BotWorkspace& workspace) {
    constexpr double kCreepingShare = 0.02;
    const double stride = bot.CanWalk() ? ChooseStride(bot, seconds) : 0;
    if (stride <= 0 || !TakeStride(bot, stride, seconds, workspace)) {
        bot.motion.Halt();
        bot.motion.output = {};
        if (bot.IsDriving() && IsOnTooTightArc(bot)) bot.detail->drive->LeaveCurve();
    }
    const double moved =
        bot.control.updatesPosition ? Length(bot.motion.velocity) * seconds : Length(bot.stance.shift);
    const double least = kCreepingShare * std::min(bot.settings.maxSpeed, bot.pace.speedLimit) * seconds;
    WatchStanding(bot, moved > least, seconds);
    if (bot.control.updatesPosition) NoteStops(bot);
    WatchGoal(bot);
}

}  // namespace wend::detail
