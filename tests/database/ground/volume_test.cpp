#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "support/live_ground.h"
#include "wend/query/astar_query.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(Volumes);
WEND_PLACED_SUITE(Obstacles);

std::vector<TriangleId> AllTriangleIds(const Database& database) {
    std::vector<TriangleId> ids;
    database.ForEachTriangle([&](NavTriangle triangle) { ids.push_back(triangle.GetId()); });
    return ids;
}

std::ptrdiff_t CountStale(const Database& database, const std::vector<TriangleId>& ids) {
    return std::ranges::count_if(ids, [&](TriangleId id) { return !database.GetTriangle(id); });
}

TEST_P(Volumes, AHoleLengthensThePathUntilItIsRemoved) {
    const Placement& at = GetParam();
    for (const int tiles : {1, 25}) {
        Database database(TiledSector(at, {0, 0}, {100, 100}, tiles, tiles));
        const std::vector<TriangleRecord> before = RecordGround(database);
        const VolumeId hole = *database.AddTagVolume(TagVolume::Hole(PlacedBox(at, {10, 49}, {90, 51})));
        EXPECT_TRUE(database.HasPendingEdits());
        EXPECT_NEAR(ShortestLength(database, at.At(50, 40), at.At(50, 60)), 20, 0.01);
        UpdateAndValidate(database);
        EXPECT_NEAR(ShortestLength(database, at.At(50, 40), at.At(50, 60)), 41 + 2 + 41, 0.01);
        ASSERT_TRUE(database.RemoveTagVolume(hole));
        UpdateAndValidate(database);
        EXPECT_NEAR(ShortestLength(database, at.At(50, 40), at.At(50, 60)), 20, 0.01);
        EXPECT_EQ(RecordGround(database), before);
    }
}

TEST_P(Volumes, ThreeHundredAddedInOneUpdateAllAppearWithTheirOwnTags) {
    const Placement& at = GetParam();
    Database database(TiledSector(at, {0, 0}, {100, 100}, 20, 20));
    std::vector<Vec2f> places;
    for (int x = 2; x < 100; x += 5) {
        for (int z = 2; z < 90; z += 6) places.push_back({static_cast<float>(x), static_cast<float>(z)});
    }
    for (std::size_t index = 0; index < places.size(); ++index) {
        ASSERT_TRUE(database.AddTagVolume(
            {PlacedBox(at, places[index], places[index] + Vec2f{2, 4}), std::to_string(index)}));
    }
    UpdateAndValidate(database);
    EXPECT_EQ(database.GetTags().size(), 301U);
    for (std::size_t index = 0; index < places.size(); ++index) {
        EXPECT_EQ(LiveTagAt(database, at.At(places[index].x + 1, places[index].z + 1)),
                  std::to_string(index));
    }
}

TEST_P(Volumes, OverlapsGoToHolesThenPriorityThenTheLatest) {
    const Placement& at = GetParam();
    Database database(TiledSector(at, {0, 0}, {20, 20}, 3, 3));
    const auto add = [&](float low, const char* tag, int priority, bool isHole = false) {
        return *database.AddTagVolume({PlacedBox(at, {low, low}, {low + 8, low + 8}), tag, priority, isHole});
    };
    const std::array order{add(3, "", -5, true), add(4, "fire", 1), add(5, "mud", 0), add(6, "ice", 0)};
    for (const auto& [winner, tag] : {std::pair(0, ""), {1, "fire"}, {3, "ice"}, {2, "mud"}}) {
        UpdateAndValidate(database);
        EXPECT_EQ(LiveTagAt(database, at.At(9, 9)), tag);
        ASSERT_TRUE(database.RemoveTagVolume(order[static_cast<std::size_t>(winner)]));
    }
    UpdateAndValidate(database);
    EXPECT_EQ(database.GetTags(), std::vector{NavTag()});
}

TEST_P(Volumes, RetaggingCutsNothingAndRespectsPriority) {
    const Placement& at = GetParam();
    Database database(TiledSector(at, {0, 0}, {20, 20}, 12, 12));
    const VolumeId door = *database.AddTagVolume({PlacedBox(at, {9, 0}, {11, 20}), "door"});
    ASSERT_TRUE(database.AddTagVolume({PlacedBox(at, {8, 2}, {12, 4}), "fire"}));
    UpdateAndValidate(database);
    const std::vector<TriangleId> ids = AllTriangleIds(database);
    const std::uint64_t revision = database.GetRevision();
    ASSERT_TRUE(database.SetTagVolumeTag(door, "locked"));
    EXPECT_EQ(database.GetTagVolume(door)->tag, NavTag("locked"));
    UpdateAndValidate(database);
    EXPECT_EQ(CountStale(database, ids), 0);
    EXPECT_GT(database.GetRevision(), revision);
    EXPECT_EQ(LiveTagAt(database, at.At(10, 15)), "locked");
    EXPECT_EQ(LiveTagAt(database, at.At(10, 3)), "fire");

    // The door is closed for this query even where another volume's tag is in force.
    AStarQuery<> search;
    search.BindToDatabase(&database);
    search.SetClosedVolumes(std::span(&door, 1));
    search.Initialize(at.At(2, 3), at.At(18, 3));
    search.PerformQueryBlocking();
    EXPECT_EQ(search.GetResult(), PathResult::Unreachable);
}

TEST_P(Volumes, OnlyNearbyCellsOfTheRightFloorAreRebuilt) {
    const Placement& at = GetParam();
    Placement upstairs = at;
    upstairs.shift.y += 3;
    Database database(TiledSector(upstairs, {0, 0}, {60, 60}, 5, 5), {.useLandmarks = false});
    const std::vector<TriangleId> upper = AllTriangleIds(database);
    ASSERT_TRUE(database.AddNavData(TiledSector(at, {0, 0}, {60, 60}, 60, 60)));
    UpdateAndValidate(database);
    const std::vector<TriangleId> all = AllTriangleIds(database);
    ASSERT_TRUE(database.AddTagVolume(TagVolume::Hole(PlacedBox(at, {29, 29.5F}, {31, 30.5F}))));
    UpdateAndValidate(database);
    EXPECT_EQ(LiveTagAt(database, at.At(30, 30)), "");
    EXPECT_EQ(CountStale(database, upper), 0);
    EXPECT_LE(CountStale(database, all), std::ssize(all) / 20);
}

TEST_P(Volumes, ABudgetSpreadsEditsOverUpdatesInOrder) {
    const Placement& at = GetParam();
    Database database(TiledSector(at, {0, 0}, {20, 20}, 2, 2));
    for (const float x : {2.0F, 8.0F, 14.0F})
        ASSERT_TRUE(database.AddTagVolume({PlacedBox(at, {x, 2}, {x + 2, 4}), "mud"}));
    UpdateAndValidate(database, {.editSteps = 0});
    for (const double x : {3, 9, 15}) {
        EXPECT_TRUE(database.HasPendingEdits());
        EXPECT_EQ(LiveTagAt(database, at.At(x, 3)), "ground");
        const std::uint64_t revision = database.GetRevision();
        for (int update = 0; update < 20 && database.GetRevision() == revision; ++update)
            UpdateAndValidate(database, {.editSteps = 1});
        EXPECT_EQ(LiveTagAt(database, at.At(x, 3)), "mud");
    }
    UpdateAndValidate(database, {.editSteps = 1});
    EXPECT_FALSE(database.HasPendingEdits());
}

TEST_P(Volumes, AnEdgeLimitRefinesItsBoxAndOutlastsOtherEdits) {
    const Placement& at = GetParam();
    Database database(TiledSector(at, {0, 0}, {200, 200}, 12, 12), {.useLandmarks = false});
    const std::vector<TriangleRecord> before = RecordGround(database);
    const Box3f box{at.At(100, 100) - Vec3f{10, 1, 10}, at.At(100, 100) + Vec3f{10, 1, 10}};
    const EdgeLimitId limit = *database.AddEdgeLimit(box, 1);
    UpdateAndValidate(database);
    const VolumeId mud = *database.AddTagVolume({PlacedBox(at, {70, 95}, {103, 98}), "mud"});
    UpdateAndValidate(database);
    std::size_t inside = 0;
    database.ForEachTriangle([&](NavTriangle triangle) {
        const auto [a, b, c] = triangle.GetCorners();
        if (!box.Contains(a) && !box.Contains(b) && !box.Contains(c) && !box.Contains(triangle.GetCentre()))
            return;
        ++inside;
        EXPECT_LE(std::max({PlanDistance(a, b), PlanDistance(b, c), PlanDistance(c, a)}), 1.0001F);
    });
    EXPECT_GT(inside, 400 / 0.433);
    EXPECT_LT(database.GetTriangleCount(), 5000U);
    EXPECT_NEAR(LiveWallLength(database), 800, 0.01);
    ASSERT_TRUE(database.RemoveEdgeLimit(limit));
    ASSERT_TRUE(database.RemoveTagVolume(mud));
    UpdateAndValidate(database);
    EXPECT_EQ(RecordGround(database), before);
}

TEST_P(Volumes, ATinyEdgeLimitOnAHugeFaceMakesFewTriangles) {
    const Placement& at = GetParam();
    Database database(TiledSector(at, {0, 0}, {2000, 2000}, 1, 1));
    const Vec3f reach{0.1F, 1, 0.1F};
    ASSERT_TRUE(database.AddEdgeLimit({at.At(1000, 990) - reach, at.At(1000, 990) + reach}, 0.05F));
    UpdateAndValidate(database);
    EXPECT_GT(database.GetTriangleCount(), 0.04 / (0.433 * 0.05 * 0.05));
    EXPECT_LT(database.GetTriangleCount(), 1000U);
    EXPECT_NEAR(LiveWallLength(database), 8000, 0.01);
}

BoxObstacle WallAcross(const Placement& at, float fromZ, float toZ) {
    return {.position = at.At(10, (fromZ + toZ) / 2),
            .halfExtents = {1, (toZ - fromZ) / 2},
            .height = 2,
            .yaw = static_cast<float>(-at.degrees * std::numbers::pi / 180),
            .cutsMesh = true};
}

TEST_P(Obstacles, AreGrownByTheRadiusOfTheDatabase) {
    const Placement& at = GetParam();
    const auto lengthFor = [&](float radius) {
        Database database;
        // They come before the ground, and so before the radius is known.
        for (const auto& [from, to] : {std::pair(0.0F, 4.4F), {5.6F, 13.5F}, {16.5F, 20.0F}}) {
            EXPECT_TRUE(database.AddObstacle(WallAcross(at, from, to)));
        }
        database.Update();
        EXPECT_TRUE(
            database.AddNavData(TiledSector(at, {radius, radius}, {20 - radius, 20 - radius}, 4, 4, radius)));
        UpdateAndValidate(database);
        return ShortestLength(database, at.At(2, 5), at.At(18, 5));
    };
    EXPECT_NEAR(lengthFor(0.4F), 16, 0.01);
    EXPECT_EQ(lengthFor(1.6F), -1);
    // Twice: the tangent to a circle of 1 m about the corner (9, 13.5), the arc from there, and half the
    // wall.
    const double toCorner = std::hypot(7, 8.5);
    const double exact =
        2 * (std::sqrt(toCorner * toCorner - 1) + std::atan2(8.5, 7) + std::asin(1 / toCorner) + 1);
    EXPECT_GT(lengthFor(1), exact - 0.005);
    EXPECT_LT(lengthFor(1), exact + 0.05);
}

TEST_P(Obstacles, CutOnlyOnRequestAndTakeTheirHoleAlong) {
    const Placement& at = GetParam();
    Database database(TiledSector(at, {0, 0}, {20, 20}, 4, 4, 0.5F));
    const std::vector<TriangleRecord> before = RecordGround(database);
    CylinderObstacle barrel{.position = at.At(5, 5), .radius = 1};
    const ObstacleId id = *database.AddObstacle(barrel);
    EXPECT_FALSE(database.HasPendingEdits());

    barrel.cutsMesh = true;
    for (const double x : {5, 15}) {
        barrel.position = at.At(x, 5);
        ASSERT_TRUE(database.SetObstacle(id, barrel));
        UpdateAndValidate(database);
        EXPECT_EQ(LiveTagAt(database, at.At(20 - x, 5)), "ground");
        for (int step = 0; step < 63; ++step) {
            const double angle = 0.1 * step;
            EXPECT_EQ(LiveTagAt(database, at.At(x + 1.495 * std::cos(angle), 5 + 1.495 * std::sin(angle))),
                      "");
            EXPECT_EQ(LiveTagAt(database, at.At(x + 1.525 * std::cos(angle), 5 + 1.525 * std::sin(angle))),
                      "ground");
        }
    }
    barrel.cutsMesh = false;
    ASSERT_TRUE(database.SetObstacle(id, barrel));
    UpdateAndValidate(database);
    EXPECT_EQ(RecordGround(database), before);
    EXPECT_EQ(std::get<CylinderObstacle>(*database.GetObstacle(id)).position, at.At(15, 5));
}

TEST(Obstacle, BlocksTheFloorsThatABodyCannotUse) {
    const Placement at;
    const auto blocks = [&](float underside, float height) {
        Database database(TiledSector(at, {0, 0}, {10, 10}, 1, 1));
        EXPECT_TRUE(database.AddObstacle(
            BoxObstacle{.position = {5, underside, 5}, .height = height, .cutsMesh = true}));
        database.Update();
        return LiveTagAt(database, {5, 0, 5}).empty();
    };
    EXPECT_TRUE(blocks(0, 0.1F));
    EXPECT_TRUE(blocks(1.5F, 1));
    EXPECT_FALSE(blocks(2, 1));
    EXPECT_FALSE(blocks(-3, 3));
}

TEST(GroundEdits, TheManualsExamplesDoWhatItSays) {
    // [builder]
    NavDataBuilder builder;
    builder.AddPolygon({{0, 0, 0}, {20, 0, 0}, {20, 0, 10}, {0, 0, 10}});
    builder.AddPolygon({{20, 0, 4}, {30, 0, 4}, {30, 0, 6}, {20, 0, 6}}, "bridge");
    builder.PaintTag(Prism::FromBox({{2, -1, 2}, {6, 1, 6}}), "mud");
    const Result<NavData> navData = builder.Build();
    // [/builder]
    ASSERT_TRUE(navData);
    Database database(*navData);

    // [door]
    const Prism doorway = Prism::FromBox({{24, -1, 4}, {25, 2, 6}});
    const Result<VolumeId> door = database.AddTagVolume({.prism = doorway, .tag = "door"});
    database.Update();

    const Status locked = database.SetTagVolumeTag(*door, "locked_door");
    database.Update();
    // [/door]
    EXPECT_TRUE(locked);
    EXPECT_EQ(LiveTagAt(database, {24.5F, 0, 5}), "locked_door");

    // [crate]
    BoxObstacle crate{.position = {12, 0, 5}, .halfExtents = {1, 0.5F}, .velocity = {1, 0, 0}};
    const Result<ObstacleId> id = database.AddObstacle(crate);  // Sliding: bots steer round it.

    crate.position = {15, 0, 5};
    crate.velocity = {};
    crate.cutsMesh = true;
    const Status rested = database.SetObstacle(*id, crate);  // At rest: paths go round it.
    database.Update();
    // [/crate]
    EXPECT_TRUE(rested);
    EXPECT_EQ(LiveTagAt(database, {15, 0, 5}), "");
    EXPECT_EQ(LiveTagAt(database, {3, 0, 3}), "mud");
}

TEST(GroundEdits, BadOnesAreNamedAndChangeNothing) {
    const Placement at;
    Database database(TiledSector(at, {0, 0}, {20, 20}, 2, 2));
    const VolumeId gone = *database.AddTagVolume({PlacedBox(at, {1, 1}, {2, 2}), "mud"});
    ASSERT_TRUE(database.RemoveTagVolume(gone));
    const VolumeId hole = *database.AddTagVolume(TagVolume::Hole(PlacedBox(at, {1, 1}, {2, 2})));
    const ObstacleId crate = *database.AddObstacle(BoxObstacle{});
    database.Update();
    const std::uint64_t revision = database.GetRevision();

    using enum ErrorCode;
    EXPECT_EQ(database.AddTagVolume({{{{0, 0}, {4, 4}, {4, 0}, {0, 4}}, -1, 1}}).GetError().code,
              InvalidOutline);
    EXPECT_EQ(database.RemoveTagVolume(gone).GetError().code, StaleId);
    EXPECT_EQ(database.SetTagVolumeTag(gone, "ice").GetError().code, StaleId);
    EXPECT_EQ(database.GetTagVolume(gone), nullptr);
    EXPECT_EQ(database.SetTagVolumeTag(hole, "ice").GetError().code, WrongState);
    EXPECT_FALSE(database.AddObstacle(CylinderObstacle{.radius = 0}));
    EXPECT_FALSE(database.SetObstacle(crate, BoxObstacle{.yaw = NAN, .cutsMesh = true}));
    EXPECT_EQ(database.RemoveObstacle({}).GetError().code, StaleId);
    EXPECT_FALSE(database.AddEdgeLimit({{0, 0, 0}, {9, 1, 9}}, 0));
    EXPECT_EQ(database.AddEdgeLimit({{0, 0, 0}, {INFINITY, 1, 9}}, 1).GetError().code, LimitExceeded);
    EXPECT_EQ(database.RemoveEdgeLimit({}).GetError().code, StaleId);
    EXPECT_EQ(database.RemoveNavData({7, 7}).GetError().code, StaleId);
    EXPECT_EQ(database.AddNavData(TiledSector(at, {19, 0}, {30, 20}, 1, 1)).GetError().code, SectorOverlap);
    EXPECT_FALSE(database.HasPendingEdits());
    database.Update();
    EXPECT_EQ(database.GetRevision(), revision);
}

}  // namespace
}  // namespace wend::test
