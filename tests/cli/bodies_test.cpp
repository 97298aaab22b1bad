// --radius, --height and --margin of `path` and `ray`.
#include <nlohmann/json.hpp>

#include "bake/level_maker.h"
#include "cli/program.h"

namespace wend::test {
namespace {

class BodyFlags : public ProgramTest {
protected:
    /// A wall across a yard, with a door of 1.4 m at z = 5, and a gate of 4 m at z = 15 that is 2.5 m high.
    void SetUp() override {
        LevelMaker maker;
        maker.Floor({0, 0, 20, 20}).Solid({10, 0, 11, 4.3}, 0, 5).Solid({10, 5.7, 11, 13}, 0, 5);
        maker.Solid({10, 17, 11, 20}, 0, 5).Solid({10, 13, 11, 17}, 2.5, 5);
        std::string obj;
        for (const Vec3f vertex : maker.Level().vertices)
            obj += "v " + std::to_string(vertex.x) + " " + std::to_string(vertex.y) + " " +
                   std::to_string(vertex.z) + "\n";
        for (std::size_t index = 0; index < maker.Level().indices.size(); ++index)
            obj += (index % 3 == 0 ? "\nf " : " ") + std::to_string(maker.Level().indices[index] + 1);
        folder_.Write("yard.obj", obj + "\n");
        ASSERT_EQ(Wend("bake yard.obj -o yard.wnav").status, 0);
    }

    nlohmann::json Ask(const std::string& command, const std::string& flags, int status = 0) {
        const ProgramRun run = Wend(command + " yard.wnav --from 4,0,5 --to 17,0,5 --json " + flags);
        EXPECT_EQ(run.status, status) << flags << "\n" << run.err;
        return nlohmann::json::parse(run.out);
    }
};

TEST_F(BodyFlags, ALargerBodyGetsTheRouteThatItFits) {
    EXPECT_NEAR(Ask("path", "")["length"], 13, 0.01);
    EXPECT_NEAR(Ask("path", "--radius 0.6 --height 3")["length"], 13, 0.01);
    EXPECT_NEAR(Ask("path", "--radius 1")["length"], 23, 0.1);
    EXPECT_EQ(Ask("ray", "--radius 0.6")["result"], "clear");
    EXPECT_EQ(Ask("ray", "--radius 1", 1)["result"], "blocked");
}

TEST_F(BodyFlags, ExplainSaysWhereItDoesNotFit) {
    const nlohmann::json answer = Ask("path", "--radius 1 --height 3 --explain", 1);
    EXPECT_EQ(answer["result"], "way_too_tight");
    ASSERT_EQ(answer["in_the_way"].size(), 1U);
    EXPECT_NEAR(answer["in_the_way"][0]["at"][0], 10.5, 1);
    const ProgramRun wide = Wend("path yard.wnav --from 4,0,5 --to 17,0,5 --radius 2.2 --explain");
    EXPECT_NE(wide.out.find("too narrow for the body, about 1.3"), std::string::npos) << wide.out;
    const ProgramRun tall = Wend("path yard.wnav --from 4,0,15 --to 17,0,15 --radius 1 --height 3 --explain");
    EXPECT_NE(tall.out.find("a ceiling too low for the body"), std::string::npos) << tall.out;
}

TEST_F(BodyFlags, AMarginTakesTheMiddleOfADoorAndClosesNothing) {
    const ProgramRun run = Wend("path yard.wnav --from 4,0,1 --to 17,0,1 --margin 1 --json");
    ASSERT_EQ(run.status, 0) << run.err;
    int inDoor = 0;
    for (const nlohmann::json answer = nlohmann::json::parse(run.out); const auto& point : answer["points"]) {
        if (std::fabs(point[0].get<double>() - 10.5) > 0.7) continue;
        EXPECT_NEAR(point[2], 5, 0.05);
        ++inDoor;
    }
    EXPECT_GT(inDoor, 0);
}

TEST_F(BodyFlags, SizesThatCannotBeAnsweredAreRefused) {
    const std::string path = "path yard.wnav --from 4,0,5 --to 17,0,5 ";
    ExpectRefusal(path + "--height 30", "no headroom");
    ExpectRefusal(path + "--margin=-1", "--margin");
    ExpectRefusal(path + "--margin 5000", "--margin");
    ExpectRefusal(path + "--radius=-1", "--radius");
    ExpectRefusal(path + "--radius 5000 --height 2", "--radius");
}

}  // namespace
}  // namespace wend::test
