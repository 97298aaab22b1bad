#include <stdexcept>

#include "bake/level_maker.h"

namespace wend::test {
namespace {

LevelGeometry Yard() {
    return LevelMaker().Floor({0, 0, 40, 30}).Block({5, 5, 10, 10}, 0, 3).Level();
}

void ExpectRefusal(const LevelGeometry& level, const BakeSettings& settings, ErrorCode code,
                   const std::string& words) {
    const Result<NavData> baked = Bake(level, settings);
    ASSERT_FALSE(baked) << words;
    EXPECT_EQ(baked.GetError().code, code) << baked.GetError().message;
    EXPECT_NE(baked.GetError().message.find(words), std::string::npos) << baked.GetError().message;
}

/// Everything that a bake says, whether it fails or not.
std::string WordsOfBake(const LevelGeometry& level, BakeSettings settings = {}) {
    std::string words;
    settings.onWarning = [&](std::string_view warning) { words += warning; };
    const Result<NavData> baked = Bake(level, settings);
    return baked ? words : baked.GetError().message;
}

template <class Change>
LevelGeometry Changed(LevelGeometry level, const Change& change) {
    for (Vec3f& vertex : level.vertices) vertex = change(vertex);
    return level;
}

TEST(BakeInput, TakesPlainArrays) {
    // [bake]
    LevelGeometry level;
    level.vertices = {{0, 0, 0}, {0, 0, 10}, {10, 0, 10}, {10, 0, 0}};
    level.indices = {0, 1, 2, 0, 2, 3};
    level.tags = {"street", "grass"};
    level.triangleTags = {0, 1};

    BakeSettings settings;
    settings.agent.radius = 0.3F;
    settings.generatedLinks.maxDropHeight = 3;
    const Result<NavData> navData = Bake(level, settings);
    // [/bake]
    ASSERT_TRUE(navData);
    EXPECT_NEAR(AreaOfTag(*navData, "street"), 9.4 * 9.4 / 2, 2);
    EXPECT_NEAR(AreaOfTag(*navData, "grass"), AreaOfTag(*navData, "street"), 0.01);
}

TEST(BakeInput, NamesWhatIsWrongWithALevel) {
    const auto refuses = [](const auto& spoil, ErrorCode code, const std::string& words) {
        LevelGeometry level = Yard();
        spoil(level);
        ExpectRefusal(level, {}, code, words);
    };
    refuses([](LevelGeometry& level) { level = {}; }, ErrorCode::NoWalkableGround, "no triangles");
    refuses([](LevelGeometry& level) { level.vertices[1].y = NAN; }, ErrorCode::InvalidMesh,
            "vertex 1, which is NaN");
    refuses([](LevelGeometry& level) { level.indices[4] = 999; }, ErrorCode::InvalidMesh,
            "triangle 1 uses vertex 999");
    refuses([](LevelGeometry& level) { level.indices.pop_back(); }, ErrorCode::InvalidMesh,
            "not three for each");
    refuses([](LevelGeometry& level) { level.triangleTags[2] = 77; }, ErrorCode::InvalidMesh, "uses tag 77");
    refuses([](LevelGeometry& level) { level.triangleTags.pop_back(); }, ErrorCode::InvalidMesh,
            "11 triangle tags");
    refuses([](LevelGeometry& level) { level.vertices[0].x = 1e30F; }, ErrorCode::LimitExceeded, "400 km");
}

TEST(BakeInput, NamesWhatIsWrongWithTheSettings) {
    constexpr ErrorCode kInvalid = ErrorCode::InvalidArgument;
    ExpectRefusal(Yard(), {.agent = {.radius = -1}}, kInvalid, "radius is -1");
    ExpectRefusal(Yard(), {.agent = {.height = NAN}}, kInvalid, "height is nan");
    ExpectRefusal(Yard(), {.agent = {.climb = 2}}, kInvalid, "less than its height");
    ExpectRefusal(Yard(), {.cellSize = 1e-5F}, kInvalid, "cell size");
    ExpectRefusal(Yard(), {.generatedLinks = {.spacing = 0}}, kInvalid, "spacing");
    ExpectRefusal(Yard(), {.sector = BakeRectangle{{5, 5}, {5, 9}}}, kInvalid, "sector");
    ExpectRefusal(Yard(), {.links = {{.cost = -1}}}, kInvalid, "link 0");
    ExpectRefusal(Yard(), {.volumes = {{{{{0, 0}, {4, 4}, {4, 0}, {0, 4}}, 0, 1}}}},
                  ErrorCode::InvalidOutline, "volume 0");
    ExpectRefusal(Yard(), {.agent = {.radius = 3}, .cellSize = 0.01F}, ErrorCode::LimitExceeded,
                  "raise the cell size");
}

TEST(BakeInput, RefusesALevelWithNowhereToStand) {
    ExpectRefusal(LevelMaker().Ramp({0, 0, 5, 20}, 0, 9).Level(), {}, ErrorCode::NoWalkableGround,
                  "45 degrees");
    ExpectRefusal(LevelMaker().Floor({0, 0, 20, 0.6}).Level(), {}, ErrorCode::NoWalkableGround, "radius 0.4");
}

TEST(BakeInput, RefusesAGridThatIsTooLargeBeforeItStarts) {
    for (const double side : {5e3, 3e5}) {
        ExpectRefusal(LevelMaker().Floor({0, 0, side, side}).Level(), {}, ErrorCode::LimitExceeded,
                      "grid is too large");
    }
    const BakeSettings sector{.sector = BakeRectangle{{1000, 1000}, {1010, 1010}}};
    EXPECT_NEAR(MustBake(LevelMaker().Floor({0, 0, 3e5, 3e5}).Level(), sector).ComputeArea(), 100, 1e-3);
}

TEST(BakeInput, HoldsAnyHeights) {
    const LevelMaker base = LevelMaker().Floor({0, 0, 10, 10});
    EXPECT_EQ(MustBake(LevelMaker(base).Floor({50, 0, 60, 10}, 2000).Level()).GetBounds().max.y, 2000);
    EXPECT_EQ(MustBake(LevelMaker(base).Ramp({4, 4, 4.1, 5}, -9000, 9000).Level()).GetBounds().max.y, 0);
    const LevelGeometry stacked = LevelMaker(base).Floor({0, 0, 10, 10}, 2000).Level();
    EXPECT_EQ(MustBake(stacked).GetBounds().max.y, 2000);
}

TEST(BakeInput, AcceptsUntaggedDegenerateAndRepeatedTriangles) {
    LevelGeometry level = Yard();
    const double area = MustBake(level).ComputeArea();
    level.triangleTags.clear();
    level.indices.insert(level.indices.end(), {0, 0, 0, 0, 1, 1, 0, 1, 2, 2, 1, 0});
    EXPECT_NEAR(AreaOfTag(MustBake(level), "ground"), area, 1e-3);
}

TEST(BakeInput, BakesForABodyWithNoRadiusOrClimb) {
    const LevelGeometry level = LevelMaker().Floor({0, 0, 6, 6}).Level();
    EXPECT_NEAR(MustBake(level, {.agent = {.radius = 0, .climb = 0}}).ComputeArea(), 36, 24 * 0.1);
}

TEST(BakeHints, NameTheFlagThatMendsTheLevel) {
    EXPECT_EQ(WordsOfBake(Yard()), "");
    const auto says = [](const LevelGeometry& level, const char* flag) {
        EXPECT_NE(WordsOfBake(level).find(flag), std::string::npos) << WordsOfBake(level);
    };
    says(Changed(Yard(), [](Vec3f p) { return Vec3f{p.x, -p.z, p.y}; }), "--up z");
    says(Changed(Yard(), [](Vec3f p) { return Vec3f{-p.x, p.y, p.z}; }), "--flip");
    LevelMaker slab;
    slab.Block({0, 0, 20, 20}, -0.5, 0)
        .Quad({Vec3f{0, -0.5F, 0}, {20, -0.5F, 0}, {20, -0.5F, 20}, {0, -0.5F, 20}});
    EXPECT_EQ(WordsOfBake(slab.Level()), "");
    says(Changed(slab.Level(), [](Vec3f p) { return Vec3f{-p.x, p.y, p.z}; }), "--flip");
    says(Changed(Yard(), [](Vec3f p) { return p * 100; }), "--scale 0.01");
    says(Changed(Yard(), [](Vec3f p) { return p * 0.01F; }), "--scale");
}

TEST(BakeHints, PointOutSettingsThatDoNotDoWhatTheySay) {
    EXPECT_NE(WordsOfBake(Yard(), {.unwalkableTags = {"lava"}}).find("'lava'"), std::string::npos);
}

TEST(BakeHints, NoticeALevelThatIsTooSmallForTheBody) {
    const auto maze = [](double scale) {
        LevelMaker maker;
        maker.Floor({0, 0, 40 * scale, 40 * scale});
        for (int x = 8; x < 40; x += 3)
            maker.Block({x * scale, 0, (x + 0.5) * scale, 36 * scale}, 0, 3 * scale);
        return maker.Block({0, 9 * scale, 5 * scale, 36 * scale}, 0, 3 * scale).Level();
    };
    EXPECT_EQ(WordsOfBake(maze(1)), "");
    EXPECT_NE(WordsOfBake(maze(0.25)).find("too small for the body: try --scale"), std::string::npos);
    EXPECT_EQ(WordsOfBake(LevelMaker().Floor({0, 0, 2, 2}).Level()), "");
}

TEST(BakeProgress, RisesFromZeroToOneOnAnyThread) {
    const auto pool = MakeThreadPool(3);
    std::vector<float> heard;
    MustBake(Yard(), {.jobs = pool.get(), .onProgress = [&](float fraction) {
                          heard.push_back(fraction);
                          return true;
                      }});
    ASSERT_GT(heard.size(), 6U);
    EXPECT_TRUE(std::ranges::is_sorted(heard));
    EXPECT_EQ(heard.front(), 0);
    EXPECT_EQ(heard.back(), 1);
}

TEST(BakeProgress, CancelsAtOnce) {
    int calls = 0;
    ExpectRefusal(Yard(), {.onProgress = [&](float) { return ++calls < 3; }}, ErrorCode::Cancelled,
                  "cancelled");
    EXPECT_EQ(calls, 3);
    const auto throws = [](float fraction) {
        return fraction > 0 ? throw std::runtime_error("closed") : true;
    };
    ExpectRefusal(Yard(), {.onProgress = throws}, ErrorCode::Cancelled, "closed");
}

}  // namespace
}  // namespace wend::test
