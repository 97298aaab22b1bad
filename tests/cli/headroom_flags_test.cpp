#include <nlohmann/json.hpp>

#include "cli/program.h"

namespace wend::test {
namespace {

class HeadroomFlags : public ProgramTest {
protected:
    void SetUp() override {
        const std::string floor = "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n";
        folder_.Write("floor.obj", floor);
        folder_.Write("hall.obj", floor + "v 2 3 2\nv 7 3 2\nv 7 3 7\nf 5 6 7\n");
    }

    nlohmann::json InfoAfter(const std::string& command) {
        const ProgramRun run = Wend(command + " -o a.wnav");
        EXPECT_EQ(run.status, 0) << run.err;
        return nlohmann::json::parse(Wend("info a.wnav --json").out);
    }
};

TEST_F(HeadroomFlags, SetTheTallestBodyOfABake) {
    EXPECT_EQ(InfoAfter("bake hall.obj")["headroom"]["ceilings"], 1);
    EXPECT_NE(Wend("info a.wnav").out.find("headroom   up to 7.2 m, 1 ceiling\n"), std::string::npos);
    EXPECT_FALSE(InfoAfter("bake hall.obj --tallest-body 1.8").contains("headroom"));
    folder_.Write("bake.toml", "tallest_body = 2.5\n");
    EXPECT_EQ(InfoAfter("bake hall.obj --config bake.toml")["headroom"]["limit"], 2.5);
    ExpectRefusal("bake hall.obj -o a.wnav --tallest-body 5000", "tallest body");
}

TEST_F(HeadroomFlags, LimitALinkAlsoThroughAnExport) {
    const std::string link = "[[link]]\nfrom = [1, 0, 1]\nto = [8, 0, 8]\n";
    folder_.Write("bake.toml", link + "max_radius = 0.5\n" + link + "max_height = 2\n" + link);
    EXPECT_EQ(InfoAfter("bake floor.obj --config bake.toml")["limited_links"], 2);
    EXPECT_NE(Wend("export a.wnav -o a.bin").err.find("lose their limits"), std::string::npos);
    ASSERT_EQ(Wend("export a.wnav -o a.obj").status, 0);
    EXPECT_EQ(InfoAfter("import a.obj")["limited_links"], 2);
    folder_.Write("bake.toml", link + "max_radius = 0\n");
    ExpectRefusal("bake floor.obj -o a.wnav --config bake.toml", "max_radius");
}

TEST_F(HeadroomFlags, StateTheBodyOfAnImport) {
    EXPECT_EQ(InfoAfter("import floor.obj")["agent"]["radius"], 0);
    folder_.Write("a.map", "type octile\nheight 1\nwidth 2\nmap\n..\n");
    for (const std::string mesh : {"a.map", "floor.obj"}) {
        const nlohmann::json agent = InfoAfter("import " + mesh + " --radius 0.5 --height 2.5")["agent"];
        EXPECT_EQ(agent["radius"], 0.5);
        EXPECT_EQ(agent["height"], 2.5);
    }
    ASSERT_EQ(Wend("export a.wnav -o a.bin").status, 0);
    const nlohmann::json agent = InfoAfter("import a.bin --height 3")["agent"];
    EXPECT_EQ(agent["radius"], 0.5);
    EXPECT_EQ(agent["height"], 3);
    ExpectRefusal("import floor.obj -o a.wnav --height 0", "above 0");
    ExpectRefusal("import floor.obj -o a.wnav --radius 1e9", "radius");
}

}  // namespace
}  // namespace wend::test
