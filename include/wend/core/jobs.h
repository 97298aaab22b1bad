#pragma once

#include <cstddef>
#include <memory>

#include "wend/core/export.h"
#include "wend/core/function_ref.h"

namespace wend {

/// One piece of parallel work. Calls that overlap in time have different `worker` numbers.
using Job = FunctionRef<void(std::size_t index, unsigned worker)>;

/// The hook through which all of Wend's parallel work goes. Implement it on an engine's job system.
class IJobRunner {
public:
    virtual ~IJobRunner() = default;

    /// How many jobs may run at once; at least 1.
    [[nodiscard]] virtual unsigned GetWorkerCount() const = 0;
    /// Calls `job` once for each index below `count`, in any order, with `worker` below
    /// GetWorkerCount(), and returns when all are done. Wend never calls it from inside a job.
    virtual void Run(std::size_t count, Job job) = 0;
};

/// Makes the built-in pool of `threads` workers, of which the caller of Run() is one. Zero asks for one
/// a core. One thread at a time may call Run().
WEND_API std::unique_ptr<IJobRunner> MakeThreadPool(unsigned threads);

}  // namespace wend
