// Queries on two threads beside the same on one, as a batch and through a queue. These cases go by the
// clock on the wall, so they need two idle cores.

#include <algorithm>
#include <chrono>
#include <vector>

#include "bench/support/require.h"
#include "bench/support/timing.h"
#include "bench/support/workload.h"
#include "wend/query/astar_query.h"
#include "wend/query/query_batch.h"
#include "wend/query/query_queue.h"
#include "wend/query/ray_can_go_query.h"

namespace wend::bench {
namespace {

template <class Query>
std::vector<Query> QueriesFor(const Database& database, const std::vector<Trip>& trips) {
    std::vector<Query> queries(trips.size());
    for (std::size_t index = 0; index < trips.size(); ++index) {
        queries[index].BindToDatabase(&database);
        queries[index].Initialize(trips[index].from, trips[index].to);
    }
    return queries;
}

double WallSecondsOf(FunctionRef<void()> work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// Takes the best of several alternating rounds for each side, since other load can only slow one down.
void CompareThreads(benchmark::State& state, std::size_t count, FunctionRef<void()> onOne,
                    FunctionRef<void()> onTwo) {
    for ([[maybe_unused]] const auto iteration : state) {
        double one = HUGE_VAL;
        double two = HUGE_VAL;
        for (int round = 0; round < 7; ++round) {
            one = std::min(one, WallSecondsOf(onOne));
            two = std::min(two, WallSecondsOf(onTwo));
        }
        state.SetIterationTime(two / static_cast<double>(count));
        state.counters["one_thread_us"] = 1e6 * one / static_cast<double>(count);
        state.counters["speedup"] = one / two;
    }
}

template <class Query>
void CompareBatches(benchmark::State& state, const Workload& workload, const std::vector<Trip>& trips) {
    const Database database(workload.navData);
    std::vector<Query> queries = QueriesFor<Query>(database, trips);
    const std::unique_ptr<IJobRunner> pool = MakeThreadPool(2);
    QueryBatch one;
    QueryBatch two(pool.get());
    CompareThreads(state, queries.size(), [&] { one.Perform(queries); }, [&] { two.Perform(queries); });
}

void CompareQueues(benchmark::State& state, const Workload& workload) {
    const Database database(workload.navData);
    std::vector<AStarQuery<>> queries = QueriesFor<AStarQuery<>>(database, workload.trips);
    const std::unique_ptr<IJobRunner> pool = MakeThreadPool(2);
    QueryQueue queue;
    const auto drain = [&](IJobRunner* jobs) {
        for (AStarQuery<>& query : queries) Require(queue.Push(query));
        while (queue.GetSize() != 0) queue.Update({.steps = 50000}, jobs);
    };
    CompareThreads(state, queries.size(), [&] { drain(nullptr); }, [&] { drain(pool.get()); });
}

bool RegisterBatchCases() {
    for (const std::string& name : PlainWorkloads()) {
        RegisterCase("batch/" + name + "/paths", [=](benchmark::State& state) {
            CompareBatches<AStarQuery<>>(state, GetWorkload(name), GetWorkload(name).trips);
        });
        RegisterCase("batch/" + name + "/rays", [=](benchmark::State& state) {
            CompareBatches<RayCanGoQuery<>>(state, GetWorkload(name),
                                            RandomSegments(GetWorkload(name).navData, 50000, 20));
        });
        RegisterCase("queue/" + name + "/paths",
                     [=](benchmark::State& state) { CompareQueues(state, GetWorkload(name)); });
    }
    return true;
}

[[maybe_unused]] const bool kHasBatchCases = RegisterBatchCases();

}  // namespace
}  // namespace wend::bench
