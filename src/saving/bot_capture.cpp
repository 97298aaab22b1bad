#include <algorithm>

#include "bot/bot_access.h"
#include "saving/bot_format.h"
#include "saving/bot_transfer.h"
#include "saving/drive_transfer.h"
#include "saving/signal_transfer.h"

namespace wend::detail {
namespace {

float Tamed(float speed) {
    return std::clamp(speed, -kMostSavedSpeed, kMostSavedSpeed);
}

SavedBody CaptureBody(const BotRecord& bot, const PlaceNamer& namer) {
    const Stance& stance = bot.stance;
    const Motion& motion = bot.motion;
    return {.settings = bot.detail->givenSettings,
            .updatesPosition = bot.control.updatesPosition,
            .traversesLinks = bot.control.traversesLinks,
            .isPaused = bot.control.isPaused,
            .wasMoved = stance.isMisplaced,
            .position = stance.reported,
            .footing = stance.position,
            .footingHeight = stance.y,
            .side = stance.face != kNone ? namer.Name(stance.triangle) : SavedSide{},
            .velocity = {Tamed(motion.velocity.x), Tamed(motion.velocity.z)},
            .facing = motion.facing,
            .output = {Tamed(motion.output.x), Tamed(motion.output.y), Tamed(motion.output.z)}};
}

SavedActivity ActivityToSave(const BotRecord& bot) {
    switch (bot.task.activity) {
        case Activity::Idle: return SavedActivity::Idle;
        case Activity::Arrived: return SavedActivity::Arrived;
        case Activity::Crossing: return SavedActivity::Crossing;
        case Activity::Following: break;
    }
    return bot.task.isAtHoldPoint ? SavedActivity::AtHoldPoint : SavedActivity::Following;
}

SavedBlockage BlockageToSave(Blockage blockage) {
    if (blockage == Blockage::None) return SavedBlockage::None;
    return blockage == Blockage::OnPath ? SavedBlockage::OnPath : SavedBlockage::OffPath;
}

SavedOrder OrderToSave(const BotSystem& system, const BotRecord& bot) {
    switch (bot.detail->deferred.kind) {
        case DeferredOrder::Kind::Stop: return SavedOrder::Stop;
        case DeferredOrder::Kind::Search: return SavedOrder::Search;
        case DeferredOrder::Kind::Follow: return SavedOrder::Follow;
        default: return system.IsSearching(bot) ? SavedOrder::QueuedSearch : SavedOrder::None;
    }
}

/// Whether the costs that the rest of the path states can show, after a restore, that it has become dearer.
bool StatesOwnCosts(const BotRecord& bot) {
    constexpr double kRounding = 1.0005;
    const BotDetail& detail = *bot.detail;
    if (detail.stretches.empty()) return detail.statedRevision == 0;
    const std::span<const PathPoint> points = bot.Points();
    const std::uint32_t firstEdge = std::max(bot.course.next, 1U) - 1;
    double surveyed = 0;
    CostStretch last{kNone};
    for (const CostStretch& stretch : detail.stretches) {
        const float share = stretch.end - (last.edge == stretch.edge ? last.end : 0);
        last = stretch;
        if (stretch.edge < firstEdge) continue;
        const PathPoint& start = points[stretch.edge];
        surveyed +=
            share * stretch.multiplier *
            (start.link ? 1
                        : stretch.slopeCost * Distance(start.position, points[stretch.edge + 1].position));
    }
    double stated = 0;
    for (const PathPoint& point : points.subspan(firstEdge)) stated += point.cost;
    return surveyed <= stated * kRounding;
}

SavedTask CaptureTask(const BotSystem& system, const BotRecord& bot, PlaceNamer& namer) {
    const BotDetail& detail = *bot.detail;
    SavedTask task{.activity = ActivityToSave(bot),
                   .hasLostPath = bot.task.hasLostPath,
                   .awaitsLanding = bot.task.awaitsLanding,
                   .plansForItself = detail.searchedRevision.has_value(),
                   .goal = detail.goal,
                   .result = detail.pathResult,
                   .order = OrderToSave(system, bot),
                   .priority = detail.deferred.priority};
    if (task.activity == SavedActivity::Idle) return task;
    task.isEscaping = bot.task.isEscaping;
    task.isDearer = bot.survey.isDearer;
    task.statesOwnCosts = StatesOwnCosts(bot);
    task.path = namer.Name(detail.path, {detail.escapeEdges, bot.task.ignoresMesh, bot.task.keepsCorners,
                                         bot.task.awaitsSector});
    task.next = bot.course.next;
    if (detail.holdPoint != kNone) task.holdPoint = detail.holdPoint;
    task.blockage = BlockageToSave(bot.survey.blockage);
    task.blockedAt = detail.blockedAt;
    if (task.activity == SavedActivity::Crossing) {
        const Crossing& crossing = *detail.crossing;
        task.crossing = {crossing.traversal.kind, crossing.traversal.botPosition, crossing.lastFloor,
                         crossing.share, crossing.overtime};
    }
    if (task.order == SavedOrder::Follow)
        task.orderedPath = namer.Name(detail.deferred.path, detail.deferred.options);
    return task;
}

SavedAim CaptureAim(const BotRecord& bot, const PlaceNamer& namer) {
    const Aim& aim = bot.course.aim;
    SavedAim saved{bot.survey.isDue, bot.course.needsSight || bot.course.wayBack != WayBack::None,
                   aim.seenFrom, aim.exitSpeed, aim.overshoot};
    if (aim.isWayBack) saved.detour = {aim.point, namer.Name(aim.triangle), aim.lengthBeyond, aim.multiplier};
    return saved;
}

/// Ids that have gone stale close nothing, and are left out.
SavedClosures CaptureClosures(const Closures& closures, const Database& database, PlaceNamer& namer) {
    SavedClosures saved;
    for (const VolumeId volume : closures.GamesVolumes()) {
        if (database.GetTagVolume(volume) != nullptr) saved.volumes.push_back(namer.Name(volume));
    }
    for (const LinkId link : closures.GamesLinks()) {
        if (database.GetNavGraph().GetLink(link)) saved.links.push_back(namer.Name(link));
    }
    for (const PatchAnchor& anchor : closures.GamesPatches()) {
        if (IsInRange(anchor.place)) saved.patches.push_back(anchor.place);
    }
    return saved;
}

}  // namespace

void CaptureBot(const Bot& handle, PlaceNamer& namer, SavedBot& saved) {
    const BotRecord& bot = *RecordOf(handle);
    const BotDetail& detail = *bot.detail;
    saved.body = CaptureBody(bot, namer);
    saved.task = CaptureTask(*Access::GetSystem(handle), bot, namer);
    saved.task.shortBy = handle.GetProgress().shortBy;
    SavedRest rest{bot.task.isShort};
    if (bot.rest.phase != Rest::Phase::AtPost) rest.post = bot.rest.post;
    if (rest.post || rest.isShort != (saved.task.shortBy > 0)) saved.rest = rest;
    if (bot.task.activity == Activity::Crossing) {
        const LinkTraversal& way = detail.crossing->traversal;
        if (way.arc || way.enterPosition != bot.Points()[bot.course.next - 1].position)
            saved.flight = SavedFlight{way.enterPosition, way.exitPosition, way.arc};
    }
    if (bot.Drives()) {
        saved.drive = CaptureDrive(bot);
    } else if (bot.IsFollowing() || bot.task.activity == Activity::Crossing) {
        saved.aim = CaptureAim(bot, namer);
    }
    CaptureSignals(handle, namer, saved);
    if (detail.closures && detail.database != nullptr)
        saved.closures = CaptureClosures(*detail.closures, *detail.database, namer);
}

}  // namespace wend::detail
