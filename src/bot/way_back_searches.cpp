#include "bot/way_back_searches.h"

#include <algorithm>

#include "bot/bot_rules.h"
#include "bot/follow/aiming.h"
#include "bot/follow/bot_margins.h"
#include "bot/follow/placement.h"
#include "query/queue_state.h"

namespace wend::detail {
namespace {

/// A way back that takes more search than this calls for a new path instead.
constexpr std::uint64_t kMostWayBackSteps = 20000;
/// They are short and a bot stands waiting, so they go before plans of the default priority.
constexpr int kWayBackPriority = 1;

void BeginWayBack(BotRecord& bot, AStarQueryBase& search, QueryQueue& queue) {
    BindRules(bot, search);
    search.SetMaxSteps(kMostWayBackSteps);
    SetMargins(search, KeepsMarginsOffPath(bot) ? MarginsOf(bot) : Margins{});
    const PathPoint point = bot.IsResting() ? PathPoint{bot.rest.post} : bot.Points()[bot.course.next];
    InitializeFrom(bot, search, point.position);
    if (bot.rules.ChecksTransitions()) search.SetDestTriangle(point.triangle);
    const Status pushed = queue.Push(search, {}, kWayBackPriority);
    WEND_ASSERT(pushed, "a free search is still in the queue");
    bot.course.wayBack = WayBack::Searching;
}

}  // namespace

WayBackSearches::WayBackSearches() {
    for (Entry& entry : entries_) Access::ReserveShortPath(entry.search);
}

void WayBackSearches::Run(std::span<BotRecord> bots, std::span<const std::uint32_t> seekers,
                          QueryQueue& queue, IJobRunner* jobs) {
    if (seekers.empty() && busyCount_ == 0) return;
    const auto counting = Access::GetState(queue).GetTime().Count();
    const std::size_t first = std::ranges::upper_bound(seekers, lastServed_) - seekers.begin();
    std::size_t served = 0;
    do {
        Collect(bots, queue);
        for (; served < seekers.size() && busyCount_ < entries_.size(); ++served) {
            const std::uint32_t slot = seekers[(first + served) % seekers.size()];
            if (bots[slot].course.wayBack != WayBack::Wanted) continue;
            Entry& entry = *std::ranges::find(entries_, kNone, &Entry::slot);
            lastServed_ = entry.slot = slot;
            ++busyCount_;
            BeginWayBack(bots[slot], entry.search, queue);
        }
    } while (busyCount_ != 0 && Access::GetState(queue).RunOn(jobs) != 0);
}

void WayBackSearches::Collect(std::span<BotRecord> bots, QueryQueue& queue) {
    for (Entry& entry : entries_) {
        if (entry.slot == kNone) continue;
        BotRecord& bot = bots[entry.slot];
        if (bot.course.wayBack == WayBack::Searching && entry.search.IsFinished())
            TakeWayBack(bot, entry.search);
        if (bot.course.wayBack != WayBack::Searching) Release(entry, queue);
    }
}

void WayBackSearches::Cancel(std::uint32_t slot, QueryQueue& queue) {
    if (busyCount_ == 0) return;
    for (Entry& entry : entries_) {
        if (entry.slot == slot) Release(entry, queue);
    }
}

void WayBackSearches::Release(Entry& entry, QueryQueue& queue) {
    queue.Cancel(entry.search);
    entry.slot = kNone;
    --busyCount_;
}

}  // namespace wend::detail
