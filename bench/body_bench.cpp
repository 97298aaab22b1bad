// Three sizes of body on one mesh, beside a bake for each.

#include <array>

#include "bench/support/require.h"
#include "bench/support/timing.h"
#include "core/random.h"
#include "support/public_data.h"
#include "wend/bake/bake.h"
#include "wend/io/import.h"
#include "wend/query/astar_query.h"
#include "wend/query/reachability_query.h"

namespace wend::bench {
namespace {

constexpr std::array<Body, 3> kThreeBodies{{{0.2F, 0.8F}, {0.4F, 1.8F}, {1.2F, 3}}};

NavData BakeForBody(const LevelGeometry& level, const Body& body, bool storesHeadroom) {
    return Require(Bake(level, {.agent = {.radius = body.radius, .height = body.height},
                                .tallestBody = storesHeadroom ? 0 : body.height}));
}

/// Seeded trips that the largest body can make.
std::vector<std::array<Vec3f, 2>> TripsOn(const Database& ground) {
    constexpr std::size_t kTrips = 500;
    std::vector<Vec3f> places;
    ground.ForEachTriangle([&](NavTriangle triangle) { places.push_back(triangle.GetCentre()); });
    detail::Random random(1);
    ReachabilityQuery<> reach;
    reach.BindToDatabase(&ground);
    std::vector<std::array<Vec3f, 2>> trips;
    while (trips.size() < kTrips) {
        const Vec3f from = places[random.Next() % places.size()];
        reach.Initialize(from, places[random.Next() % places.size()]);
        reach.PerformQueryBlocking();
        if (reach.GetResult() == PathResult::Found) trips.push_back({from, reach.GetDestPos()});
    }
    return trips;
}

void CompareBodies(benchmark::State& state, const std::string& file, float scale) {
    const LevelGeometry level =
        Require(ReadLevel(test::DataPath("levels/" + file), {.metresPerUnit = scale}));
    Database database(BakeForBody(level, kThreeBodies[0], true));
    const auto megabytes = [](const Database& one) {
        return static_cast<double>(one.GetMemoryUsage()) / 1e6;
    };
    state.counters["one_size_mb"] = megabytes(database);
    const auto middle = Require(database.ForBody(kThreeBodies[1]));
    const double before = ThreadSeconds();
    const auto large = Require(database.ForBody(kThreeBodies[2]));
    state.counters["fit_ms"] = 1000 * (ThreadSeconds() - before);
    state.counters["three_sizes_mb"] = megabytes(database);
    double separate = 0;
    for (std::size_t index = 0; index < kThreeBodies.size(); ++index) {
        separate += megabytes(Database(BakeForBody(level, kThreeBodies[index], false)));
        state.counters[std::to_string(index + 1) + "_bakes_mb"] = separate;
    }

    const std::vector<std::array<Vec3f, 2>> trips = TripsOn(*large);
    std::array<AStarQuery<>, 2> searches;
    searches[1].SetBody(kThreeBodies[2]);
    const auto run = [&](std::size_t side, std::size_t trip) {
        searches[side].BindToDatabase(&database);
        searches[side].Initialize(trips[trip][0], trips[trip][1]);
        searches[side].PerformQueryBlocking();
    };
    for (std::size_t turn = 0; turn < 2 * trips.size(); ++turn) {
        run(turn % 2, turn / 2);
        database.Update();
    }
    // So `speedup` is the large body's time over the small one's.
    TimeSideBySide(state, trips.size(), {"small", [&](std::size_t trip) { run(0, trip); }},
                   {"large", [&](std::size_t trip) { run(1, trip); }});
}

bool RegisterBodyCases() {
    if (!test::HasPublicData()) return false;
    for (const auto& [file, scale] : {std::pair("dungeon.obj", 1.0F),
                                      {"nav_test.obj", 1.0F},
                                      {"undulating.obj", 1.0F},
                                      {"pandora.obj", 0.1F},
                                      {"tower-big.glb", 4.0F}}) {
        RegisterCase(std::string("bodies/") + file,
                     [file, scale](benchmark::State& state) { CompareBodies(state, file, scale); });
    }
    return true;
}

[[maybe_unused]] const bool kHasBodyCases = RegisterBodyCases();

}  // namespace
}  // namespace wend::bench
