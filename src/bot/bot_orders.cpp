// The orders that a bot takes, once Bot has checked them.
#include "bot/bot_system.h"
#include "bot/follow/following.h"
#include "bot/follow/pacing.h"
#include "bot/follow/placement.h"
#include "core/scope_exit.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

using OrderKind = DeferredOrder::Kind;

/// Copies a path, with those points that came from elsewhere moved onto the mesh.
void HookPath(const BotRecord& bot, const Path& path, Path& hooked) {
    const LiveMesh& mesh = Live(*bot.rules.mesh);
    hooked.Clear();
    bool comesByLink = false;
    for (PathPoint point : path.Points()) {
        const bool isLinkExit = std::exchange(comesByLink, static_cast<bool>(point.link));
        const bool mayBeInAir = isLinkExit && point.link;
        const bool isSettled = mayBeInAir || mesh.IsLive(point.triangle);
        if (const Location floor =
                isSettled ? Location{} : Hook(mesh, point.position, bot.settings.hooking)) {
            point.position = floor.Position();
            // Which side of a border it is on depends on the rest of the path.
            point.triangle = bot.rules.ChecksTransitions() && !point.link && !isLinkExit
                                 ? TriangleId{}
                                 : mesh.IdOf(floor.triangle);
        }
        hooked.Append(point);
    }
}

}  // namespace

bool GivesPath(PathResult result) {
    return result == PathResult::Found || result == PathResult::Partial;
}

void ReportSearch(BotRecord& bot, PathResult result) {
    bot.detail->pathResult = result;
    bot.Raise({.kind = GivesPath(result) ? BotEventKind::PathFound : BotEventKind::PathFailed,
               .position = bot.stance.reported,
               .result = result,
               .cost = GivesPath(result) ? bot.detail->path.Cost() : 0});
}

void BotSystem::Request(BotRecord& bot, Vec3f goal, int priority, bool isQueued) {
    BotDetail& detail = *bot.detail;
    CancelSearch(bot);
    detail.goal = goal;
    detail.pathResult = PathResult::NotDone;
    detail.deferred.priority = priority;
    if (bot.task.activity == Activity::Crossing) {
        detail.deferred.kind = isQueued ? OrderKind::QueuedSearch : OrderKind::Search;
        return;
    }
    if (bot.isVehicle) {
        RequestCurve(bot, goal, priority, isQueued);
        return;
    }
    if (isQueued && !detail.queuedSearch) detail.queuedSearch = spareSearches_.Take();
    AStarQueryBase& search = isQueued ? *detail.queuedSearch : blockingSearch_;
    const auto report = OnException([&] { bot.task.hasLostPath = true; });
    if (bot.rules.mesh != nullptr) detail.searchedRevision = bot.rules.mesh->revision;
    bot.task.awaitsLanding = IsAloft(bot);
    InitializeFrom(bot, search, goal);
    PrepareSearch(bot, search);
    if (!isQueued) {
        search.PerformQueryBlocking();
        TakeResult(bot, search);
        return;
    }
    // The search leaves the queue when its bot is removed, so the slot is still the bot's.
    const auto onFinished = [this, slot = SlotOf(bot)](IQuery& /*query*/) {
        Owned<AStarQueryBase>& finished = bots_[slot].detail->queuedSearch;
        TakeResult(bots_[slot], *finished);
        spareSearches_.GiveBack(std::move(finished));
    };
    // The search is initialized and in no queue, so it cannot be refused.
    static_cast<void>(queue_->Push(search, onFinished, priority));
}

void BotSystem::TakeResult(BotRecord& bot, const AStarQueryBase& search) {
    if (search.GetResult() != PathResult::StartOutside) bot.task.awaitsLanding = false;
    if (GivesPath(search.GetResult())) {
        TakePath(bot, search.GetPath(),
                 {.escapeEdges = search.GetEscapeEdgeCount(), .awaitsSector = search.AwaitsSector()});
        bot.detail->statedRevision = 0;  // Its costs are the bot's own, so any rise is news.
    } else {
        DropPath(bot);
    }
    ReportSearch(bot, search.GetResult());
}

void BotSystem::Follow(BotRecord& bot, const Path& path, const FollowOptions& options) {
    BotDetail& detail = *bot.detail;
    CancelSearch(bot);
    detail.goal = path.Points().back().position;
    detail.searchedRevision.reset();
    if (bot.task.activity == Activity::Crossing) {
        detail.deferred = {OrderKind::Follow, 0, path, options};
    } else if (bot.rules.mesh == nullptr || options.ignoresMesh) {
        TakePath(bot, path, options);
    } else {
        HookPath(bot, path, hookedPath_);
        TakePath(bot, hookedPath_, options);
    }
    if (bot.Drives()) SeekCurve(bot);
}

void BotSystem::Stop(BotRecord& bot) {
    CancelSearch(bot);
    bot.detail->goal.reset();
    if (bot.task.activity == Activity::Crossing) {
        bot.detail->deferred.kind = OrderKind::Stop;
    } else {
        DropPath(bot);
    }
}

void BotSystem::Teleport(BotRecord& bot, Vec3f position) {
    const bool wasBound = bot.IsFollowing() || bot.task.activity == Activity::Crossing || IsSearching(bot);
    CancelSearch(bot);
    bot.detail->deferred.kind = OrderKind::None;
    if (bot.task.activity == Activity::Crossing) RaiseLinkEvent(bot, BotEventKind::LinkExit, true);
    DropPath(bot);
    PutAt(bot, position);
    InterruptController(bot);
    if (bot.isVehicle) bot.detail->drive->LeaveCurve();
    bot.motion.output = {};
    bot.task.hasLostPath = wasBound && bot.detail->goal;
}

void BotSystem::CancelSearch(BotRecord& bot) {
    BotDetail& detail = *bot.detail;
    bot.task.awaitsLanding = false;
    const bool wasSearching = IsSearching(bot);
    if (bot.isVehicle) CancelCurve(bot);
    if (!wasSearching) return;
    if (detail.queuedSearch) queue_->Cancel(*detail.queuedSearch);
    detail.deferred.kind = OrderKind::None;
    detail.pathResult = PathResult::Cancelled;
    detail.searchedRevision.reset();
}

bool BotSystem::IsSearching(const BotRecord& bot) const {
    const BotDetail& detail = *bot.detail;
    return detail.deferred.kind == OrderKind::Search || detail.deferred.kind == OrderKind::QueuedSearch ||
           (detail.queuedSearch && queue_->Contains(*detail.queuedSearch)) ||
           (bot.isVehicle && detail.drive->errand == CurveErrand::Order);
}

void BotSystem::RenewSearch(BotRecord& bot) {
    waysBack_.Cancel(SlotOf(bot), *queue_);
    otherWays_.Cancel(SlotOf(bot), *queue_);
    if (bot.course.wayBack == WayBack::Searching) bot.course.wayBack = WayBack::Wanted;
    const BotDetail& detail = *bot.detail;
    if (detail.goal && IsSearching(bot) && detail.deferred.kind == OrderKind::None) {
        Request(bot, *detail.goal, detail.deferred.priority, true);
    } else if (bot.isVehicle) {
        CancelCurve(bot);
    }
}

bool BotSystem::HasNewGroundToTry(const BotRecord& bot) const {
    if (bot.task.awaitsLanding) return !IsAloft(bot) && !IsSearching(bot);
    if (!bot.task.awaitsSector || bot.task.activity == Activity::Crossing ||
        bot.stance.standing == Standing::Nowhere)
        return false;
    const BotDetail& detail = *bot.detail;
    return detail.goal && detail.searchedRevision &&
           bot.rules.mesh->sectorRevision > *detail.searchedRevision && !IsSearching(bot);
}

void BotSystem::RunDeferredOrder(BotRecord& bot) {
    BotDetail& detail = *bot.detail;
    const OrderKind kind = std::exchange(detail.deferred.kind, OrderKind::None);
    if (kind == OrderKind::None) return;
    DropPath(bot);
    if (kind == OrderKind::Follow) {
        Follow(bot, detail.deferred.path, detail.deferred.options);
    } else if (kind != OrderKind::Stop && detail.goal) {
        Request(bot, *detail.goal, detail.deferred.priority, kind == OrderKind::QueuedSearch || isTimed_);
    }
}

}  // namespace wend::detail
