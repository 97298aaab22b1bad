#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "wend/core/detail/access.h"
#include "wend/core/detail/memory.h"
#include "wend/core/export.h"
#include "wend/core/jobs.h"
#include "wend/core/result.h"
#include "wend/query/query.h"

namespace wend {

/// How much one QueryQueue::Update() may do.
struct QueryBudget {
    /// About how many query steps to take, over all threads together.
    std::uint64_t steps = kUnlimitedSteps;
    /// Starts no further slices after this time. With it, when a query finishes depends on the machine.
    std::optional<std::chrono::microseconds> time{};
};

/// Fixed choices for a QueryQueue.
struct QueryQueueSettings {
    /// How many queries may be under way at once, each with a WorkingMemory; at least 1. It bounds memory
    /// and the threads that can help. Keep it the same on all machines that must agree.
    std::uint32_t maxActiveQueries = 8;
    /// How many updates of waiting make up for one level of priority, so that no query starves.
    std::uint32_t updatesPerPriority = 30;
};

/// Runs queries a slice at a time, within a budget.
///
/// A query whose data changes is restarted. After its second restart, updates of its database that have a
/// budget hold edits back until it is done. Only if its data changes even so is it run to the end at once.
/// Results, the order of completion and the update in which it happens are the same for any number of
/// threads. Use a queue from one thread.
class QueryQueue {
public:
    /// Called at the end of Update(), on its thread, once the query has finished and left the queue. It
    /// may push, cancel and destroy queries, its own too. If it throws, the other handlers are called in the
    /// next update.
    using Handler = std::function<void(IQuery&)>;

    /// An empty queue.
    WEND_API explicit QueryQueue(const QueryQueueSettings& settings = {});
    /// Cancels the queries that are left.
    WEND_API ~QueryQueue();
    QueryQueue(const QueryQueue&) = delete;
    QueryQueue& operator=(const QueryQueue&) = delete;

    /// Queues an initialized query, to run from its start. Higher priorities go first, and equal ones in
    /// order of arrival. A query that is destroyed or moved leaves the queue by itself.
    WEND_API Status Push(IQuery& query, Handler onFinished = {}, int priority = 0);
    /// Takes a query out and cancels it. Its handler is not called. False if it was not in this queue.
    WEND_API bool Cancel(IQuery& query);
    /// True from Push() until the query is cancelled or its handler is called.
    [[nodiscard]] WEND_API bool Contains(const IQuery& query) const;
    /// True if it holds a query that is bound to this database.
    [[nodiscard]] WEND_API bool HasQueriesOn(const Database& database) const;
    /// How many queries it holds.
    [[nodiscard]] WEND_API std::size_t GetSize() const;
    /// The bytes that it holds, with its working memories. The queries are the caller's.
    [[nodiscard]] WEND_API std::size_t GetMemoryUsage() const;

    /// Advances queries, on `jobs` if given, then calls the handlers of those that finished. Returns the
    /// steps taken. Inside a handler it does nothing.
    WEND_API std::uint64_t Update(const QueryBudget& budget = {}, IJobRunner* jobs = nullptr);

private:
    friend struct detail::Access;

    [[nodiscard]] detail::QueueState& GetState() { return *state_; }

    detail::Owned<detail::QueueState> state_;
};

}  // namespace wend
