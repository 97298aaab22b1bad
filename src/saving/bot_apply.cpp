#include <algorithm>

#include "bot/bot_access.h"
#include "bot/bot_rules.h"
#include "bot/follow/aiming.h"
#include "bot/follow/following.h"
#include "bot/follow/headway.h"
#include "bot/follow/path_survey.h"
#include "bot/follow/resting.h"
#include "saving/bot_transfer.h"
#include "saving/drive_transfer.h"
#include "saving/signal_transfer.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

FollowOptions OptionsOf(const SavedPath& path) {
    return {path.escapeEdges, path.ignoresMesh, path.keepsCorners, path.awaitsSector};
}

void ApplyClosures(BotSystem& system, BotRecord& bot, const SavedClosures& saved, const PlaceFinder& finder) {
    if (!bot.detail->closures && saved.volumes.empty() && saved.links.empty() && saved.patches.empty())
        return;
    Vector<VolumeId> volumes(saved.volumes.size());
    std::ranges::transform(saved.volumes, volumes.begin(), [&](SavedRef ref) { return finder.Volume(ref); });
    Vector<LinkId> links(saved.links.size());
    std::ranges::transform(saved.links, links.begin(), [&](SavedRef ref) { return finder.Link(ref); });
    system.ChangeClosures(bot, [&](Closures& closures) {
        closures.SetList(bot.rules.mesh, volumes);
        closures.SetList(bot.rules.mesh, links);
        closures.SetList(bot.rules.mesh, saved.patches);
    });
}

/// Stands the bot on the very point and side that it had. False if that ground is not as it was.
bool RegainFooting(BotRecord& bot, const SavedBody& body, const PlaceFinder& finder) {
    constexpr float kSameHeight = 0.02F;
    const Vec3f footing = body.footing.At(body.footingHeight);
    const TriangleId triangle = finder.Find(footing, body.side);
    if (!body.side.inside ||
        !HookOnTriangle(*bot.rules.mesh, footing, triangle, {kSameHeight, kSameHeight, 0}))
        return false;
    bot.stance.triangle = triangle;
    bot.stance.face = bot.rules.FaceOf(triangle.index);
    bot.stance.standing = Standing::Allowed;
    bot.detail->inside = ToLattice(*body.side.inside);
    return true;
}

void ApplyStance(BotRecord& bot, const SavedBot& saved, const PlaceFinder& finder, BotWorkspace& workspace) {
    const SavedBody& body = saved.body;
    Stance& stance = bot.stance;
    const bool isOnGround = bot.UsesMesh() && saved.task.activity != SavedActivity::Crossing;
    stance.tag = {};
    stance.reported = body.position;
    stance.position = body.footing;
    stance.y = body.footingHeight;
    if (bot.rules.mesh != nullptr) bot.seenRevision = bot.rules.mesh->revision;
    if (!isOnGround) {
        stance.standing = Standing::Allowed;
        stance.isMisplaced = body.wasMoved;
        return;
    }
    const bool hasFooting = RegainFooting(bot, body, finder);
    stance.isMisplaced = !hasFooting;
    Place(bot, workspace);
    if (!hasFooting) return;
    stance.reported = body.position;
    // Whatever the bytes say, a position that is not the footing has yet to be walked to.
    stance.isMisplaced =
        body.wasMoved || (body.updatesPosition && body.position != stance.position.At(stance.y));
}

/// Puts a bot that has just taken its path as far along as it was.
void ApplyProgress(BotRecord& bot, const SavedTask& task) {
    BotDetail& detail = *bot.detail;
    const std::span<const PathPoint> points = bot.Points();
    for (std::uint32_t point = 0; point < task.next; ++point)
        bot.course.lengthAfterNext -= Distance(points[point].position, points[point + 1].position);
    if (task.next + 1 == points.size()) bot.course.lengthAfterNext = 0;
    bot.course.next = task.next;
    detail.holdPoint = task.holdPoint.value_or(kNone);
    AimAtNext(bot);
    ResetHeadway(bot);
    bot.task.isShort = bot.task.hasLeftGoal = task.shortBy > 0;
    bot.task.isAtHoldPoint = task.activity == SavedActivity::AtHoldPoint;
    if (task.activity == SavedActivity::Arrived) bot.task.activity = Activity::Arrived;
    if (task.statesOwnCosts) detail.statedRevision = 0;
    bot.survey.isDearer = task.isDearer;
    if (task.blockage == SavedBlockage::None || !bot.UsesMesh()) return;
    bot.survey.blockage = task.blockage == SavedBlockage::OnPath ? Blockage::OnPath : Blockage::OffPath;
    detail.blockedAt = task.blockedAt;
}

void ApplyCrossing(const BotSystem& system, BotRecord& bot, const SavedCrossing& saved,
                   const std::optional<SavedFlight>& ownFlight) {
    BotDetail& detail = *bot.detail;
    const PathPoint& entry = bot.Points()[bot.course.next - 1];
    const SavedFlight flight =
        ownFlight.value_or(SavedFlight{entry.position, bot.Points()[bot.course.next].position, {}});
    *detail.crossing = {{entry.link, saved.kind, flight.entry, flight.exit, saved.enteredFrom, flight.arc},
                        system.FindBinding(*detail.database, entry.link).listener,
                        saved.lastFloor,
                        saved.share,
                        saved.overtime};
    bot.task.activity = Activity::Crossing;
    const LiveMesh& mesh = Live(*bot.rules.mesh);
    if (const Location floor = Hook(mesh, saved.lastFloor, bot.settings.hooking))
        bot.stance.tag = TagTable::Pin(&mesh.TagOf(mesh.triangles.faces[floor.triangle]));
}

/// Checks the path now, as the original had, so that the next step needs no fresh look that it did not take.
void ApplyAim(BotRecord& bot, const SavedAim& saved, const PlaceFinder& finder, BotWorkspace& workspace) {
    const bool isOnGround = bot.IsFollowing() && bot.UsesMesh() && bot.stance.standing != Standing::Nowhere;
    if (isOnGround && !saved.mustCheckPath) SurveyPath(bot, workspace);
    Aim& aim = bot.course.aim;
    // Off the mesh it is round the walls of a grid, which the navigator gives back.
    if (saved.detour && (isOnGround || (bot.IsFollowing() && !bot.UsesMesh()))) {
        aim = {.point = saved.detour->corner,
               .triangle = finder.Find(saved.detour->corner, saved.detour->side),
               .lengthBeyond = saved.detour->lengthBeyond,
               .multiplier = saved.detour->multiplier,
               .isWayBack = true};
    }
    aim.seenFrom = saved.seenFrom;
    if (!aim.isStop) {
        aim.exitSpeed = saved.exitSpeed;
        aim.overshoot = saved.overshoot;
    }
    // Only a look can tell whether a way back that was shut has opened.
    bot.course.needsSight = saved.mustLook || bot.survey.blockage == Blockage::OffPath;
}

void ApplyRest(BotRecord& bot, const SavedRest& saved) {
    if (bot.IsUnderway() || bot.task.activity == Activity::Crossing) return;
    bot.task.isShort = saved.isShort && bot.task.activity == Activity::Arrived;
    if (saved.post) TakePost(bot, *saved.post);
}

void ApplyOrder(BotSystem& system, BotRecord& bot, const SavedTask& task, const PlaceFinder& finder) {
    BotDetail& detail = *bot.detail;
    // Sectors may have come since its search, so one that waits for them tries again.
    detail.searchedRevision.reset();
    if (task.plansForItself && bot.rules.mesh != nullptr) detail.searchedRevision = 0;
    if (task.order == SavedOrder::Stop) {
        system.Stop(bot);
    } else if (task.order == SavedOrder::Follow) {
        system.Follow(bot, finder.Find(task.orderedPath), OptionsOf(task.orderedPath));
    } else if (task.order != SavedOrder::None && task.goal) {
        system.Request(bot, *task.goal, task.priority, task.order == SavedOrder::QueuedSearch);
    }
    detail.goal = task.goal;
    bot.task.awaitsLanding = task.awaitsLanding && task.goal;
    detail.pathResult = task.result;
    detail.deferred.priority = task.priority;
}

}  // namespace

void ApplyBot(const Bot& handle, const SavedBot& saved, const PlaceFinder& finder) {
    BotSystem& system = *Access::GetSystem(handle);
    BotRecord& bot = *RecordOf(handle);
    const SavedBody& body = saved.body;
    const SavedTask& task = saved.task;
    bot.detail->givenSettings = body.settings;
    FollowBody(bot);
    system.RenewDrive(bot);
    bot.control = {body.updatesPosition, body.traversesLinks, body.isPaused};
    system.Teleport(bot, body.position);
    ApplySignals(handle, saved.signals, finder);
    ApplyClosures(system, bot, saved.closures, finder);

    const bool hasPath = task.activity != SavedActivity::Idle;
    if (hasPath) TakePath(bot, finder.Find(task.path), OptionsOf(task.path));
    bot.task.isEscaping = task.isEscaping;
    bot.task.hasLostPath = task.hasLostPath;
    BotWorkspace workspace;
    ApplyStance(bot, saved, finder, workspace);
    if (saved.toldTag) TellChangeOfTag(handle, *saved.toldTag, finder);
    bot.motion = {body.velocity, body.facing, body.output};
    if (hasPath) ApplyProgress(bot, task);
    if (task.activity == SavedActivity::Crossing) ApplyCrossing(system, bot, task.crossing, saved.flight);
    if (bot.Drives()) ApplyDrive(bot, saved.drive.value_or(SavedDrive{}));
    if (hasPath && saved.aim && !bot.Drives()) ApplyAim(bot, *saved.aim, finder, workspace);
    if (saved.rest) ApplyRest(bot, *saved.rest);
    ApplyOrder(system, bot, task, finder);
}

}  // namespace wend::detail
