#include <filesystem>
#include <tuple>

#include "bake/plain_recast.h"
#include "fuzz_targets.h"
#include "io/detour/detour_judge.h"
#include "io/io_test.h"
#include "support/path_checks.h"
#include "support/placement.h"
#include "support/public_data.h"
#include "wend/io/export.h"
#include "wend/navdata/nav_data_builder.h"
#include "wend/navdata/wnav.h"

namespace wend::test {
namespace {

TEST(DetourImport, AgreesWithDetourOnThePublicFiles) {
    if (sizeof(dtTileRef) != 4) GTEST_SKIP() << "this Detour cannot load files with 32-bit references";
    WEND_SKIP_WITHOUT_PUBLIC_DATA();
    for (const char* name : {"detour/dungeon_32bit.bin", "detour/mesh1.bin", "detour/offmeshcons.bin"}) {
        SCOPED_TRACE(name);
        EXPECT_GT(DetourJudge(DataPath(name)).ExpectAgreement(ValueOf(ImportNavMesh(DataPath(name))), 1000),
                  200);
    }
    const NavData wide = ValueOf(ImportNavMesh(DataPath("detour/dungeon_64bit.bin")));
    EXPECT_GT(DetourJudge(DataPath("detour/dungeon_32bit.bin")).ExpectAgreement(wide, 1000), 200);
}

TEST(DetourImport, AgreesWithDetourOnLevelsThatRecastCutIntoTiles) {
    WEND_SKIP_WITHOUT_PUBLIC_DATA();
    const BakeSettings demo{.agent = {0.6F, 2, 0.9F}, .cellSize = 0.3F, .cellHeight = 0.2F};
    // The first has a detail mesh that overlaps itself, and the second a polygon 7 mm wide and 12 m long.
    for (const auto& [name, tile, at] : {std::tuple{"levels/nav_test.obj", 0, kPlacements[2]},
                                         {"levels/undulating.obj", 0, kPlacements[0]},
                                         {"levels/undulating.obj", 32, kPlacements[1]},
                                         {"levels/nav_test.obj", 16, kPlacements[3]}}) {
        SCOPED_TRACE(std::string(name) + " " + at.name);
        LevelGeometry level = ValueOf(ReadLevel(DataPath(name)));
        for (Vec3f& vertex : level.vertices) vertex = at.At(vertex.x, vertex.z, vertex.y);
        PlainRecast recast(level, demo, tile);
        const NavData navData = ValueOf(ImportDetourNavMesh(&recast.GetNavMesh()));
        EXPECT_GT(DetourJudge(recast.GetNavMesh()).ExpectAgreement(navData, 300), 50);
    }
}

TEST(DetourImport, JoinsTilesAcrossStepsAndKeepsDetailHeights) {
    const NavData navData =
        ValueOf(ImportNavMesh(SamplePath("detour/seam64.bin"), {.areaNames = {{1, "road"}}}));
    const std::vector<NavTag> tags{{"area0", "", 0, {1, 0}}, {"road", "", 0, {1, 1}}};
    EXPECT_TRUE(std::ranges::is_permutation(navData.GetTags(), tags));
    const Database database(navData);
    for (const float z : {0.2F, 1.5F, 2.0F, 2.9F}) {
        const Path path = ShortestPath(database, {2, 0, 2}, {4.5F, 0, z});
        ASSERT_FALSE(path.IsEmpty());
        // It goes straight over the seam, with points only where the height changes.
        const auto ray = PricedRay(database, path.Points().front().position, path.Points().back().position);
        EXPECT_EQ(ray.GetResult(), RayResult::Clear);
        EXPECT_NEAR(path.Length(), ray.GetComputedCost(), 0.02);
        EXPECT_FLOAT_EQ(path.Points()[0].position.y, 1);
    }
}

TEST(DetourImport, ReadsALiveMeshWithItsPresentFlags) {
    if (sizeof(dtTileRef) != 4) GTEST_SKIP() << "this Detour cannot load files with 32-bit references";
    DetourJudge judge(SamplePath("detour/yard.bin"));
    EXPECT_EQ(EncodeNavData(ValueOf(ImportDetourNavMesh(&judge.Mesh()))),
              EncodeNavData(ValueOf(ImportNavMesh(SamplePath("detour/yard.bin")))));
    const dtMeshTile* const tile = std::as_const(judge.Mesh()).getTile(0);
    for (int k = 0; k < tile->header->polyCount; ++k) {
        // The ramp, whose area is 2, is switched off.
        judge.Mesh().setPolyFlags(judge.Mesh().getPolyRefBase(tile) + k,
                                  tile->polys[k].getArea() == 2 ? 0 : 0x24);
    }
    const NavData live = ValueOf(ImportDetourNavMesh(&judge.Mesh()));
    EXPECT_NEAR(live.ComputeArea(), 48 + 5, 1e-3);
    EXPECT_EQ(live.GetTriangleTag(0).GetUserValues()[0], 0x24);
    EXPECT_EQ(live.GetLinks().size(), 1U);
    EXPECT_TRUE(IsRefusedWith(ImportDetourNavMesh(nullptr), "null"));
}

TEST(DetourImport, SaysWhatAnotherKindOfFileIs) {
    const std::string set = ReadBytes(SamplePath("detour/yard.bin"));
    const auto import = [](const std::string& bytes) {
        return ImportNavMesh(ScratchFolder().Write("a.navmesh", bytes));
    };
    EXPECT_TRUE(import(set.substr(48))) << "a bare tile";
    EXPECT_TRUE(IsRefusedWith(import("TEST" + set.substr(4)), "tile cache"));
    EXPECT_TRUE(IsRefusedWith(import("MSET" + set.substr(4)), "big-endian"));
    EXPECT_TRUE(IsRefusedWith(import(set.substr(0, 300)), "tile 1 of 1: the file is cut off"));
}

TEST(DetourImport, LoadsValidOrRefusesAfterAnyChangedByteOrCut) {
    for (const char* name : {"detour/yard.bin", "detour/seam64.bin"}) {
        const std::string sound = ReadBytes(SamplePath(name));
        for (std::size_t at = 0; at < sound.size(); ++at) {
            EXPECT_FALSE(fuzz::FuzzDetour(sound.substr(0, at))) << at;
            for (const int flipped : {0x01, 0x04, 0x40, 0x80, 0xFF}) {
                std::string changed = sound;
                changed[at] = static_cast<char>(changed[at] ^ flipped);
                EXPECT_NO_THROW(fuzz::FuzzDetour(changed)) << name << " " << at << " " << flipped;
            }
        }
    }
}

TEST(FuzzCorpus, ReplaysCleanly) {
    for (const fuzz::Target& target : fuzz::kTargets) {
        int files = 0;
        for (const auto& entry : std::filesystem::directory_iterator(SamplePath(std::string(target.name)))) {
            const std::string name = entry.path().filename().string();
            const bool isAccepted = target.run(ReadBytes(entry.path().string()));
            // These depend on the libraries of the build, and have tests of their own.
            if (name.starts_with("meshopt_") || name.starts_with("draco_")) continue;
            EXPECT_EQ(isAccepted, !name.starts_with("refused_")) << entry.path();
            ++files;
        }
        EXPECT_GT(files, 1) << target.name;
    }
}

/// Squares of 2 m on rolling ground, with some left out.
NavDataBuilder MakeSquares(const Placement& at, int side, int tagCount) {
    NavDataBuilder builder;
    std::mt19937 random(3);
    const auto corner = [&](int x, int z) { return at.At(2 * x, 2 * z, 0.1 * ((x + z) % 3)); };
    for (int k = 0; k < side * side; ++k) {
        const int x = k % side;
        const int z = k / side;
        if (random() % 4 == 0 && x != z) continue;
        builder.AddPolygon({corner(x, z), corner(x + 1, z), corner(x + 1, z + 1), corner(x, z + 1)},
                           "tag" + std::to_string(k % tagCount));
    }
    return builder;
}

WEND_PLACED_SUITE(DetourExport);

TEST_P(DetourExport, IsSearchedByDetourAndImportsBack) {
    const Placement& at = GetParam();
    NavDataBuilder builder = MakeSquares(at, 12, 3);
    builder.AddPolygon({at.At(0, 0, 5), at.At(9, 0, 5), at.At(9, 4, 5), at.At(0, 4, 5)}, "roof");
    builder.AddLink({at.At(8, 2, 5.9), at.At(11, 11), "drop", false, 3.0F});
    const NavData original = ValueOf(builder.Build());
    const ScratchFolder folder;
    const DetourExportReport report = ValueOf(ExportDetour(original, folder.PathOf("a.bin"), {{9, "roof"}}));
    EXPECT_EQ(report.areaNames,
              (std::map<int, std::string>{{0, "drop"}, {1, "tag0"}, {2, "tag1"}, {3, "tag2"}, {9, "roof"}}));
    EXPECT_EQ(report.warnings.size(), 1U);

    DetourJudge judge(folder.PathOf("a.bin"));
    EXPECT_GT(judge.ExpectAgreement(original, 200), 100);
    const std::vector<Vec3f> points = judge.StraightPath(at.At(1, 2, 5), at.At(11, 11.5));
    float planLength = 0;
    for (std::size_t k = 1; k < points.size(); ++k) planLength += PlanDistance(points[k - 1], points[k]);
    EXPECT_NEAR(planLength, 7 + std::sqrt(90) + 0.5, 0.01);
    EXPECT_TRUE(judge.StraightPath(at.At(11, 11.5), at.At(1, 2, 5)).empty());

    const NavData back = ValueOf(ImportNavMesh(folder.PathOf("a.bin"), {.areaNames = report.areaNames}));
    EXPECT_NEAR(back.ComputeArea(), original.ComputeArea(), 1e-3);
    judge.ExpectAgreement(back, 100);
}

TEST(DetourImport, WarnsInDetoursTerms) {
    NavDataBuilder builder;
    builder.AddPolygon({{0, 0, 0}, {10, 0, 0}, {10, 0, 10}, {0, 0, 10}});
    builder.AddPolygon({{2, 0, 2}, {4, 0, 2}, {2, 0, 4}}, "rug");
    builder.AddPolygon({{10.01F, 0, 2}, {12, 0, 2}, {12, 0, 8}, {10.01F, 0, 8}});
    const ScratchFolder folder;
    ValueOf(ExportDetour(ValueOf(builder.Build()), folder.PathOf("a.bin")));
    std::vector<std::string> warnings;
    ValueOf(ImportNavMesh(folder.PathOf("a.bin"),
                          {.onWarning = [&](std::string_view line) { warnings.emplace_back(line); }}));
    ASSERT_EQ(warnings.size(), 2U);
    EXPECT_NE(warnings[0].find("a.bin: polygons lie on each other at x=2."), std::string::npos)
        << warnings[0];
    EXPECT_NE(warnings[1].find("z=5 almost touch, but Detour has a wall"), std::string::npos) << warnings[1];
}

TEST(DetourExportLimits, ALargeMeshIsCutIntoTilesThatDetourJoins) {
    NavDataBuilder builder = MakeSquares(kPlacements[2], 215, 2);
    builder.AddLink({kPlacements[2].At(1, 1), kPlacements[2].At(429, 429), "rope", true});
    const NavData original = ValueOf(builder.Build());
    const ScratchFolder folder;
    ValueOf(ExportDetour(original, folder.PathOf("a.bin")));
    DetourJudge judge(folder.PathOf("a.bin"));
    EXPECT_GT(judge.Mesh().getMaxTiles(), 2);
    EXPECT_GT(judge.ExpectAgreement(original, 12), 8);
}

TEST(DetourExportLimits, TooManyTagsLeaveNoFile) {
    const ScratchFolder folder;
    EXPECT_TRUE(IsRefusedWith(ExportDetour(ValueOf(MakeSquares({}, 20, 70).Build()), folder.PathOf("a.bin")),
                              "only 64 area ids"));
    EXPECT_FALSE(std::filesystem::exists(folder.PathOf("a.bin")));
}

}  // namespace
}  // namespace wend::test
