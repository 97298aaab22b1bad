// What the main thread pays for swapping a 64 m sector, among its neighbours, for another bake of it.
#include "bench/support/require.h"
#include "bench/support/timing.h"
#include "support/public_data.h"
#include "wend/bake/bake.h"
#include "wend/database/database.h"
#include "wend/io/import.h"

namespace wend::bench {
namespace {

// `speedup` is what a PreparedSector gains over the bare NavData.
void CompareSwaps(benchmark::State& state, const std::string& name) {
    const LevelGeometry level = Require(ReadLevel(test::DataPath("levels/" + name + ".obj")));
    const Box3f bounds = Require(Bake(level)).GetBounds();
    const Vec3f centre = Lerp(bounds.min, bounds.max, 0.5F);
    const auto bake = [&](float x, float z, std::vector<BakeVolume> volumes) {
        const Vec2f low = centre.Plan() + Vec2f{64 * x - 32, 64 * z - 32};
        return Require(Bake(level, {.volumes = std::move(volumes), .sector = {{low, low + Vec2f{64, 64}}}}));
    };
    const Vec3f half{4, 1000, 4};
    const std::array bare{bake(0, 0, {{Prism::FromBox({centre - half, centre + half}), {}, true}}),
                          bake(0, 0, {})};
    const std::array prepared{PreparedSector(bare[0]), PreparedSector(bare[1])};

    Database database;
    const SectorId sector = Require(database.AddNavData(bare[1]));
    for (const Vec2f side : {Vec2f{1, 0}, Vec2f{-1, 0}, Vec2f{0, 1}, Vec2f{0, -1}})
        Require(database.AddNavData(bake(side.x, side.z, {})));
    database.Update();
    std::size_t version = 0;
    const auto swapWith = [&](const auto& versions) {
        return [&](std::size_t /*item*/) {
            Require(database.ReplaceNavData(sector, versions.at(version++ % 2)));
            database.Update({.upkeepSteps = 0});
        };
    };
    TimeSideBySide(state, 20, {"prepared", swapWith(prepared)}, {"bare", swapWith(bare)});
    // Under a budget, the same work is spread over updates.
    Require(database.ReplaceNavData(sector, prepared.at(version % 2)));
    for (double& longest = state.counters["longest_update_us"].value; database.HasPendingEdits();) {
        const double start = ThreadSeconds();
        database.Update({.editSteps = 10, .upkeepSteps = 0});
        longest = std::max(longest, 1e6 * (ThreadSeconds() - start));
        ++state.counters["updates"].value;
    }
    state.counters["triangles"] = static_cast<double>(bare[1].GetTriangleCount());
}

[[maybe_unused]] const bool kSwapCasesRegistered = [] {
    if (!test::HasPublicData()) return false;
    for (const std::string name : {"nav_test", "dungeon", "undulating"})
        RegisterCase("edit/swap/" + name, [name](benchmark::State& state) { CompareSwaps(state, name); });
    return true;
}();

}  // namespace
}  // namespace wend::bench
