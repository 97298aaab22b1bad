#pragma once

#include <compare>
#include <cstdint>

#include "core/memory/heap_bytes.h"
#include "core/slot_map.h"
#include "core/time_account.h"
#include "wend/core/detail/memory.h"
#include "wend/query/query_queue.h"

namespace wend::detail {

/// The workings of a QueryQueue.
///
/// An update is a series of rounds. A round deals the most urgent queries to a fixed number of lanes,
/// each with its own memory and share of the budget, and then runs the lanes as jobs. Threads have no
/// say in the dealing, so they have none in the outcome.
///
/// A query that edits keep restarting gets an EditHold on its database, and goes first so that the hold is
/// short.
class QueueState {
public:
    explicit QueueState(const QueryQueueSettings& settings);
    ~QueueState();
    QueueState(const QueueState&) = delete;
    QueueState& operator=(const QueueState&) = delete;

    void Push(IQuery& query, QueryQueue::Handler handler, int priority);
    void Remove(QueueEntryId id);
    [[nodiscard]] std::size_t Size() const { return entries_.Size(); }
    [[nodiscard]] bool HasQueriesOn(const Database& database) const;
    /// With `keepsTimeBack`, it leaves half of the time for planning that comes after it.
    std::uint64_t Update(const QueryBudget& budget, IJobRunner* jobs, bool keepsTimeBack = false);
    /// Spends what the last Update() left of its budget. The next one calls the handlers.
    std::uint64_t RunOn(IJobRunner* jobs);
    /// The time since the last Update() began. Planning outside the queue is charged to it too.
    [[nodiscard]] TimeAccount& GetTime() { return time_; }
    /// The steps since the last Update() began.
    [[nodiscard]] std::uint64_t StepsTaken() const { return taken_; }
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(entries_, waiting_, finished_, lanes_, busy_, round_);
    }

private:
    /// A query's place in the order of urgency. It never changes, so waiting moves a query forward.
    struct Turn {
        std::int64_t due = 0;  ///< The update in which it came, less the head start of its priority.
        std::uint64_t serial = 0;
        QueueEntryId entry;

        friend bool operator==(const Turn& a, const Turn& b) { return a.serial == b.serial; }
        friend std::strong_ordering operator<=>(const Turn& a, const Turn& b) {
            return a.due != b.due ? a.due <=> b.due : a.serial <=> b.serial;
        }
    };
    struct Entry {
        IQuery* query = nullptr;
        QueryQueue::Handler handler;
        unsigned restarts = 0;
        unsigned restartsInHold = 0;  ///< By changes that its hold could not keep away.
    };
    /// Aligned, so that threads do not share a cache line.
    struct alignas(64) Lane {
        WorkingMemory memory;
        /// Between rounds, the query whose state is in the memory, if any. In a round, others follow it.
        Vector<Turn> turns;
        std::uint64_t allowance = 0;
        std::uint64_t spent = 0;
        std::size_t begun = 0;    ///< How many of the turns it got to in this round.
        bool hasResumed = false;  ///< Whether the first of them was there before this round.

        [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(memory, turns); }
    };

    void Wait(const Turn& turn);
    /// Null if none waits.
    const Turn* PeekWaiting();
    void TakeWaiting(Lane& lane);
    void DealRound(std::uint64_t steps, std::uint64_t slice);
    void DealFollowers(const Turn* passedOver);
    void RunLane(Lane& lane);
    void Restart(QueueEntryId id, Lane& lane);
    void RenewHold(bool hasBudget);
    std::uint64_t CollectRound();
    void CallHandlers();

    std::int64_t updatesPerPriority_;
    SlotMap<QueueEntryId, Entry> entries_;
    Vector<Turn> waiting_;  ///< A heap. The turns of removed entries are dropped when they are met.
    Vector<Turn> finished_;
    Vector<Lane> lanes_;
    Vector<Lane*> busy_;
    Vector<Lane*> round_;
    std::int64_t updateCount_ = 0;
    std::uint64_t pushCount_ = 0;
    QueueEntryId holder_;  ///< The query for which its database holds edits back, if any.
    std::uint64_t allowed_ = 0;
    std::uint64_t taken_ = 0;
    TimeAccount time_;
    bool isUpdating_ = false;
};

}  // namespace wend::detail
