// What the bots do in one World::Update().
#include <algorithm>

#include "bot/bot_system.h"
#include "bot/driving/curve_following.h"
#include "bot/follow/following.h"
#include "bot/follow/placement.h"
#include "bot/passages/approach.h"
#include "bot/stepping.h"
#include "core/hooks/zone.h"
#include "core/run_jobs.h"
#include "core/scope_exit.h"
#include "database/database_state.h"
#include "query/queue_state.h"
#include "routing/estimates/guidance.h"
#include "wend/core/detail/prefetch.h"

namespace wend::detail {
namespace {

/// Enough work to be worth a job, and little enough to share out evenly.
constexpr std::size_t kBotsPerJob = 128;
/// How many different policies and user data are priced for a database in one update.
constexpr int kMostPreparations = 64;

/// Calls `visit(index, workspace)` for each index below `count`.
template <class Visit>
void ForEachInJobs(IJobRunner* jobs, std::span<BotWorkspace> workspaces, std::size_t count,
                   const Visit& visit) {
    RunJobs(jobs, (count + kBotsPerJob - 1) / kBotsPerJob, [&](std::size_t job, unsigned worker) {
        const std::size_t end = std::min(count, (job + 1) * kBotsPerJob);
        for (std::size_t index = job * kBotsPerJob; index < end; ++index)
            visit(static_cast<std::uint32_t>(index), workspaces[worker]);
    });
}

/// These must be inlined, since g++ drops the call of a function that only prefetches.
template <class Object>
[[gnu::always_inline]] inline void PrefetchWhole(const Object& object) {
    constexpr std::size_t kCacheLine = 64;
    for (std::size_t offset = 0; offset < sizeof(Object); offset += kCacheLine)
        Prefetch(reinterpret_cast<const char*>(&object) + offset);
}

/// A bot near a narrow place reads its next post and passage in every tick. They lie two pointers away from
/// its record, so they are fetched in two stages while the bots before it are prepared.
[[gnu::always_inline]] inline void PrefetchNarrows(std::span<const BotRecord> ahead) {
    constexpr std::size_t kBotsPerStage = 4;
    if (ahead.size() <= 2 * kBotsPerStage) return;
    const auto isNear = [](const BotRecord& bot) { return bot.approach.mouth != Vec2f{} && bot.detail; };
    if (const BotRecord& bot = ahead[2 * kBotsPerStage]; isNear(bot)) PrefetchWhole(bot.detail->narrows);
    if (const BotRecord& bot = ahead[kBotsPerStage]; isNear(bot)) {
        const RouteNarrows& narrows = bot.detail->narrows;
        if (bot.approach.post < narrows.posts.size()) Prefetch(&narrows.posts[bot.approach.post]);
        if (bot.approach.passage < narrows.passages.size()) Prefetch(&narrows.passages[bot.approach.passage]);
    }
}

}  // namespace

void BotSystem::PrepareCosts(const Database& database, TimeAccount& time) {
    const LiveMesh& mesh = Live(Access::GetMesh(database));
    DatabaseMarks& marks = databases_[&database];
    const bool hasNewTags =
        marks.sectorRevision != mesh.sectorRevision || marks.linkTags != mesh.links.tags.size();
    marks.sectorRevision = mesh.sectorRevision;
    marks.linkTags = mesh.links.tags.size();
    if (!hasNewTags && !hasUnpreparedBots_) return;

    const auto counting = time.Count();
    hasUnpreparedBots_ = false;
    int preparations = 0;
    Rules last;
    Guidance guidance;
    for (BotRecord& bot : bots_) {
        if (bot.rules.mesh != nullptr && &bot.rules.mesh->Home() == &mesh && (hasNewTags || bot.needsCosts)) {
            const bool isNew = bot.rules.logic != last.logic || bot.rules.userData != last.userData ||
                               bot.rules.mesh != last.mesh;
            bot.needsCosts =
                isNew && (preparations == kMostPreparations || (preparations > 0 && time.IsUp()));
            if (isNew && !bot.needsCosts && bot.detail->profile->PreparesCosts() &&
                bot.rules.logic->kind != LogicKind::PerTriangle) {
                guidance.Begin(bot.rules, Access::GetState(*bot.detail->Ground()).upkeep);
                guidance.Report({.tables = 1});
                last = bot.rules;
                ++preparations;
            }
        }
        hasUnpreparedBots_ = hasUnpreparedBots_ || (bot.needsCosts && bot.rules.mesh != nullptr);
    }
}

void BotSystem::ForgetDatabase(const Database& database) {
    const auto marks = databases_.extract(&database);
}

void BotSystem::MarkIfBusy(const BotRecord& bot) {
    const bool usesLink =
        bot.task.activity == Activity::Crossing || (bot.course.aim.isLinkEntry && bot.turn.MayGo());
    if (bot.hasEvents || usesLink || bot.course.wayBack != WayBack::None) isBusy_[SlotOf(bot)] = 1;
}

void BotSystem::Tick(float seconds, std::span<const std::shared_ptr<Database>> databases) {
    const Zone zone("Wend bots");
    const auto recover = OnException([&] {
        // A policy has thrown, so any bot may be half placed.
        for (BotRecord& bot : bots_) {
            ForgetGround(bot);
            bot.survey.Request();
        }
    });
    workspaces_.resize(WorkerCount(jobs_));
    surveyors_.resize(workspaces_.size());
    crowd_.Resize(bots_.size());
    spareSearches_.Trim();
    PrepareSteps(seconds);
    if (seconds > 0) {
        crowd_.Index(seconds);
        for (const std::shared_ptr<Database>& database : databases) crowd_.AddObstacles(*database, bots_);
        turns_.Update(bots_, claimants_, vehicles_, crowd_.GreatestRadius(), seconds);
        DirectTraffic(seconds);
        TakeSteps(seconds);
        SeekOtherWays(seconds);
        UpdateLinks(seconds);
    }
    for (const std::shared_ptr<Database>& database : databases) DropRemovedLinks(*database);
}

void BotSystem::PrepareBot(BotRecord& bot, float seconds, BotWorkspace& workspace) {
    if (bot.rules.mesh != nullptr && bot.rules.mesh->revision != bot.seenRevision) FollowClosedPatches(bot);
    if (bot.Drives()) {
        PrepareDrive(bot, seconds, workspace);
        isBusy_[SlotOf(bot)] = 1;
        return;
    }
    PrepareStep(bot, seconds, workspace);
    const bool hasRoute = bot.IsFollowing() || bot.task.activity == Activity::Crossing;
    NarrowsSurveyor& surveyor = surveyors_[static_cast<std::size_t>(&workspace - workspaces_.data())];
    const bool readsEdits = (updateCount_ + SlotOf(bot)) % kCrowd.remeasureUpdates == 0;
    FollowNarrows(bot, hasRoute && surveyor.Renew(bot, crowd_.OthersRadius(), readsEdits), seconds);
    MarkIfBusy(bot);
    if (Turns::Concerns(bot) || HasNewGroundToTry(bot)) isBusy_[SlotOf(bot)] = 1;
}

void BotSystem::PrepareSteps(float seconds) {
    const Zone zone("Wend following");
    ForEachInJobs(jobs_, workspaces_, bots_.size(), [&](std::uint32_t slot, BotWorkspace& workspace) {
        constexpr std::size_t kRecordsAhead = 12;
        if (slot + kRecordsAhead < bots_.size()) PrefetchWhole(bots_[slot + kRecordsAhead]);
        // The bots of other jobs may be changing.
        const std::size_t leftInJob = std::min(kBotsPerJob - slot % kBotsPerJob, bots_.size() - slot);
        PrefetchNarrows(std::span(bots_).subspan(slot, leftInJob));
        BotRecord& bot = bots_[slot];
        if (bot.detail) PrepareBot(bot, seconds, workspace);
        if (seconds > 0 && bot.course.wayBack == WayBack::None) crowd_.Publish(slot, bot, seconds);
    });
    seekers_.clear();
    seekers_.reserve(bots_.capacity());
    vehicles_.clear();
    claimants_.clear();
    claimants_.reserve(bots_.capacity());
    for (std::uint32_t slot = 0; slot < isBusy_.size(); ++slot) {
        if (isBusy_[slot] == 0) continue;
        BotRecord& bot = bots_[slot];
        if (bot.course.wayBack != WayBack::None) seekers_.push_back(slot);
        if (bot.Drives()) vehicles_.push_back(slot);
        if (Turns::Concerns(bot)) claimants_.push_back(slot);
        if (HasNewGroundToTry(bot)) Request(bot, *bot.detail->goal, bot.detail->deferred.priority, true);
    }
    waysBack_.Run(bots_, seekers_, *queue_, jobs_);
    for (const std::uint32_t slot : seekers_) {
        if (bots_[slot].course.wayBack == WayBack::None) FormWish(bots_[slot], seconds, true);
        if (seconds > 0) crowd_.Publish(slot, bots_[slot], seconds);
    }
}

void BotSystem::TakeSteps(float seconds) {
    const Zone zone("Wend avoidance");
    const std::span<const std::uint32_t> order = crowd_.Order();
    ForEachInJobs(jobs_, workspaces_, order.size(), [&](std::uint32_t index, BotWorkspace& workspace) {
        // Agents are read sooner than records, as neighbours of the bots before them.
        constexpr std::size_t kRecordsAhead = 2;
        constexpr std::size_t kAgentsAhead = 400;
        if (index + kRecordsAhead < order.size()) PrefetchWhole(bots_[order[index + kRecordsAhead]]);
        if (index + kAgentsAhead < order.size()) PrefetchWhole(crowd_.AgentAt(order[index + kAgentsAhead]));
        BotRecord& bot = bots_[order[index]];
        if (bot.Drives()) {
            DriveOn(bot, seconds, workspace);
        } else {
            Step(bot, order[index], crowd_, turns_.Marks(), seconds, workspace);
        }
        MarkIfBusy(bot);
    });
}

void BotSystem::SeekOtherWays(float seconds) {
    const auto plansItself = [&](const BotRecord& bot) {
        return bot.detail->searchedRevision && bot.detail->holdPoint == kNone && !IsSearching(bot);
    };
    // A path that the game has given is followed as it is.
    std::erase_if(claimants_, [&](std::uint32_t slot) {
        return !OtherWays::IsWanted(bots_[slot]) ||
               (controllers_[slot] == nullptr && !plansItself(bots_[slot]));
    });
    otherWays_.Update(bots_, claimants_, turns_.Marks(), *queue_, seconds);
    const std::uint32_t slot = otherWays_.GetFinder();
    if (slot == kNone || !plansItself(bots_[slot])) return;
    BotRecord& bot = bots_[slot];
    TakePath(bot, *otherWays_.FoundFor(slot), {});
    bot.detail->statedRevision = 0;
    ReportSearch(bot, bot.detail->pathResult);
    MarkIfBusy(bot);
}

void BotSystem::Notify(float seconds) {
    const auto notifying = RaiseFlag(isNotifying_);
    ++updateCount_;
    FireEvents();
    CallControllers(seconds);
}

void BotSystem::FireEvents() {
    const Zone zone("Wend signals");
    // What handlers cause is told in the next update, so that no chain of them can go on for ever.
    std::ranges::move(deliveries_, std::back_inserter(firing_));
    deliveries_.clear();
    for (std::size_t slot = 0; slot < isBusy_.size(); ++slot) {
        if (std::exchange(isBusy_[slot], 0) == 0) continue;
        BotRecord& bot = bots_[slot];
        for (BotEvent& event : bot.detail->events) {
            event.bot = HandleOf(bot);
            firing_.push_back({bot.detail->listener, std::move(event)});
        }
        bot.detail->events.clear();
        bot.hasEvents = false;
    }
    // Those after a handler that throws stay for the next update.
    const ScopeExit drop([&] {
        firing_.erase(firing_.begin(),
                      firing_.begin() + static_cast<std::ptrdiff_t>(std::exchange(firedCount_, 0)));
    });
    while (firedCount_ < firing_.size()) {
        const Delivery& delivery = firing_[firedCount_++];
        if (delivery.isForLink || delivery.event.bot) delivery.listener->Notify(delivery.event);
    }
}

// After one that throws, the next update begins with those that it kept waiting.
void BotSystem::CallControllers(float seconds) {
    const Zone zone("Wend navigators");
    const auto call = [&](std::size_t slot) {
        firstController_ = slot + 1;
        if (controllers_[slot] != nullptr) controllers_[slot]->OnWorldUpdated(seconds);
    };
    const std::size_t first = firstController_;
    isPlanOwed_ = std::exchange(putOffCount_, 0) != 0;
    for (std::size_t slot = first; slot < controllers_.size(); ++slot)
        call(slot);  // A controller may add bots.
    for (std::size_t slot = 0; slot < first; ++slot) call(slot);
    firstController_ = HasPutOffPlans() ? firstPutOff_ : 0;
    isPlanOwed_ = false;
}

bool BotSystem::MayPlan(BotId id) {
    if (!isTimed_ || std::exchange(isPlanOwed_, false) || !GetPlanningTime().IsUp()) return true;
    if (putOffCount_++ == 0) firstPutOff_ = id.index;
    return false;
}

TimeAccount& BotSystem::GetPlanningTime() const {
    return Access::GetState(*queue_).GetTime();
}

std::size_t BotSystem::CountSeekers() const {
    return static_cast<std::size_t>(std::ranges::count_if(
        seekers_, [this](std::uint32_t slot) { return bots_[slot].course.wayBack != WayBack::None; }));
}

}  // namespace wend::detail
