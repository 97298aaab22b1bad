// Slope costs as flags, in profile files and in scenes.
#include <nlohmann/json.hpp>

#include <cmath>

#include "cli/program.h"

namespace wend::test {
namespace {

// A ridge 3 m high across a strip of 10 m. Its west side is grass, 4 m wide in plan and 5 m long, and its
// east side is 12 m wide. North of it, beyond a gap, a level way goes round.
constexpr const char* kRidgeObj =
    "v -4 0 0\nv -4 0 10\nv 0 0 0\nv 0 0 10\nv 4 3 0\nv 4 3 10\nv 16 0 0\nv 16 0 10\nv 20 0 0\nv 20 0 10\n"
    "v -4 0 16\nv 0 0 16\nv 16 0 16\nv 20 0 16\nv -4 0 20\nv 20 0 20\n"
    "f 1 2 4 3\nf 5 6 8 7\nf 7 8 10 9\nf 2 11 12 4\nf 8 13 14 10\nf 11 15 16 14\nusemtl grass\nf 3 4 6 5\n";
constexpr double kWest = 5;
constexpr double kEast = 12.369317;
constexpr double kOver = 2 + kWest + kEast + 2;
constexpr double kRound = 16 + 2 * 11.18034;

class Slopes : public ProgramTest {
protected:
    void SetUp() override {
        folder_.Write("ridge.obj", kRidgeObj);
        ASSERT_EQ(Wend("import ridge.obj -o ridge.wnav").status, 0);
        folder_.Write("hiker.toml", "uphill = 4\ndownhill = 2\n");
    }

    nlohmann::json Ask(const std::string& arguments, int status = 0) {
        const ProgramRun run = Wend(arguments + " --json");
        EXPECT_EQ(run.status, status) << arguments << "\n" << run.err;
        return nlohmann::json::parse(run.out);
    }
    double RayCost(const std::string& flags) { return Ask("ray" + eastward_ + flags)["cost"]; }

    const std::string eastward_ = " ridge.wnav --from=-2,5 --to 18,5 ";
};

TEST_F(Slopes, ARayFollowsTheGroundIfAskedOrIfSlopesAreNamed) {
    EXPECT_NEAR(RayCost(""), 20, 0.01);
    for (const char* flags : {"--along-surface", "--uphill 0", "--downhill 0"})
        EXPECT_NEAR(RayCost(flags), kOver, 0.01) << flags;
    EXPECT_NEAR(RayCost("--uphill 4"), kOver + 3 * kWest, 0.01);
    EXPECT_NEAR(RayCost("--downhill 2"), kOver + 0.5 * kEast, 0.01);
    EXPECT_NEAR(Ask("ray ridge.wnav --to=-2,5 --from 18,5 --uphill 4")["cost"], kOver + kEast, 0.01);
    EXPECT_TRUE(std::isfinite(RayCost("--uphill 1e30")));
}

TEST_F(Slopes, FlagsReplaceWhatAProfileFileSays) {
    EXPECT_NEAR(RayCost("--profile hiker.toml"), kOver + 3 * kWest + 0.5 * kEast, 0.01);
    EXPECT_NEAR(RayCost("--profile hiker.toml --uphill 0"), kOver + 0.5 * kEast, 0.01);
    EXPECT_NEAR(RayCost("--profile hiker.toml --uphill 0 --downhill 0"), kOver, 0.01);
}

TEST_F(Slopes, CombineWithEveryOtherRule) {
    for (const char* same : {"--profile amphibious", "--profile key_holder --key red", "--profile stealth",
                             "--profile table_driven", "--no-enter grass:grass"}) {
        EXPECT_NEAR(RayCost(std::string("--uphill 4 ") + same), kOver + 3 * kWest, 0.01) << same;
    }
    for (const char* doubled : {"--cost grass=2", "--profile pedestrian", "--profile stealth --cost grass=2",
                                "--profile hiker.toml --downhill 0 --cost grass=2"}) {
        EXPECT_NEAR(RayCost(std::string("--uphill 4 ") + doubled), kOver + 7 * kWest, 0.01) << doubled;
    }
    const std::string threat = "--profile stealth --threat 18,0,5,1.5 ";
    EXPECT_NEAR(RayCost(threat + "--uphill 4"), RayCost(threat + "--along-surface") + 3 * kWest, 0.02);
    for (const char* closed :
         {"--forbid grass", "--no-enter ground:grass", "--profile stealth --no-enter ground:grass"})
        EXPECT_EQ(Ask("ray" + eastward_ + "--uphill 4 " + closed, 1)["result"], "blocked") << closed;
    EXPECT_EQ(Ask("ray" + eastward_ + "--uphill 4 --profile vehicle", 1)["result"], "start_forbidden");
}

TEST_F(Slopes, APathGoesRoundWhatIsTooDearToClimb) {
    EXPECT_NEAR(Ask("path" + eastward_ + "--uphill 1")["cost"], kOver + 0.75 * kWest, 0.02 * kOver);
    for (const char* flags : {"--uphill 8", "--downhill 8", "--profile hiker.toml", "--uphill 8 --prepare"})
        EXPECT_NEAR(Ask("path" + eastward_ + flags)["cost"], kRound, 0.02 * kRound) << flags;
}

TEST_F(Slopes, BotsAndCrowdsEachKeepTheirOwn) {
    const std::string bot = "[[bot]]\nfrom = [-2, 0, 5]\nto = [18, 0, 5]\nspeed = 2\nradius = 0\n";
    folder_.Write("s.toml", "navdata = 'ridge.wnav'\n" + bot + bot + "uphill = 8\n" + bot +
                                "profile = 'hiker.toml'\n" + bot + "profile = 'hiker.toml'\nuphill = 0\n" +
                                "[[crowd]]\ncount = 1\nfrom_box = [[-2, 5], [-2, 5]]\n"
                                "to_box = [[18, 5], [18, 5]]\nspeed = 2\nradius = 0\ndownhill = 8\n");
    const nlohmann::json bots = Ask("run s.toml")["bots"];
    const std::array metres{kOver, kRound, kRound, kOver, kRound};
    for (std::size_t index = 0; index < metres.size(); ++index)
        EXPECT_NEAR(bots[index]["arrived_at"], metres[index] / 2, 1) << index;
}

TEST_F(Slopes, BadValuesAreRefusedByName) {
    for (const std::string name : {"uphill", "downhill"}) {
        for (const char* bad : {"-1", "nan", "inf", "1e99", "'steep'", "true"}) {
            for (const char* command : {"path", "ray"})
                ExpectRefusal(command + eastward_ + "--" + name + "=" + bad,
                              "--" + name + ": expected a finite number");
            folder_.Write("p.toml", name + " = " + bad);
            ExpectRefusal("path" + eastward_ + "--profile p.toml", "p.toml:1: '" + name + "'");
            folder_.Write("s.toml", "navdata = 'ridge.wnav'\n[[bot]]\nfrom = [0, 0, 5]\nto = [1, 0, 5]\n" +
                                        name + " = " + bad);
            ExpectRefusal("run s.toml", "s.toml:5: '" + name + "'");
        }
    }
}

}  // namespace
}  // namespace wend::test
