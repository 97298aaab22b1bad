#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <sstream>

#include "cli/program.h"
#include "support/cart_oracle.h"

namespace wend::test {
namespace {

struct TraceRow {
    double time = 0;
    int bot = 0;
    double x = 0;
    double y = 0;
    double z = 0;
};

/// The files in fixtures/, with rooms.obj imported.
class Scenes : public ProgramTest {
protected:
    void SetUp() override {
        std::filesystem::copy(WEND_FIXTURE_DIR, folder_.PathOf(""));
        ASSERT_EQ(Wend("import rooms.obj -o rooms.wnav").status, 0);
    }

    nlohmann::json Answer(const std::string& arguments, int status = 0) {
        const ProgramRun run = Wend(arguments + " --json");
        EXPECT_EQ(run.status, status) << arguments << "\n" << run.out << run.err;
        return nlohmann::json::parse(run.out);
    }
    void WriteScene(const std::string& body) { folder_.Write("s.toml", "navdata = 'rooms.wnav'\n" + body); }
    void ExpectSceneRefusal(const std::string& body, const std::string& words) {
        WriteScene(body);
        ExpectRefusal("run s.toml", words);
    }
    std::vector<TraceRow> ReadTrace(const std::string& name) {
        std::string text = ReadBytes(folder_.PathOf(name));
        EXPECT_TRUE(text.starts_with("time,bot,x,y,z\n"));
        std::ranges::replace(text, ',', ' ');
        std::istringstream lines(text.substr(text.find('\n')));
        std::vector<TraceRow> rows;
        for (TraceRow row; lines >> row.time >> row.bot >> row.x >> row.y >> row.z;) rows.push_back(row);
        return rows;
    }

    const std::string walker_ = "[[bot]]\nfrom = [2, 0, 5]\nto = [18, 0, 5]\n";
    const std::string fire_ =
        "[[volume]]\ntag = 'fire'\nbottom = -1\ntop = 1\noutline = [[9, -1], [11, -1], [11, 21], [9, 21]]\n";
};

TEST_F(Scenes, TheFixtureRunsAndItsTraceHasEveryBotAtEveryTick) {
    const nlohmann::json run = Answer("run scene.toml --trace t.csv");
    ASSERT_EQ(run["bots"].size(), 8U);
    EXPECT_EQ(run["bots"][0]["replans"], 1) << "when the fire breaks out";
    EXPECT_GT(run["tick_micros"], 0);

    const std::vector<TraceRow> rows = ReadTrace("t.csv");
    ASSERT_EQ(rows.size(), 8 * (run["ticks"].get<std::size_t>() + 1));
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const TraceRow& row = rows[index];
        const std::size_t tick = index / 8;
        ASSERT_EQ(row.bot, index % 8);
        ASSERT_EQ(row.time, static_cast<double>(tick) / 20);
        ASSERT_FALSE(row.time >= 3 && row.time < 20 && row.x > 9.01 && row.x < 10.99 && row.z < 7)
            << "in the fire";
    }
    EXPECT_GE(rows[1].z, 17) << "the crowd comes second in the file";
    EXPECT_EQ(rows[7].x, 14);
    EXPECT_NEAR(rows.back().y, 3, 0.01);
}

TEST_F(Scenes, ABotArrivesAfterItsDistanceOverItsSpeed) {
    WriteScene("tick = 0.1\n" + walker_ + "speed = 2");
    const nlohmann::json bot = Answer("run s.toml")["bots"][0];
    EXPECT_NEAR(bot["arrived_at"], 8, 0.101);
    EXPECT_EQ(bot["replans"], 0);
}

TEST_F(Scenes, ABotWaitsOutAFireOrIsReportedWithItsReason) {
    WriteScene(fire_ + "disappears = 5\n" + walker_ + "speed = 2\nforbid = ['fire']");
    EXPECT_NEAR(Answer("run s.toml")["bots"][0]["arrived_at"], 5 + 8, 0.3);

    WriteScene("duration = 0.3\ntick = 0.1\n" + fire_ + walker_ + "forbid = ['fire']\n" + walker_);
    const nlohmann::json run = Answer("run s.toml", 1);
    EXPECT_EQ(run["ticks"], 3);
    EXPECT_TRUE(run["bots"][0]["arrived_at"].is_null() && run["bots"][1]["arrived_at"].is_null());
    EXPECT_EQ(run["bots"][0]["failure"], "unreachable");
    EXPECT_NE(Wend("run s.toml").out.find("no route leads from (2, 0, 5) to (18, 0, 5)"), std::string::npos);
}

TEST_F(Scenes, ACrowdIsTheSameOnAnyNumberOfThreadsAndStartsOnItsOwnGround) {
    const std::string crowd = "duration = 3\n" + fire_ +
                              "[[crowd]]\ncount = 300\nradius = 0.2\nforbid = ['fire', 'roof']\n"
                              "from_box = [[-50, -50], [50, 50]]\nto_box = [[30, 20], [0, 0]]\nseed = ";
    WriteScene(crowd + "1");
    for (const std::string threads : {"1", "2", "7"}) {
        const nlohmann::json run =
            Answer("run s.toml --threads " + threads + " --trace " + threads + ".csv", 1);
        ASSERT_EQ(run["bots"].size(), 300U);
        for (const nlohmann::json& bot : run["bots"]) {
            EXPECT_FALSE(bot.contains("failure")) << "each goal is in the bot's own room";
        }
        EXPECT_TRUE(ReadBytes(folder_.PathOf(threads + ".csv")) == ReadBytes(folder_.PathOf("1.csv")));
    }
    const std::vector<TraceRow> rows = ReadTrace("1.csv");
    for (int bot = 0; bot < 300; ++bot) {
        EXPECT_TRUE(rows[bot].y == 0 && std::fabs(rows[bot].x - 10) >= 0.99);
        for (int other = 0; other < bot; ++other)
            EXPECT_GT(std::hypot(rows[bot].x - rows[other].x, rows[bot].z - rows[other].z), 0.4);
    }
    WriteScene(crowd + "2");
    Wend("run s.toml --trace 2.csv");
    EXPECT_FALSE(ReadBytes(folder_.PathOf("2.csv")) == ReadBytes(folder_.PathOf("1.csv")));
}

TEST_F(Scenes, ACrowdGetsNoGoalsThatOnlyAOneWayLinkJoins) {
    WriteScene(
        "[[link]]\nfrom = [22, 3, 10]\nto = [19, 0, 10]\n"
        "[[crowd]]\ncount = 20\nfrom_box = [[0, 0], [8, 20]]\nto_box = [[12, 0], [30, 20]]\n");
    const nlohmann::json bots = Answer("run s.toml")["bots"];
    EXPECT_EQ(
        std::ranges::count_if(bots, [](const nlohmann::json& bot) { return bot["arrived_at"].is_number(); }),
        20);
}

TEST_F(Scenes, ForbiddingSafeAreasOverridesAProfileThatHasThemOff) {
    WriteScene(
        "[[volume]]\ntag = 'safe_area'\noutline = [[4, -1], [5, -1], [5, 21], [4, 21]]\nbottom = -1\ntop = "
        "1\n");
    folder_.Write("off.toml", "safe_areas = false\n");
    const std::string across = "path s.toml --from 2,5 --to 8,5 --profile off.toml";
    EXPECT_NEAR(Answer(across)["cost"], 6, 0.01);
    EXPECT_EQ(Answer(across + " --forbid safe_area", 1)["result"], "unreachable");
}

TEST_F(Scenes, ASceneIsANavMeshAsItStandsAtTimeZero) {
    const nlohmann::json info = Answer("info scene.toml");
    EXPECT_NEAR(info["area"], 3 * 180 + 2 * 4 - 10, 0.01);
    EXPECT_EQ(info["tags"], (nlohmann::json{"door_red", "ground", "ladder", "mud", "roof"}));
    EXPECT_NEAR(Answer("path scene.toml --from 2,5 --to 18,5 --forbid fire")["cost"], 16, 0.002);
    EXPECT_NEAR(Answer("path scene.toml --from 25,10 --to 14,10 --cost ladder=2")["cost"], 3 + 5 * 2 + 5,
                0.002);
    EXPECT_EQ(Answer("ray scene.toml --from 22,2 --to 29,2", 1)["hit"], (nlohmann::json{26, 3, 2}));
}

TEST_F(Scenes, EveryProfileWorksOnTheCommandLineAndRulesAmendIt) {
    const std::string up = "path scene.toml --tolerance 0 --from 14,10 --to 25,19 --profile ";
    for (const char* profile :
         {"pedestrian", "amphibious", "table_driven", "Key-Holder --key red", "amphibious --forbid fire"}) {
        EXPECT_NEAR(Answer(up + profile)["cost"], 10 + std::hypot(3, 9), 0.01) << profile;
    }
    for (const char* profile :
         {"key_holder", "zombie.toml", "zombie.toml --cost ladder=1", "stealth --no-enter roof:door_red"}) {
        EXPECT_EQ(Answer(up + profile, 1)["result"], "unreachable") << profile;
    }
    EXPECT_EQ(Answer(up + "vehicle", 1)["result"], "start_forbidden");

    const std::string mud = "ray rooms.wnav --from 8,15 --to 12,15 --profile ";
    EXPECT_NEAR(Answer(mud + "zombie.toml")["cost"], 2 + 2 * 2.5, 0.01);
    EXPECT_NEAR(Answer(mud + "zombie.toml --cost mud=4")["cost"], 2 + 2 * 4, 0.01);
    EXPECT_NEAR(Answer(mud + "vehicle --cost ground=3 --cost mud=0.5")["cost"], 2 * 3 + 2 * 0.5, 0.01);
    EXPECT_NEAR(Answer(mud + "stealth --cost mud=4")["cost"], 2 + 2 * 4, 0.01);
    const std::string gap = "path rooms.wnav --from 2,5 --to 18,5 --profile stealth --threat 10,0,5,2,100";
    EXPECT_NEAR(Answer(gap)["cost"], 2 * std::hypot(7, 9) + 2, 0.05);

    ExpectRefusal(up + "pedestrain", "did you mean 'pedestrian'");
    ExpectRefusal(up + "vehicle --key red", "key_holder");
    ExpectRefusal(up + "absent.toml", "absent.toml");
    folder_.Write("p.toml", "can_jump = true\ncan_fly = true\n");
    ExpectRefusal(up + "p.toml", "p.toml:2");
    ExpectRefusal(up + "p.toml", "can_fly");
}

TEST_F(Scenes, AVehicleKeepsToItsTurningRadiusOrFailsByName) {
    const std::string cart = "[[bot]]\nfrom = [4, 0, 5]\nto = [18, 0, 5]\nfacing = [-2, 0]\nspeed = 3\n";
    WriteScene(cart + "turn_radius = 2\nheight = 2\nmargin = 0.2\n");
    EXPECT_FALSE(Answer("run s.toml --trace t.csv --html r.html")["bots"][0]["arrived_at"].is_null());
    const auto watch = [&] {
        TurnWatch turns({4, 0, 5}, {-1, 0, 0});
        for (const TraceRow& row : ReadTrace("t.csv"))
            turns.See({static_cast<float>(row.x), 0, static_cast<float>(row.z)});
        return turns;
    };
    EXPECT_GE(watch().tightest, 2);
    EXPECT_LT(watch().tightest, 2.1);

    WriteScene(cart + "profile = 'vehicle'\ncost = { ground = 1, mud = 1 }\n");
    Answer("run s.toml --trace t.csv");
    EXPECT_GE(watch().tightest, 4);
    EXPECT_GT(watch().reversed, 0);

    WriteScene("duration = 1\n" + cart + "turn_radius = 6\nreverse = false\n");
    EXPECT_EQ(Answer("run s.toml", 1)["bots"][0]["failure"], "no_room_to_turn");
    WriteScene(cart +
               "profile = 'vehicle'\ncost = { ground = 1, mud = 1 }\nturn_radius = 0\nreverse = false\n");
    Answer("run s.toml --trace t.csv");
    EXPECT_LT(watch().length, 14.5) << "it turns on the spot";

    ExpectSceneRefusal(walker_ + "facing = [0, 0]\n", "facing");
    ExpectSceneRefusal(walker_ + "facing = [1, 0, 0]\n", "[x, z]");
    ExpectSceneRefusal(walker_ + "turn_radius = -1\n", "turn_radius");
    ExpectSceneRefusal(walker_ + "height = 0\n", "height");
    ExpectSceneRefusal(walker_ + "margin = nan\n", "margin");
    ExpectSceneRefusal(walker_ + "reverse = 1\n", "reverse");
}

TEST_F(Scenes, ExplainGivesTheCostByTagOrWhatIsInTheWay) {
    const std::string trip = "path scene.toml --explain --from 2,15 --to 25,10 --tolerance 0 ";
    const nlohmann::json found = Answer(trip + "--cost ladder=2");
    double sum = 0;
    for (const nlohmann::json& share : found["costs"]) sum += share["cost"].get<double>();
    EXPECT_NEAR(sum, found["cost"], 0.01);
    EXPECT_EQ(found["costs"][2]["tag"], "ladder");
    EXPECT_EQ(found["costs"][2]["cost"], 10);
    EXPECT_NE(Wend(trip).out.find("by the link at 19,0,10"), std::string::npos);

    EXPECT_EQ(Answer(trip + "--profile zombie.toml", 1)["in_the_way"][0]["kind"], "link");
    EXPECT_NE(Wend(trip + "--forbid roof").out.find("the forbidden tag 'roof' at 22,3,10"),
              std::string::npos);
    EXPECT_NE(Wend(trip + "--no-enter ladder:roof").out.find("transition from 'ladder' to 'roof'"),
              std::string::npos);
    EXPECT_NE(Wend("path rooms.wnav --explain --from 2,15 --to 25,10").out.find("not connected"),
              std::string::npos);
}

TEST_F(Scenes, AnUntidySceneInAnotherFolderReadsLikeACleanOne) {
    std::filesystem::create_directory(folder_.PathOf("more scenes"));
    folder_.Write("more scenes/S.TOML",
                  "\xEF\xBB\xBFnavdata = '..\\rooms.wnav'\r\n[[bot]]\r\n\tfrom = [2.0, 0, 5]\r\nto = [18, 0, "
                  "5]\r\nprofile = '../zombie.toml'");
    WriteScene(walker_);
    EXPECT_EQ(Answer("run 'more scenes/S.TOML'")["bots"], Answer("run s.toml")["bots"]);
}

TEST_F(Scenes, ABadSceneIsRefusedWithItsLineAndCause) {
    ExpectSceneRefusal("durration = 3", "s.toml:2");
    ExpectSceneRefusal(walker_ + "sped = 3", "did you mean 'speed'");
    ExpectSceneRefusal(walker_ + "speed = -1", "s.toml:5: 'speed'");
    ExpectSceneRefusal(walker_ + "cost = { mud = 0 }", "'mud' must cost more than 0");
    ExpectSceneRefusal(walker_ + "forbid = ['mudd']",
                       "s.toml:5: the navmesh has no tag 'mudd'; did you mean 'mud'");
    ExpectSceneRefusal(walker_ + "profile = 'dragon'", "no profile 'dragon'");
    ExpectSceneRefusal("[[bot]]\nfrom = [2, 0, nan]\nto = [1, 0, 1]", "'from'");
    ExpectSceneRefusal("[[bot]]\nfrom = [2, 0, 5]", "'to'");
    ExpectSceneRefusal(fire_ + "appears = 5\ndisappears = 2", "'disappears'");
    ExpectSceneRefusal(fire_ + "appears = -5", "'appears'");
    ExpectSceneRefusal(fire_ + "disappears = 'never'", "'disappears'");
    ExpectSceneRefusal("tick = 0", "'tick'");
    ExpectSceneRefusal("duration = inf", "limit of 10000000 ticks");
    ExpectSceneRefusal("tick = 1e-30", "limit of 10000000 ticks");
    const std::string crowd =
        "[[crowd]]\nfrom_box = [[0, 0], [5, 5]]\nto_box = [[9.2, 8], [10.8, 12]]\ncount = ";
    ExpectSceneRefusal(crowd + "1000000000000", "250000");
    ExpectSceneRefusal(crowd + "200000\n" + crowd + "200000", "limit of 250000 bots");
    ExpectSceneRefusal(crowd + "1", "'to_box' holds no ground");

    folder_.Write("s.toml", "navdata = 's.toml'");
    ExpectRefusal("info s.toml", "s.toml:1");
    ExpectRefusal("run rooms.wnav", "expected a scene file");
    ExpectRefusal("run scene.toml --trace rooms.wnav", "would replace the input");
}

TEST_F(Scenes, AFullDiskLeavesTheOldTraceWhole) {
    folder_.Write("t.csv", "old");
    EXPECT_EQ(Wend("run scene.toml --trace t.csv", "ulimit -f 8").status, 2);
    EXPECT_EQ(ReadBytes(folder_.PathOf("t.csv")), "old");
}

}  // namespace
}  // namespace wend::test
