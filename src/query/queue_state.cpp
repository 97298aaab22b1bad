#include "query/queue_state.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/hooks/zone.h"
#include "core/maths/ordering.h"
#include "core/run_jobs.h"
#include "core/scope_exit.h"
#include "database/database_state.h"

namespace wend::detail {
namespace {

/// The most steps that a lane takes in a round: tens of microseconds, which is worth a job.
constexpr std::uint64_t kLaneSlice = 2048;
/// How many queries a lane is dealt at most, so that rounds of cheap queries are worth a job too.
constexpr std::size_t kMostTurnsPerLane = 32;
constexpr std::uint32_t kMostLanes = 1024;
/// Under a time limit, the steps between two looks at the clock.
constexpr std::uint64_t kTimedSlice = 128;
constexpr unsigned kRestartsBeforeHold = 2;
/// After so many, it is clear that the changes are of a kind that cannot be held back.
constexpr unsigned kMostRestartsInHold = 2;

}  // namespace

QueueState::QueueState(const QueryQueueSettings& settings)
    : updatesPerPriority_(std::min<std::int64_t>(settings.updatesPerPriority, INT32_MAX)),
      lanes_(std::clamp(settings.maxActiveQueries, 1U, kMostLanes)) {
    for (Lane& lane : lanes_) lane.turns.reserve(kMostTurnsPerLane);
    busy_.reserve(lanes_.size());
    round_.reserve(lanes_.size());
}

QueueState::~QueueState() {
    WEND_ASSERT(!isUpdating_, "a QueryQueue is destroyed from inside its own Update()");
    entries_.ForEach([](QueueEntryId, const Entry& entry) {
        Access::GetQueuePlace(*entry.query).queue = nullptr;
        entry.query->Cancel();
    });
}

void QueueState::Push(IQuery& query, QueryQueue::Handler handler, int priority) {
    // Without this, pushing and cancelling between updates would grow the heap for ever.
    if (waiting_.size() > 2 * Size() + kMostTurnsPerLane) {
        std::erase_if(waiting_, [this](const Turn& turn) { return entries_.Find(turn.entry) == nullptr; });
        MakeHeap(waiting_, std::greater{});
    }
    QueuePlace& place = Access::GetQueuePlace(query);
    place.queue = this;
    place.entry = entries_.Insert({&query, std::move(handler)});
    Wait({updateCount_ - priority * updatesPerPriority_, ++pushCount_, place.entry});
}

bool QueueState::HasQueriesOn(const Database& database) const {
    bool has = false;
    entries_.ForEach([&](QueueEntryId /*id*/, const Entry& entry) {
        has = has || entry.query->GetDatabase() == &database;
    });
    return has;
}

void QueueState::Remove(QueueEntryId id) {
    WEND_ASSERT(entries_.Find(id) != nullptr, "the query has left the queue already");
    Entry& entry = *entries_.Find(id);
    Access::GetQueuePlace(*entry.query).queue = nullptr;
    // The handler may own queries, so it goes only once the queue is in order again.
    const QueryQueue::Handler handler = std::move(entry.handler);
    entries_.Erase(id);
}

void QueueState::Wait(const Turn& turn) {
    waiting_.push_back(turn);
    PushHeap(waiting_, std::greater{});
}

const QueueState::Turn* QueueState::PeekWaiting() {
    while (!waiting_.empty() && entries_.Find(waiting_.front().entry) == nullptr) {
        PopHeap(waiting_, std::greater{});
        waiting_.pop_back();
    }
    return waiting_.empty() ? nullptr : &waiting_.front();
}

void QueueState::TakeWaiting(Lane& lane) {
    PopHeap(waiting_, std::greater{});
    lane.turns.push_back(waiting_.back());
    waiting_.pop_back();
}

std::uint64_t QueueState::Update(const QueryBudget& budget, IJobRunner* jobs, bool keepsTimeBack) {
    const Zone zone("Wend queue");
    if (isUpdating_) return 0;
    const TimeLimit limit = ToTimeLimit(budget.time);
    allowed_ = budget.steps;
    taken_ = 0;
    time_.Restart(ShareOf(limit, {}, 1, keepsTimeBack ? 2 : 1));
    const std::uint64_t spent = RunOn(jobs);
    time_.SetLimit(limit);
    RenewHold(budget.steps > 0);
    ++updateCount_;
    CallHandlers();
    return spent;
}

std::uint64_t QueueState::RunOn(IJobRunner* jobs) {
    if (isUpdating_ || Size() == 0) return 0;
    const auto updating = RaiseFlag(isUpdating_);
    const auto counting = time_.Count();
    const bool isUnlimited = allowed_ == kUnlimitedSteps && !time_.HasLimit();
    const std::uint64_t before = taken_;
    // However short the time, each update gets somewhere.
    while (taken_ < allowed_ && (taken_ == 0 || !time_.IsUp())) {
        DealRound(allowed_ - taken_, isUnlimited ? kUnlimitedSteps / kMostLanes / 4 : kLaneSlice);
        if (round_.empty()) break;
        const ScopeExit collect([&] { taken_ += CollectRound(); });
        RunJobs(jobs, round_.size(), [this](std::size_t index, unsigned) { RunLane(*round_[index]); });
    }
    return taken_ - before;
}

/// Gives whole slices in order of urgency, so a small budget all goes to the most urgent query.
void QueueState::DealRound(std::uint64_t steps, std::uint64_t slice) {
    busy_.clear();
    for (Lane& lane : lanes_) {
        if (!lane.turns.empty() && entries_.Find(lane.turns.front().entry) == nullptr) lane.turns.clear();
        if (!lane.turns.empty()) busy_.push_back(&lane);
    }
    Sort(busy_, std::greater{}, [](const Lane* lane) { return lane->turns.front(); });
    const auto isHolder = [this](const Lane* lane) { return lane->turns.front().entry == holder_; };
    if (const auto holder = std::ranges::find_if(busy_, isHolder); holder != busy_.end())
        std::rotate(holder, holder + 1, busy_.end());

    round_.clear();
    auto idle = lanes_.begin();
    while (steps > 0) {
        idle = std::find_if(idle, lanes_.end(), [](const Lane& lane) { return lane.turns.empty(); });
        const Turn* waiting = idle != lanes_.end() ? PeekWaiting() : nullptr;
        if (waiting != nullptr &&
            (busy_.empty() || (!isHolder(busy_.back()) && *waiting < busy_.back()->turns.front()))) {
            TakeWaiting(*idle);
            idle->hasResumed = false;
            round_.push_back(&*idle);
        } else if (!busy_.empty()) {
            round_.push_back(busy_.back());
            busy_.back()->hasResumed = true;
            busy_.pop_back();
        } else {
            break;
        }
        round_.back()->spent = round_.back()->begun = 0;
        round_.back()->allowance = std::min(steps, isHolder(round_.back()) ? slice * lanes_.size() : slice);
        steps -= round_.back()->allowance;
    }
    DealFollowers(busy_.empty() ? nullptr : &busy_.back()->turns.front());
}

/// Followers use what is left of a lane's slice. None may overtake a query that was `passedOver`.
void QueueState::DealFollowers(const Turn* passedOver) {
    for (std::size_t dealt = 0; dealt < round_.size() * (kMostTurnsPerLane - 1); ++dealt) {
        const Turn* waiting = PeekWaiting();
        if (waiting == nullptr || (passedOver != nullptr && *passedOver < *waiting)) return;
        TakeWaiting(*round_[dealt % round_.size()]);
    }
}

void QueueState::RunLane(Lane& lane) {
    const std::uint64_t slice = time_.HasLimit() ? kTimedSlice : kUnlimitedSteps;
    const bool isFirst = taken_ == 0 && &lane == round_.front();
    const auto mayGoOn = [&] {
        return lane.spent < lane.allowance && ((isFirst && lane.spent == 0) || !time_.IsUp());
    };
    for (; lane.begun < lane.turns.size() && mayGoOn(); ++lane.begun) {
        const QueueEntryId id = lane.turns[lane.begun].entry;
        IQuery& query = *entries_.Find(id)->query;
        do {
            lane.spent += query.Advance(std::min(slice, lane.allowance - lane.spent), &lane.memory);
            if (query.GetStatus() == QueryStatus::DataChanged) Restart(id, lane);
        } while (!query.IsFinished() && mayGoOn());
    }
}

void QueueState::Restart(QueueEntryId id, Lane& lane) {
    Entry& entry = *entries_.Find(id);
    IQuery& query = *entry.query;
    query.Restart();
    ++entry.restarts;
    if (id == holder_ || (query.GetDatabase() == nullptr && entry.restarts > kRestartsBeforeHold))
        ++entry.restartsInHold;
    if (entry.restartsInHold < kMostRestartsInHold) return;
    while (!query.IsFinished()) lane.spent += query.Advance(kUnlimitedSteps, &lane.memory);
}

/// The holder keeps its hold, and else the most urgent query that needs one asks for it.
void QueueState::RenewHold(bool hasBudget) {
    const QueueEntryId last = std::exchange(holder_, {});
    if (!hasBudget || Size() == 0) return;
    busy_.clear();
    for (Lane& lane : lanes_) {
        const Entry* entry = lane.turns.empty() ? nullptr : entries_.Find(lane.turns.front().entry);
        if (entry != nullptr && entry->restarts >= kRestartsBeforeHold &&
            entry->query->GetDatabase() != nullptr)
            busy_.push_back(&lane);
    }
    Sort(busy_, {},
         [&](const Lane* lane) { return std::pair(lane->turns.front().entry != last, lane->turns.front()); });
    for (const Lane* lane : busy_) {
        const QueueEntryId id = lane->turns.front().entry;
        if (!Access::GetState(*entries_.Find(id)->query->GetDatabase()).Home().hold.Ask(id == last)) continue;
        holder_ = id;
        return;
    }
}

std::uint64_t QueueState::CollectRound() {
    std::uint64_t spent = 0;
    for (Lane* lane : round_) {
        spent += lane->spent;
        std::size_t kept = 0;
        for (std::size_t index = 0; index < lane->turns.size(); ++index) {
            const Turn turn = lane->turns[index];
            const IQuery& query = *entries_.Find(turn.entry)->query;
            // The time may be up before a lane begins, and its first query may have its state there.
            if (index >= lane->begun && (index != 0 || !lane->hasResumed)) {
                Wait(turn);
            } else if (query.IsFinished()) {
                finished_.push_back(turn);
            } else {
                lane->turns[kept++] = turn;
            }
        }
        lane->turns.resize(kept);
    }
    return spent;
}

void QueueState::CallHandlers() {
    const auto updating = RaiseFlag(isUpdating_);
    // Each is taken off before its handler runs, so those after one that throws are told in the next update.
    Sort(finished_, std::greater{});
    while (!finished_.empty()) {
        const Turn turn = finished_.back();
        finished_.pop_back();
        Entry* entry = entries_.Find(turn.entry);
        if (entry == nullptr) continue;
        IQuery& query = *entry->query;
        if (!query.IsFinished()) {
            // An earlier handler has given it a new question.
            Wait(turn);
            continue;
        }
        const QueryQueue::Handler handler = std::move(entry->handler);
        Remove(turn.entry);
        if (handler) handler(query);
    }
}

}  // namespace wend::detail
