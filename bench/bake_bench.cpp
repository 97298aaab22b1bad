// Baking beside plain tiled Recast, on two threads, at ten times the size, and again in a box.
#include <chrono>
#include <fstream>
#include <random>

#include "bake/plain_recast.h"
#include "bench/support/require.h"
#include "bench/support/timing.h"
#include "support/public_data.h"
#include "wend/bake/rebake.h"
#include "wend/io/import.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace wend::bench {
namespace {

// The default cell size, and for Recast a cell height of half that.
const BakeSettings kBakeSettings{.cellSize = 136.0F / 1024, .cellHeight = 0.4F / 6};
constexpr int kRecastTileCells = 128;

/// Hills with patches of four materials and scattered pillars.
LevelGeometry GenerateHills() {
    constexpr std::uint32_t kSide = 100;
    LevelGeometry level{.tags = {"ground", "grass", "sand", "mud"}};
    std::mt19937 random(1);
    const auto addQuad = [&](const std::array<Vec3f, 4>& corners, std::uint32_t tag) {
        for (const std::size_t corner : {0, 1, 2, 0, 2, 3}) {
            level.indices.push_back(static_cast<std::uint32_t>(level.vertices.size()));
            level.vertices.push_back(corners[corner]);
        }
        level.triangleTags.insert(level.triangleTags.end(), 2, tag);
    };
    for (std::uint32_t square = 0; square < kSide * kSide; ++square) {
        const std::uint32_t column = square % kSide;
        const std::uint32_t row = square / kSide;
        const auto at = [&](std::uint32_t right, std::uint32_t ahead) {
            const auto x = static_cast<float>(column + right);
            const auto z = static_cast<float>(row + ahead);
            return Vec3f{x, 2 * std::sin(x / 9) * std::cos(z / 7), z};
        };
        const std::array corners{at(0, 0), at(0, 1), at(1, 1), at(1, 0)};
        addQuad(corners, (column / 13 + row / 9) % 4);
        if (random() % 40 != 0) continue;
        const Vec3f up{0, 3, 0};
        for (std::size_t k = 0; k < 4; ++k) {
            addQuad({corners[k], corners[(k + 1) % 4], corners[(k + 1) % 4] + up, corners[k] + up}, 0);
        }
    }
    return level;
}

LevelGeometry LevelNamed(const std::string& name) {
    if (name == "hills") return GenerateHills();
    return Require(ReadLevel(test::DataPath("levels/" + name + ".obj"),
                             {.metresPerUnit = name == "pandora" ? 0.1F : 1}));
}

/// Copies of a level side by side, five to a row.
LevelGeometry Repeated(const LevelGeometry& level, int copies) {
    Box3f bounds;
    for (const Vec3f vertex : level.vertices) bounds.Include(vertex);
    const Vec3f pitch = bounds.max - bounds.min + Vec3f{2, 0, 2};
    LevelGeometry all{.tags = level.tags};
    for (int copy = 0; copy < copies; ++copy) {
        const int row = copy / 5;
        const Vec3f shift{pitch.x * static_cast<float>(copy % 5), 0, pitch.z * static_cast<float>(row)};
        for (const std::uint32_t index : level.indices)
            all.indices.push_back(index + static_cast<std::uint32_t>(all.vertices.size()));
        for (const Vec3f vertex : level.vertices) all.vertices.push_back(vertex + shift);
        all.triangleTags.insert(all.triangleTags.end(), level.triangleTags.begin(), level.triangleTags.end());
    }
    return all;
}

double WallSecondsToBake(const LevelGeometry& level, const BakeSettings& settings) {
    const auto start = std::chrono::steady_clock::now();
    Require(Bake(level, settings));
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// A figure of this process from Linux, in megabytes. Zero elsewhere.
double ProcessMegabytes(const std::string& key) {
    std::ifstream status("/proc/self/status");
    double kilobytes = 0;
    for (std::string word; status >> word;) {
        if (word == key) status >> kilobytes;
    }
    return kilobytes / 1024;
}

struct BakeCost {
    double seconds;
    double megabytes;  ///< The peak, beyond what was in use before.
};

BakeCost MeasureBake(const LevelGeometry& level) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
    std::ofstream("/proc/self/clear_refs") << 5;  // Resets the peak.
    const double before = ProcessMegabytes("VmRSS:");
    const double start = ThreadSeconds();
    Require(Bake(level, kBakeSettings));
    return {ThreadSeconds() - start, ProcessMegabytes("VmHWM:") - before};
}

void CompareBakeWithRecast(benchmark::State& state, const LevelGeometry& level) {
    std::size_t triangles = 0;
    std::size_t recastTriangles = 0;
    const auto wend = [&](std::size_t) {
        triangles = Require(Bake(level, kBakeSettings)).GetTriangleCount();
    };
    const auto recast = [&](std::size_t) {
        recastTriangles = test::PlainRecast(level, kBakeSettings, kRecastTileCells).CountTriangles();
    };
    TimeSideBySide(state, 1, {"wend", wend}, {"recast", recast});
    state.counters["triangles"] = static_cast<double>(triangles);
    state.counters["recast_triangles"] = static_cast<double>(recastTriangles);
}

void CompareBakeThreads(benchmark::State& state, const LevelGeometry& level) {
    const auto pool = MakeThreadPool(2);
    BakeSettings threaded = kBakeSettings;
    threaded.jobs = pool.get();
    double one = HUGE_VAL;
    double two = HUGE_VAL;
    for ([[maybe_unused]] const auto iteration : state) {
        for (int round = 0; round < 3; ++round) {
            one = std::min(one, WallSecondsToBake(level, kBakeSettings));
            two = std::min(two, WallSecondsToBake(level, threaded));
        }
        state.SetIterationTime(two);
    }
    state.counters["speedup"] = one / two;
}

void CompareBakeSizes(benchmark::State& state, const LevelGeometry& level) {
    const LevelGeometry tenfold = Repeated(level, 10);
    for ([[maybe_unused]] const auto iteration : state) {
        const BakeCost small = MeasureBake(level);
        const BakeCost large = MeasureBake(tenfold);
        state.SetIterationTime(large.seconds);
        state.counters["time_ratio"] = large.seconds / small.seconds;
        state.counters["small_mb"] = small.megabytes;
        state.counters["large_mb"] = large.megabytes;
    }
}

/// A sector of 64 m in the middle of the level, against boxes of 8 m all over its ground.
void CompareRebake(benchmark::State& state, const LevelGeometry& level, LinkGeneration links) {
    constexpr std::size_t kBoxes = 12;
    const Box3f bounds = Require(Bake(level)).GetBounds();
    const Vec2f middle = Lerp(bounds.min, bounds.max, 0.5F).Plan();
    const BakeSettings settings{.generatedLinks = links,
                                .sector = {{middle - Vec2f{32, 32}, middle + Vec2f{32, 32}}}};
    const NavData sector = Require(Bake(level, settings));
    const auto rebake = [&](std::size_t box) {
        const Vec3f centre = sector.GetTriangle(box * sector.GetTriangleCount() / kBoxes)[0];
        Require(Rebake(sector, level, {centre - Vec3f{4, 4, 4}, centre + Vec3f{4, 4, 4}}, settings));
    };
    TimeSideBySide(state, kBoxes, {"box", rebake},
                   {"sector", [&](std::size_t) { Require(Bake(level, settings)); }});
}

bool RegisterBakeCases() {
    const auto add = [](const std::string& name, const char* kind,
                        void (*run)(benchmark::State&, const LevelGeometry&)) {
        RegisterCase("bake/" + name + kind, [=](benchmark::State& state) { run(state, LevelNamed(name)); });
    };
    std::vector<std::string> names{"hills"};
    if (test::HasPublicData()) names.insert(names.end(), {"nav_test", "dungeon", "undulating", "pandora"});
    for (const std::string& name : names) {
        add(name, "/recast", CompareBakeWithRecast);
        add(name, "/two_threads", CompareBakeThreads);
        add(name, "/box",
            [](benchmark::State& state, const LevelGeometry& level) { CompareRebake(state, level, {}); });
        add(name, "/box_with_links", [](benchmark::State& state, const LevelGeometry& level) {
            CompareRebake(state, level, {3, 2, 2});
        });
    }
    add(names.back(), "/ten_times", CompareBakeSizes);
    return true;
}

[[maybe_unused]] const bool kHasBakeCases = RegisterBakeCases();

}  // namespace
}  // namespace wend::bench
