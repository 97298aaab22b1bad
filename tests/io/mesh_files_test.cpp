#include <tiny_obj_loader.h>

#include <cmath>
#include <map>
#include <numbers>
#include <random>

#include "io/io_test.h"
#include "support/placement.h"
#include "support/public_data.h"
#include "wend/io/export.h"
#include "wend/io/queries.h"
#include "wend/navdata/nav_data_builder.h"
#include "wend/navdata/wnav.h"

namespace wend::test {
namespace {

Result<NavData> ImportText(const std::string& name, const std::string& text,
                           const ImportSettings& settings = {}) {
    return ImportNavMesh(ScratchFolder().Write(name, text), settings);
}

std::map<std::string, double> AreasByTag(const NavData& navData) {
    std::map<std::string, double> areas;
    for (std::size_t k = 0; k < navData.GetTriangleCount(); ++k) {
        const auto [a, b, c] = navData.GetTriangle(k);
        areas[navData.GetTriangleTag(k).GetName()] += Cross(b - a, c - a).y / 2.0;
    }
    return areas;
}

TEST(MeshFiles, ReadAsTheyAreDrawn) {
    using Areas = std::map<std::string, double>;
    const auto areasOf = [](const char* name) {
        return AreasByTag(ValueOf(ImportNavMesh(SamplePath(name))));
    };
    EXPECT_EQ(areasOf("meshes/yard.obj"), (Areas{{"wet grass", 48}, {"ramp", 16}, {"door", 5}}));
    EXPECT_EQ(areasOf("meshes/two.mesh"), (Areas{{"ground", 18 + 6.75}}));
    EXPECT_EQ(areasOf("meshes/three.mesh"), (Areas{{"ground", 9}}));
    EXPECT_EQ(areasOf("meshes/marsh.map"), (Areas{{"ground", 17}, {"swamp", 3}, {"water", 1}}));
}

TEST(MeshFiles, ReadTheSameHoweverTheyWereSaved) {
    for (const std::string name : {"yard.obj", "two.mesh", "three.mesh", "marsh.map"}) {
        const std::string clean = ReadBytes(SamplePath("meshes/" + name));
        const std::vector<std::byte> expected = EncodeNavData(ValueOf(ImportText(name, clean)));
        for (const std::string& untidy :
             {Replaced(clean, "\n", "\r\n"), Replaced(clean, "\n", "\r"), "\xEF\xBB\xBF" + clean,
              Replaced(clean, "\n", " \t\n\n  "), clean.substr(0, clean.size() - 1), clean + "\x1A"}) {
            EXPECT_EQ(EncodeNavData(ValueOf(ImportText(name, untidy))), expected) << untidy;
        }
    }
}

TEST(ObjFiles, TakeEverySpellingOfAFace) {
    const std::string clean = "v 0 0 0\nv 0 0 2.5\nv 2 0 0\nusemtl caf\u00E9 floor\nf 1 2 3\n";
    const NavData expected = ValueOf(ImportText("a.obj", clean));
    EXPECT_EQ(AreasByTag(expected)["caf\u00E9 floor"], 2.5);
    for (const auto& [from, to] :
         std::vector<std::pair<std::string, std::string>>{{"f 1 2 3", "f\t-3\t-2\t-1"},
                                                          {"f 1 2 3", "f 1//1 2//1 3//1 # top"},
                                                          {"f 1 2 3", "F 3 2 1"},
                                                          {"f 1 2 3", "f 1 2 \\\n 3"},
                                                          {"f 1 2 3", "f 1 2 3\nf 2 3 1\nf 1 1 2"},
                                                          {"2.5", "+25E-1 1 0.5 0.5"},
                                                          {"2.5", "2,5"}}) {
        EXPECT_EQ(EncodeNavData(ValueOf(ImportText("A B.OBJ", Replaced(clean, from, to)))),
                  EncodeNavData(expected))
            << to;
    }
}

TEST(ObjFiles, ContinueAnyStatementAfterABackslash) {
    const std::string clean = "o slab\nv 0 0 0\nv 0 0 2.5\nv 2 0 0\nusemtl wet stone\nf 1 2 3\n";
    const std::vector<std::byte> expected = EncodeNavData(ValueOf(ImportText("a.obj", clean)));
    for (const auto& [from, to] :
         std::vector<std::pair<std::string, std::string>>{{"f 1 2 3", "f 1 2\\\n 3"},
                                                          {"f 1 2 3", "f\\\n1/1\\\r\n2/2\\ \n\\\n3/3\\"},
                                                          {"0 2.5", "0\\\n2.5\\\n"},
                                                          {"slab", "slab\nvn 0 1\\\n0\ng a\\\nb \\\nf"},
                                                          {"wet stone", "\\\nwet\\\n stone"},
                                                          {"slab", "\x95\\"},
                                                          {"slab", "slab\nmtllib C:\\art\\\n# C:\\art\\"}}) {
        EXPECT_EQ(EncodeNavData(ValueOf(ImportText("a.obj", Replaced(clean, from, to)))), expected) << to;
    }
    EXPECT_TRUE(
        IsRefusedWith(ImportText("a.obj", Replaced(clean, "2 3", "2\\\nx")), ":7: expected a vertex number"));
}

WEND_PLACED_SUITE(SpiralStairs);

TEST_P(SpiralStairs, AreJoinedHoweverOftenTheyGoRoundOneVertex) {
    const Placement& at = GetParam();
    const ScratchFolder folder;
    for (const double degrees : {100.0, 90.0, 37.0, 5.0}) {
        SCOPED_TRACE(degrees);
        const auto onStairs = [&](double step, double radius) {
            const double angle = step * degrees * std::numbers::pi / 180;
            return at.At(radius * std::cos(angle), radius * std::sin(angle), angle * radius / 8);
        };
        const int steps = static_cast<int>(1000 / degrees);
        NavDataBuilder builder;
        for (int k = 0; k < steps; ++k) builder.AddPolygon({at.At(0, 0), onStairs(k, 4), onStairs(k + 1, 4)});
        const NavData stairs = ValueOf(builder.Build());
        ASSERT_TRUE(ExportObj(stairs, folder.PathOf("a.obj")));
        for (const NavData& navData : {stairs, ValueOf(ImportNavMesh(folder.PathOf("a.obj")))}) {
            const auto onStep = [&](int k) { return Lerp(onStairs(k, 3), onStairs(k + 1, 3), 0.5F); };
            const Database database(navData);
            const Path path = ShortestPath(database, onStep(0), onStep(steps - 1));
            ASSERT_FALSE(path.IsEmpty());
            EXPECT_NEAR(path.Points().back().position.y, onStep(steps - 1).y, 0.05);
            // The way leads in to the pole, round it and out again.
            const float inAndOut =
                Distance(onStep(0), at.At(0, 0)) + Distance(at.At(0, 0), onStep(steps - 1));
            EXPECT_NEAR(path.Length(), inAndOut, 0.02 * inAndOut);
        }
    }
}

TEST(MeshFiles, AreRefusedWithTheLineAndTheCause) {
    const std::map<std::string, std::vector<Damage>> damages{
        {"yard.obj",
         {{"v 8 0 4", "v 8 nan 4",
           "yard.obj:7: expected a finite number for the vertex's y, but found 'nan'"},
          {"v 8 0 4", "v 8 0 4x", ":7: expected a finite"},
          {"v 8 0 4", "v 8 0", ":7: expected the vertex's z"},
          {"v 8 0 4\n", "v 8 0 4 ", "but found 'v'"},
          {"v 8 0 4", "v 8e6 0 4", "limit of 500 km"},
          {"v 8 0 4", "8 0 4", ":7: '8' is not an OBJ statement"},
          {"f 1 6", "f 0 6", ":16: the face names vertex 0"},
          {"f 1 6", "f 12 6", ":16: the face names vertex 12, but the file has only 11"},
          {"f 1 6", "f 4294967297 6", "vertex 4294967297"},
          {"f 1 6", "f 1x 6", "expected a vertex number"},
          {"f 1 6", "f -9 6", "before the first"},
          {"f 1 6 5", "f 1 5 6", ":16: seen from above, the face crosses itself"},
          {"8 -1 -2\n", "8", "is it cut off?"}}},
        {"two.mesh",
         {{"5 2\n", "30000000 2\n", "two.mesh:"},
          {"3 1 4 2 0 -1 -1\n", "3 1", "cut off"},
          {"3 1 4 2", "3 1 5 2", ":10: expected a vertex number from 0 to 4"}}},
        {"marsh.map",
         {{"width 6", "width 7", ":5: the row has 6 cells, but the width is 7"},
          {"height 4", "height 5", "after 4 of 5 rows"},
          {"height 4", "height 3", "more rows"},
          {"SW", "S?", ":7: the cell '?' in column 5"},
          {"4\nwidth 6", "60000\nwidth 60000", "limit of 134217728 grid cells"}}}};
    for (const auto& [name, list] : damages) {
        for (const Damage& damage : list) {
            const std::string text =
                Replaced(ReadBytes(SamplePath("meshes/" + name)), damage.from, damage.to);
            EXPECT_TRUE(IsRefusedWith(ImportText(name, text), damage.message)) << damage.to;
        }
    }
    EXPECT_TRUE(IsRefusedWith(ImportText("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"), "--up z"));
    EXPECT_TRUE(IsRefusedWith(ImportText("a.obj", "version https://git-lfs"), "Git LFS"));
    EXPECT_TRUE(IsRefusedWith(ImportNavMesh("absent.obj"), "absent.obj: cannot read"));
}

TEST(ObjLevels, KeepTheSideAndTheShapeOfConcaveFaces) {
    // An arrowhead of area 4 whose first corner does not see it all, standing upright and facing +z.
    const std::string wall = "v 4 0 0\nv 2 3 0\nv 0 0 0\nv 2 1 0\nv 1e9 0 0\nf 1 2 3 4\n";
    const std::vector<std::pair<CoordSystem, Vec3f>> cases{
        {{}, {0, 0, 4}}, {{UpAxis::Z, 0.5F}, {0, 1, 0}}, {{UpAxis::Y, 1, true}, {0, 0, -4}}};
    for (const auto& [coords, facing] : cases) {
        const LevelGeometry level = ValueOf(ReadLevel(ScratchFolder().Write("wall.obj", wall), coords));
        ASSERT_EQ(level.indices.size(), 6U);
        for (std::size_t k = 0; k < 6; k += 3) {
            const auto corner = [&](std::size_t offset) { return level.vertices[level.indices[k + offset]]; };
            EXPECT_EQ(Cross(corner(1) - corner(0), corner(2) - corner(0)), facing);
        }
    }
}

/// Cells as rows of letters. Everything outside is wall.
struct LetterGrid {
    std::vector<std::string> rows;

    [[nodiscard]] char At(int x, int z) const {
        return x < 0 || z < 0 || z >= std::ssize(rows) || x >= std::ssize(rows[0]) ? '@' : rows[z][x];
    }
    [[nodiscard]] bool TurnsAt(int x, int z) const {
        return (At(x - 1, z - 1) != At(x, z - 1) || At(x - 1, z) != At(x, z)) &&
               (At(x - 1, z - 1) != At(x - 1, z) || At(x, z - 1) != At(x, z));
    }
};

void ExpectMeshOfGrid(const LetterGrid& grid, const std::string& text) {
    const std::map<char, std::string> names{{'.', "ground"}, {'S', "swamp"}, {'W', "water"}, {'@', "wall"}};
    std::map<std::string, double> areas;
    for (const std::string& row : grid.rows) {
        for (const char cell : row) areas[names.at(cell)] += 1;
    }
    areas.erase("wall");
    const NavData navData = ValueOf(ImportText("random.map", text));
    EXPECT_EQ(AreasByTag(navData), areas) << text;
    for (std::size_t k = 0; k < navData.GetTriangleCount(); ++k) {
        const auto [a, b, c] = navData.GetTriangle(k);
        const Vec3f inside = a * 0.31F + b * 0.33F + c * 0.36F;
        EXPECT_EQ(names.at(grid.At(static_cast<int>(inside.x), static_cast<int>(inside.z))),
                  navData.GetTriangleTag(k).GetName());
        for (const Vec3f p : {a, b, c})
            EXPECT_TRUE(grid.TurnsAt(static_cast<int>(p.x), static_cast<int>(p.z)));
    }
}

TEST(MapFiles, CoverExactlyTheirCellsWithVerticesOnlyAtTurns) {
    std::mt19937 random(5);
    for (int round = 0; round < 100; ++round) {
        const std::string letters = std::string(1 + round % 4 * 8, '.') + "@@SW";
        LetterGrid grid{std::vector(1 + random() % 14, std::string(1 + random() % 14, '.'))};
        std::string text = "height " + std::to_string(grid.rows.size()) + "\nwidth " +
                           std::to_string(grid.rows[0].size()) + "\nmap\n";
        for (std::string& row : grid.rows) {
            for (char& cell : row)
                cell = &cell == grid.rows[0].data() ? '.' : letters[random() % letters.size()];
            text += row + "\n";
        }
        ExpectMeshOfGrid(grid, text);
    }
}

TEST(MapFiles, LetNoPathBetweenWallsThatTouch) {
    const Database database(ValueOf(ImportText("a.map", "height 2\nwidth 2\nmap\n.@\n@.\n")));
    EXPECT_TRUE(ShortestPath(database, {0.5F, 0, 0.5F}, {1.5F, 0, 1.5F}).IsEmpty());
}

TEST(MeshFiles, GiveThePublishedLengthsOfArena) {
    WEND_SKIP_WITHOUT_PUBLIC_DATA();
    for (const char* name : {"grids/arena.map", "meshes/arena-merged.mesh"}) {
        const Database database(ValueOf(ImportNavMesh(DataPath(name))));
        for (const QueryRecord& query : ValueOf(ReadQueries(DataPath("meshes/arena.csv")))) {
            EXPECT_NEAR(ShortestPath(database, query.from, query.to).Length(), *query.expected, 0.005);
        }
    }
}

WEND_PLACED_SUITE(ObjExport);

TEST_P(ObjExport, ImportsBackToTheSameTagsLinksAndRoutes) {
    const Placement& at = GetParam();
    const std::vector<NavTag> tags{
        "ground", "a b\nv 9 9 9 # \\", {"door", "open", 7, {1, -2, 3, 4}}, "door", "None", "\xFF%41"};
    NavDataBuilder builder;
    for (int k = 0; k < std::ssize(tags); ++k)
        builder.AddPolygon({at.At(k, 0), at.At(k + 1, 0), at.At(k + 1, 2), at.At(k, 2)}, tags[k]);
    builder.AddLink(
        {at.At(5.5, 1), at.At(0.5, 1), {"rope ladder", "", 3}, false, 0.1F, LinkTraversalKind::Ladder, 2});
    const NavData original = ValueOf(builder.Build());
    const ScratchFolder folder;
    ASSERT_TRUE(ExportObj(original, folder.PathOf("a.obj")));

    const NavData back = ValueOf(ImportNavMesh(folder.PathOf("a.obj")));
    EXPECT_TRUE(std::ranges::is_permutation(back.GetTags(), tags));
    EXPECT_TRUE(std::ranges::equal(back.GetLinks(), original.GetLinks()));
    EXPECT_NEAR(ShortestPath(Database(back), at.At(0.5, 0.5), at.At(5.5, 1.5)).Length(), std::sqrt(26),
                0.005);

    tinyobj::ObjReader otherReader;
    ASSERT_TRUE(otherReader.ParseFromFile(folder.PathOf("a.obj")));
    EXPECT_EQ(otherReader.GetAttrib().vertices.size(), 3U * 14);
    EXPECT_EQ(otherReader.GetShapes().at(0).mesh.indices.size(), 3U * 12);
}

}  // namespace
}  // namespace wend::test
