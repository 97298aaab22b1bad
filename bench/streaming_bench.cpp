// A world that streams, beside Detour's tiles: what its frames cost, how well a time limit holds, how fast
// its paths stay, and what a million triangles take.

#include <algorithm>
#include <array>
#include <numeric>

#include "bench/support/detour_crowd.h"
#include "bench/support/detour_queries.h"
#include "bench/support/generated_world.h"
#include "bench/support/require.h"
#include "bench/support/timing.h"
#include "core/random.h"
#include "wend/bot/navigator.h"
#include "wend/database/threat_cost_map.h"
#include "wend/query/astar_query.h"
#include "wend/world/world.h"

namespace wend::bench {
namespace {

constexpr int kUpdatesPerSecond = 30;
constexpr float kFrameSeconds = 1.0F / kUpdatesPerSecond;

/// A point by a corner of a room, where no box stands.
Vec3f InRoom(std::uint32_t column, std::uint32_t row) {
    return {kRoomPitch * static_cast<float>(column) + 1, 0, kRoomPitch * static_cast<float>(row) + 1};
}

template <class Work>
double SecondsFor(const Work& work) {
    const double start = ThreadSeconds();
    work();
    return ThreadSeconds() - start;
}

double MeanOf(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

void ReportSpread(benchmark::State& state, const std::string& name, std::vector<double> seconds) {
    std::ranges::sort(seconds);
    state.counters[name + "_mean_ms"] = 1e3 * MeanOf(seconds);
    state.counters[name + "_p99.9_ms"] = 1e3 * seconds[(seconds.size() - 1) * 999 / 1000];
    state.counters[name + "_worst_ms"] = 1e3 * seconds.back();
}

/// Nine sectors of 64 m follow a player to and fro at 6 m/s, and 50 bots wander among them.
class Roaming {
public:
    static constexpr std::uint32_t kRooms = 4;  ///< Along the side of a sector.
    static constexpr std::uint32_t kColumns = 8;
    static constexpr std::uint32_t kRows = 3;
    static constexpr std::size_t kSectors = std::size_t{kColumns} * kRows;
    static constexpr int kBots = 50;

    static std::vector<NavData> MakeSectors() {
        std::vector<NavData> sectors =
            GenerateSectors({.roomsPerSide = kColumns * kRooms, .painted = true}, kRooms);
        sectors.resize(kSectors);
        return sectors;
    }

    /// Gives one frame's orders.
    template <class Side>
    void Play(Side& side) {
        constexpr int kUpdatesPerSector = 320;
        if (++update_ % kUpdatesPerSector == 0) {
            if (first_ == 0 || first_ + 3 == kColumns) isGoingOut_ = first_ == 0;
            const std::uint32_t behind = isGoingOut_ ? first_ : first_ + 2;
            const std::uint32_t ahead = isGoingOut_ ? first_++ + 3 : --first_;
            for (std::uint32_t row = 0; row < kRows; ++row) {
                side.SetLoaded(row * kColumns + behind, false);
                side.SetLoaded(row * kColumns + ahead, true);
            }
        }
        if (update_ % 2 != 0) return;
        const Vec3f from = Place(random_);
        side.Send(update_ / 2 % kBots, from, Place(random_));
    }
    [[nodiscard]] bool IsLoaded(std::size_t sector) const { return sector % kColumns - first_ < 3; }
    [[nodiscard]] Vec3f Place(detail::Random& random) const {
        const std::uint32_t column = first_ * kRooms + random.Below(std::size_t{3} * kRooms);
        return InRoom(column, random.Below(std::size_t{kRows} * kRooms));
    }
    [[nodiscard]] int CountUpdates() const { return update_; }

private:
    detail::Random random_{1};
    std::uint32_t first_ = 0;  ///< The first of the three columns that are loaded.
    bool isGoingOut_ = true;
    int update_ = 0;
};

class WendRoaming {
public:
    /// In a busy world a crate moves three times a second, and a link and a threat once.
    WendRoaming(std::span<const NavData> sectors, bool isBusy)
        : sectors_(sectors), database_(world_.CreateDatabase()), isBusy_(isBusy) {
        for (std::size_t sector = 0; sector < sectors.size(); ++sector) {
            if (script_.IsLoaded(sector)) SetLoaded(sector, true);
        }
        if (isBusy) {
            for (ObstacleId& crate : crates_) crate = Require(database_.AddObstacle(Crate()));
            threats_.BindToDatabase(&database_);
        }
        database_.Update();
    }

    void SetLoaded(std::size_t sector, bool isLoaded) {
        if (isLoaded) {
            ids_[sector] = Require(database_.AddNavData(sectors_[sector]));
        } else {
            Require(database_.RemoveNavData(ids_[sector]));
        }
    }
    void Send(int bot, Vec3f from, Vec3f to) {
        Navigator& navigator = navigators_[bot];
        if (navigator.GetBot()) Require(world_.RemoveBot(navigator.GetBot()));
        navigator = Navigator(Require(world_.AddBot({.position = from, .updatesPosition = true})));
        Require(navigator.MoveTo(to));
    }
    void Play() {
        script_.Play(*this);
        if (isBusy_) Edit(script_.CountUpdates());
    }
    [[nodiscard]] World& GetWorld() { return world_; }

private:
    BoxObstacle Crate() {
        const Vec3f place = script_.Place(random_);
        return {.position = place + Vec3f{random_.Between(2, 12), 0, random_.Between(2, 12)},
                .yaw = random_.Between(0, 3),
                .cutsMesh = true};
    }
    void Edit(int update) {
        if (update % 10 == 0) Require(database_.SetObstacle(crates_[update / 10 % crates_.size()], Crate()));
        if (update % kUpdatesPerSecond == 7) {
            if (link_) Require(database_.GetNavGraph().RemoveLink(link_));
            const Vec3f from = script_.Place(random_);
            link_ = Require(database_.GetNavGraph().AddLink({.from = from, .to = from + Vec3f{0, 0, 2}}));
        }
        if (update % kUpdatesPerSecond == 22)
            Require(
                threats_.SetThreats(std::array{Threat{.position = script_.Place(random_) + Vec3f{5, 0, 5}}}));
    }

    std::span<const NavData> sectors_;
    Roaming script_;
    World world_;
    Database& database_;
    bool isBusy_;
    ThreatCostMap threats_;
    detail::Random random_{2};
    std::array<SectorId, Roaming::kSectors> ids_{};
    std::array<ObstacleId, 20> crates_{};
    std::array<Navigator, Roaming::kBots> navigators_;
    LinkId link_;
};

/// dtCrowd with its own planner, which takes at most 100 steps a frame.
class DetourRoaming {
public:
    explicit DetourRoaming(std::span<const NavData> sectors) : mesh_(sectors, Roaming::kRooms * kRoomPitch) {
        for (std::size_t sector = 0; sector < sectors.size(); ++sector) {
            if (!script_.IsLoaded(sector)) SetLoaded(sector, false);
        }
        Require(crowd_.init(Roaming::kBots, body_.radius, &mesh_.GetNavMesh()), "dtCrowd failed");
        agents_.fill(-1);
    }

    void SetLoaded(std::size_t sector, bool isLoaded) { mesh_.SetLoaded(sector, isLoaded); }
    void Send(int bot, Vec3f from, Vec3f to) {
        crowd_.removeAgent(agents_[bot]);
        agents_[bot] = crowd_.addAgent(&from.x, &body_);
        dtPolyRef goal = 0;
        crowd_.getNavMeshQuery()->findNearestPoly(&to.x, crowd_.getQueryHalfExtents(), &mesh_.GetFilter(),
                                                  &goal, nullptr);
        Require(crowd_.requestMoveTarget(agents_[bot], goal, &to.x), "dtCrowd refuses a goal");
    }
    void RunFrame() {
        script_.Play(*this);
        crowd_.update(kFrameSeconds, nullptr);
    }

private:
    Roaming script_;
    DetourMesh mesh_;
    dtCrowd crowd_;
    dtCrowdAgentParams body_ = DetourAgentFor({});
    std::array<int, Roaming::kBots> agents_{};
};

// A frame is the game's calls and the update. The work is what a time limit bounds.
void CompareFrames(benchmark::State& state, const WorldBudget& budget, bool isBusy) {
    constexpr int kUpdates = 10000;
    const std::vector<NavData> sectors = Roaming::MakeSectors();
    WendRoaming wend(sectors, isBusy);
    DetourRoaming detour(sectors);
    std::vector<double> frames;
    std::vector<double> work;
    std::vector<double> detourFrames;
    std::size_t mostWaiting = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        for (int update = 0; update < kUpdates; ++update) {
            const double playing = SecondsFor([&] { wend.Play(); });
            const double updating =
                SecondsFor([&] { Require(wend.GetWorld().Update(kFrameSeconds, budget)); });
            const WorldStats stats = wend.GetWorld().GetUpdateStats();
            // Both are upper bounds: the phases are timed by the wall, and the update includes steering.
            const std::chrono::duration<double> phases =
                stats.edits.time + stats.upkeep.time + stats.planning.time;
            work.push_back(std::min(updating, phases.count()));
            frames.push_back(playing + updating);
            mostWaiting = std::max(mostWaiting, stats.planning.waiting);
            if (!isBusy) detourFrames.push_back(SecondsFor([&] { detour.RunFrame(); }));
        }
        state.SetIterationTime(MeanOf(frames));
    }
    ReportSpread(state, "wend_frame", frames);
    ReportSpread(state, "wend_work", work);
    if (!isBusy) ReportSpread(state, "detour_frame", detourFrames);
    state.counters["most_plans_waiting"] = static_cast<double>(mostWaiting);
}

constexpr std::uint32_t kRoomsPerSector = 8;

double TimeTrip(AStarQuery<>& search, const Database& database, Vec3f from, Vec3f to) {
    const double seconds = SecondsFor([&] {
        search.BindToDatabase(&database);
        search.Initialize(from, to);
        search.PerformQueryBlocking();
    });
    Require(search.GetResult() == PathResult::Found, "a trip has no path");
    return seconds;
}

/// Loads all sectors, and does the upkeep that they and a first search call for.
std::vector<SectorId> LoadAndSettle(Database& database, std::span<const NavData> sectors) {
    std::vector<SectorId> ids;
    for (const NavData& sector : sectors) ids.push_back(Require(database.AddNavData(sector)));
    database.Update();
    AStarQuery<> search;
    TimeTrip(search, database, InRoom(0, 0), InRoom(40, 30));
    database.Update();
    return ids;
}

// The same trips run in a settled database, a streaming one and Detour after each update. The sectors that
// come and go lie along one side of the world, and no trip needs them.
void ComparePathsWhileStreaming(benchmark::State& state) {
    constexpr std::size_t kSide = 6;
    constexpr int kSeconds = 12;
    const std::vector<NavData> sectors =
        GenerateSectors({.roomsPerSide = kSide * kRoomsPerSector}, kRoomsPerSector);
    Database settled;
    Database streaming;
    LoadAndSettle(settled, sectors);
    std::vector<SectorId> ids = LoadAndSettle(streaming, sectors);
    const DetourMesh detourMesh(sectors, kRoomsPerSector * kRoomPitch);
    DetourQueries detour(detourMesh);
    detail::Random random(1);
    const auto place = [&] {
        const std::uint32_t column = random.Below(kSide * kRoomsPerSector);
        return InRoom(column, random.Below((kSide - 1) * kRoomsPerSector));
    };
    const auto stream = [&](int update) {
        const std::size_t turn = sectors.size() - 1 - update / kUpdatesPerSecond % kSide;
        if (update % kUpdatesPerSecond == 0) Require(streaming.RemoveNavData(ids[turn]));
        if (update % kUpdatesPerSecond == 5) ids[turn] = Require(streaming.AddNavData(sectors[turn]));
        if (update % kUpdatesPerSecond == 20) {
            const Vec3f from = place();
            Require(streaming.GetNavGraph().AddLink({.from = from, .to = from + Vec3f{0, 0, 2}}));
        }
        streaming.Update(WorldBudget{}.database);
    };
    std::array<AStarQuery<>, 2> searches;
    std::vector<double> settledTimes;
    std::vector<double> streamingTimes;
    std::vector<double> detourTimes;
    for ([[maybe_unused]] const auto iteration : state) {
        for (int update = 0; update < kSeconds * kUpdatesPerSecond; ++update) {
            stream(update);
            for (int trip = 0; trip < 4; ++trip) {
                const Vec3f from = place();
                const Vec3f to = place();
                settledTimes.push_back(TimeTrip(searches[0], settled, from, to));
                streamingTimes.push_back(TimeTrip(searches[1], streaming, from, to));
                detourTimes.push_back(
                    SecondsFor([&] { Require(!detour.FindPath(from, to).empty(), "Detour finds no path"); }));
            }
        }
        state.SetIterationTime(MeanOf(streamingTimes));
    }
    state.counters["triangles"] = static_cast<double>(settled.GetTriangleCount());
    state.counters["settled_us"] = 1e6 * MeanOf(settledTimes);
    state.counters["streaming_us"] = 1e6 * MeanOf(streamingTimes);
    state.counters["detour_us"] = 1e6 * MeanOf(detourTimes);
    state.counters["share_kept"] = MeanOf(settledTimes) / MeanOf(streamingTimes);
    state.counters["speedup"] = MeanOf(detourTimes) / MeanOf(streamingTimes);
}

// A crossing runs from one side of the world to the other. Detour's time includes the searches that use up
// its nodes and fail.
void CompareMillionTriangles(benchmark::State& state) {
    constexpr std::uint32_t kRoomsPerSide = 152;
    constexpr int kCrossings = 50;
    const std::vector<NavData> sectors = GenerateSectors({.roomsPerSide = kRoomsPerSide}, kRoomsPerSector);
    Database database;
    state.counters["wend_ready_ms"] = 1e3 * SecondsFor([&] { LoadAndSettle(database, sectors); });
    DetourMesh detourMesh(sectors, kRoomsPerSector * kRoomPitch);
    const auto setAll = [&](bool isLoaded) {
        for (std::size_t sector = 0; sector < sectors.size(); ++sector)
            detourMesh.SetLoaded(sector, isLoaded);
    };
    setAll(false);
    state.counters["detour_ready_ms"] = 1e3 * SecondsFor([&] { setAll(true); });

    DetourQueries detour(detourMesh);
    detail::Random random(1);
    std::vector<Vec3f> ends;
    ends.reserve(std::size_t{2} * kCrossings);
    for (int end = 0; end < 2 * kCrossings; ++end)
        ends.push_back(InRoom(end % 2 * (kRoomsPerSide - 1), random.Below(kRoomsPerSide)));
    AStarQuery<> search;
    std::vector<bool> hasFailed(kCrossings);
    const auto askWend = [&](std::size_t trip) {
        TimeTrip(search, database, ends[2 * trip], ends[2 * trip + 1]);
    };
    const auto askDetour = [&](std::size_t trip) {
        hasFailed[trip] = detour.FindPath(ends[2 * trip], ends[2 * trip + 1]).empty();
    };
    TimeSideBySide(state, kCrossings, {"wend", askWend}, {"detour", askDetour});
    if (std::find(hasFailed.begin(), hasFailed.end(), true) != hasFailed.end())
        state.counters.erase("speedup");
    state.counters["detour_failed%"] =
        100.0 * static_cast<double>(std::count(hasFailed.begin(), hasFailed.end(), true)) / kCrossings;
    state.counters["triangles"] = static_cast<double>(database.GetTriangleCount());
    state.counters["wend_MB"] = 1e-6 * static_cast<double>(database.GetMemoryUsage());
    state.counters["detour_MB"] = 1e-6 * static_cast<double>(detourMesh.GetMemoryUsage());
}

[[maybe_unused]] const bool kStreamingCasesRegistered = [] {
    for (const bool isBusy : {false, true}) {
        const std::string name = isBusy ? "streaming/frames_with_edits/" : "streaming/frames/";
        RegisterCase(name + "default", [=](benchmark::State& state) { CompareFrames(state, {}, isBusy); });
        RegisterCase(name + "1ms", [=](benchmark::State& state) {
            CompareFrames(state, {.time = std::chrono::milliseconds(1)}, isBusy);
        });
    }
    RegisterCase("streaming/paths", ComparePathsWhileStreaming);
    RegisterCase("streaming/million_triangles", CompareMillionTriangles);
    return true;
}();

}  // namespace
}  // namespace wend::bench
