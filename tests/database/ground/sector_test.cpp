#include <gtest/gtest.h>

#include <algorithm>

#include "support/live_ground.h"
#include "wend/query/astar_query.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(Sectors);

TEST_P(Sectors, UnloadingOneStopsASearchAndReloadingRestoresTheRoute) {
    const Placement& at = GetParam();
    Database database;
    const NavData middle = TiledSector(at, {32, 0}, {64, 10}, 9, 7);
    ASSERT_TRUE(database.AddNavData(TiledSector(at, {0, 0}, {32, 10}, 16, 13)));
    ASSERT_TRUE(database.AddNavData(TiledSector(at, {64, 0}, {96, 10}, 1, 1)));
    UpdateAndValidate(database);
    const std::vector<TriangleRecord> apart = RecordGround(database);
    const SectorId id = *database.AddNavData(middle);
    // It makes the search take more than one step.
    const VolumeId pillar = *database.AddTagVolume(TagVolume::Hole(PlacedBox(at, {40, 2}, {44, 8})));
    UpdateAndValidate(database);

    AStarQuery<> search;
    search.BindToDatabase(&database);
    search.Initialize(at.At(2, 5), at.At(94, 5));
    search.Advance(1);
    ASSERT_EQ(search.GetStatus(), QueryStatus::Running);
    ASSERT_TRUE(database.RemoveNavData(id));
    UpdateAndValidate(database);
    search.Advance(kUnlimitedSteps);
    EXPECT_EQ(search.GetResult(), PathResult::DataChanged);
    EXPECT_EQ(ShortestLength(database, at.At(2, 5), at.At(94, 5)), -1);
    EXPECT_EQ(RecordGround(database), apart);

    ASSERT_TRUE(database.AddNavData(middle));
    UpdateAndValidate(database);
    EXPECT_EQ(LiveTagAt(database, at.At(42, 5)), "");
    ASSERT_TRUE(database.RemoveTagVolume(pillar));
    UpdateAndValidate(database);
    EXPECT_NEAR(ShortestLength(database, at.At(2, 5), at.At(94, 5)), 92, 0.01);
    EXPECT_NEAR(LiveWallLength(database), 212, 0.01);
}

TEST_P(Sectors, EveryOrderOfLoadingGivesTheSameSeamlessGround) {
    const Placement& at = GetParam();
    Placement raised = at;
    raised.shift.y += 0.1F;
    const std::array sectors{
        TiledSector(at, {0, 0}, {20, 20}, 17, 15), TiledSector(at, {20.0003F, 0}, {40, 20}, 2, 3),
        TiledSector(raised, {0, 20}, {13, 40}, 11, 19), TiledSector(at, {13, 20}, {40, 40}, 1, 1)};
    std::array<std::size_t, 4> order{0, 1, 2, 3};
    std::vector<TriangleRecord> first;
    do {
        Database database({.useLandmarks = false});
        for (const std::size_t index : order) {
            ASSERT_TRUE(database.AddNavData(sectors[index]));
            if (order[0] != 0) UpdateAndValidate(database);
        }
        UpdateAndValidate(database);
        EXPECT_NEAR(LiveWallLength(database), 160, 0.01);
        if (first.empty()) first = RecordGround(database);
        ASSERT_TRUE(RecordGround(database) == first) << ::testing::PrintToString(order);
    } while (std::ranges::next_permutation(order).found);
}

TEST_P(Sectors, AVolumeOnASeamCutsBothSides) {
    const Placement& at = GetParam();
    Database database(TiledSector(at, {0, 0}, {10, 20}, 3, 7));
    ASSERT_TRUE(database.AddNavData(TiledSector(at, {10, 0}, {20, 20}, 2, 3)));
    ASSERT_TRUE(database.AddTagVolume(TagVolume::Hole(PlacedBox(at, {8, 8}, {12, 12}))));
    ASSERT_TRUE(database.AddTagVolume({PlacedBox(at, {10, 1}, {13, 19}), "mud"}));
    UpdateAndValidate(database);
    EXPECT_NEAR(LiveWallLength(database), 96, 0.01);
    EXPECT_NEAR(ShortestLength(database, at.At(2, 10), at.At(18, 10)), 4 + 2 * std::sqrt(40.0), 0.01);
}

TEST_P(Sectors, OnlyGroundOnTheSameFloorOverlaps) {
    const Placement& at = GetParam();
    Database database(TiledSector(at, {0, 0}, {20, 20}, 4, 4));
    const auto accepts = [&](std::span<const Vec3f> corners) {
        NavDataBuilder builder;
        builder.AddPolygon(corners);
        const Result<SectorId> id = database.AddNavData(*builder.Build());
        EXPECT_TRUE(id ? static_cast<bool>(database.RemoveNavData(*id))
                       : id.GetError().code == ErrorCode::SectorOverlap);
        return static_cast<bool>(id);
    };
    EXPECT_FALSE(accepts(PlacedRectangle(at, {0, 0}, {20, 20})));
    EXPECT_FALSE(accepts(PlacedRectangle(at, {6, 7}, {6.1F, 7.5F}, 0.2)));
    EXPECT_FALSE(accepts(PlacedRectangle(at, {19.98F, 0}, {30, 20})));
    EXPECT_FALSE(accepts(std::array{at.At(-5, 5, -30), at.At(25, 5, 30), at.At(25, 6, 30)}));
    EXPECT_TRUE(accepts(PlacedRectangle(at, {20, 3}, {30, 29})));
    EXPECT_TRUE(accepts(PlacedRectangle(at, {0, 0}, {20, 20}, 3)));
    EXPECT_TRUE(accepts(std::array{at.At(-5, 5, 0), at.At(10, 5, 9), at.At(10, 6, 9)}));
}

TEST(Sector, IsReplacedWithinOneUpdateWhateverTheBudget) {
    const Placement at;
    Database database;
    const SectorId old = *database.AddNavData(TiledSector(at, {0, 0}, {20, 20}, 2, 2));
    database.Update();
    ASSERT_TRUE(database.RemoveNavData(old));
    ASSERT_TRUE(database.AddNavData(TiledSector(at, {0, 0}, {20, 20}, 3, 3)));
    while (database.HasPendingEdits()) {
        UpdateAndValidate(database, {.editSteps = 1});
        EXPECT_TRUE(database.GetTriangleCount() == 8 || database.GetTriangleCount() == 18);
    }
    EXPECT_EQ(database.GetTriangleCount(), 18U);
}

}  // namespace
}  // namespace wend::test
