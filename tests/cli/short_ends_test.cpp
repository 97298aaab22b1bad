// What `wend run` says of bots that do not end on their goals.
#include <nlohmann/json.hpp>

#include "cli/program.h"

namespace wend::test {
namespace {

class ShortEnds : public ProgramTest {
protected:
    void SetUp() override {
        ProgramTest::SetUp();
        folder_.Write("floor.obj", "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n");
        ASSERT_EQ(Wend("import floor.obj -o floor.wnav").status, 0);
    }
};

TEST_F(ShortEnds, APartialRouteSaysByHowMuch) {
    folder_.Write("s.toml",
                  "navdata = 'floor.wnav'\n[[bot]]\nfrom = [1, 0, 2]\nto = [10, 0, 2]\n"
                  "[[bot]]\nfrom = [1, 0, 7]\nto = [8, 0, 7]\n");
    const nlohmann::json bots = nlohmann::json::parse(Wend("run s.toml --json").out)["bots"];
    EXPECT_EQ(bots[0]["partial"], true);
    EXPECT_NEAR(bots[0]["short_by"], 1, 0.01);
    EXPECT_FALSE(bots[1].contains("partial") || bots[1].contains("short_by"));
    EXPECT_NE(Wend("run s.toml").out.find(" m short"), std::string::npos);
}

TEST_F(ShortEnds, SoDoesABotThatSettlesShortOfASharedGoal) {
    folder_.Write("s.toml",
                  "navdata = 'floor.wnav'\n[[bot]]\nfrom = [5, 0, 4]\nto = [7, 0, 4]\n"
                  "[[bot]]\nfrom = [1, 0, 4]\nto = [7, 0, 4]\n");
    const nlohmann::json bots = nlohmann::json::parse(Wend("run s.toml --json").out)["bots"];
    EXPECT_FALSE(bots[0].contains("partial"));
    ASSERT_TRUE(bots[1].contains("partial"));
    EXPECT_GE(bots[1]["short_by"], 0.8) << "two radii";
    EXPECT_LE(bots[1]["short_by"], 1.2) << "with less than another between them";
}

}  // namespace
}  // namespace wend::test
