// `wend view`, and `--level`. What the pages show is tested in a browser: see tests/viewer.
#include <filesystem>

#include "cli/program.h"

namespace wend::test {
namespace {

class View : public ProgramTest {
protected:
    void SetUp() override {
        ProgramTest::SetUp();
        folder_.Write("floor.obj", "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n");
        folder_.Write("s.toml", "navdata = 'floor.wnav'\n[[bot]]\nfrom = [1, 0, 2]\nto = [3, 0, 2]\n");
        ASSERT_EQ(Wend("import floor.obj -o floor.wnav").status, 0);
    }

    bool PageHolds(const std::string& text) {
        return ReadBytes(folder_.PathOf("page.html")).find(text) != std::string::npos;
    }
};

TEST_F(View, TakesANavMeshASceneOrAFolder) {
    EXPECT_EQ(Wend("view floor.wnav -o page.html").out, "page.html: 2 triangles, 0 links\n");
    EXPECT_TRUE(PageHolds(R"("title":"floor.wnav")"));
    EXPECT_FALSE(PageHolds(R"("level":)"));
    EXPECT_EQ(Wend("view s.toml -o page.html").status, 0);
    ASSERT_EQ(Wend("bake floor.obj --sector-size 5 -o sectors").status, 0);
    EXPECT_EQ(Wend("view sectors/ -o page.html").status, 0);
    EXPECT_TRUE(PageHolds(R"("thing":3,)")) << "four sectors";
}

TEST_F(View, ReadsTheLevelAsABakeDoes) {
    ASSERT_EQ(Wend("view floor.wnav -o page.html --level floor.obj --scale 2").status, 0);
    EXPECT_TRUE(PageHolds("18,0,18"));
    folder_.Write("bake.toml", "scale = 3\n");
    ASSERT_EQ(Wend("run s.toml --html page.html --level floor.obj --config bake.toml").status, 0);
    EXPECT_TRUE(PageHolds("27,0,27"));
}

TEST_F(View, RefusesBadInputAndWritesNothing) {
    folder_.Write("cut.wnav", ReadBytes(folder_.PathOf("floor.wnav")).substr(0, 60));
    ExpectRefusal("view cut.wnav -o page.html", "cut.wnav");
    ExpectRefusal("view floor.wnav -o page.html --level missing.obj", "missing.obj");
    ExpectRefusal("view floor.wnav -o page.html --scale 2", "it needs --level");
    ExpectRefusal("run s.toml --level floor.obj", "it needs --html");
    EXPECT_FALSE(std::filesystem::exists(folder_.PathOf("page.html")));
    ExpectRefusal("view s.toml -o floor.wnav", "would replace the input");
    ExpectRefusal("view floor.wnav -o floor.obj --level floor.obj", "would replace the input");
}

}  // namespace
}  // namespace wend::test
