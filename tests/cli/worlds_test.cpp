#include <nlohmann/json.hpp>

#include <algorithm>
#include <filesystem>

#include "cli/program.h"

namespace wend::test {
namespace {

// A road through three sectors of 16 m, one of them below zero, and an island beside it.
constexpr const char* kRoadObj =
    "v -16 0 0\nv -16 0 6\nv 32 0 6\nv 32 0 0\nf 1 2 3 4\n"
    "usemtl it's $HOME\nv 10 0 9\nv 10 0 15\nv 22 0 15\nv 22 0 9\nf 5 6 7 8\n";

class Worlds : public ProgramTest {
protected:
    void SetUp() override { folder_.Write("road.obj", kRoadObj); }

    nlohmann::json JsonOf(const std::string& arguments) {
        const ProgramRun run = Wend(arguments + " --json");
        EXPECT_EQ(run.status, 0) << run.err;
        return nlohmann::json::parse(run.out);
    }
    /// Runs shell commands in the folder, with the program as $W.
    bool Shell(const std::string& script) {
        folder_.Write("script.sh", "set -e\nW='" WEND_PROGRAM "'\n" + script + "\n");
        return Wend("--version", "bash script.sh >log 2>&1").status == 0;
    }
};

TEST_F(Worlds, AFolderIsTakenWhereverANavMeshIs) {
    const ProgramRun first = Wend("bake road.obj --sector-size 16 -o world");
    EXPECT_EQ(first.err, "");
    EXPECT_NE(first.out.find("world/sector_-1_0.wnav: "), std::string::npos);
    EXPECT_TRUE(first.out.ends_with("world: 3 sectors baked, 0 up to date, 0 removed\n"));
    EXPECT_EQ(Wend("bake road.obj --sector-size 16 -o world").out,
              "world: 0 sectors baked, 3 up to date, 0 removed\n");

    ASSERT_EQ(Wend("bake road.obj -o one.wnav").status, 0);
    const double area = JsonOf("info one.wnav")["area"];
    EXPECT_NEAR(JsonOf("info world/")["area"], area, 0.05);
    EXPECT_NEAR(JsonOf("path world --from -14,3 --to 30,3")["length"], 44, 0.01);
    EXPECT_EQ(JsonOf("ray world --from -14,3 --to 30,3")["result"], "clear");
    for (const std::string name : {"out.obj", "out.bin"}) {
        ASSERT_EQ(Wend("export world -o " + name).status, 0);
        ASSERT_EQ(Wend("import " + name + " -o back.wnav").status, 0);
        EXPECT_NEAR(JsonOf("path back.wnav --from -14,3 --to 30,3")["length"], 44, 0.01);
    }
    folder_.Write("scene.toml", "navdata = 'world'\n[[bot]]\nfrom = [-14, 0, 3]\nto = [30, 0, 3]\n");
    EXPECT_EQ(Wend("run scene.toml").status, 0);
}

TEST_F(Worlds, JobsAreQuotedAndRunFromAnyFolderInAnyOrder) {
    folder_.Write("-my `level`.obj", kRoadObj);
    folder_.Write("a b.toml", "sector_size = 16\nkeep = [[-3, 0, 3]]\n");
    EXPECT_TRUE(Shell(R"sh(
        bake() { "$W" bake './-my `level`.obj' --config 'a b.toml' --unwalkable "it's \$HOME" --keep -4,0,3 "$@"; }
        bake -o 'x; $(touch oops) "\*' --list-jobs >jobs
        test "$(wc -l <jobs)" = 3
        test ! -e x*
        mkdir elsewhere
        (cd elsewhere && sort -r ../jobs | sh -e && test -z "$(ls)")
        test -z "$(bake -o x* --list-jobs)"
        bake -o direct
        diff -r direct x*
        test ! -e oops)sh"))
        << ReadBytes(folder_.PathOf("log"));
}

TEST_F(Worlds, SeedPointsComeFromFlagsAndFromTheFile) {
    folder_.Write("bake.toml", "keep = [[15, 0, 12]]\n");
    const auto tagsAfter = [&](const std::string& flags, const std::string& output) {
        EXPECT_EQ(Wend("bake road.obj " + flags + " -o " + output).status, 0);
        return JsonOf("info " + output)["tags"].size();
    };
    EXPECT_EQ(tagsAfter("--keep -3,0,3", "one.wnav"), 1U);
    EXPECT_EQ(tagsAfter("--config bake.toml --sector-size 16", "world"), 1U);
    EXPECT_EQ(tagsAfter("--config bake.toml --keep 3,0,3 --sector-size 16", "world"), 2U);
}

TEST_F(Worlds, OnlyLinksThatStayAreWarnedOf) {
    folder_.Write(
        "bake.toml",
        "keep = [[3, 0, 3]]\n[[link]]\nfrom = [15, 0, 12]\nto = [3, 0, 3]\n"
        "[[link]]\nfrom = [-9, 0, 3]\nto = [30, 0, 3]\n[[link]]\nfrom = [90, 0, 3]\nto = [3, 0, 3]\n");
    for (const std::string output : {"-o one.wnav", "--sector-size 16 -o world"}) {
        EXPECT_EQ(Wend("bake road.obj --config bake.toml " + output).err,
                  "wend: warning: bake.toml: link 3 has no floor at its 'from' end\n");
    }
}

TEST_F(Worlds, BadUsageIsRefused) {
    ExpectRefusal("bake road.obj -o x.wnav --keep 3,9,3", "the seed point 3,9,3 has no walkable ground");
    ExpectRefusal("bake road.obj -o x.wnav --keep 3,3", "--keep: expected X,Y,Z");
    ExpectRefusal("bake road.obj -o w --sector-size 0", "--sector-size: the sector size is 0");
    ExpectRefusal("bake road.obj -o w --list-jobs", "needs --sector-size");
    ExpectRefusal("bake road.obj -o w --sector-size 16 --job 1", "two whole numbers");
    ExpectRefusal("bake road.obj -o w --sector-size 16 --sector 0,0,9,9", "either --sector or --sector-size");
    ExpectRefusal("bake road.obj -o road.obj --sector-size 16", "it is not a folder");
    ExpectRefusal("bake road.obj -o 'a\nb' --sector-size 16 --list-jobs", "line break");
    ExpectRefusal("info .", "holds no .wnav file");
    folder_.Write("bad.toml", "\nsector_size = 0.1\n");
    ExpectRefusal("bake road.obj -o w --config bad.toml", "bad.toml:2: the sector size");
    EXPECT_FALSE(std::filesystem::exists(folder_.PathOf("w")));
}

TEST_F(Worlds, AnInterruptedWriteLeavesTheOldFileAndNoOther) {
    ASSERT_EQ(Wend("bake road.obj -o one.wnav").status, 0);
    folder_.Write("scene.toml",
                  "navdata = 'one.wnav'\nduration = 3000\ntick = 0.01\n[[crowd]]\ncount = 100\n"
                  "from_box = [[-15, 1], [0, 5]]\nto_box = [[20, 1], [30, 5]]\nspeed = 0.01\n");
    // Without job control, a shell makes its background commands deaf to Ctrl-C.
    EXPECT_TRUE(Shell(R"sh(
        set -m
        for signal in INT TERM HUP; do
            echo old >trace.csv
            "$W" run scene.toml --trace trace.csv &
            until test -e trace.csv.part0; do kill -0 $!; sleep 0.01; done
            kill -$signal $!
            status=0
            wait $! || status=$?
            test $status = $((128 + $(kill -l $signal)))
            test "$(cat trace.csv*)" = old
            test "$(echo trace.csv*)" = trace.csv
        done)sh"))
        << ReadBytes(folder_.PathOf("log"));
}

}  // namespace
}  // namespace wend::test
