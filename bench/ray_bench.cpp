// RayCanGoQuery beside Detour's raycast, both from a position, so with point location.

#include "bench/support/detour_queries.h"
#include "bench/support/path_quality.h"
#include "bench/support/timing.h"
#include "wend/query/ray_can_go_query.h"

namespace wend::bench {
namespace {

// Enough that the processor cannot learn their branches.
constexpr std::size_t kShortRayCount = 50000;
constexpr float kLongestShortRay = 20;

// Costs are added up, by both sides, if the policy has any.
template <class Logic>
void CompareRays(benchmark::State& state, const Workload& workload, const std::vector<Trip>& rays) {
    constexpr bool kWithCost = std::is_same_v<Logic, ListedCosts>;
    const Database database(workload.navData, {.useLandmarks = false});
    RayCanGoQuery<Logic> ray;
    ray.BindToDatabase(&database);
    if constexpr (kWithCost) {
        ray.SetTraverseLogicUserData(&workload.costs);
        ray.SetComputeCostMode(ComputeCostMode::Along3dAxis);
    }
    const DetourMesh detourMesh(workload.navData, workload.costs);
    DetourQueries detour(detourMesh);

    std::vector<int> wendClear(rays.size());
    std::vector<int> detourClear(rays.size());
    const auto askWend = [&](std::size_t index) {
        ray.Initialize(rays[index].from, rays[index].to);
        ray.PerformQueryBlocking();
        // Detour ignores the height of a ray's end.
        wendClear[index] =
            ray.GetResult() == RayResult::Clear || ray.GetResult() == RayResult::WrongFloor ? 1 : 0;
    };
    const auto askDetour = [&](std::size_t index) {
        float cost = 0;
        detourClear[index] =
            detour.IsRayClear(rays[index].from, rays[index].to, kWithCost ? &cost : nullptr) ? 1 : 0;
    };
    TimeSideBySide(state, rays.size(), {"wend", askWend}, {"detour", askDetour});

    // The two differ on rays that graze a corner or start on a wall.
    state.counters["rays"] = static_cast<double>(rays.size());
    for (std::size_t index = 0; index < rays.size(); ++index) {
        state.counters["clear"].value += wendClear[index];
        state.counters["disagree"].value += wendClear[index] ^ detourClear[index];
    }
}

template <class Logic>
void RegisterRayCasesFor(const std::string& name) {
    RegisterCase("ray/" + name + "/trips", [=](benchmark::State& state) {
        CompareRays<Logic>(state, GetWorkload(name), GetWorkload(name).trips);
    });
    RegisterCase("ray/" + name + "/short", [=](benchmark::State& state) {
        const Workload& workload = GetWorkload(name);
        CompareRays<Logic>(state, workload,
                           RandomSegments(workload.navData, kShortRayCount, kLongestShortRay));
    });
}

bool RegisterRayCases() {
    for (const std::string& name : PlainWorkloads()) RegisterRayCasesFor<DefaultTraverseLogic>(name);
    for (const std::string& name : WeightedWorkloads()) RegisterRayCasesFor<ListedCosts>(name);
    return true;
}

[[maybe_unused]] const bool kHasRayCases = RegisterRayCases();

}  // namespace
}  // namespace wend::bench
