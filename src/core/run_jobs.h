#pragma once

#include <cstddef>

#include "core/hooks/zone.h"
#include "core/maths/standard_floats.h"
#include "wend/core/jobs.h"

namespace wend::detail {

inline unsigned WorkerCount(const IJobRunner* runner) {
    return runner != nullptr ? runner->GetWorkerCount() : 1;
}

/// Runs the jobs on `runner`, or in order on this thread if there is none.
inline void RunJobs(IJobRunner* runner, std::size_t count, Job job) {
    if (runner == nullptr || count < 2) {
        for (std::size_t index = 0; index < count; ++index) job(index, 0);
        return;
    }
    runner->Run(count, [job](std::size_t index, unsigned worker) {
        const StandardFloats floats;
        const Zone zone("Wend job");
        job(index, worker);
    });
    StandardFloats::Renew();
}

}  // namespace wend::detail
