#include "io/io_test.h"
#include "wend/io/bake_config.h"
#include "wend/io/queries.h"

namespace wend::test {
namespace {

Result<std::vector<QueryRecord>> ReadQueryText(const std::string& text) {
    return ReadQueries(ScratchFolder().Write("q.csv", text));
}

Result<BakeConfig> ReadConfigText(const std::string& text) {
    return ReadBakeConfig(ScratchFolder().Write("b.toml", text));
}

TEST(QueryFiles, ReadAsSpreadsheetsSaveThem) {
    for (const char* text : {
             "from_x,from_y,from_z,to_x,to_y,to_z\n1234.5,-2,3.125,4,5,6\n",
             "Week 3\n\nTo Z , FROM X,from-y,FromZ,note,to_x (m),to_y\r\n,,,\r\n6,1234.5,-2,3.125,,4,5\r\n",
             "note,from_x,from_y,from_z,to_x,to_y,to_z\n\"a,\n\"\"b\",1234.5,-2,3.125,4,5,6\n",
             "sep=;\nfrom_x;from_y;from_z;to_x;to_y;to_z\n1.234,5;\u22122;3,125;4;5;6;;\n",
             "from_x\tfrom_y\tfrom_z\tto_x\tto_y\tto_z\n1\u00A0234,5\t-2\t3,125\t4\t5\t6",
             "\"from_x\",\"from_y\",\"from_z\",\"to_x\",\"to_y\",\"to_z\"\n\"1,234.5\",-2,3.125,4,5,6\n",
             "from_x  from_y from_z to_x to_y to_z\n# first\n 1.2345E+03 -2 3.125 4 5 6\n",
         }) {
        const std::vector<QueryRecord> queries = ValueOf(ReadQueryText(text));
        ASSERT_EQ(queries.size(), 1U) << text;
        EXPECT_EQ(queries[0].from, (Vec3f{1234.5F, -2, 3.125F})) << text;
        EXPECT_EQ(queries[0].to, (Vec3f{4, 5, 6})) << text;
        EXPECT_TRUE(queries[0].hasHeights);
    }
}

TEST(QueryFiles, ReadScenariosAsPointsInPlan) {
    for (const char* text :
         {"version 1\n0\tmy map.map\t6\t4\t1\t2\t5\t3\t6.5\n",
          "Version 1.0\r\n0 my map.map 6 4 1 2 5 3 6,5\r\n",
          "Title\nversion 1;;;\n;;;\n0;a.map;6;4;1;2;5;3;6,5\n", "version,1\n0,a.map,6,4,1,2,5,3,6.5"}) {
        const std::vector<QueryRecord> queries = ValueOf(ReadQueryText(text));
        ASSERT_EQ(queries.size(), 1U) << text;
        EXPECT_EQ(queries[0].from, (Vec3f{1, 0, 2}));
        EXPECT_EQ(queries[0].to, (Vec3f{5, 0, 3}));
        EXPECT_EQ(queries[0].expected, 6.5);
        EXPECT_FALSE(queries[0].hasHeights);
    }
}

TEST(QueryFiles, AreRefusedWhereAReadingWouldBeAGuess) {
    const std::string clean = "from_x,from_y,from_z,to_x,to_y,to_z\n1,2,3,4,5,6\n";
    for (const Damage& damage : std::vector<Damage>{
             {"1,2", "1,5,2", "q.csv:2: the row has 7 values, but the header has 6"},
             {"1,2", "\"1,234\",2", "'1,234' for from_x may have a decimal mark or a thousands separator"},
             {"1,2", "1 2,2", "expected a finite number for from_x"},
             {"3", "NaN", "q.csv:2: expected a finite number for from_z, but found 'NaN'"},
             {"1,2", "#DIV/0!,2", "but found '#DIV/0!'"},
             {",6", "", "no value for to_z"},
             {"to_y", "height", "q.csv:1: the header has no column to_y"},
             {"to_y", "to_x", "two columns are named to_x"},
             {"from_x,from_y,from_z,to_x,to_y,to_z\n", "", "found neither the header"},
             {"4", "\"4", "ends inside a quoted field"}}) {
        EXPECT_TRUE(IsRefusedWith(ReadQueryText(Replaced(clean, damage.from, damage.to)), damage.message));
    }
    EXPECT_TRUE(
        IsRefusedWith(ReadQueryText("version 1\n0 my map 6 4 1 2 5 3\n"), ":2: expected the nine values"));
}

TEST(BakeConfigs, SetWhatTheyNameAndKeepTheRest) {
    const std::string text = ReadBytes(SamplePath("tables/bake.toml"));
    const BakeSettings settings =
        ValueOf(ReadConfigText("\xEF\xBB\xBF# caf\xE9\r\n" + Replaced(text, "\n", "\r\n"))).settings;
    EXPECT_EQ(settings.agent, AgentShape{.radius = 0.25F});
    EXPECT_EQ(settings.unwalkableTags, std::vector<std::string>{"ramp"});
    ASSERT_TRUE(settings.sector && settings.volumes.size() == 1 && settings.links.size() == 1);
    EXPECT_EQ(settings.sector->max, (Vec2f{16, 16}));
    EXPECT_EQ(settings.volumes[0].tag, NavTag("mud", "", 0, {1, 2}));
    EXPECT_EQ(settings.volumes[0].prism.outline[1], (Vec2f{3.5F, 1}));
    EXPECT_EQ(settings.links[0],
              (LinkDesc{{1, 0, 7}, {13, 2, 3}, "link", true, 5.5F, LinkTraversalKind::Ladder}));
}

TEST(BakeConfigs, AreRefusedWithTheLineAndTheCause) {
    const std::string clean = ReadBytes(SamplePath("tables/bake.toml"));
    for (const Damage& damage : std::vector<Damage>{
             {"radius", "raduis", "b.toml:1: unknown key 'raduis'; did you mean 'radius'?"},
             {"two_way", "twoway", ":17: unknown key 'twoway' in 'link'; did you mean 'two_way'?"},
             {"0.25", "0,25", "write numbers with a decimal point"},
             {"0.25", "nan", ":1: 'radius' must be a number"},
             {"0.25", "1e9", "b.toml:1: the agent's radius is"},
             {"0.25", "-1", "must be 0 or more"},
             {"0.25", "'0.25'", "without quotes"},
             {"\"y\"", "\u201Cy\u201D", "use straight quotes"},
             {"[3.5, 1]", "[3,5, 1]", ":10: 'outline' needs a point of the form [x, z]"},
             {"[3, 3]", "[5, 1]", "b.toml:7: "},
             {"top = 2", "", ":7: 'volume' needs the key 'top'"},
             {"top = 2", "top = 2\nhole = true", "either a 'tag' or 'hole = true'"},
             {"\"ladder\"", "\"lader\"", "did you mean 'ladder'?"},
             {"flip", Replaced(std::string(100000, '.'), ".", "a.") + "a", "levels of nesting"},
             {"false", std::string(100000, '['), "levels of nesting"}}) {
        EXPECT_TRUE(IsRefusedWith(ReadConfigText(Replaced(clean, damage.from, damage.to)), damage.message));
    }
}

TEST(GeometrySets, BringTheirLevelSettingsVolumesAndLinks) {
    ScratchFolder folder;
    const std::string text = ReadBytes(SamplePath("tables/yard.gset"));
    EXPECT_TRUE(IsRefusedWith(ReadGeometrySet(folder.Write("a.gset", text)), "cannot find its level"));
    folder.Write("yard.obj", ReadBytes(SamplePath("meshes/yard.obj")));
    const auto [level, settings] = ValueOf(ReadGeometrySet(folder.PathOf("a.gset"), 2));
    EXPECT_EQ(level.indices.size(), 3U * 8);
    EXPECT_EQ(settings.agent, (AgentShape{0.5F, 4, 1, 45}));
    EXPECT_FLOAT_EQ(settings.minIslandArea, 1.6F * 1.6F);
    EXPECT_FALSE(settings.sector);
    ASSERT_TRUE(settings.volumes.size() == 1 && settings.links.size() == 1);
    EXPECT_TRUE(settings.volumes[0].tag.Is("water"));
    EXPECT_EQ(settings.volumes[0].prism.outline[1], (Vec2f{7, 2}));
    EXPECT_EQ(settings.links[0], (LinkDesc{{2, 0, 14}, {26, 4, 6}, {"jump", "", 0, {8, 5}}, true}));

    EXPECT_TRUE(
        ValueOf(ReadGeometrySet(folder.Write("a.gset", Replaced(text, "14.5", "7")))).settings.sector);
    EXPECT_TRUE(
        IsRefusedWith(ReadGeometrySet(folder.Write("a.gset", Replaced(text, "v 3", "v 4"))), "cut off"));
}

}  // namespace
}  // namespace wend::test
