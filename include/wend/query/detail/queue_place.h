#pragma once

#include "wend/core/export.h"
#include "wend/core/id.h"

namespace wend::detail {

class QueueState;
struct QueueEntryKind;
using QueueEntryId = Id<QueueEntryKind>;

/// A query's place in a QueryQueue. It gives the place up when the query is destroyed or moved, so that
/// a queue never holds a dangling query.
struct QueuePlace {
    QueuePlace() = default;
    QueuePlace(QueuePlace&& other) noexcept { other.Leave(); }
    QueuePlace& operator=(QueuePlace&& other) noexcept {
        Leave();
        other.Leave();
        return *this;
    }
    ~QueuePlace() { Leave(); }

    void Leave() {
        if (queue != nullptr) LeaveQueue();
    }

    QueueState* queue = nullptr;
    QueueEntryId entry;

private:
    WEND_API void LeaveQueue() const;
};

}  // namespace wend::detail
