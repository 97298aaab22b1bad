// A steady tick of a crowd beside dtCrowd's, and how well both get their bots through.

#include <DetourCrowd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <set>

#include "bench/support/detour_mesh.h"
#include "bench/support/generated_world.h"
#include "bench/support/require.h"
#include "bench/support/timing.h"
#include "bench/support/workload.h"
#include "bot/bot_system.h"
#include "core/random.h"
#include "wend/navdata/nav_data_builder.h"
#include "wend/world/world.h"

namespace wend::bench {
namespace {

// The settings of Recast's demo.
constexpr BotSettings kCrowdBody{.radius = 0.4F, .maxSpeed = 3.5F, .maxAcceleration = 8};
constexpr float kCrowdTick = 0.05F;
constexpr float kBotsPerSquareMetre = 0.1F;
constexpr int kWarmUpTicks = 20;
/// dtCrowd has no notion of arriving, so for both a bot has arrived once it has been this near its goal.
constexpr float kArrivalDistance = 0.5F;

struct CrowdScene {
    NavData navData;
    std::vector<Trip> trips;
};

/// Pairs seeded points, no two of which overlap, with the reachable ones that lie about `length` away.
CrowdScene MakeCrowdScene(const NavData& navData, std::size_t count, float length) {
    const Database database(navData);
    AStarQuery<> search;
    search.BindToDatabase(&database);
    search.SetHookingTolerance({.sideways = 0});
    detail::Random random(3);
    std::set<std::pair<long, long>> taken;
    CrowdScene scene{navData, {}};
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

class WendCrowd {
public:
    WendCrowd(const CrowdScene& scene, unsigned threads) : world_({.threads = threads}) {
        world_.CreateDatabase(scene.navData);
        for (const Trip& trip : scene.trips) {
            bots_.push_back(Require(
                world_.AddBot({.position = trip.from, .settings = kCrowdBody, .updatesPosition = true})));
            Require(bots_.back().RequestPath(trip.to));
        }
        Require(world_.Update(0, {.queries = {}}));
    }

    void Tick() { Require(world_.Update(kCrowdTick)); }
    [[nodiscard]] Vec3f Position(std::size_t index) const { return bots_[index].GetPosition(); }
    [[nodiscard]] double BytesPerBot() const {
        return static_cast<double>(detail::Access::GetSystem(bots_[0])->CountFixedBytes()) /
               static_cast<double>(bots_.size());
    }

private:
    World world_;
    std::vector<Bot> bots_;
};

class DetourCrowdSide {
public:
    explicit DetourCrowdSide(const CrowdScene& scene) : mesh_(scene.navData) {
        Require(crowd_.init(static_cast<int>(scene.trips.size()), kCrowdBody.radius, &mesh_.GetNavMesh()),
                "dtCrowd failed");
        Require(dtStatusSucceed(query_.init(&mesh_.GetNavMesh(), 0xFFFF)), "dtNavMeshQuery failed");
        dtObstacleAvoidanceParams avoidance = *crowd_.getObstacleAvoidanceParams(0);
        avoidance.velBias = 0.5F;
        avoidance.adaptiveDivs = 7;
        avoidance.adaptiveRings = avoidance.adaptiveDepth = 3;
        crowd_.setObstacleAvoidanceParams(0, &avoidance);
        dtCrowdAgentParams body{};
        body.radius = kCrowdBody.radius;
        body.height = kCrowdBody.height;
        body.maxAcceleration = kCrowdBody.maxAcceleration;
        body.maxSpeed = kCrowdBody.maxSpeed;
        body.collisionQueryRange = 12 * body.radius;
        body.pathOptimizationRange = 30 * body.radius;
        body.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS |
                           DT_CROWD_OPTIMIZE_TOPO;
        for (const Trip& trip : scene.trips)
            Plan(*crowd_.getEditableAgent(crowd_.addAgent(&trip.from.x, &body)), trip.to);
    }

    void Tick() { crowd_.update(kCrowdTick, nullptr); }
    [[nodiscard]] Vec3f Position(std::size_t index) {
        const float* position = crowd_.getAgent(static_cast<int>(index))->npos;
        return {position[0], position[1], position[2]};
    }

private:
    /// dtCrowd's own planner would need thousands of ticks, so each agent is handed its corridor.
    void Plan(dtCrowdAgent& agent, Vec3f goal) {
        constexpr int kLongestCorridor = 255;
        std::array<dtPolyRef, kLongestCorridor> corridor{};
        int count = 0;
        query_.findNearestPoly(&goal.x, crowd_.getQueryHalfExtents(), &mesh_.GetFilter(), &agent.targetRef,
                               agent.targetPos);
        query_.findPath(agent.corridor.getFirstPoly(), agent.targetRef, agent.npos, agent.targetPos,
                        &mesh_.GetFilter(), corridor.data(), &count, kLongestCorridor);
        Require(agent.state == DT_CROWDAGENT_STATE_WALKING && count > 0, "dtCrowd cannot place an agent");
        agent.corridor.setCorridor(agent.targetPos, corridor.data(), count);
        agent.targetState = DT_CROWDAGENT_TARGET_VALID;
    }

    DetourMesh mesh_;
    dtNavMeshQuery query_;
    dtCrowd crowd_;
};

/// How many bots overlap another by more than a fifth of their radii together.
std::size_t CountOverlapping(std::vector<Vec3f> positions) {
    constexpr float kTooNear = 0.8F * 2 * kCrowdBody.radius;
    std::ranges::sort(positions, {}, &Vec3f::x);
    std::vector<int> overlaps(positions.size());
    for (std::size_t a = 0; a < positions.size(); ++a) {
        for (std::size_t b = a + 1; b < positions.size() && positions[b].x - positions[a].x < kTooNear; ++b) {
            if (Distance(positions[a], positions[b]) < kTooNear) overlaps[a] = overlaps[b] = 1;
        }
    }
    return static_cast<std::size_t>(std::ranges::count(overlaps, 1));
}

template <class Side>
void ReportTrips(benchmark::State& state, const std::string& name, Side& side, std::span<const Trip> trips,
                 int ticks) {
    std::vector<Vec3f> positions(trips.size());
    std::vector<int> hasArrived(trips.size());
    double arrivals = 0;
    double travelTicks = 0;
    double overlapping = 0;
    for (int tick = 1; tick <= ticks; ++tick) {
        side.Tick();
        for (std::size_t index = 0; index < trips.size(); ++index) {
            positions[index] = side.Position(index);
            if (Distance(positions[index], trips[index].to) > kArrivalDistance ||
                std::exchange(hasArrived[index], 1) != 0)
                continue;
            ++arrivals;
            travelTicks += tick;
        }
        overlapping += static_cast<double>(CountOverlapping(positions));
    }
    const auto count = static_cast<double>(trips.size());
    state.counters[name + "_arrived%"] = 100 * arrivals / count;
    state.counters[name + "_travel_s"] = kCrowdTick * travelTicks / std::max(arrivals, 1.0);
    state.counters[name + "_overlap%"] = 100 * overlapping / (count * ticks);
}

void CompareTicks(benchmark::State& state, const std::string& ground) {
    constexpr std::size_t kCount = 10000;
    const CrowdScene scene = MakeCrowdScene(CrowdGround(ground, kCount), kCount, 40);
    WendCrowd wend(scene, 1);
    DetourCrowdSide detour(scene);
    const auto tickWend = [&](std::size_t) { wend.Tick(); };
    const auto tickDetour = [&](std::size_t) { detour.Tick(); };
    for (int tick = 0; tick < kWarmUpTicks; ++tick) {
        wend.Tick();
        detour.Tick();
    }
    TimeSideBySide(state, kWarmUpTicks, {"wend", tickWend}, {"detour", tickDetour}, 0);
}

void CompareTrips(benchmark::State& state, const std::string& ground) {
    constexpr std::size_t kCount = 1000;
    constexpr int kTicks = 600;
    const CrowdScene scene = MakeCrowdScene(CrowdGround(ground, kCount), kCount, 30);
    WendCrowd wend(scene, 1);
    DetourCrowdSide detour(scene);
    for ([[maybe_unused]] const auto once : state) {
        ReportTrips(state, "wend", wend, scene.trips, kTicks);
        ReportTrips(state, "detour", detour, scene.trips, kTicks);
    }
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
                     [=](benchmark::State& state) { CompareTrips(state, ground); });
    }
    RegisterCase("crowd/open/scaling", CompareScales);
    return true;
}

[[maybe_unused]] const bool kHasCrowdCases = RegisterCrowdCases();

}  // namespace
}  // namespace wend::bench
