// Paths from positions to finished polylines, Wend beside Detour: time, and excess over the best cost.

#include <optional>

#include "bench/support/detour_queries.h"
#include "bench/support/path_quality.h"
#include "bench/support/require.h"
#include "bench/support/timing.h"
#include "wend/query/astar_query.h"
#include "wend/query/prepare_costs.h"

namespace wend::bench {
namespace {

constexpr std::size_t kTripsToLearnFrom = 10;

enum class Readiness : std::uint8_t {
    Fresh,     ///< The database has not been updated since it met the costs.
    Learnt,    ///< It has answered a few trips, with an update after each.
    Prepared,  ///< PrepareCosts() has been called.
};

struct PathCase {
    std::string workload;
    std::optional<float> tolerance;  ///< None for the default.
    Readiness readiness = Readiness::Learnt;
};

template <class Logic>
void ComparePaths(benchmark::State& state, const PathCase& setUp, UserDataOf<Logic>* userData) {
    const Workload& workload = GetWorkload(setUp.workload);
    const std::vector<Trip>& trips = workload.trips;
    Database database(workload.navData);
    AStarQuery<Logic> search;
    search.BindToDatabase(&database);
    search.SetTraverseLogicUserData(userData);
    if (setUp.tolerance) search.SetTolerance(*setUp.tolerance);
    const double start = ThreadSeconds();
    if (setUp.readiness == Readiness::Prepared)
        Require(PrepareCosts<Logic>(database, userData, PrepareMode::Now, search.GetTolerance()));
    for (std::size_t trip = 0; setUp.readiness == Readiness::Learnt && trip < kTripsToLearnFrom; ++trip) {
        const Trip& one = trips[trip * trips.size() / kTripsToLearnFrom];
        search.Initialize(one.from, one.to);
        search.PerformQueryBlocking();
        database.Update();
    }
    state.counters["prepare_ms"] = 1e3 * (ThreadSeconds() - start);
    const DetourMesh detourMesh(workload.navData, workload.costs);
    DetourQueries detour(detourMesh);

    std::vector<Polyline> wendAnswers(trips.size());
    std::vector<Polyline> detourAnswers(trips.size());
    double steps = 0;
    double searches = 0;
    const auto askWend = [&](std::size_t trip) {
        search.Initialize(trips[trip].from, trips[trip].to);
        search.PerformQueryBlocking();
        CopyPositions(search.GetPath(), wendAnswers[trip]);
        steps += static_cast<double>(search.GetStepCount());
        ++searches;
    };
    const auto askDetour = [&](std::size_t trip) {
        const std::span<const Vec3f> points = detour.FindPath(trips[trip].from, trips[trip].to);
        detourAnswers[trip].assign(points.begin(), points.end());
    };
    TimeSideBySide(state, trips.size(), {"wend", askWend}, {"detour", askDetour});

    state.counters["wend_steps"] = std::round(steps / searches);
    const PathJudge& judge = PathJudge::Of(workload);
    judge.Report(state, "wend", wendAnswers);
    judge.Report(state, "detour", detourAnswers);
}

// Detour's slower option for better paths.
void MeasureDetourAnyAngle(benchmark::State& state, const Workload& workload) {
    const DetourMesh detourMesh(workload.navData, workload.costs);
    DetourQueries detour(detourMesh);
    std::vector<Polyline> answers(workload.trips.size());
    TimeAlone(state, answers.size(), [&](std::size_t trip) {
        const std::span<const Vec3f> points =
            detour.FindAnyAnglePath(workload.trips[trip].from, workload.trips[trip].to);
        answers[trip].assign(points.begin(), points.end());
    });
    PathJudge::Of(workload).Report(state, "detour", answers);
}

// The time is that of making a database ready to query, tables included.
void MeasureLoading(benchmark::State& state, const Workload& workload) {
    std::optional<Database> database;
    TimeAlone(state, 1, [&](std::size_t) { database.emplace(workload.navData); });
    const DetourMesh detourMesh(workload.navData);
    state.counters["triangles"] = static_cast<double>(database->GetTriangleCount());
    state.counters["wend_MB"] = 1e-6 * static_cast<double>(database->GetMemoryUsage());
    state.counters["detour_polygons"] = detourMesh.GetPolygonCount();
    state.counters["detour_MB"] = 1e-6 * static_cast<double>(detourMesh.GetMemoryUsage());
}

void RegisterAnyAngleCase(const std::string& workload) {
    RegisterCase("detour_any_angle/" + workload,
                 [=](benchmark::State& state) { MeasureDetourAnyAngle(state, GetWorkload(workload)); });
}

bool RegisterPathCases() {
    const std::initializer_list<std::pair<std::string, std::optional<float>>> tolerances{
        {"/exact", 0.0F}, {"/default", std::nullopt}};
    std::vector<std::string> plain = PlainWorkloads();
    plain.emplace_back("forest");
    for (const std::string& name : plain) {
        for (const auto& [suffix, tolerance] : tolerances) {
            RegisterCase("path/" + name + suffix,
                         [setUp = PathCase{name, tolerance}](benchmark::State& state) {
                             ComparePaths<DefaultTraverseLogic>(state, setUp, nullptr);
                         });
        }
        RegisterAnyAngleCase(name);
        RegisterCase("load/" + name,
                     [=](benchmark::State& state) { MeasureLoading(state, GetWorkload(name)); });
    }
    for (const std::string& name : WeightedWorkloads()) {
        for (const auto& [suffix, setUp] :
             {std::pair("/exact/prepared", PathCase{name, 0.0F, Readiness::Prepared}),
              std::pair("/default/prepared", PathCase{name, {}, Readiness::Prepared}),
              std::pair("/default/learnt", PathCase{name, {}, Readiness::Learnt}),
              std::pair("/default/fresh", PathCase{name, {}, Readiness::Fresh})}) {
            RegisterCase("path/" + name + suffix, [one = setUp](benchmark::State& state) {
                ComparePaths<ListedCosts>(state, one, &GetWorkload(one.workload).costs);
            });
        }
        RegisterAnyAngleCase(name);
    }
    return true;
}

[[maybe_unused]] const bool kHasPathCases = RegisterPathCases();

}  // namespace
}  // namespace wend::bench
