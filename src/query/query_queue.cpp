#include "wend/query/query_queue.h"

#include <utility>

#include "core/maths/standard_floats.h"
#include "query/queue_state.h"
#include "wend/core/detail/memory.h"

namespace wend {

void detail::QueuePlace::LeaveQueue() const {
    queue->Remove(entry);
}

QueryQueue::QueryQueue(const QueryQueueSettings& settings)
    : state_(detail::MakeOwned<detail::QueueState>(settings)) {}

QueryQueue::~QueryQueue() = default;

Status QueryQueue::Push(IQuery& query, Handler onFinished, int priority) {
    if (detail::Access::GetQueuePlace(query).queue != nullptr)
        return Error{ErrorCode::WrongState, "the query is in a queue already"};
    if (query.GetStatus() == QueryStatus::NotInitialized) {
        return Error{ErrorCode::WrongState, "the query has not been initialized"};
    }
    query.Restart();
    state_->Push(query, std::move(onFinished), priority);
    return {};
}

bool QueryQueue::Cancel(IQuery& query) {
    if (!Contains(query)) return false;
    query.Cancel();
    state_->Remove(detail::Access::GetQueuePlace(query).entry);
    return true;
}

bool QueryQueue::Contains(const IQuery& query) const {
    return detail::Access::GetQueuePlace(query).queue == state_.get();
}

bool QueryQueue::HasQueriesOn(const Database& database) const {
    return state_->HasQueriesOn(database);
}

std::size_t QueryQueue::GetSize() const {
    return state_->Size();
}

std::size_t QueryQueue::GetMemoryUsage() const {
    return detail::HeapBytes(state_);
}

std::uint64_t QueryQueue::Update(const QueryBudget& budget, IJobRunner* jobs) {
    const detail::StandardFloats floats;
    return state_->Update(budget, jobs);
}

}  // namespace wend
