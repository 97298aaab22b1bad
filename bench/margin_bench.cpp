// What a margin adds to a search, and default margins to what bots walk.

#include "bench/support/path_quality.h"
#include "bench/support/require.h"
#include "bench/support/timing.h"
#include "support/passages/level_layout.h"
#include "support/passages/lone_walks.h"
#include "support/public_data.h"
#include "wend/bake/bake.h"
#include "wend/io/import.h"
#include "wend/query/prepare_costs.h"

namespace wend::bench {
namespace {

void CompareWithTautPaths(benchmark::State& state, const Workload& workload, float margin) {
    Database database(workload.navData);
    Require(PrepareCosts<ListedCosts>(database, &workload.costs));
    AStarQuery<ListedCosts> search;
    search.BindToDatabase(&database);
    search.SetTraverseLogicUserData(&workload.costs);
    const auto find = [&](std::size_t trip, float metres) -> const Path& {
        search.Initialize(workload.trips[trip].from, workload.trips[trip].to);
        search.SetMargin(metres);
        search.PerformQueryBlocking();
        return search.GetPath();
    };
    TimeSideBySide(state, workload.trips.size(), {"margin", [&](std::size_t trip) { find(trip, margin); }},
                   {"taut", [&](std::size_t trip) { find(trip, 0); }}, 0.5);
    const auto sum = [&](float metres) {
        std::pair<double, double> costAndPoints;
        for (std::size_t trip = 0; trip < workload.trips.size(); ++trip) {
            const Path& path = find(trip, metres);
            costAndPoints.first += path.Cost();
            costAndPoints.second += static_cast<double>(path.Points().size());
        }
        return costAndPoints;
    };
    const auto [tautCost, tautPoints] = sum(0);
    const auto [cost, points] = sum(margin);
    state.counters["dearer%"] = 100 * (cost / tautCost - 1);
    state.counters["times_the_points"] = points / tautPoints;
}

void WalkLevelAlone(benchmark::State& state, const std::string& level, float metresPerUnit) {
    constexpr std::size_t kWalks = 200;
    const NavData navData = Require(
        Bake(Require(ReadLevel(test::DataPath("levels/" + level), {.metresPerUnit = metresPerUnit}))));
    const std::vector<test::passages::Walker> walkers =
        test::passages::MakeLevelLayout(navData, kWalks, 0).walkers;
    test::passages::Detours detours;
    TimeAlone(state, 1, [&](std::size_t /*item*/) { detours = WalkAlone(navData, walkers); }, 0);
    state.counters["trips"] = static_cast<double>(walkers.size());
    state.counters["arrived"] = static_cast<double>(detours.arrived);
    state.counters["mean%"] = 100 * detours.mean;
    state.counters["worst%"] = 100 * detours.worst;
}

[[maybe_unused]] const bool kMarginCasesRegistered = [] {
    std::vector<std::string> names = PlainWorkloads();
    std::ranges::copy(WeightedWorkloads(), std::back_inserter(names));
    for (const std::string& name : names) {
        RegisterCase("margin/path/" + name,
                     [=](benchmark::State& state) { CompareWithTautPaths(state, GetWorkload(name), 0.5F); });
    }
    if (!test::HasPublicData()) return true;
    using Level = std::pair<std::string, float>;
    for (const Level& level : {Level("nav_test.obj", 1), Level("dungeon.obj", 1), Level("undulating.obj", 1),
                               Level("pandora.obj", 0.1F), Level("proto-level.glb", 1),
                               Level("tower-big.glb", 4), Level("develer.obj", 1), Level("house.obj", 1)}) {
        RegisterCase("margin/walk/" + level.first,
                     [=](benchmark::State& state) { WalkLevelAlone(state, level.first, level.second); });
    }
    return true;
}();

}  // namespace
}  // namespace wend::bench
