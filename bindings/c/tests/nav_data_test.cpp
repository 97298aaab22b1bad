#include <algorithm>
#include <filesystem>
#include <random>

#include "yard.h"

namespace wend::test {
namespace {

using Baking = Yard;

WendMeshInfo TakeInfo(WendNavData navData) {
    WendMeshInfo info{};
    EXPECT_OK(wend_nav_data_get_info(navData, &info, sizeof info));
    EXPECT_OK(wend_nav_data_destroy(navData));
    return info;
}

TEST_F(Baking, KeepsTheAgentsRadiusFromTheRimAndLeavesOutUnwalkableTags) {
    WendBakeSettings settings = Defaults(wend_default_bake_settings);
    const char* const unwalkable = "grass";
    settings.agent.radius = 1;
    settings.unwalkableTags = &unwalkable;
    settings.unwalkableTagCount = 1;
    const WendMeshInfo info = TakeInfo(YardFloors().Bake(&settings));
    EXPECT_EQ(info.agent.radius, 1);
    EXPECT_NEAR(info.min.x, 1, 0.1);
    EXPECT_NEAR(info.max.x, 39, 0.1);
}

TEST_F(Baking, TakesASectorSeedsAndGeneratedLinks) {
    const Floors floors = Floors().Add({0, 0, 6, 6}, "low").Add({7, 0, 13, 6}, "low");
    WendBakeSettings settings = Defaults(wend_default_bake_settings);
    settings.seeds = &kSouth;
    settings.seedCount = 1;
    EXPECT_LT(TakeInfo(floors.Bake(&settings)).max.x, 6);
    settings.maxJumpDistance = 2;
    const WendMeshInfo joined = TakeInfo(floors.Bake(&settings));
    EXPECT_GT(joined.max.x, 12);
    EXPECT_GE(joined.linkCount, 2U);

    settings = Defaults(wend_default_bake_settings);
    settings.isSector = 1;
    settings.sectorMax = {4, 6};
    EXPECT_NEAR(TakeInfo(floors.Bake(&settings)).max.x, 4, 0.01);
}

TEST_F(Baking, StoresVolumesByPriorityAndLinks) {
    const Floors floors = Floors().Add({60, 0, 70, 10}, "floor");
    const std::array<WendVec2, 4> corners = Rect{62, 2, 68, 8}.Corners();
    const std::array<WendVolumeDesc, 2> volumes{
        {{sizeof(WendVolumeDesc), 4, corners.data(), -1, 1, 5, 0, {"rug", "wipe", 7, {1, 2, 3, 4}}},
         {sizeof(WendVolumeDesc), 4, corners.data(), -1, 1, 0, 0, {"mud"}}}};
    WendLinkDesc link = Defaults(wend_default_link_desc);
    link.from = {61, 0, 5};
    link.to = kIsland;
    WendLevel level = floors.Level();
    level.volumes = volumes.data();
    level.volumeCount = 2;
    level.links = &link;
    level.linkCount = 1;
    WendNavData baked{};
    WendSector added{};
    EXPECT_OK(wend_nav_data_bake(&level, nullptr, &baked));
    EXPECT_OK(wend_nav_data_prepare(baked));
    EXPECT_OK(wend_sector_add(database, baked, &added));
    EXPECT_OK(wend_nav_data_destroy(baked));
    Update();

    WendPoint point{};
    EXPECT_OK(wend_query_find_closest_point(query, anywhere, {65, 0, 5}, nullptr, &point, sizeof point));
    EXPECT_STREQ(point.tag.name, "rug");
    EXPECT_STREQ(point.tag.label, "wipe");
    EXPECT_EQ(point.tag.smartObjectId, 7U);
    EXPECT_EQ(point.tag.userValues[3], 4);
    EXPECT_NEAR(PathCost(anywhere, {65, 0, 5}, kIsland), 18, 0.05);
    WendLink stored{};
    size_t count = 0;
    EXPECT_OK(wend_sector_get_links(added, &stored, 1, &count));
    EXPECT_OK(wend_link_set_enabled(stored, 0));
    Update();
    EXPECT_RESULT(FindPath(anywhere, {65, 0, 5}, kIsland), WEND_UNREACHABLE);
}

TEST_F(Baking, TakesTrianglesThatAreWoundTheOtherWay) {
    Floors floors = Floors().Add({0, 0, 6, 6}, "floor");
    std::ranges::reverse(floors.indices);
    const WendLevel level = floors.Level();
    WendNavData baked{1};
    EXPECT_RESULT(wend_nav_data_bake(&level, nullptr, &baked), WEND_ERROR_NO_WALKABLE_GROUND);
    EXPECT_EQ(baked.bits, 0U);
    WendBakeSettings settings = Defaults(wend_default_bake_settings);
    settings.hasReversedWinding = 1;
    EXPECT_GT(TakeInfo(floors.Bake(&settings)).triangleCount, 0U);
}

TEST_F(Baking, CanBeCancelledFromItsThreads) {
    WendBakeSettings settings = Defaults(wend_default_bake_settings);
    int calls = 0;
    settings.threads = 2;
    settings.context = &calls;
    settings.onProgress = [](void* context, float /*fraction*/) -> WendBool {
        return ++*static_cast<int*>(context) < 2 ? 1 : 0;
    };
    const Floors floors = YardFloors();
    const WendLevel level = floors.Level();
    WendNavData baked{};
    EXPECT_RESULT(wend_nav_data_bake(&level, &settings, &baked), WEND_ERROR_CANCELLED);
    EXPECT_GE(calls, 2);
}

TEST_F(Baking, RefusesBadArrays) {
    const auto bake = [](const WendLevel& level) {
        WendNavData baked{};
        return wend_nav_data_bake(&level, nullptr, &baked);
    };
    Floors floors = Floors().Add({0, 0, 6, 6}, "floor");
    WendLevel level = floors.Level();
    level.triangleCount = UINT32_MAX;
    EXPECT_FAILS(bake(level), WEND_ERROR_LIMIT_EXCEEDED, "indices");
    level = floors.Level();
    level.vertices = nullptr;
    EXPECT_FAILS(bake(level), WEND_ERROR_INVALID_ARGUMENT, "vertices");
    level = floors.Level();
    level.linkCount = 1;
    EXPECT_FAILS(bake(level), WEND_ERROR_INVALID_ARGUMENT, "links");
    level = floors.Level();
    level.tagCount = 0;
    EXPECT_LT(bake(level), 0);
    floors.indices[0] = 4;
    EXPECT_LT(bake(floors.Level()), 0);
    floors.indices[0] = 0;
    floors.vertices[0].x = NAN;
    EXPECT_LT(bake(floors.Level()), 0);
}

TEST_F(Baking, FilesComeBackAsTheyWereSavedAndDamageIsFound) {
    const std::string path = testing::TempDir() + "Köln-" + std::to_string(std::random_device()()) + ".wnav";
    WendNavData loaded{};
    EXPECT_FAILS(wend_nav_data_load(path.c_str(), &loaded), WEND_ERROR_FILE_ACCESS, "Köln");
    EXPECT_OK(wend_nav_data_save(navData, path.c_str()));
    EXPECT_OK(wend_nav_data_load(path.c_str(), &loaded));
    EXPECT_TRUE(std::filesystem::remove(std::u8string(path.begin(), path.end())));

    std::vector<char> before(1 << 16);
    std::vector<char> after(1 << 16);
    size_t count = 0;
    EXPECT_RESULT(wend_nav_data_encode(navData, before.data(), 10, &count), WEND_ERROR_BUFFER_TOO_SMALL);
    EXPECT_EQ(before, after);
    EXPECT_OK(wend_nav_data_encode(navData, before.data(), count, &count));
    EXPECT_OK(wend_nav_data_encode(loaded, after.data(), after.size(), &count));
    EXPECT_EQ(before, after);
    EXPECT_OK(wend_nav_data_destroy(loaded));
    EXPECT_RESULT(wend_nav_data_decode(after.data(), count - 1, &loaded), WEND_ERROR_BAD_FORMAT);
    EXPECT_RESULT(wend_nav_data_decode(after.data(), SIZE_MAX, &loaded), WEND_ERROR_LIMIT_EXCEEDED);
    EXPECT_RESULT(wend_nav_data_decode(nullptr, 0, &loaded), WEND_ERROR_BAD_FORMAT);
}

TEST_F(Baking, ALongMessageIsCutBetweenCharacters) {
    for (std::string path : {"", "x"}) {
        for (int letter = 0; letter < 2000; ++letter) path += "ö";
        WendNavData loaded{};
        EXPECT_RESULT(wend_nav_data_load(path.c_str(), &loaded), WEND_ERROR_FILE_ACCESS);
        EXPECT_TRUE(std::string(wend_get_last_message()).ends_with("ö"));
    }
}

TEST(BakeAdvice, NamesWhatAGameCanChange) {
    const auto adviceOn = [](WendVec3 (*change)(WendVec3)) {
        Floors floors = Floors().Add({0, 0, 40, 30}, "floor");
        for (WendVec3& vertex : floors.vertices) vertex = change(vertex);
        const WendLevel level = floors.Level();
        WendNavData baked{};
        EXPECT_LT(wend_nav_data_bake(&level, nullptr, &baked), 0);
        const std::string advice = wend_get_last_message();
        EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "--", advice);
        return advice;
    };
    const auto mirror = [](WendVec3 at) { return WendVec3{-at.x, 0, at.z}; };
    const auto raise = [](WendVec3 at) { return WendVec3{at.z, at.x, 0}; };
    const auto shrink = [](WendVec3 at) { return WendVec3{at.x / 100, 0, at.z / 100}; };
    const auto enlarge = [](WendVec3 at) { return WendVec3{at.x * 1e6F, 0, at.z * 1e6F}; };
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "'hasReversedWinding'", adviceOn(mirror));
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "Y is up", adviceOn(raise));
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "to metres", adviceOn(shrink));
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "to metres", adviceOn(enlarge));
}

}  // namespace
}  // namespace wend::test
