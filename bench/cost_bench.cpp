// Costs without paths, beside the AStarQuery that would give the same costs.

#include "bench/support/path_quality.h"
#include "bench/support/require.h"
#include "bench/support/timing.h"
#include "wend/query/multi_destination_query.h"
#include "wend/query/prepare_costs.h"
#include "wend/query/travel_cost_query.h"

namespace wend::bench {
namespace {

constexpr std::size_t kCandidates = 50;
constexpr double kCostSeconds = 0.5;

struct CostBench {
    explicit CostBench(const Workload& loaded) : workload(loaded), database(loaded.navData) {
        Require(PrepareCosts<ListedCosts>(database, &workload.costs));
        Bind(search);
    }
    template <class Query>
    void Bind(Query& query) const {
        query.BindToDatabase(&database);
        query.SetTraverseLogicUserData(&workload.costs);
    }
    float CostOfPath(Vec3f from, Vec3f to) {
        search.Initialize(from, to);
        search.PerformQueryBlocking();
        return search.GetPath().Cost();
    }

    const Workload& workload;
    Database database;
    AStarQuery<ListedCosts> search;
};

void CompareTrips(benchmark::State& state, const Workload& workload, float tolerance) {
    CostBench bench(workload);
    TravelCostQuery<ListedCosts> travel;
    bench.Bind(travel);
    travel.SetTolerance(tolerance);
    const auto askCost = [&](std::size_t trip) {
        travel.Initialize(workload.trips[trip].from, workload.trips[trip].to);
        travel.PerformQueryBlocking();
    };
    const auto askPath = [&](std::size_t trip) {
        return bench.CostOfPath(workload.trips[trip].from, workload.trips[trip].to);
    };
    TimeSideBySide(state, workload.trips.size(), {"wend", askCost}, {"astar", askPath}, kCostSeconds);
    double worst = 0;
    for (std::size_t trip = 0; trip < workload.trips.size(); ++trip) {
        askCost(trip);
        if (const double cost = askPath(trip); cost > 0) worst = std::max(worst, travel.GetCost() / cost - 1);
    }
    state.counters["worst_over_path%"] = 100 * worst;
}

/// From one place to the goals of many trips.
void CompareCandidates(benchmark::State& state, const Workload& workload) {
    constexpr std::size_t kStarts = 20;
    CostBench bench(workload);
    MultiDestinationQuery<ListedCosts> many;
    bench.Bind(many);
    many.SetMode(DestinationMode::EachCost);
    const auto tripAt = [&](std::size_t index, std::size_t count) {
        return workload.trips[index * workload.trips.size() / count];
    };
    std::vector<Vec3f> goals;
    goals.reserve(kCandidates);
    for (std::size_t goal = 0; goal < kCandidates; ++goal) goals.push_back(tripAt(goal, kCandidates).to);
    const auto atOnce = [&](std::size_t start) {
        many.Initialize(tripAt(start, kStarts).from, goals);
        many.PerformQueryBlocking();
    };
    const auto inTurn = [&](std::size_t start) {
        for (const Vec3f goal : goals) bench.CostOfPath(tripAt(start, kStarts).from, goal);
    };
    TimeSideBySide(state, kStarts, {"wend", atOnce}, {"astar", inTurn}, kCostSeconds);
}

[[maybe_unused]] const bool kCostCasesRegistered = [] {
    std::vector<std::string> names = PlainWorkloads();
    std::ranges::copy(WeightedWorkloads(), std::back_inserter(names));
    for (const std::string& name : names) {
        RegisterCase("cost/" + name + "/default",
                     [=](benchmark::State& state) { CompareTrips(state, GetWorkload(name), 0.02F); });
        RegisterCase("cost/" + name + "/loose",
                     [=](benchmark::State& state) { CompareTrips(state, GetWorkload(name), 0.05F); });
        RegisterCase("cost/" + name + "/candidates",
                     [=](benchmark::State& state) { CompareCandidates(state, GetWorkload(name)); });
    }
    return true;
}();

}  // namespace
}  // namespace wend::bench
