#include "bench/support/workload.h"

#include <cmath>
#include <map>

#include "bench/support/generated_terrain.h"
#include "bench/support/generated_world.h"
#include "bench/support/require.h"
#include "core/random.h"
#include "support/public_data.h"
#include "wend/bake/bake.h"
#include "wend/io/import.h"
#include "wend/io/queries.h"
#include "wend/query/astar_query.h"

namespace wend::bench {
namespace {

Workload WithRandomTrips(const NavData& navData, const TagCosts& costs) {
    constexpr std::size_t kTripCount = 300;
    Workload workload{navData, costs};
    const std::vector<Vec3f> ends = RandomPoints(workload.navData, 2 * kTripCount, 1);
    for (std::size_t trip = 0; trip < kTripCount; ++trip) {
        workload.trips.push_back({ends[2 * trip], ends[2 * trip + 1]});
    }
    return workload;
}

Workload ReadWorkload(const std::string& mesh, const std::string& queries, const TagCosts& costs) {
    Workload workload{Require(ImportNavMesh(test::DataPath(mesh))), costs};
    for (const auto& row : Require(ReadQueries(test::DataPath(queries)))) {
        workload.trips.push_back({row.from, row.to, row.expected.value_or(0)});
    }
    return workload;
}

/// A level baked with the defaults, and seeded trips between connected points of it.
Workload BakeWorkload(const std::string& level) {
    constexpr std::size_t kTripCount = 300;

    Workload workload{Require(Bake(Require(ReadLevel(test::DataPath("levels/" + level + ".obj"))), {}))};
    const Database database(workload.navData, {.useLandmarks = false});
    const std::vector<Vec3f> ends = RandomPoints(workload.navData, 100 * kTripCount, 1);
    for (std::size_t end = 0; end < ends.size() && workload.trips.size() < kTripCount; end += 2) {
        if (FindPath(database, ends[end], ends[end + 1]))
            workload.trips.push_back({ends[end], ends[end + 1]});
    }
    return workload;
}

Workload MakeWorkload(const std::string& name) {
    if (name.ends_with("_baked")) return BakeWorkload(name.substr(0, name.rfind('_')));
    const bool painted = name.ends_with("_painted");
    if (name.starts_with("rooms"))
        return WithRandomTrips(GenerateWorld({.painted = painted}), painted ? PaintedCosts() : TagCosts{});
    if (name == "forest") return WithRandomTrips(GenerateForest(59), {});
    if (name == "terrain") return WithRandomTrips(GenerateTerrain(), {});
    if (name == "meadow") return WithRandomTrips(GenerateTerrain(0.2F), {});
    if (name == "dustwallowkeys_swamp4") {
        return ReadWorkload("grids/dustwallowkeys.map", "weighted/" + name + ".csv",
                            {{{"swamp", 4}, {"water", HUGE_VALF}}});
    }
    if (painted)
        return ReadWorkload("weighted/" + name + ".obj", "weighted/" + name + ".csv", PaintedCosts());
    return ReadWorkload("meshes/" + name + ".mesh", "meshes/" + name + ".csv", {});
}

}  // namespace

std::vector<std::string> PlainWorkloads() {
    if (!test::HasPublicData()) return {"rooms", "meadow", "terrain"};
    return {"rooms",  "meadow",         "terrain",       "iron_harvest",
            "aurora", "nav_test_baked", "dungeon_baked", "undulating_baked"};
}

std::vector<std::string> WeightedWorkloads() {
    if (!test::HasPublicData()) return {"rooms_painted"};
    return {"rooms_painted", "iron_harvest_painted", "aurora_painted", "dustwallowkeys_swamp4"};
}

const Workload& GetWorkload(const std::string& name) {
    static std::map<std::string, Workload> made;
    const auto found = made.find(name);
    return found != made.end() ? found->second : made.emplace(name, MakeWorkload(name)).first->second;
}

std::vector<Trip> RandomSegments(const NavData& navData, std::size_t count, float longest) {
    detail::Random random(2);
    std::vector<Trip> segments;
    for (const Vec3f from : RandomPoints(navData, count, 3)) {
        const float angle = random.Between(0, 6.2831853F);
        segments.push_back(
            {from, from + Vec3f{std::cos(angle), 0, std::sin(angle)} * random.Between(0, longest)});
    }
    return segments;
}

}  // namespace wend::bench
