#include "io/io_test.h"
#include "support/utf16.h"
#include "wend/io/bake_config.h"
#include "wend/io/cost_table_file.h"
#include "wend/io/grid_file.h"
#include "wend/io/queries.h"
#include "wend/navdata/wnav.h"

namespace wend::test {
namespace {

class Encodings : public ::testing::Test {
protected:
    Result<LevelGeometry> Level(const std::string& name, const std::string& bytes,
                                const char* encoding = "") {
        return ReadLevel(folder_.Write(name, bytes), {}, encoding);
    }

    static constexpr const char* kCorners = "v 0 0 0\nv 0 0 2\nv 2 0 0\n";
    // "Grass" and "water" in Shift-JIS.
    const std::string twoNames_ =
        std::string(kCorners) + "usemtl \x91\x90\nf 1 2 3\nusemtl \x90\x85\nf 1 2 3\n";
    ScratchFolder folder_;
};

TEST_F(Encodings, AKeptNameMustBeUtf8OrHaveItsEncodingNamed) {
    EXPECT_TRUE(IsRefusedWith(
        Level("a.obj", twoNames_),
        "a.obj:4: the name '\\x91\\x90' is not UTF-8; save the file as UTF-8, or pass --encoding"));
    EXPECT_EQ(ValueOf(Level("a.obj", twoNames_, "shift_jis")).tags,
              (std::vector<NavTag>{"\u8349", "\u6C34"}));
    EXPECT_TRUE(
        IsRefusedWith(Level("a.obj", "#wend: material m m caf\xE9 0 0 0 0 0\n"), ":1: the name 'caf\\xE9'"));
}

TEST_F(Encodings, BytesThatAreNotKeptDoNotMatter) {
    const std::string obj = "# \xE9\nmtllib \xE9.mtl\no \x95\x5C\ng \xFF\nusemtl unused\xE9\nusemtl mud\n" +
                            std::string(kCorners) + "f 1 2 3 # \xE9";
    EXPECT_EQ(ValueOf(Level("a.obj", obj)).tags, std::vector<NavTag>{"mud"});
    const std::string map = folder_.Write("a.map", "Caf\xE9\nheight 1\nwidth 2\nmap\n.S\n");
    EXPECT_EQ(ValueOf(ImportNavMesh(map)).ComputeArea(), 2);
}

TEST_F(Encodings, Utf16MeshesAreRefusedByNameUntilItIsGiven) {
    for (const std::string name : {"yard.obj", "two.mesh", "three.mesh", "marsh.map"}) {
        const std::string path = SamplePath("meshes/" + name);
        const std::vector<std::byte> expected = EncodeNavData(ValueOf(ImportNavMesh(path)));
        for (const bool bigEndian : {false, true}) {
            const std::string wide = AsUtf16(ReadBytes(path), bigEndian);
            const std::string marked = folder_.Write(name, wide);
            EXPECT_TRUE(IsRefusedWith(
                ImportNavMesh(marked),
                ":1: this is UTF-16, not UTF-8; save the file as UTF-8, or pass --encoding UTF-16"));
            EXPECT_EQ(EncodeNavData(ValueOf(ImportNavMesh(marked, {.encoding = "UTF-16"}))), expected);

            const std::string bare = folder_.Write(name, wide.substr(2));
            EXPECT_TRUE(IsRefusedWith(ImportNavMesh(bare), "--encoding UTF-16LE or UTF-16BE"));
            const ImportSettings settings{.encoding = bigEndian ? "UTF-16BE" : "UTF-16LE"};
            EXPECT_EQ(EncodeNavData(ValueOf(ImportNavMesh(bare, settings))), expected);
        }
    }
    const std::string grid = folder_.Write("a.map", AsUtf16("height 1\nwidth 2\nmap\n.S\n"));
    EXPECT_TRUE(ReadWalkGrid(grid, 1, {}, "UTF-16")->GetTag({1, 0}).Is("swamp"));
}

TEST_F(Encodings, AWrongEncodingIsNamed) {
    EXPECT_TRUE(IsRefusedWith(Level("a.obj", twoNames_, "klingon"), "unknown encoding 'klingon'"));
    EXPECT_TRUE(IsRefusedWith(Level("a.obj", std::string(9000, '\n') + twoNames_, "ascii"),
                              "a.obj:9004: the line holds bytes that are not 'ascii'"));
    EXPECT_TRUE(
        IsRefusedWith(Level("a.obj", AsUtf16(kCorners) + "f", "UTF-16"), "a.obj:4: the text ends inside"));
}

TEST_F(Encodings, ALastLetterThatCouldTakeAnAccentIsKept) {
    EXPECT_TRUE(
        IsRefusedWith(ReadGeometrySet(folder_.Write("a.gset", "f \xE0"), 1, "CP1255"), "level '\u05D0'"));
}

TEST_F(Encodings, GltfMindsOnlyTheNamesThatItKeeps) {
    const std::string gltf = R"({"asset": {"version": "2.0", "generator": "TOOL"},
        "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0, "name": "NODE"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 1}]}],
        "materials": [{"name": "SPARE"},
                      {"name": "mud"}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": "zero.bin", "byteLength": 36}]})";
    folder_.Write("zero.bin", std::string(36, '\0'));
    const std::string untidy =
        Replaced(Replaced(Replaced(gltf, "TOOL", "\xA9"), "NODE", "caf\xE9"), "SPARE", "\xE9");
    EXPECT_EQ(ValueOf(Level("a.gltf", untidy)).tags, std::vector<NavTag>{"mud"});

    const std::string named = Replaced(untidy, "mud", "caf\xE9");
    EXPECT_TRUE(IsRefusedWith(Level("a.gltf", named), "a.gltf:5: materials[1].name is not UTF-8"));
    EXPECT_EQ(ValueOf(Level("a.gltf", named, "CP1252")).tags, std::vector<NavTag>{"caf\u00E9"});
    EXPECT_TRUE(
        IsRefusedWith(Level("a.gltf", Replaced(gltf, "zero", "z\xE9ro")), ":8: buffers[0].uri is not UTF-8"));
    // The second byte of this character is a backslash.
    const std::string broken = Replaced(gltf, "NODE", "\x95\x5C");
    EXPECT_TRUE(IsRefusedWith(Level("a.gltf", broken), "the text is not UTF-8"));
    EXPECT_EQ(ValueOf(Level("a.gltf", broken, "CP932")).indices.size(), 3U);
}

TEST_F(Encodings, AGeometrySetPassesItsEncodingToItsLevel) {
    folder_.Write("\u8349.obj", twoNames_);
    const std::string gset = folder_.Write("a.gset", "# \xFF\nf Meshes\\\x91\x90.obj\n");
    EXPECT_TRUE(
        IsRefusedWith(ReadGeometrySet(gset),
                      "a.gset:2: cannot find its level 'Meshes/\\x91\\x90.obj', whose name is not UTF-8"));
    EXPECT_EQ(ValueOf(ReadGeometrySet(gset, 1, "CP932")).level.tags,
              (std::vector<NavTag>{"\u8349", "\u6C34"}));

    folder_.Write("wide.obj", AsUtf16(std::string(kCorners) + "f 1 2 3\n"));
    const std::string narrow = folder_.Write("b.gset", "f wide.obj\n");
    EXPECT_EQ(ValueOf(ReadGeometrySet(narrow, 1, "UTF-16")).level.indices.size(), 3U);
}

TEST_F(Encodings, QueriesAreReadAsSpreadsheetsEncodeThem) {
    const std::string table =
        "Caf\xE9\r\nnot\xE9\tfrom_x\tfrom_z\tto_x\tto_z\r\n\xFC\t1\xA0"
        "234,5\t2\t3\t4\r\n";
    const auto expectQuery = [&](const std::string& bytes, const char* encoding) {
        const std::vector<QueryRecord> queries =
            ValueOf(ReadQueries(folder_.Write("q.csv", bytes), encoding));
        ASSERT_EQ(queries.size(), 1U);
        EXPECT_EQ(queries[0].from, (Vec3f{1234.5F, 0, 2}));
        EXPECT_EQ(queries[0].to, (Vec3f{3, 0, 4}));
    };
    for (const std::string& bytes :
         {table, Replaced(table, "\xA0", "\x92"), AsUtf16(table), AsUtf16(table, true)})
        expectQuery(bytes, "");
    expectQuery(AsUtf16(table).substr(2), "UTF-16LE");
}

TEST_F(Encodings, TomlTakesAnyCommentAndMarkedUtf16) {
    const std::string toml =
        "# caf\xE9's \x01\nunwalkable = ['a#b', \"\\\"#\", \"\"\"\n#c\"\"\"] # \"\xFF\nradius = 0.25";
    for (const std::string& bytes : {toml, AsUtf16(toml), AsUtf16(toml, true)}) {
        const BakeSettings settings = ValueOf(ReadBakeConfig(folder_.Write("b.toml", bytes))).settings;
        EXPECT_EQ(settings.unwalkableTags, (std::vector<std::string>{"a#b", "\"#", "#c"}));
        EXPECT_EQ(settings.agent.radius, 0.25F);
    }
    const std::string profile = folder_.Write("p.toml", "# \xE9\nforbid = ['caf\xE9']\n");
    EXPECT_EQ(ReadCostTable(profile).GetError().message,
              profile + ":2: the line is not UTF-8; save the file as UTF-8");
}

}  // namespace
}  // namespace wend::test
