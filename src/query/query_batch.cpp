#include "wend/query/query_batch.h"
#include "core/hooks/zone.h"
#include "core/run_jobs.h"

#include <algorithm>

namespace wend {

void QueryBatch::PerformEach(std::size_t count, FunctionRef<IQuery&(std::size_t)> queryAt) {
    const detail::Zone zone("Wend batch");
    // Runs are long enough to hide the cost of a job, and many enough to even out the workers' loads.
    constexpr std::size_t kRunsPerWorker = 64;
    const std::size_t workers = detail::WorkerCount(jobs_);
    memories_.resize(std::max(memories_.size(), workers));
    const std::size_t runLength = count / (workers * kRunsPerWorker) + 1;
    detail::RunJobs(jobs_, (count + runLength - 1) / runLength, [&](std::size_t run, unsigned worker) {
        for (std::size_t index = run * runLength; index < std::min(count, (run + 1) * runLength); ++index) {
            IQuery& query = queryAt(index);
            query.Restart();
            query.Advance(kUnlimitedSteps, &memories_[worker]);
        }
    });
}

}  // namespace wend
