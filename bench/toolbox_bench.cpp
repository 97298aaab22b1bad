// The toolbox queries beside Detour's nearest equivalents. All start from a position, so both sides pay for
// point location. Those that Detour lacks are timed beside the searches that they replace, or alone.

#include "bench/support/detour_queries.h"
#include "bench/support/path_quality.h"
#include "bench/support/require.h"
#include "bench/support/timing.h"
#include "bench/support/workload.h"
#include "core/random.h"
#include "wend/query/clearance_queries.h"
#include "wend/query/field_queries.h"
#include "wend/query/inside_pos_from_outside_pos_query.h"
#include "wend/query/move_on_nav_mesh_query.h"
#include "wend/query/multi_destination_query.h"
#include "wend/query/prepare_costs.h"
#include "wend/query/random_point_query.h"
#include "wend/query/reachability_query.h"
#include "wend/query/sweep_queries.h"

namespace wend::bench {
namespace {

constexpr std::size_t kSpotCount = 20000;
constexpr float kLongestMove = 3;
constexpr float kLookAround = 10;
constexpr float kSnapReach = 2;
constexpr int kMostPolygons = 4096;
constexpr double kToolboxSeconds = 0.4;

/// One workload, loaded into both libraries.
struct Toolbench {
    explicit Toolbench(const Workload& loaded, bool useLandmarks)
        : workload(loaded),
          database(loaded.navData, {.useLandmarks = useLandmarks}),
          detourMesh(loaded.navData, loaded.costs),
          detour(detourMesh),
          spots(RandomSegments(loaded.navData, kSpotCount, kLongestMove)) {
        if (useLandmarks) Require(PrepareCosts<ListedCosts>(database, &workload.costs));
    }

    template <template <class> class Query>
    [[nodiscard]] Query<ListedCosts> Make() const {
        Query<ListedCosts> query;
        query.BindToDatabase(&database);
        query.SetTraverseLogicUserData(&workload.costs);
        return query;
    }

    /// `prepare(spot)` initializes Wend's query, and `askDetour(spot)` does Detour's work.
    template <class Prepare, class AskDetour>
    void Compare(benchmark::State& state, IQuery& query, const Prepare& prepare, const AskDetour& askDetour) {
        const auto ours = [&](std::size_t index) {
            prepare(spots[index]);
            query.PerformQueryBlocking();
        };
        const auto theirs = [&](std::size_t index) { askDetour(spots[index]); };
        TimeSideBySide(state, spots.size(), {"wend", ours}, {"detour", theirs}, kToolboxSeconds);
    }

    dtNavMeshQuery& Detour() { return detour.GetQuery(); }
    [[nodiscard]] const dtQueryFilter* Filter() const { return &detourMesh.GetFilter(); }

    const Workload& workload;
    Database database;
    DetourMesh detourMesh;
    DetourQueries detour;
    std::vector<Trip> spots;
    std::vector<dtPolyRef> polygons = std::vector<dtPolyRef>(kMostPolygons);
    std::vector<float> costs = std::vector<float>(kMostPolygons);
    int count = 0;
    Vec3f answer;
};

float DetourRandom() {
    static detail::Random random(1);
    return random.Between(0, 0.9999F);
}

void TimeInsidePos(benchmark::State& state, Toolbench& bench) {
    auto query = bench.Make<InsidePosFromOutsidePosQuery>();
    query.SetHookingTolerance({1, 1, kSnapReach});
    const Vec3f extents{kSnapReach, 1, kSnapReach};
    bench.Compare(
        state, query, [&](const Trip& spot) { query.Initialize(spot.to); },
        [&](const Trip& spot) {
            bench.Detour().findNearestPoly(&spot.to.x, &extents.x, bench.Filter(), bench.polygons.data(),
                                           &bench.answer.x);
        });
}

void TimeMove(benchmark::State& state, Toolbench& bench) {
    auto query = bench.Make<MoveOnNavMeshQuery>();
    bench.Compare(
        state, query, [&](const Trip& spot) { query.Initialize(spot.from, (spot.to - spot.from).Plan()); },
        [&](const Trip& spot) {
            bench.Detour().moveAlongSurface(bench.detour.Locate(spot.from), &spot.from.x, &spot.to.x,
                                            bench.Filter(), &bench.answer.x, bench.polygons.data(),
                                            &bench.count, kMostPolygons);
        });
}

void AskDetourForWall(Toolbench& bench, const Trip& spot, float radius) {
    Vec3f normal;
    bench.Detour().findDistanceToWall(bench.detour.Locate(spot.from), &spot.from.x, radius, bench.Filter(),
                                      bench.costs.data(), &bench.answer.x, &normal.x);
}

void TimeNearestBorder(benchmark::State& state, Toolbench& bench) {
    auto query = bench.Make<NearestBorderQuery>();
    bench.Compare(
        state, query, [&](const Trip& spot) { query.Initialize(spot.from, kLookAround); },
        [&](const Trip& spot) { AskDetourForWall(bench, spot, kLookAround); });
}

void TimeDiskCollision(benchmark::State& state, Toolbench& bench) {
    auto query = bench.Make<DiskCollisionQuery>();
    bench.Compare(
        state, query, [&](const Trip& spot) { query.Initialize(spot.from, 1); },
        [&](const Trip& spot) { AskDetourForWall(bench, spot, 1); });
}

/// Detour has no sweep. This is beside its ray, which has no width.
void TimeDiskSweep(benchmark::State& state, Toolbench& bench) {
    auto query = bench.Make<DiskCanGoQuery>();
    bench.Compare(
        state, query, [&](const Trip& spot) { query.Initialize(spot.from, spot.to, 0.5F); },
        [&](const Trip& spot) { bench.detour.IsRayClear(spot.from, spot.to); });
}

void TimeCostRange(benchmark::State& state, Toolbench& bench) {
    auto query = bench.Make<CostRangeQuery>();
    bench.Compare(
        state, query, [&](const Trip& spot) { query.Initialize(spot.from, kLookAround); },
        [&](const Trip& spot) {
            bench.Detour().findPolysAroundCircle(bench.detour.Locate(spot.from), &spot.from.x, kLookAround,
                                                 bench.Filter(), bench.polygons.data(), nullptr,
                                                 bench.costs.data(), &bench.count, kMostPolygons);
        });
}

void TimeRandomAnywhere(benchmark::State& state, Toolbench& bench) {
    auto query = bench.Make<RandomPointQuery>();
    bench.spots.resize(500);
    bench.Compare(
        state, query, [&](const Trip&) { query.Initialize(query.GetSeed() + 1); },
        [&](const Trip&) {
            bench.Detour().findRandomPoint(bench.Filter(), DetourRandom, bench.polygons.data(),
                                           &bench.answer.x);
        });
}

void TimeRandomInCircle(benchmark::State& state, Toolbench& bench) {
    auto query = bench.Make<RandomPointQuery>();
    bench.Compare(
        state, query,
        [&](const Trip& spot) { query.InitializeInCircle(query.GetSeed() + 1, spot.from, kLookAround); },
        [&](const Trip& spot) {
            bench.Detour().findRandomPointAroundCircle(bench.detour.Locate(spot.from), &spot.from.x,
                                                       kLookAround, bench.Filter(), DetourRandom,
                                                       bench.polygons.data(), &bench.answer.x);
        });
}

void TimeReachability(benchmark::State& state, Toolbench& bench) {
    auto query = bench.Make<ReachabilityQuery>();
    const auto ask = [&](std::size_t index) {
        query.Initialize(bench.spots[index].from, bench.spots[kSpotCount - 1 - index].from);
        query.PerformQueryBlocking();
    };
    TimeAlone(state, kSpotCount, ask, kToolboxSeconds);
}

/// The cheapest of several goals, beside one AStarQuery for each.
template <std::size_t Count>
void TimeCheapestGoal(benchmark::State& state, Toolbench& bench) {
    auto query = bench.Make<MultiDestinationQuery>();
    auto search = bench.Make<AStarQuery>();
    const auto goalOf = [&](std::size_t index, std::size_t goal) {
        return bench.spots[100 + Count * index + goal].from;
    };
    const auto atOnce = [&](std::size_t index) {
        std::array<Vec3f, Count> goals;
        for (std::size_t goal = 0; goal < Count; ++goal) goals[goal] = goalOf(index, goal);
        query.Initialize(bench.spots[index].from, goals);
        query.PerformQueryBlocking();
    };
    const auto inTurn = [&](std::size_t index) {
        for (std::size_t goal = 0; goal < Count; ++goal) {
            search.Initialize(bench.spots[index].from, goalOf(index, goal));
            search.PerformQueryBlocking();
        }
    };
    TimeSideBySide(state, 200 / Count, {"wend", atOnce}, {"astar", inTurn}, kToolboxSeconds);
}

void TimeFlowField(benchmark::State& state, Toolbench& bench) {
    auto flow = bench.Make<FlowFieldQuery>();
    flow.Initialize(bench.workload.trips.back().to);
    flow.PerformQueryBlocking();
    const double before = ThreadSeconds();
    flow.PerformQueryBlocking();
    state.counters["build_ms"] = 1e3 * (ThreadSeconds() - before);
    const auto sample = [&](std::size_t index) {
        benchmark::DoNotOptimize(flow.Sample(bench.spots[index].from));
    };
    TimeAlone(state, kSpotCount, sample, kToolboxSeconds);
}

bool RegisterToolboxCases() {
    struct Case {
        const char* name;
        void (*run)(benchmark::State&, Toolbench&);
        bool usesLandmarks = false;
    };
    std::vector<std::string> names = PlainWorkloads();
    std::ranges::copy(WeightedWorkloads(), std::back_inserter(names));
    for (const Case& one : {Case{"inside_pos", TimeInsidePos},
                            {"move", TimeMove},
                            {"nearest_border", TimeNearestBorder},
                            {"disk_collision", TimeDiskCollision},
                            {"disk_sweep", TimeDiskSweep},
                            {"cost_range", TimeCostRange},
                            {"random_anywhere", TimeRandomAnywhere},
                            {"random_in_circle", TimeRandomInCircle},
                            {"reachability", TimeReachability},
                            {"flow_sample", TimeFlowField},
                            {"cheapest_of_4", TimeCheapestGoal<4>, true},
                            {"cheapest_of_20", TimeCheapestGoal<20>, true}}) {
        for (const std::string& name : names) {
            RegisterCase("toolbox/" + name + "/" + one.name, [=](benchmark::State& state) {
                Toolbench bench(GetWorkload(name), one.usesLandmarks);
                one.run(state, bench);
            });
        }
    }
    return true;
}

[[maybe_unused]] const bool kHasToolboxCases = RegisterToolboxCases();

}  // namespace
}  // namespace wend::bench
