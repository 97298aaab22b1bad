#include <nlohmann/json.hpp>

#include <cmath>
#include <filesystem>
#include <sstream>

#include "cli/program.h"

namespace wend::test {
namespace {

using JsonValue = nlohmann::json;

// A floor of 40 x 20 with a street across it, and a balcony over one corner.
constexpr const char* kStreetObj =
    "v 0 0 0\nv 40 0 0\nv 0 0 8\nv 40 0 8\nv 0 0 12\nv 40 0 12\nv 0 0 20\nv 40 0 20\n"
    "v -4 3 14\nv 4 3 14\nv -4 3 20\nv 4 3 20\n"
    "f 1 3 4 2\nf 5 7 8 6\nusemtl street\nf 3 5 6 4\nusemtl my:\"<b>\\\nf 9 11 12 10\n";

class Commands : public ProgramTest {
protected:
    void SetUp() override {
        folder_.Write("street.obj", kStreetObj);
        ASSERT_EQ(Wend("import street.obj -o street.wnav").status, 0);
    }

    JsonValue Ask(const std::string& arguments, int status = 0) {
        const ProgramRun run = Wend(arguments + " --json");
        EXPECT_EQ(run.status, status) << arguments;
        EXPECT_EQ(run.err, "");
        return JsonValue::parse(run.out);
    }
};

TEST_F(Commands, InfoCountsWhatWasImported) {
    const JsonValue info = Ask("info street.wnav");
    EXPECT_EQ(info["triangles"], 8);
    EXPECT_EQ(info["area"], 848);
    EXPECT_EQ(info["tags"], (JsonValue{"ground", "my:\"<b>\\", "street"}));
    EXPECT_NE(Wend("info street.wnav").out.find("160 square metres"), std::string::npos);
}

TEST_F(Commands, JsonKeepsItsOrderAndItsShortNumbers) {
    folder_.Write("one.obj", "v 0.125 0.1 0\nv 0.125 0.1 2\nv 4.125 0.1 0\nf 1 2 3\n");
    ASSERT_EQ(Wend("import one.obj -o one.wnav").status, 0);
    EXPECT_EQ(
        Wend("info one.wnav --json").out,
        R"({"triangles":1,"area":4,"tags":["ground"],"tag_areas":{"ground":4},"links":0,)"
        R"("bounds":[[0.125,0.1,0],[4.125,0.1,2]],"agent":{"radius":0,"height":1.8,"climb":0.4,"slope":45}})"
        "\n");
    const std::string path = Wend("path one.wnav --from 1,0.5 --to 2,0.5 --explain --json").out;
    EXPECT_EQ(path.substr(0, path.rfind(':')),
              R"({"result":"found","cost":1,"length":1,"points":[[1,0.1,0.5],[2,0.1,0.5]],)"
              R"("costs":[{"tag":"ground","link":false,"length":1,"cost":1}],"micros")");
}

TEST_F(Commands, ImportWarnsOfOverlapsAndCracks) {
    const auto warningsFor = [&](const std::string& more) {
        folder_.Write("odd.obj", "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3 4\n" + more);
        const ProgramRun run = Wend("import odd.obj -o odd.wnav");
        EXPECT_EQ(run.status, 0);
        return run.err;
    };
    const auto square = [](const std::string& x, const std::string& y) {
        return "v " + x + " " + y + " 2\nv " + x + " " + y + " 8\nv 12 " + y + " 8\nv 12 " + y +
               " 2\nf -4 -3 -2 -1\n";
    };
    EXPECT_EQ(warningsFor(square("10", "0")), "");
    EXPECT_EQ(warningsFor(square("10.1", "0")), "");
    EXPECT_EQ(warningsFor(square("2", "3")), "");
    EXPECT_NE(warningsFor(square("10.005", "0")).find("a crack at x=10, z=5"), std::string::npos);
    EXPECT_NE(warningsFor(square("2", "0")).find("lies on another"), std::string::npos);
    EXPECT_NE(warningsFor("usemtl mud\nf 1 2 3 4\n").find("odd.obj:7: this face"), std::string::npos);
}

TEST_F(Commands, BakeNamesWhatItsConfigSpoils) {
    folder_.Write("link.toml", "[[link]]\nfrom = [8, 0, 5]\nto = [12, 30, 5]\n");
    const ProgramRun run = Wend("bake street.obj -o baked.wnav --config link.toml");
    EXPECT_EQ(run.status, 0);
    EXPECT_NE(run.err.find("link.toml: link 1 has no floor at its 'to' end"), std::string::npos);
    folder_.Write(
        "hole.toml",
        "[[volume]]\nhole = true\noutline = [[-9, -9], [99, -9], [-9, 99]]\nbottom = -1\ntop = 9\n");
    ExpectRefusal("bake street.obj -o baked.wnav --config hole.toml", "outside its holes");
    ExpectRefusal("bake street.obj -o baked.wnav --flip=false", "flip");
}

TEST_F(Commands, PathObeysItsRules) {
    const std::string across = "path street.wnav --from 2,0,2 --to=38,18 --tolerance 0";
    EXPECT_NEAR(Ask(across)["cost"], std::hypot(36, 16), 0.002);
    for (const char* prepare : {"", " --prepare"}) {
        const JsonValue dear = Ask(across + " --cost street=4" + prepare);
        EXPECT_NEAR(dear["cost"], 53.492, 0.02);
        EXPECT_NEAR(dear["length"], 41.142, 0.02);
        EXPECT_EQ(dear["points"].size(), 4U);
        EXPECT_GT(dear["micros"], 0);
    }
    for (const char* rule : {"--forbid street", "--cost street=inf", "--no-enter street:ground",
                             "--cost street=2 --no-enter ground:street"}) {
        EXPECT_EQ(Ask(across + " " + rule, 1)["result"], "unreachable") << rule;
    }
    EXPECT_EQ(Ask(across + " --no-enter 'my:\"<b>\\:ground'")["result"], "found");
    EXPECT_EQ(Ask(across + " --forbid ground", 1)["result"], "start_forbidden");
    const JsonValue partial = Ask(across + " --forbid street --closest 11");
    EXPECT_EQ(partial["result"], "partial");
    EXPECT_NEAR(partial["points"].back()[2], 8, 0.01);
}

TEST_F(Commands, PointsMayBeNegativeAndLackTheirHeight) {
    EXPECT_EQ(Ask("path street.wnav --from -3,15 --to=-0.5,3,19")["points"],
              (JsonValue{{-3, 3, 15}, {-0.5, 3, 19}}));
    EXPECT_EQ(Ask("path street.wnav --from -30,15 --to 2,2", 1)["result"], "start_outside");
    ExpectRefusal("path street.wnav --from 2,16 --to 2,2", "--from: 2 floors lie at 2,16, at heights 0, 3");
}

TEST_F(Commands, RaySaysWhereItStops) {
    EXPECT_NEAR(Ask("ray street.wnav --from 2,2 --to 38,18 --cost street=4")["cost"], 68.942, 0.002);
    const JsonValue blocked = Ask("ray street.wnav --from 5,2 --to 5,18 --forbid street", 1);
    EXPECT_EQ(blocked["result"], "blocked");
    EXPECT_NEAR(blocked["hit"][2], 8, 0.003);
    EXPECT_EQ(blocked["tag"], "street");
    EXPECT_EQ(Ask("ray street.wnav --from 2,2 --to 2,3,18", 1)["result"], "wrong_floor");
}

TEST_F(Commands, BatchesKeepTheirOrderOnAnyNumberOfThreads) {
    std::string csv = "from_x,from_y,from_z,to_x,to_y,to_z\n";
    for (int k = 0; k < 1500; ++k) csv += "0,0,1," + std::to_string(k % 50) + ",0,1\n";
    folder_.Write("q.csv", csv);
    for (const std::string command : {"path", "ray"}) {
        const ProgramRun run = Wend(command + " street.wnav --queries q.csv --threads 3 --json");
        EXPECT_EQ(run.status, 0);
        std::istringstream lines(run.out);
        int k = 0;
        for (std::string line; std::getline(lines, line); ++k) {
            EXPECT_EQ(JsonValue::parse(line).value("cost", -1.0), k % 50 <= 40 ? k % 50 : -1) << line;
        }
        EXPECT_EQ(k, 1500);
    }
}

TEST_F(Commands, PicturesKeepNamesAsPlainText) {
    for (const std::string command : {"path", "ray"}) {
        EXPECT_EQ(Wend(command + " street.wnav --from 2,2 --to 38,18 --svg " + command + ".svg").status, 0);
        const std::string svg = ReadBytes(folder_.PathOf(command + ".svg"));
        EXPECT_NE(svg.find("&lt;b&gt;"), std::string::npos);
        EXPECT_EQ(svg.find("<b>"), std::string::npos);
    }
}

TEST_F(Commands, CropsPicturesBetweenAnyTwoOppositeCorners) {
    for (const std::string command : {"path", "ray"}) {
        const auto draw = [&](const std::string& box) {
            EXPECT_EQ(Wend(command + " street.wnav --from 2,2 --to 38,18 --svg p.svg --crop " + box).status,
                      0);
            return ReadBytes(folder_.PathOf("p.svg"));
        };
        const std::string svg = draw("1,1,9,3");
        EXPECT_NE(svg.find(R"(width="900" height="225")"), std::string::npos);
        EXPECT_EQ(svg.find(">goal<"), std::string::npos);
        EXPECT_EQ(draw("9,1,1,3"), svg);
        EXPECT_EQ(draw("1,-1,1,9,1,3"), svg);
    }
}

TEST_F(Commands, RefusesCropBoxesThatShowNothing) {
    const std::string path = "path street.wnav --from 2,2 --to 38,18 ";
    ExpectRefusal(path + "--crop 1,1,9,3", "--svg, which is not given");
    for (const char* box : {"1,1,9", "1,1,9,3,4", "1,1,9,nan"})
        ExpectRefusal(path + "--svg p.svg --crop " + box, "expected X,Z,X,Z or X,Y,Z,X,Y,Z");
    ExpectRefusal(path + "--svg p.svg --crop 1,1,1,3", "at least 0.1 m wide");
    for (const char* box : {"-9,-9,0,0", "1,50,1,9,60,3"})
        ExpectRefusal(path + "--svg p.svg --crop " + box, "no ground lies in the box");
}

TEST_F(Commands, ExportsImportBack) {
    EXPECT_EQ(Wend("export street.wnav -o out.OBJ").status, 0);
    EXPECT_NE(Wend("export street.wnav -o out.bin --area 5=street").out.find("area 5=street\n"),
              std::string::npos);
    for (const std::string source : {"out.OBJ", "out.bin --area 5=street"}) {
        EXPECT_EQ(Wend("import " + source + " -o back.wnav").status, 0);
        EXPECT_NEAR(Ask("path back.wnav --from 2,2 --to 38,18 --cost street=4")["cost"], 53.492, 0.02);
    }
}

TEST_F(Commands, BakeTakesItsConfigAndFlagsWinOverIt) {
    folder_.Write("floor.obj", "v 0 0 0\nv 1000 0 0\nv 1000 -1000 0\nv 0 -1000 0\nf 1 2 3 4\n");
    folder_.Write("bake.toml",
                  "radius = 2\nheight = 1.5\nup = 'z'\nscale = 0.01\n[[volume]]\ntag = 'mud'\n"
                  "outline = [[3, 3], [5, 3], [5, 6], [3, 6]]\nbottom = -1\ntop = 1\n");
    EXPECT_EQ(Wend("bake floor.obj -o floor.wnav --config bake.toml --radius 0.5 --flip --threads 1").status,
              0);
    const JsonValue info = Ask("info floor.wnav");
    EXPECT_EQ(info["agent"]["radius"], 0.5);
    EXPECT_EQ(info["agent"]["height"], 1.5);
    EXPECT_NEAR(info["tag_areas"]["mud"], 6, 0.01);
    EXPECT_NEAR(info["area"], 78, 4);

    folder_.Write("floor.gset",
                  "f street.obj\ns 0.25 0.1 2 0.75 0.5 45 8 20 12 1.3 6 6 1 0 -4 0 0 40 3 20 32\nc 2 0 2 -2 "
                  "3 17 0.6 1 5 8\n");
    EXPECT_EQ(Wend("bake floor.gset -o floor.wnav --sector 10,0,-5,20").status, 0);
    EXPECT_EQ(Ask("info floor.wnav")["bounds"][1][0], 10);
    EXPECT_EQ(Ask("path floor.wnav --from 3,2 --to -2,18")["links"], JsonValue{1});
}

TEST_F(Commands, BadUsageGetsOneLine) {
    const std::string path = "path street.wnav --from 2,2 --to 3,3 ";
    ExpectRefusal("", "a command is needed");
    ExpectRefusal("bkae", "did you mean 'bake'?");
    ExpectRefusal("bake street.obj", "--output is required");
    ExpectRefusal("bake street.obj -o street.obj", "would replace the input");
    ExpectRefusal("export street.wnav -o a.fbx", "must end in .obj");
    ExpectRefusal("info street.obj", "wend import");
    ExpectRefusal("ray street.wnav --from 2,2", "either --from and --to, or --queries");
    ExpectRefusal("ray street.wnav --from 2,nan,2 --to 1,1", "--from: expected X,Y,Z");
    ExpectRefusal(path + "--tolerence 1", "did you mean '--tolerance'?");
    ExpectRefusal(path + "--tolerance -1", "--tolerance: expected");
    ExpectRefusal(path + "--forbid Streets", "did you mean 'street'?");
    ExpectRefusal(path + "--cost street=0", "above 0");
    ExpectRefusal(path + "--no-enter street:grund", "did you mean 'ground'?");
    EXPECT_EQ(Wend("path --help").status, 0);
}

TEST_F(Commands, BadInputLeavesAnOlderOutputAsItWas) {
    folder_.Write("old.wnav", "older");
    folder_.Write("cut.obj", std::string(kStreetObj).substr(0, 20));
    folder_.Write("nan.obj", "v 0 nan 0\n");
    folder_.Write("wall.obj", "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n");
    for (const std::string command : {"bake", "import"}) {
        ExpectRefusal(command + " absent.obj -o old.wnav", "absent.obj: cannot read");
        ExpectRefusal(command + " cut.obj -o old.wnav", "cut.obj:3:");
        ExpectRefusal(command + " nan.obj -o old.wnav", "nan.obj:1:");
        ExpectRefusal(command + " wall.obj -o old.wnav", "--up z");
    }
    ExpectRefusal("bake street.obj -o old.wnav --scale 5000 --cell-size 0.05", "cell");
    // A limit on the size of files stands in for a full disk.
    EXPECT_EQ(Wend("import street.obj -o old.wnav --max-edge 1", "ulimit -f 2").status, 2);
    EXPECT_FALSE(std::filesystem::exists(folder_.PathOf("old.wnav.part0")));
    EXPECT_EQ(ReadBytes(folder_.PathOf("old.wnav")), "older");
}

}  // namespace
}  // namespace wend::test
