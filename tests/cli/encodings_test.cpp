#include <nlohmann/json.hpp>

#include "cli/program.h"
#include "core/utf8.h"
#include "support/utf16.h"
#include "wend/navdata/nav_data_builder.h"
#include "wend/navdata/wnav.h"

namespace wend::test {
namespace {

class EncodedFiles : public ProgramTest {
protected:
    void SetUp() override {
        folder_.Write("level.obj", "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nusemtl caf\xE9\nf 1 2 3 4\n");
    }

    std::vector<std::string> TagsOf(const std::string& nav, const std::string& before = "true") {
        return nlohmann::json::parse(Wend("info --json " + nav, before).out)["tags"];
    }
};

TEST_F(EncodedFiles, BakeAndImportTakeTheirEncoding) {
    folder_.Write("right.toml", "encoding = 'CP1252'");
    folder_.Write("wrong.toml", "encoding = 'ascii'");
    folder_.Write("level.gset", "f level.obj");
    for (const char* command : {"import level.obj --encoding cp1252", "bake level.obj --config right.toml",
                                "bake level.gset --config wrong.toml --encoding cp1252"}) {
        ASSERT_EQ(Wend(command + std::string(" -o n.wnav")).status, 0) << command;
        EXPECT_EQ(TagsOf("n.wnav"), std::vector<std::string>{"caf\u00E9"}) << command;
    }
    ExpectRefusal("import level.obj -o n.wnav", "level.obj:5: the name 'caf\\xE9' is not UTF-8");
    ExpectRefusal("bake level.obj -o n.wnav --encoding klingon", "--encoding: unknown encoding 'klingon'");
    folder_.Write("odd.toml", "\nencoding = 'klingon'");
    ExpectRefusal("bake level.obj -o n.wnav --config odd.toml", "odd.toml:2: unknown encoding");
}

TEST_F(EncodedFiles, PathAndRayTakeThatOfTheirQueries) {
    ASSERT_EQ(Wend("import level.obj --encoding cp1252 -o n.wnav").status, 0);
    folder_.Write("q.csv", AsUtf16("from_x,from_z,to_x,to_z\n1,1,4,5\n").substr(2));
    ExpectRefusal("ray n.wnav --queries q.csv", "--encoding UTF-16LE");
    EXPECT_EQ(Wend("ray n.wnav --queries q.csv --encoding UTF-16LE").out, "clear: cost 5\n");
    ExpectRefusal("path n.wnav --from 1,1 --to 4,5 --encoding cp1252", "--queries");
}

TEST_F(EncodedFiles, AScenesNamesComeThroughIconvWhole) {
    ASSERT_EQ(Wend("import level.obj --encoding cp1252 -o n.wnav").status, 0);
    const std::string scene =
        "navdata = 'n.wnav'\n[[volume]]\ntag = 'pr\xE9'\noutline = [[1, 1], [3, 1], [1, 3]]\nbottom = "
        "-1\ntop = 1\n";
    const std::vector<std::string> tags{"caf\u00E9", "pr\u00E9"};
    folder_.Write("marked.toml", AsUtf16(scene));
    EXPECT_EQ(TagsOf("marked.toml"), tags);
    for (const auto& [encoding, bytes] :
         {std::pair{"CP1252", scene}, {"UTF-16LE", AsUtf16(scene).substr(2)}}) {
        folder_.Write("old.toml", bytes);
        const ProgramRun refused = Wend("run old.toml");
        EXPECT_EQ(refused.status, 2);
        EXPECT_TRUE(refused.err.ends_with("save the file as UTF-8\n")) << refused.err;
        EXPECT_EQ(TagsOf("new.toml", std::string("iconv -f ") + encoding + " -t UTF-8 old.toml > new.toml"),
                  tags);
    }
}

TEST_F(EncodedFiles, OutputIsUtf8WhateverNamesAndPathsHold) {
    NavDataBuilder builder;
    builder.AddPolygon({{0, 0, 0}, {4, 0, 0}, {4, 0, 4}, {0, 0, 4}}, "\x91\x90");
    builder.AddPolygon({{4, 0, 0}, {8, 0, 0}, {8, 0, 4}, {4, 0, 4}}, "\x90\x85");
    ASSERT_TRUE(SaveNavData(*builder.Build(), folder_.PathOf("n.wnav")));
    EXPECT_EQ(TagsOf("n.wnav"), (std::vector<std::string>{"\\x90\\x85", "\\x91\\x90"}));

    folder_.Write("\xE9.toml", "navdata = 'n.wnav'\n[[bot]]\nfrom = [1, 0, 1]\nto = [7, 0, 1]\n");
    for (const char* command : {"info \xE9.toml", "run \xE9.toml --html r.html", "export n.wnav -o \xE9.bin",
                                "path \xE9.toml --from 1,1 --to 7,1 --explain --svg p.svg"}) {
        const ProgramRun run = Wend(command);
        EXPECT_EQ(run.status, 0) << run.err;
        EXPECT_TRUE(detail::IsUtf8(run.out + run.err)) << run.out << run.err;
    }
    EXPECT_TRUE(detail::IsUtf8(ReadBytes(folder_.PathOf("p.svg"))));
    EXPECT_TRUE(detail::IsUtf8(ReadBytes(folder_.PathOf("r.html"))));
    ExpectRefusal("info \xE9.wnav", "\\xE9.wnav");
}

}  // namespace
}  // namespace wend::test
