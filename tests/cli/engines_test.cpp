#include <nlohmann/json.hpp>

#include "cli/program.h"

namespace wend::test {
namespace {

class EngineFlag : public ProgramTest {
protected:
    void SetUp() override {
        // A floor of 20 m, 3 m up, in Unreal's axes, units and winding.
        folder_.Write("a.obj", "v 0 0 300\nv 0 2000 300\nv 2000 2000 300\nv 2000 0 300\nf 1 2 3 4\n");
    }

    void ExpectFarCorner(const std::string& command, double height, double side) {
        const ProgramRun run = Wend(command + " -o a.wnav");
        ASSERT_EQ(run.status, 0) << run.err;
        const nlohmann::json corner = nlohmann::json::parse(Wend("info a.wnav --json").out)["bounds"][1];
        EXPECT_NEAR(corner[0], side, 0.7) << command;
        EXPECT_NEAR(corner[1], height, 0.1) << command;
        EXPECT_NEAR(corner[2], side, 0.7) << command;
    }
};

TEST_F(EngineFlag, SetsAxesUnitsAndWindingWhichOtherFlagsAmend) {
    for (const std::string command : {"bake", "import"}) {
        ExpectFarCorner(command + " a.obj --engine unreal", 3, 20);
        ExpectFarCorner(command + " a.obj --scale 0.02 --engine Unreal", 6, 40);
        ExpectRefusal(command + " a.obj -o a.wnav --engine source",
                      "--engine: expected godot, unity, unreal");
    }
}

TEST_F(EngineFlag, IsQuestionedForGltf) {
    const std::string bake = "bake '" WEND_TESTS_DIR "/../fuzz/corpus/gltf/slabs.glb' -o a.wnav";
    EXPECT_EQ(Wend(bake).err.find("raw arrays"), std::string::npos);
    EXPECT_NE(Wend(bake + " --engine unity").err.find("raw arrays"), std::string::npos);
}

TEST_F(EngineFlag, WinsOverTheConfig) {
    folder_.Write("a.toml", "engine = 'godot'\nscale = 5\n");
    ExpectFarCorner("bake a.obj --config a.toml --engine unreal", 3, 20);
    folder_.Write("a.gset", "f a.obj\n");
    ExpectRefusal("bake a.gset -o a.wnav --engine godot", "a .gset is always");
}

}  // namespace
}  // namespace wend::test
