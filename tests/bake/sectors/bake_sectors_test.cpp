#include "wend/bake/bake_sectors.h"

#include <filesystem>
#include <map>
#include <random>
#include <thread>

#include "bake/level_maker.h"
#include "support/live_ground.h"
#include "support/scratch_folder.h"
#include "support/stage.h"
#include "wend/navdata/sector_folder.h"
#include "wend/navdata/wnav.h"

namespace wend::test {
namespace {

using Squares = std::vector<SectorSquare>;
using FolderBytes = std::map<std::string, std::string>;

class WorldFolder : public ::testing::Test {
protected:
    /// A road through the sectors 0 to 5 along x, with a crate in the first.
    static LevelMaker Road(double length = 192) {
        LevelMaker level;
        for (int x = 0; x < length; x += 8)
            level.Floor({1.0 * x, 0, x + 8.0, 6}, 0, x < 96 ? "dirt" : "stone");
        return level.Block({4, 1, 5, 2}, 0, 1, "crate");
    }
    [[nodiscard]] Squares Stale(const LevelGeometry& level) const {
        return Must(ListStaleSectors(level, settings_, path_));
    }
    SectorBakeReport Update(const LevelGeometry& level, std::optional<SectorSquare> only = {}) const {
        return Must(BakeSectors(level, settings_, path_, {only}));
    }
    static FolderBytes BytesIn(const std::string& folder) {
        FolderBytes files;
        for (const auto& entry : std::filesystem::directory_iterator(folder))
            files[entry.path().filename().string()] = ReadBytes(entry.path().string());
        return files;
    }
    void ExpectSameAsFresh(const LevelGeometry& level) const {
        const ScratchFolder fresh;
        Must(BakeSectors(level, settings_, fresh.PathOf("")));
        EXPECT_TRUE(BytesIn(path_) == BytesIn(fresh.PathOf("")));
        EXPECT_EQ(Stale(level), Squares());
    }
    void LoadInto(Database& database) const {
        for (const NavData& sector : Must(LoadSectors(path_))) Must(database.AddNavData(sector));
        database.Update();
    }
    [[nodiscard]] double AreaOf(const std::string& tag) const {
        double area = 0;
        for (const NavData& sector : Must(LoadSectors(path_))) area += AreaOfTag(sector, tag);
        return area;
    }

    ScratchFolder scratch_;
    std::string path_ = scratch_.PathOf("world");
    BakeSettings settings_{.sectorSize = 32};
};

double WidthOfLinks(const Database& database) {
    double width = 0;
    database.GetNavGraph().ForEachLink(
        [&](LinkId, const LinkInfo& link) { width += Length(link.desc->fromSpan); });
    return width;
}

TEST_F(WorldFolder, HasTheGroundLinksAndRoutesOfOneBakeAtAnyPlacement) {
    settings_ = {.generatedLinks = {.maxDropHeight = 3}, .sectorSize = 12.3F};
    for (const Placement& at : kPlacements) {
        SCOPED_TRACE(at.name);
        LevelMaker level(at);
        level.Floor({0, 0, 40, 30}).Block({18, 0, 19, 24}, 0, 5).Block({25, 10, 35, 20}, 0, 1.5, "roof");
        settings_.volumes = {{PrismOver(at, {3, 20, 15, 25}), "mud"}};
        const NavData whole = MustBake(level.Level(), settings_);
        Update(level.Level());
        Database database;
        LoadInto(database);
        const Database one(whole);
        for (const char* tag : {"ground", "roof", "mud"})
            EXPECT_NEAR(AreaOf(tag), AreaOfTag(whole, tag), 0.3);
        EXPECT_NEAR(WidthOfLinks(database), WidthOfLinks(one), 0.02);
        for (const Vec3f from : {at.At(38, 2), at.At(30, 15, 1.5)}) {
            ASSERT_GT(ShortestLength(one, from, at.At(2, 2)), 36);
            EXPECT_NEAR(ShortestLength(database, from, at.At(2, 2)), ShortestLength(one, from, at.At(2, 2)),
                        0.05);
        }
    }
}

TEST_F(WorldFolder, IsBakedAndLoadedAsTheManualSays) {
    const LevelGeometry level = Road().Level();
    const std::string& folder = path_;
    // [bake]
    BakeSettings settings;
    settings.sectorSize = 64;
    const Result<SectorBakeReport> report = BakeSectors(level, settings, folder);
    // [/bake]
    ASSERT_TRUE(report);
    Database database;
    LoadInto(database);
    EXPECT_EQ(report->baked, 3U);
    EXPECT_NEAR(ShortestLength(database, {2, 0, 4}, {190, 0, 4}), 188, 0.01);
}

TEST_F(WorldFolder, ASectorIsWhatABakeOfItsRectangleFromTheWholeLevelGives) {
    settings_ = {.generatedLinks = {.maxDropHeight = 2, .maxJumpDistance = 2}, .sectorSize = 20};
    LevelMaker level({"", 20, {-30, 0, -5}});
    level.Floor({0, 0, 100, 14});
    std::mt19937 random(4);  // NOLINT(bugprone-random-generator-seed): the same level each time.
    for (int count = 0; count < 40; ++count) {
        const double x = static_cast<double>(random() % 960) / 10;
        const double z = static_cast<double>(random() % 110) / 10;
        level.Block({x, z, x + 3, z + 2.5}, 0, 0.3 * (1 + count % 6), count % 2 == 0 ? "wood" : "stone");
    }
    const auto compare = [&](SectorSquare square, const NavData& sector) {
        BakeSettings alone = settings_;
        const Vec2f low{20.0F * static_cast<float>(square.x), 20.0F * static_cast<float>(square.z)};
        alone.sector = {low, low + Vec2f{20, 20}};
        EXPECT_TRUE(EncodeNavData(sector) == EncodeNavData(MustBake(level.Level(), alone)))
            << square.GetFileName();
    };
    EXPECT_GT(Must(BakeSectors(level.Level(), settings_, path_, {.onBaked = compare})).baked, 6U);
}

TEST_F(WorldFolder, OnlyWhatAChangeCanReachIsStale) {
    EXPECT_EQ(Stale(Road().Level()).size(), 6U);
    EXPECT_FALSE(std::filesystem::exists(path_));
    EXPECT_EQ(Update(Road().Level()).baked, 6U);
    EXPECT_EQ(Update(Road().Level()).upToDate, 6U);

    const LevelGeometry walled = Road().Block({180, 0, 181, 3}, 0, 2).Level();
    EXPECT_EQ(Stale(walled), (Squares{{5, 0}}));
    EXPECT_EQ(Update(walled).baked, 1U);
    ExpectSameAsFresh(walled);
    // It stands outside the first sector, and takes a radius of ground from it.
    const LevelGeometry atSeam = Road().Block({180, 0, 181, 3}, 0, 2).Block({32.1, 0, 33, 3}, 0, 2).Level();
    EXPECT_EQ(Stale(atSeam), (Squares{{0, 0}, {1, 0}}));
    Update(atSeam);
    ExpectSameAsFresh(atSeam);
}

TEST_F(WorldFolder, NumberingAndOrderElsewhereCountForNothing) {
    settings_.volumes = {{PrismOver({}, {2, 3, 4, 5}), "mud"}, {PrismOver({}, {186, 3, 188, 5}), "ice"}};
    settings_.links = {{{2, 0, 3}, {9, 0, 3}}, {{185, 0, 3}, {190, 0, 3}}};
    Update(Road().Level());
    std::ranges::reverse(settings_.volumes);
    std::ranges::reverse(settings_.links);
    // Something new comes first, so that every vertex, triangle and material has another number.
    LevelMaker level;
    level.Floor({500, 0, 505, 5}, 0, "sand").Block({4, 1, 5, 2}, 0, 1, "crate");
    for (int x = 0; x < 192; x += 8) level.Floor({1.0 * x, 0, x + 8.0, 6}, 0, x < 96 ? "dirt" : "stone");
    // The crate now comes before its floor, which may decide a tag there.
    EXPECT_EQ(Stale(level.Level()), (Squares{{0, 0}, {15, 0}}));
}

TEST_F(WorldFolder, EachSettingMakesTheSectorsStaleThatItBearsOn) {
    settings_.volumes = {{PrismOver({}, {2, 3, 4, 5}), "mud"}};
    settings_.links = {{{40, 0, 3}, {100, 0, 3}}};
    LevelGeometry level = Road().Level();
    Update(level);
    const auto staleAfter = [&](const auto& change) {
        BakeSettings settings = settings_;
        change(settings);
        return Must(ListStaleSectors(level, settings, path_)).size();
    };
    EXPECT_EQ(staleAfter([](BakeSettings& s) { s.agent.height = 1.7F; }), 6U);
    EXPECT_EQ(staleAfter([](BakeSettings& s) { s.maxEdgeLength = 4; }), 6U);
    EXPECT_EQ(staleAfter([](BakeSettings& s) { s.generatedLinks.maxClimbHeight = 1; }), 6U);
    EXPECT_EQ(staleAfter([](BakeSettings& s) { s.sectorSize = 64; }), 6U);
    EXPECT_EQ(staleAfter([](BakeSettings& s) { s.unwalkableTags = {"crate"}; }), 1U);
    EXPECT_EQ(staleAfter([](BakeSettings& s) { s.volumes[0].tag = NavTag("mud", "wade"); }), 1U);
    EXPECT_EQ(staleAfter([](BakeSettings& s) { s.volumes[0].isHole = true; }), 1U);
    EXPECT_EQ(staleAfter([](BakeSettings& s) { s.links[0].capacity = 1; }), 1U);
    std::ranges::replace(level.tags, NavTag("crate"), NavTag("chest"));
    EXPECT_EQ(Stale(level), (Squares{{0, 0}}));
}

TEST_F(WorldFolder, OldSectorsGoDamagedOnesAreMendedAndOtherFilesStay) {
    Update(Road().Level());
    const std::string sector = ReadBytes(path_ + "/sector_1_0.wnav");
    scratch_.Write("world/sector_1_0.wnav", sector.substr(0, 50));
    scratch_.Write("world/sector_2_0.wnav", std::string(100, '\0'));
    const std::vector<std::byte> other = EncodeNavData(NavData());
    const FolderBytes mine{{"notes.txt", "mine"},
                           {"copy.wnav", sector},
                           {"sector_07_0.wnav", sector},
                           {"sector_8_0.wnav", "mine"},
                           {"sector_9_0.wnav", {reinterpret_cast<const char*>(other.data()), other.size()}}};
    for (const auto& [name, bytes] : mine) scratch_.Write("world/" + name, bytes);
    const LevelGeometry shorter = Road(160).Level();
    EXPECT_EQ(Stale(shorter), (Squares{{1, 0}, {2, 0}, {4, 0}, {5, 0}}));
    EXPECT_EQ(Update(shorter).removed, 1U);
    for (const auto& [name, bytes] : mine) {
        EXPECT_EQ(ReadBytes(path_ + "/" + name), bytes) << name;
        std::filesystem::remove(path_ + "/" + name);
    }
    ExpectSameAsFresh(shorter);
}

TEST_F(WorldFolder, AFileThatHasTheNameOfASectorIsNotOverwritten) {
    std::filesystem::create_directory(path_);
    const std::string taken = scratch_.Write("world/sector_3_0.wnav", "mine");
    for (int round = 0; round < 2; ++round) {
        const FolderBytes before = BytesIn(path_);
        const Result<SectorBakeReport> report = BakeSectors(Road().Level(), settings_, path_);
        ASSERT_FALSE(report);
        EXPECT_TRUE(report.GetError().message.starts_with(taken));
        EXPECT_TRUE(BytesIn(path_) == before);
        Must(SaveNavData(MustBake(Road(8).Level()), taken));
    }
}

TEST_F(WorldFolder, ACancelledBakeLosesNoSectorOnAnyNumberOfThreads) {
    const std::unique_ptr<IJobRunner> pool = MakeThreadPool(4);
    float last = 0;
    BakeSettings cancelling = settings_;
    cancelling.jobs = pool.get();
    std::size_t written = 0;
    cancelling.onProgress = [&](float fraction) {
        EXPECT_GE(fraction, std::exchange(last, fraction));
        return written == 0;
    };
    const auto count = [&](SectorSquare, const NavData&) { ++written; };
    const Result<SectorBakeReport> report =
        BakeSectors(Road().Level(), cancelling, path_, {.onBaked = count});
    ASSERT_FALSE(report);
    EXPECT_EQ(report.GetError().code, ErrorCode::Cancelled);
    EXPECT_TRUE(written > 0 && written < 6) << written;

    cancelling.onProgress = [&](float fraction) { return (last = fraction) >= 0; };
    EXPECT_EQ(Must(BakeSectors(Road().Level(), cancelling, path_)).upToDate, written);
    EXPECT_EQ(last, 1);
    ExpectSameAsFresh(Road().Level());
}

TEST_F(WorldFolder, BadSettingsChangeNothing) {
    Update(Road().Level());
    const FolderBytes before = BytesIn(path_);
    const auto failureOf = [&](const BakeSettings& settings, const LevelGeometry& level) {
        const Result<SectorBakeReport> report = BakeSectors(level, settings, path_);
        EXPECT_TRUE(BytesIn(path_) == before);
        return report ? std::nullopt : std::optional(report.GetError().code);
    };
    for (const float size : {0.0F, 0.5F, NAN, HUGE_VALF})
        EXPECT_EQ(failureOf({.sectorSize = size}, Road().Level()), ErrorCode::InvalidArgument);
    EXPECT_EQ(failureOf({.agent = {.radius = 4}, .sectorSize = 32}, Road().Level()),
              ErrorCode::NoWalkableGround);
    EXPECT_EQ(failureOf({.sectorSize = 16, .keep = {{5, 30, 3}}}, Road().Level()),
              ErrorCode::NoWalkableGround);
    EXPECT_EQ(failureOf(settings_, LevelMaker().Floor({-3e5, -3e5, 3e5, 3e5}).Level()),
              ErrorCode::LimitExceeded);
}

TEST_F(WorldFolder, AGivenWideLinkIsDividedAmongTheSectorsThatItStartsIn) {
    settings_.links = {{.from = {50, 0, 5}, .to = {50, 0, 9}, .fromSpan = {96, 0, 0}, .toSpan = {96, 0, 0}}};
    Update(LevelMaker().Floor({0, 0, 100, 6}).Floor({0, 8, 100, 14}).Level());
    Database database;
    LoadInto(database);
    EXPECT_NEAR(WidthOfLinks(database), 96, 0.01);
    for (const float x : {3.3F, 50.0F, 97.0F})
        EXPECT_NEAR(ShortestLength(database, {x, 0, 1}, {x, 0, 13}), 12, 0.01);
}

TEST_F(WorldFolder, ALinkMayStartJustBeyondTheLastFloor) {
    settings_.links = {{{32, 0, 3}, {100, 0, 3}}};
    settings_.agent.radius = 0.2F;
    Update(Road(32).Floor({98, 0, 104, 6}).Level());
    Database database;
    LoadInto(database);
    EXPECT_NEAR(ShortestLength(database, {10, 0, 3}, {102, 0, 3}), 92, 0.1);
}

TEST_F(WorldFolder, ASolidIsJudgedAsAWholeHoweverManySectorsItSpans) {
    LevelMaker level;
    level.Floor({0, 0, 192, 12}).Block({4, 4, 188, 8}, 0, 5, "roof");
    Update(level.Level());
    const auto hasGroundInside = [&] {
        return SpotAt(Must(LoadNavData(path_ + "/sector_2_0.wnav")), {80, 0, 6}).has_value();
    };
    EXPECT_FALSE(hasGroundInside());
    // Without the face at its far end, it is a tunnel.
    LevelGeometry opened = level.Level();
    opened.indices.erase(opened.indices.begin() + 12, opened.indices.begin() + 18);
    opened.triangleTags.erase(opened.triangleTags.begin() + 4, opened.triangleTags.begin() + 6);
    Update(opened);
    EXPECT_TRUE(hasGroundInside());
}

/// The road, and beside it a lane that is reached only by way of the last sector, and a ledge that never is.
class SeededFolder : public WorldFolder {
protected:
    SeededFolder() { settings_.keep = {{2, 0, 4}}; }
    static LevelGeometry Loop(bool isJoined) {
        LevelMaker level = Road();
        level.Floor({0, 10, 192, 14}, 0, "lane").Floor({20, 20, 70, 24}, 0, "ledge");
        return (isJoined ? level.Floor({184, 6, 188, 10}) : level).Level();
    }
};

TEST_F(SeededFolder, AChangeInOneSectorDecidesWhatOthersKeep) {
    Update(Loop(false));
    EXPECT_EQ(AreaOf("lane") + AreaOf("ledge"), 0);
    EXPECT_EQ(Update(Loop(true)).baked, 1U);
    EXPECT_NEAR(AreaOf("lane"), AreaOfTag(MustBake(Loop(true)), "lane"), 0.5);
    EXPECT_EQ(AreaOf("ledge"), 0);
    ExpectSameAsFresh(Loop(true));
    EXPECT_EQ(Update(Loop(false)).baked, 1U);
    EXPECT_EQ(AreaOf("lane"), 0);
}

TEST_F(SeededFolder, OtherSeedsNeedNoBakeAndLinksLeadAcrossSectors) {
    settings_.links = {{{60, 0, 22}, {150, 0, 12}}};
    Update(Loop(false));
    for (const NavData& sector : Must(LoadSectors(path_))) EXPECT_TRUE(sector.GetLinks().empty());
    settings_.keep = {{22, 0, 22}};
    EXPECT_EQ(Update(Loop(false)).baked, 0U);
    EXPECT_EQ(AreaOf("dirt"), 0);
    EXPECT_GT(AreaOf("lane"), 190 * 2.5);
    ExpectSameAsFresh(Loop(false));
}

TEST_F(SeededFolder, JobsOnThreadsOfTheirOwnGiveTheSameFolder) {
    const auto runJobs = [&](const LevelGeometry& level) {
        const Squares jobs = Stale(level);
        std::vector<std::thread> threads;
        for (const SectorSquare job : jobs) threads.emplace_back([&, job] { Update(level, job); });
        for (std::thread& thread : threads) thread.join();
        ExpectSameAsFresh(level);
        return jobs.size();
    };
    EXPECT_EQ(runJobs(Loop(false)), 6U);
    EXPECT_EQ(runJobs(Loop(true)), 1U);
    settings_.keep = {{22, 0, 22}};
    EXPECT_EQ(runJobs(Loop(true)), 1U);
    settings_.keep = {};
    EXPECT_EQ(runJobs(Loop(true)), 6U);
    settings_.keep = {{2, 0, 4}};
    EXPECT_EQ(runJobs(Road(64).Level()), 6U);
}

}  // namespace
}  // namespace wend::test
