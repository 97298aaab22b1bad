#pragma once

#include <concepts>
#include <cstddef>
#include <iterator>

#include "wend/core/detail/memory.h"
#include "wend/core/export.h"
#include "wend/core/jobs.h"
#include "wend/query/query.h"

namespace wend {

/// Runs many queries to their end at once, spread over the job hook. It keeps one WorkingMemory a
/// worker, so keep it for the next batch. The answers are those of PerformQueryBlocking().
class QueryBatch {
public:
    /// Runs on `jobs`, which must outlive it; without, on the caller's thread.
    explicit QueryBatch(IJobRunner* jobs = nullptr) : jobs_(jobs) {}

    /// Performs every query in a vector, array or span of queries, or of pointers to different queries.
    template <class Queries>
    void Perform(Queries&& queries) {
        PerformEach(std::size(queries), [&queries](std::size_t index) -> IQuery& {
            auto& element = queries[index];
            if constexpr (std::convertible_to<decltype(element), IQuery&>) {
                return element;
            } else {
                return *element;
            }
        });
    }
    /// The bytes that its working memories hold.
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        std::size_t bytes = memories_.capacity() * sizeof(WorkingMemory);
        for (const WorkingMemory& memory : memories_) bytes += memory.GetMemoryUsage();
        return bytes;
    }

private:
    WEND_API void PerformEach(std::size_t count, FunctionRef<IQuery&(std::size_t)> queryAt);

    IJobRunner* jobs_;
    detail::Vector<WorkingMemory> memories_;
};

}  // namespace wend
