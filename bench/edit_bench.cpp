// A world that changes: the time of an edit beside dtTileCache, searches among volumes, and how loading,
// memory, edits and searches grow with the world.

#include "bench/support/detour_tile_cache.h"
#include "bench/support/generated_world.h"
#include "bench/support/require.h"
#include "bench/support/timing.h"
#include "bench/support/workload.h"
#include "wend/navdata/wnav.h"
#include "wend/query/astar_query.h"

namespace wend::bench {
namespace {

constexpr DatabaseBudget kEditsOnly{.upkeepSteps = 0};

Box3f DoorAt(Vec3f place) {
    return {place - Vec3f{1, 1, 0.25F}, place + Vec3f{1, 2, 0.25F}};
}

// Two edits.
void CutAndRestore(Database& database, const Box3f& door) {
    const VolumeId id = Require(database.AddTagVolume(TagVolume::Hole(Prism::FromBox(door))));
    database.Update(kEditsOnly);
    Require(database.RemoveTagVolume(id));
    database.Update(kEditsOnly);
}

void CompareDoors(benchmark::State& state, const NavData& navData) {
    Database database(navData);
    DetourTileCache cache(navData);
    const std::vector<Vec3f> places = RandomPoints(navData, 300, 1);
    const auto wend = [&](std::size_t door) { CutAndRestore(database, DoorAt(places[door])); };
    const auto detour = [&](std::size_t door) { cache.Remove(cache.AddBox(DoorAt(places[door]))); };
    TimeSideBySide(state, places.size(), {"wend", wend}, {"detour", detour});
}

void Search(AStarQuery<>& search, const Database& database, Vec3f from, Vec3f to) {
    search.BindToDatabase(&database);
    search.Initialize(from, to);
    search.PerformQueryBlocking();
}

// `speedup` is the share of their speed that searches keep.
void ComparePathsAmongVolumes(benchmark::State& state, const Workload& workload, bool asHoles) {
    const Database plain(workload.navData);
    Database edited(workload.navData);
    for (const Vec3f place : RandomPoints(workload.navData, 100, 2)) {
        Require(edited.AddTagVolume({Prism::FromBox(DoorAt(place)), "door", 0, asHoles}));
    }
    edited.Update();
    AStarQuery<> search;
    const auto on = [&](const Database& database) {
        return [&](std::size_t trip) {
            Search(search, database, workload.trips[trip].from, workload.trips[trip].to);
        };
    };
    TimeSideBySide(state, workload.trips.size(), {"edited", on(edited)}, {"plain", on(plain)});
}

// A generated world, loaded from the bytes of its sectors, with the time and memory that it took.
struct LoadedWorld {
    explicit LoadedWorld(int roomsPerSide) {
        std::vector<std::vector<std::byte>> files;
        const std::vector<NavData> sectors = GenerateSectors({.roomsPerSide = roomsPerSide});
        for (std::size_t index = 0; index < 400; ++index) {
            places.push_back(RandomPoints(sectors[index * 7919 % sectors.size()], 1, index).front());
        }
        files.reserve(sectors.size());
        for (const NavData& sector : sectors) files.push_back(EncodeNavData(sector));
        const double start = ThreadSeconds();
        for (const std::vector<std::byte>& file : files)
            Require(database.AddNavData(Require(DecodeNavData(file))));
        database.Update(kEditsOnly);
        loadSeconds = ThreadSeconds() - start;
        database.Update();
        upkeepSeconds = ThreadSeconds() - start - loadSeconds;
    }

    void Report(benchmark::State& state, const std::string& name) const {
        AStarQuery<> search;
        const double start = ThreadSeconds();
        for (std::size_t trip = 1; trip < places.size(); ++trip)
            Search(search, database, places[trip - 1], places[trip]);
        state.counters[name + "_path_us"] =
            1e6 * (ThreadSeconds() - start) / static_cast<double>(places.size() - 1);
        state.counters[name + "_triangles"] = static_cast<double>(database.GetTriangleCount());
        state.counters[name + "_load_ms"] = 1e3 * loadSeconds;
        state.counters[name + "_upkeep_ms"] = 1e3 * upkeepSeconds;
        state.counters[name + "_MB"] = 1e-6 * static_cast<double>(database.GetMemoryUsage());
    }

    Database database;
    std::vector<Vec3f> places;
    double loadSeconds = 0;
    double upkeepSeconds = 0;
};

// `speedup` is the time of an edit in the small world over that in the large one.
void CompareWorldSizes(benchmark::State& state) {
    LoadedWorld small(48);
    LoadedWorld large(152);
    small.Report(state, "small");
    large.Report(state, "large");
    const auto in = [](LoadedWorld& world) {
        return [&world](std::size_t door) { CutAndRestore(world.database, DoorAt(world.places[door])); };
    };
    TimeSideBySide(state, small.places.size(), {"large_edit", in(large)}, {"small_edit", in(small)});
}

[[maybe_unused]] const bool kEditCasesRegistered = [] {
    for (const std::string& name : PlainWorkloads()) {
        RegisterCase("edit/door/" + name,
                     [name](benchmark::State& state) { CompareDoors(state, GetWorkload(name).navData); });
        for (const bool asHoles : {false, true}) {
            RegisterCase((asHoles ? "edit/paths_among_holes/" : "edit/paths_among_tags/") + name,
                         [=](benchmark::State& state) {
                             ComparePathsAmongVolumes(state, GetWorkload(name), asHoles);
                         });
        }
    }
    RegisterCase("world_size/million_triangles", CompareWorldSizes);
    return true;
}();

}  // namespace
}  // namespace wend::bench
