// The searches of bots that have a turning radius, and what becomes of their answers.
#include <algorithm>

#include "bot/bot_system.h"
#include "bot/driving/curve_place.h"
#include "bot/driving/curve_taking.h"
#include "bot/driving/making_way.h"
#include "bot/follow/aiming.h"
#include "bot/follow/following.h"
#include "bot/follow/placement.h"
#include "core/scope_exit.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// Curves are planned this much wider than the bot can turn. One that moves itself needs that only against
/// rounding. One that the game moves needs some lock left to steer back with.
constexpr float kOwnSpareLock = 1.005F;
constexpr float kGamesSpareLock = 1.1F;
/// A search that takes time begins where the bot will be after this many seconds, and could then stop.
constexpr float kSecondsToAnswer = 0.25F;
/// A vehicle that stands for want of a curve goes before the searches that the game asks for by default.
constexpr int kOwnPriority = 1;

/// How far along its curve the bot is bound to drive before it can take another.
double FindHandover(const BotRecord& bot, bool takesTime) {
    const Drive& drive = *bot.detail->drive;
    const double seconds = takesTime ? std::max(kSecondsToAnswer, 2 * drive.lastSeconds) : 0;
    const double wanted =
        drive.along + std::min(WayToStop(bot) + SpeedOnCurve(bot) * seconds, drive.road.room);
    return std::max(drive.along, std::min({wanted, RunAt(drive.curve, drive.along).end, EndOfWay(bot)}));
}

bool IsDrivable(const BotRecord& bot, const Curve& curve) {
    constexpr float kRounding = 1.0001F;
    return std::ranges::all_of(curve.Points(), [&](const CurvePoint& point) {
        return std::fabs(point.curvature) * bot.TurnRadius() <= kRounding &&
               (bot.settings.mayReverse || !point.isReverse);
    });
}

/// Whether a new curve may take any way to the end of the bot's path.
bool MayReroute(const BotRecord& bot) {
    return bot.detail->drive->isFree && bot.detail->holdPoint == kNone && bot.UsesMesh();
}

/// How near a curve comes to the points of a path that it was fitted to.
double ReachOfFit(const BotRecord& bot) {
    const Chassis chassis = ChassisOf(bot);
    return chassis.turnRadius + 2 * chassis.bodyRadius + chassis.margin;
}

/// Turns a search for the end of the bot's path into one for this errand.
void AimSearch(const BotRecord& bot, CurveErrand errand, CurveQueryBase& search) {
    const Drive& drive = *bot.detail->drive;
    CurveRequest& request = CurveQueryParts::Request(search);
    CurveQueryParts::Route(search).SetHeadForUnloadedGoal(false);
    request.ignoresMesh = !bot.UsesMesh();
    if (request.ignoresMesh) search.SetBody({bot.settings.radius, bot.settings.height});
    if (errand == CurveErrand::GiveWay || errand == CurveErrand::ToPost) {
        request.purpose =
            errand == CurveErrand::GiveWay ? CurvePurpose::OffTheTracks : CurvePurpose::RoundOthers;
        search.SetClosestDistance(0);
        if (errand == CurveErrand::ToPost && request.ignoresMesh) request.waypoints.push_back(bot.rest.post);
        // The end of a long lane is worth one long search.
        if (!bot.IsFollowing()) request.isThorough = drive.parking.searches == 2;
        return;
    }
    if (!MayReroute(bot)) {
        for (const PathPoint& point : bot.Points().subspan(bot.course.next))
            request.waypoints.push_back(point.position);
    }
    // A path that was made for a point may end where the body cannot stand.
    search.SetClosestDistance(MayReroute(bot) ? 0 : bot.settings.radius + bot.follower.cornerDistance);
    if (errand != CurveErrand::RoundOthers) return;
    request.purpose = CurvePurpose::RoundOthers;
    // What will stay in its way is worth a long search, once on sight and once more up close.
    const RoadState& road = drive.road;
    request.isThorough =
        !road.isHeldByMover && (road.searches == 1 || (road.stoodSeconds > 0 && road.failures == 0));
}

void RefusePath(BotRecord& bot, PathResult result) {
    DropPath(bot);
    bot.detail->drive->refusal = result;
    ReportSearch(bot, result);
}

}  // namespace

void BotSystem::RenewDrive(BotRecord& bot) {
    BotDetail& detail = *bot.detail;
    const Drive::Limits limits{bot.TurnRadius(), bot.settings.mayReverse};
    if (bot.isVehicle ? limits == detail.drive->limits : limits.turnRadius == 0) return;
    const bool wasSearching = IsSearching(bot) && bot.task.activity != Activity::Crossing;
    if (bot.isVehicle) CancelCurve(bot);
    bot.isVehicle = limits.turnRadius > 0;
    if (bot.isVehicle) {
        if (!detail.drive) {
            detail.drive = MakeOwned<Drive>();
            bot.rest = {};
        }
        detail.drive->limits = limits;
        detail.drive->stage = Drive::Stage::Loose;
        waysBack_.Cancel(SlotOf(bot), *queue_);
        otherWays_.Cancel(SlotOf(bot), *queue_);
        bot.course.wayBack = WayBack::None;
        bot.encounter = {};
    } else {
        detail.drive.reset();
        bot.narrows = {};
    }
    if (bot.IsFollowing()) {
        bot.survey.Unblock();
        bot.survey.Request();
        bot.isVehicle ? ShowProgress(bot) : AimAtNext(bot);
    }
    if (wasSearching && detail.goal) Request(bot, *detail.goal, detail.deferred.priority, true);
}

double BotSystem::PrepareCurve(BotRecord& bot, CurveQueryBase& search, Vec3f goal, bool takesTime,
                               CurveErrand errand) {
    const Drive& drive = *bot.detail->drive;
    const double handover = FindHandover(bot, takesTime);
    const CarPose pose = PoseOf(bot);
    const bool isOnCurve =
        !drive.curve.IsEmpty() && IsWithinSteering(bot, pose, PoseAt(drive.curve, drive.along));
    if (isOnCurve && handover > drive.along) {
        const CurvePoint start = drive.curve.Sample(handover);
        search.Initialize(start.position, {start.facing.x, 0, start.facing.z}, goal);
    } else {
        const SidedPosition start = SearchStart(bot);
        search.Initialize(start.position, {bot.motion.facing.x, 0, bot.motion.facing.z}, goal);
        search.SetStartTriangle(start.triangle);
    }
    BindRules(bot, search);
    PrepareSearch(bot, CurveQueryParts::Route(search));
    search.SetTurnRadius(bot.TurnRadius() * (bot.control.updatesPosition ? kOwnSpareLock : kGamesSpareLock));
    search.SetMayReverse(bot.settings.mayReverse);
    search.SetMargin(bot.settings.margin);
    Traffic(bots_, crowd_, SlotOf(bot)).ListObstacles(errand, CurveQueryParts::Request(search).obstacles);
    return handover;
}

void BotSystem::CancelCurve(BotRecord& bot) {
    Drive& drive = *bot.detail->drive;
    if (drive.search) queue_->Cancel(*drive.search);
    drive.errand = CurveErrand::None;
    drive.handover = HUGE_VAL;
}

void BotSystem::QueueCurve(BotRecord& bot, CurveErrand errand, int priority) {
    // The search leaves the queue when its bot is removed, so the slot is still the bot's.
    const auto onFinished = [this, slot = SlotOf(bot)](IQuery& /*query*/) {
        BotRecord& own = bots_[slot];
        Drive& drive = *own.detail->drive;
        drive.handover = HUGE_VAL;
        const CurveErrand done = std::exchange(drive.errand, CurveErrand::None);
        done == CurveErrand::Order ? TakeOrderedCurve(own, *drive.search) : TakeSoughtCurve(own, done);
    };
    bot.detail->drive->errand = errand;
    // The search is initialized and in no queue, so it cannot be refused.
    static_cast<void>(queue_->Push(*bot.detail->drive->search, onFinished, priority));
}

void BotSystem::RequestCurve(BotRecord& bot, Vec3f goal, int priority, bool isQueued) {
    Drive& drive = *bot.detail->drive;
    Owned<CurveQueryBase>& search = isQueued ? drive.search : blockingCurve_;
    if (!search) search = MakeOwned<CurveQueryBase>();
    const auto report = OnException([&] { bot.task.hasLostPath = true; });
    if (bot.rules.mesh != nullptr) bot.detail->searchedRevision = bot.rules.mesh->revision;
    bot.task.awaitsLanding = IsAloft(bot);
    const double handover = PrepareCurve(bot, *search, goal, isQueued);
    if (isQueued) {
        drive.handover = handover;
        QueueCurve(bot, CurveErrand::Order, priority);
    } else {
        search->PerformQueryBlocking();
        TakeOrderedCurve(bot, *search);
    }
}

void BotSystem::TakeOrderedCurve(BotRecord& bot, CurveQueryBase& search) {
    const PathResult result = search.GetResult();
    if (result != PathResult::StartOutside) bot.task.awaitsLanding = false;
    const FollowOptions options{.awaitsSector = CurveQueryParts::Route(search).AwaitsSector()};
    if (!GivesPath(result)) {
        DropPath(bot);
    } else if (JoinCurve(bot, search.GetCurve())) {
        TakeOutline(bot, options);
    } else {
        // The game has moved it meanwhile, so it needs another curve to the same end.
        Drive& drive = *bot.detail->drive;
        search.GetCurve().ToPath(drive.sparePath);
        TakePath(bot, drive.sparePath, options);
        drive.isFree = true;
    }
    ReportSearch(bot, result);
}

void BotSystem::FollowCurve(BotRecord& bot, const Curve& curve, const Path& path,
                            const FollowOptions& options) {
    if (!bot.Drives() || !IsDrivable(bot, curve) || !JoinCurve(bot, curve)) {
        Follow(bot, path, options);
        return;
    }
    CancelSearch(bot);
    bot.detail->goal = path.Points().back().position;
    bot.detail->searchedRevision.reset();
    TakePath(bot, path, options);
    SetCourse(bot, 2 * ChassisOf(bot).pad);
}

void BotSystem::SeekCurve(BotRecord& bot) {
    Drive& drive = *bot.detail->drive;
    const bool lacksCurve = drive.stage == Drive::Stage::Loose ||
                            (drive.stage == Drive::Stage::GivingWay && drive.clearUntil != HUGE_VAL);
    const CurveErrand errand =
        lacksCurve ? CurveErrand::Course : std::exchange(drive.road.wanted, CurveErrand::None);
    if (errand == CurveErrand::None || drive.errand != CurveErrand::None || !bot.IsFollowing() ||
        IsAloft(bot))
        return;
    const std::span<const PathPoint> rest = bot.Points().subspan(bot.course.next);
    if (bot.UsesMesh() && std::ranges::any_of(rest, HasLink)) {
        RefusePath(bot, PathResult::Unreachable);
        return;
    }
    if (!drive.search) drive.search = MakeOwned<CurveQueryBase>();
    CurveQueryBase& search = *drive.search;
    drive.handover = PrepareCurve(bot, search, rest.back().position, true, errand);
    AimSearch(bot, errand, search);
    QueueCurve(bot, errand, kOwnPriority);
}

void BotSystem::SeekCurveOfParked(BotRecord& bot) {
    Drive& drive = *bot.detail->drive;
    const CurveErrand errand = std::exchange(drive.road.wanted, CurveErrand::None);
    if (errand == CurveErrand::None) return;
    if (!drive.search) drive.search = MakeOwned<CurveQueryBase>();
    const Vec3f goal = errand == CurveErrand::ToPost ? bot.rest.post : bot.stance.reported;
    drive.handover = PrepareCurve(bot, *drive.search, goal, true, errand);
    AimSearch(bot, errand, *drive.search);
    QueueCurve(bot, errand, kOwnPriority);
}

void BotSystem::TakeSoughtCurve(BotRecord& bot, CurveErrand errand) {
    Drive& drive = *bot.detail->drive;
    CurveQueryBase& search = *drive.search;
    if (!bot.IsFollowing()) {
        const bool isShunt = errand == CurveErrand::GiveWay || errand == CurveErrand::ToPost;
        if (isShunt && GivesPath(search.GetResult()) && JoinCurve(bot, search.GetCurve()))
            BeginShunting(bot, errand);
        return;
    }
    if (!GivesPath(search.GetResult())) {
        ++drive.road.failures;
        if (errand == CurveErrand::Course) RefusePath(bot, search.GetResult());
        return;
    }
    // A hold point may have been set since, which is on the path that it has.
    const bool isRerouted =
        CurveQueryParts::Request(search).waypoints.empty() && errand != CurveErrand::GiveWay;
    if ((isRerouted && !MayReroute(bot)) || !JoinCurve(bot, search.GetCurve())) return;
    if (errand == CurveErrand::GiveWay) {
        drive.stage = Drive::Stage::GivingWay;
        drive.road.stoodSeconds = 0;
    } else if (isRerouted) {
        const Headway headway = bot.headway;
        TakeOutline(bot, {.awaitsSector = bot.task.awaitsSector});
        bot.headway = headway;
        ++drive.reroutes;
    } else {
        SetCourse(bot, ReachOfFit(bot));
    }
}

void BotSystem::DirectTraffic(float seconds) {
    for (const std::uint32_t slot : vehicles_) {
        Traffic(bots_, crowd_, slot).Direct(seconds);
        BotRecord& bot = bots_[slot];
        bot.IsFollowing() ? SeekCurve(bot) : SeekCurveOfParked(bot);
    }
}

}  // namespace wend::detail
