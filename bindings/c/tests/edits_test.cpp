#include "yard.h"

namespace wend::test {
namespace {

using Edits = Yard;

TEST_F(Edits, AVolumeRetagsGroundUntilItIsRemoved) {
    const WendVolume volume = AddVolume({0, 8, 41, 22}, {.name = "bridge"});
    EXPECT_NEAR(PathCost(offStreets, kSouth, kNorth), 20, 0.01);
    const WendTag street{.name = "street"};
    uint64_t before = 0;
    uint64_t after = 0;
    EXPECT_OK(wend_database_get_revision(database, &before));
    EXPECT_OK(wend_volume_set_tag(volume, &street));
    Update();
    EXPECT_OK(wend_database_get_revision(database, &after));
    EXPECT_GT(after, before);
    EXPECT_RESULT(FindPath(offStreets, kSouth, kNorth), WEND_UNREACHABLE);
    EXPECT_OK(wend_volume_remove(volume));
    Update();
    EXPECT_OK(FindPath(offStreets, kSouth, kNorth));
}

TEST_F(Edits, AnObstacleCutsTheMeshWhereItStands) {
    WendObstacleDesc desc = Defaults(wend_default_obstacle_desc);
    desc.position = {5, 0, 15};
    desc.halfExtents = {3, 1};
    desc.cutsMesh = 1;
    WendObstacle obstacle{};
    const auto freeWay = [&] {
        Update();
        WendRayHit hit{};
        EXPECT_GE(wend_query_can_go(query, anywhere, kSouth, kNorth, nullptr, &hit, sizeof hit), 0);
        return hit.distance;
    };
    EXPECT_OK(wend_obstacle_add(database, &desc, &obstacle));
    EXPECT_NEAR(freeWay(), 10 - 1 - 0.4, 0.05);
    desc.yaw = 1.5708F;
    EXPECT_OK(wend_obstacle_set(obstacle, &desc));
    EXPECT_NEAR(freeWay(), 10 - 3 - 0.4, 0.05);
    desc.shape = WEND_SHAPE_CYLINDER;
    desc.radius = 2;
    EXPECT_OK(wend_obstacle_set(obstacle, &desc));
    EXPECT_NEAR(freeWay(), 10 - 2 - 0.4, 0.15);
    EXPECT_OK(wend_obstacle_remove(obstacle));
    EXPECT_NEAR(freeWay(), 20, 0.01);
}

TEST_F(Edits, ALinkCanBePricedRetaggedAndRemoved) {
    const WendLink link = AddBridge();
    EXPECT_NEAR(PathCost(anywhere, kSouth, kIsland), 42, 0.01);
    EXPECT_OK(wend_link_set_cost(LastPath().at(1).link, 1));
    EXPECT_RESULT(FindPath(anywhere, kIsland, kSouth), WEND_UNREACHABLE);
    const WendTag street{.name = "street"};
    EXPECT_OK(wend_link_set_tag(link, &street));
    Update();
    EXPECT_NEAR(PathCost(anywhere, kSouth, kIsland), 37, 0.01);
    EXPECT_RESULT(FindPath(offStreets, kSouth, kIsland), WEND_UNREACHABLE);

    WendLinkInfo info{};
    EXPECT_OK(wend_link_set_cost(link, WEND_AUTO));
    EXPECT_OK(wend_link_set_enabled(link, 0));
    Update();
    EXPECT_OK(wend_link_get_info(link, &info, sizeof info));
    EXPECT_EQ(info.state, WEND_LINK_DISABLED);
    EXPECT_NEAR(info.cost, 6, 0.01);
    EXPECT_STREQ(info.tag.name, "street");
    EXPECT_OK(wend_link_remove(link));
    EXPECT_RESULT(wend_link_get_info(link, &info, sizeof info), WEND_ERROR_INVALID_HANDLE);
}

TEST_F(Edits, ASectorIsReplacedWithinABudgetAndTheStatisticsTell) {
    EXPECT_RESULT(wend_sector_add(database, navData, nullptr), WEND_ERROR_SECTOR_OVERLAP);
    const WendNavData lawn = Floors().Add({0, 0, 10, 30}, "lawn").Bake();
    EXPECT_OK(wend_sector_replace(sector, lawn));
    WendBudget nothing = Defaults(wend_default_budget);
    nothing.editSteps = 0;
    WendStats stats{};
    EXPECT_OK(wend_database_update(database, &nothing));
    EXPECT_OK(wend_database_get_stats(database, &stats, sizeof stats));
    EXPECT_GT(stats.edits.waiting, 0U);
    EXPECT_GT(stats.edits.bytes, 0U);
    Update();
    EXPECT_NEAR(PathCost(offStreets, kSouth, kNorth), 20, 0.01);

    WendMeshInfo info{};
    EXPECT_OK(wend_database_get_info(database, &info, sizeof info));
    std::vector<WendTriangle> triangles(info.triangleCount);
    size_t count = 0;
    EXPECT_OK(wend_database_get_triangles(database, triangles.data(), triangles.size(), &count));
    double area = 0;
    for (const auto& [tag, at] : triangles) {
        EXPECT_STREQ(tag.name, "lawn");
        area += ((at[1].z - at[0].z) * (at[2].x - at[0].x) - (at[1].x - at[0].x) * (at[2].z - at[0].z)) / 2;
    }
    EXPECT_NEAR(area, 9.2 * 29.2, 3);
    EXPECT_OK(wend_nav_data_destroy(lawn));
    EXPECT_OK(wend_sector_remove(sector));
    EXPECT_RESULT(wend_sector_get_links(sector, nullptr, 0, &count), WEND_ERROR_INVALID_HANDLE);
}

TEST_F(Edits, BadOnesAreRefusedAndLeaveNothingToDo) {
    const WendResult bad = WEND_ERROR_INVALID_ARGUMENT;
    const std::array<WendVec2, 4> crossed{{{0, 0}, {5, 5}, {5, 0}, {0, 5}}};
    WendVolumeDesc volume = Defaults(wend_default_volume_desc);
    volume.top = 1;
    volume.cornerCount = 4;
    EXPECT_FAILS(wend_volume_add(database, &volume, nullptr), bad, "corners");
    volume.corners = crossed.data();
    EXPECT_RESULT(wend_volume_add(database, &volume, nullptr), WEND_ERROR_INVALID_OUTLINE);
    EXPECT_FAILS(wend_volume_add(database, nullptr, nullptr), bad, "'desc'");

    WendObstacleDesc obstacle = Defaults(wend_default_obstacle_desc);
    obstacle.yaw = NAN;
    EXPECT_RESULT(wend_obstacle_add(database, &obstacle, nullptr), bad);
    obstacle.shape = 2;
    EXPECT_FAILS(wend_obstacle_add(database, &obstacle, nullptr), bad, "'shape'");

    WendLinkDesc link = Defaults(wend_default_link_desc);
    link.to = kNorth;
    link.cost = NAN;
    EXPECT_LT(wend_link_add(database, &link, nullptr), 0);
    link.cost = 1;
    link.traversal = 256;
    EXPECT_FAILS(wend_link_add(database, &link, nullptr), bad, "'traversal'");

    WendStats stats{};
    EXPECT_OK(wend_database_get_stats(database, &stats, sizeof stats));
    EXPECT_EQ(stats.edits.waiting, 0U);
}

}  // namespace
}  // namespace wend::test
