// A steady tick of a crowd beside dtCrowd's, and how well both get their bots through.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <set>

#include "bench/support/crowd_trips.h"
#include "bench/support/detour_crowd.h"
#include "bench/support/generated_world.h"
#include "bench/support/require.h"
#include "bench/support/timing.h"
#include "bench/support/wend_crowd.h"
#include "bench/support/workload.h"
#include "core/random.h"
#include "wend/navdata/nav_data_builder.h"

namespace wend::bench {
namespace {

// The settings of Recast's demo.
constexpr BotSettings kCrowdBody{.radius = 0.4F, .maxSpeed = 3.5F, .maxAcceleration = 8};
constexpr float kBotsPerSquareMetre = 0.1F;
constexpr int kWarmUpTicks = 20;

/// Pairs seeded points, no two of which overlap, with the reachable ones that lie about `length` away.
CrowdScene MakeCrowdScene(const NavData& navData, std::size_t count, float length) {
    const Database database(navData);
    AStarQuery<> search;
    search.BindToDatabase(&database);
    search.SetHookingTolerance({.sideways = 0});
    detail::Random random(3);
    std::set<std::pair<long, long>> taken;
    CrowdScene scene{navData, {}, kCrowdBody};
    for (const Vec3f from : RandomPoints(navData, 8 * count, 11)) {
        const std::pair spot(std::lround(from.x), std::lround(from.z));
        const float angle = random.Between(0, 6.2832F);
        const Vec3f start{static_cast<float>(spot.first), from.y, static_cast<float>(spot.second)};
        search.Initialize(start, start + Vec3f{std::cos(angle), 0, std::sin(angle)} * length);
        search.PerformQueryBlocking();
        const bool isFit = search.GetResult() == PathResult::Found && search.GetPath().Length() < 2 * length;
        if (isFit && taken.insert(spot).second) scene.trips.push_back({start, search.GetDestPos()});
        if (scene.trips.size() == count) break;
    }
    Require(scene.trips.size() == count, "the mesh has no room for the crowd");
    return scene;
}

NavData CrowdGround(const std::string& name, std::size_t count) {
    if (name != "open") return GetWorkload(name).navData;
    constexpr float kTile = 16;
    const auto tiles =
        static_cast<int>(std::lround(std::sqrt(static_cast<float>(count) / kBotsPerSquareMetre) / kTile));
    NavDataBuilder builder;
    for (int row = 0; row < tiles; ++row) {
        for (int column = 0; column < tiles; ++column) {
            const float x = kTile * static_cast<float>(column);
            const float z = kTile * static_cast<float>(row);
            builder.AddPolygon({{x, 0, z}, {x + kTile, 0, z}, {x + kTile, 0, z + kTile}, {x, 0, z + kTile}});
        }
    }
    return Require(builder.Build());
}

void CompareTicks(benchmark::State& state, const std::string& ground) {
    constexpr std::size_t kCount = 10000;
    const CrowdScene scene = MakeCrowdScene(CrowdGround(ground, kCount), kCount, 40);
    WendCrowd wend(scene, 1);
    DetourCrowd detour(scene);
    const auto tickWend = [&](std::size_t) { wend.Tick(); };
    const auto tickDetour = [&](std::size_t) { detour.Tick(); };
    for (int tick = 0; tick < kWarmUpTicks; ++tick) {
        wend.Tick();
        detour.Tick();
    }
    TimeSideBySide(state, kWarmUpTicks, {"wend", tickWend}, {"detour", tickDetour}, 0);
}

void CompareOpenTrips(benchmark::State& state, const std::string& ground) {
    constexpr std::size_t kCount = 1000;
    CompareTrips(state, MakeCrowdScene(CrowdGround(ground, kCount), kCount, 30), 30);
}

/// Times by the clock on the wall, as threads need. The quickest tick is the one least disturbed.
void CompareScales(benchmark::State& state) {
    const CrowdScene small = MakeCrowdScene(CrowdGround("open", 10000), 10000, 40);
    WendCrowd one(small, 1);
    WendCrowd two(small, 2);
    WendCrowd large(MakeCrowdScene(CrowdGround("open", 100000), 100000, 40), 1);
    std::array least{HUGE_VAL, HUGE_VAL, HUGE_VAL};
    const std::array crowds{&one, &two, &large};
    for (int tick = 0; tick < 2 * kWarmUpTicks; ++tick) {
        for (std::size_t index = 0; index < crowds.size(); ++index) {
            const auto start = std::chrono::steady_clock::now();
            crowds[index]->Tick();
            const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
            if (tick >= kWarmUpTicks) least[index] = std::min(least[index], taken.count());
        }
    }
    for ([[maybe_unused]] const auto once : state) state.SetIterationTime(least[0]);
    state.counters["two_threads_speedup"] = least[0] / least[1];
    state.counters["100k_over_10k"] = least[2] / least[0];
    state.counters["bytes_per_bot"] = large.BytesPerBot();
}

bool RegisterCrowdCases() {
    std::vector<std::string> grounds{"open"};
    if (std::ranges::count(PlainWorkloads(), "iron_harvest") != 0) grounds.emplace_back("iron_harvest");
    for (const std::string& ground : grounds) {
        RegisterCase("crowd/" + ground + "/tick",
                     [=](benchmark::State& state) { CompareTicks(state, ground); });
        RegisterCase("crowd/" + ground + "/trips",
                     [=](benchmark::State& state) { CompareOpenTrips(state, ground); });
    }
    RegisterCase("crowd/open/scaling", CompareScales);
    return true;
}

[[maybe_unused]] const bool kHasCrowdCases = RegisterCrowdCases();

}  // namespace
}  // namespace wend::bench
