#include "bench/support/path_quality.h"

#include <algorithm>
#include <cmath>

#include "wend/query/astar_query.h"
#include "wend/query/ray_can_go_query.h"

namespace wend::bench {

void CopyPositions(const Path& path, Polyline& polyline) {
    polyline.resize(path.Points().size());
    for (std::size_t index = 0; index < polyline.size(); ++index)
        polyline[index] = path.Points()[index].position;
}

PathJudge::PathJudge(const Database& database, const Workload& workload)
    : database_(database), costs_(workload.costs) {
    AStarQuery<ListedCosts> search;
    search.BindToDatabase(&database);
    search.SetTraverseLogicUserData(&costs_);
    search.SetTolerance(0);
    for (const Trip& trip : workload.trips) {
        bestCosts_.push_back(trip.bestCost);
        if (trip.bestCost > 0) continue;
        search.Initialize(trip.from, trip.to);
        search.PerformQueryBlocking();
        bestCosts_.back() = search.GetPath().Cost();
    }
}

void PathJudge::Report(benchmark::State& state, const std::string& name,
                       std::span<const Polyline> answers) const {
    double sum = 0;
    double worst = 0;
    int scored = 0;
    for (std::size_t trip = 0; trip < answers.size(); ++trip) {
        const double cost = CostOf(answers[trip]);
        if (answers[trip].empty() || std::isinf(cost)) {
            state.counters[name + (answers[trip].empty() ? "_partial" : "_invalid")].value += 1;
        } else if (bestCosts_[trip] > 0) {
            const double excess = 100 * (cost / bestCosts_[trip] - 1);
            sum += excess;
            worst = std::max(worst, excess);
            ++scored;
        }
    }
    const auto rounded = [](double percent) { return std::round(percent * 1000) / 1000 + 0.0; };
    state.counters[name + "_mean%"] = rounded(sum / scored);
    state.counters[name + "_worst%"] = rounded(worst);
}

double PathJudge::CostOf(const Polyline& polyline) const {
    RayCanGoQuery<ListedCosts> ray;
    ray.BindToDatabase(&database_);
    ray.SetTraverseLogicUserData(&costs_);
    ray.SetComputeCostMode(ComputeCostMode::Along3dAxis);
    double cost = 0;
    for (std::size_t end = 1; end < polyline.size(); ++end) {
        ray.Initialize(polyline[end - 1], polyline[end]);
        ray.PerformQueryBlocking();
        if (ray.GetResult() != RayResult::Clear) return HUGE_VAL;
        cost += ray.GetComputedCost();
    }
    return cost;
}

}  // namespace wend::bench
