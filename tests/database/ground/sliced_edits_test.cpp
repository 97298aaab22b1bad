// Edits that take more than one update, and sectors that are prepared beforehand.
#include <gtest/gtest.h>

#include <algorithm>
#include <thread>

#include "support/live_ground.h"
#include "support/scene_builder.h"
#include "support/stage.h"
#include "wend/database/threat_cost_map.h"
#include "wend/query/triangle_from_pos_query.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(SlicedEdits);

/// Updates by single steps until no edit waits. Queries must see the ground as it was, and then all at once
/// as it is to be. Returns the number of updates.
int ExpectOneSmallStepAtATime(Database& database) {
    constexpr std::uint64_t kMostSteps = 48;
    const std::uint64_t revision = database.GetRevision();
    const std::vector<TriangleRecord> before = RecordGround(database);
    std::vector<TriangleRecord> after;
    int updates = 0;
    for (; database.HasPendingEdits(); ++updates) {
        database.Update({.editSteps = 1, .upkeepSteps = 0});
        EXPECT_LE(database.GetUpdateStats().edits.steps, kMostSteps);
        if (database.GetRevision() != revision && after.empty()) after = RecordGround(database);
        if (updates % 64 != 0) continue;
        EXPECT_TRUE(database.Validate());
        EXPECT_TRUE(RecordGround(database) == (after.empty() ? before : after));
    }
    EXPECT_TRUE(database.Validate());
    EXPECT_TRUE(RecordGround(database) == after);
    EXPECT_TRUE(after != before);
    return updates;
}

TEST_P(SlicedEdits, LargeOnesTakeSmallStepsAndAppearWhole) {
    const Placement& at = GetParam();
    const NavData plaza = TiledSector(at, {0, 0}, {40, 40}, 1, 1);
    const NavData field = TiledSector(at, {40, 0}, {80, 40}, 30, 30);
    const Box3f box = BoxAround(at, {10, 10}, {45, 25});
    Database database(plaza, {.useLandmarks = false});
    const std::vector<TriangleRecord> bare = RecordGround(database);

    const SectorId sector = *database.AddNavData(field);
    EXPECT_GT(ExpectOneSmallStepAtATime(database), 40);
    const EdgeLimitId limit = *database.AddEdgeLimit(box, 1.2F);
    EXPECT_GT(ExpectOneSmallStepAtATime(database), 40);

    Database atOnce({.useLandmarks = false});
    Must(atOnce.AddEdgeLimit(box, 1.2F));
    Must(atOnce.AddNavData(PreparedSector(field)));
    Must(atOnce.AddNavData(plaza));
    atOnce.Update();
    EXPECT_TRUE(RecordGround(database) == RecordGround(atOnce));

    Must(database.RemoveNavData(sector));
    ExpectOneSmallStepAtATime(database);
    Must(database.RemoveEdgeLimit(limit));
    ExpectOneSmallStepAtATime(database);
    EXPECT_EQ(RecordGround(database), bare);
}

TEST(SlicedEdit, ASectorMayBeRemovedAtAnyStageOfComing) {
    const Placement at;
    const NavData field = SceneBuilder(at).Floor({10, 0, 20, 10}, NavTag("field", "north"), 0, 1).Build();
    Database database(TiledSector(at, {0, 0}, {10, 10}, 2, 2), {.useLandmarks = false});
    const std::vector<TriangleRecord> bare = RecordGround(database);
    for (int updates = 0; updates < 1000; ++updates) {
        const SectorId sector = *database.AddNavData(field);
        for (int update = 0; update < updates; ++update) database.Update({.editSteps = 1});
        const bool hasCome = !database.HasPendingEdits();
        Must(database.RemoveNavData(sector));
        UpdateAndValidate(database);
        ASSERT_EQ(RecordGround(database), bare);
        if (hasCome) return;
    }
    FAIL() << "the sector never came";
}

TEST(SlicedEdit, LinksComeAndGoWhileTheMeshGrows) {
    const Placement at;
    Database database({.useLandmarks = false});
    Must(database.AddNavData(TiledSector(at, {0, 0}, {40, 40}, 30, 30)));
    Must(database.AddNavData(TiledSector(at, {50, 0}, {60, 40}, 8, 30)));
    database.Update();
    Must(database.AddNavData(TiledSector(at, {0, 40}, {40, 80}, 30, 30)));
    NavGraph& graph = database.GetNavGraph();
    for (int update = 0; database.HasPendingEdits(); ++update) {
        const auto z = static_cast<float>(1 + update % 38);
        Must(graph.AddLink({.from = {static_cast<float>(1 + update * 7 % 38), 0, z}, .to = {55, 0, z}}));
        UpdateAndValidate(database, {.editSteps = 2});
    }
    EXPECT_GT(graph.GetLinkCount(), 20U);
    EXPECT_GT(ShortestLength(database, {20, 0, 79}, {55, 0, 20}), 0);
}

TEST(SlicedEdit, AnUpdateWithoutABudgetFinishesAllThatWasBegun) {
    const Placement at;
    for (const int updates : {1, 5, 40}) {
        Database database(TiledSector(at, {0, 0}, {100, 100}, 1, 1), {.useLandmarks = false});
        ThreatCostMap map;
        map.BindToDatabase(&database);
        Must(map.SetThreats(std::array{Threat{{30, 0, 30}}}));
        for (int update = 0; update < updates; ++update) database.Update({.editSteps = 2});
        Must(database.AddTagVolume({PlacedBox(at, {80, 80}, {90, 90}), "mud"}));
        UpdateAndValidate(database);
        EXPECT_FALSE(database.HasPendingEdits());
        EXPECT_EQ(LiveTagAt(database, {85, 0, 85}), "mud");
        EXPECT_GT(database.GetTriangleCount(), 300U);
    }
}

TEST(PreparedSectors, AreMadeOnAnyThreadAndLeaveLessToDo) {
    const Placement& at = kPlacements[2];
    const NavData field = SceneBuilder(at)
                              .Floor({0, 0, 40, 40}, NavTag("grass", "park"), 0, 1)
                              .Link({.from = at.At(1, 1), .to = at.At(30, 30)})
                              .Build();
    Database bare({.useLandmarks = false});
    PreparedSector prepared;
    std::thread loader([&] { prepared = PreparedSector(field); });
    Must(bare.AddNavData(field));
    bare.Update();
    loader.join();
    EXPECT_GT(prepared.GetMemoryUsage(), PreparedSector().GetMemoryUsage());

    for (int copy = 0; copy < 2; ++copy) {
        Database database({.useLandmarks = false});
        const SectorId sector = *database.AddNavData(prepared);
        EXPECT_EQ(database.AddNavData(prepared).GetError().code, ErrorCode::SectorOverlap);
        EXPECT_TRUE(database.AddNavData(PreparedSector()));
        UpdateAndValidate(database);
        EXPECT_LT(database.GetUpdateStats().edits.steps, bare.GetUpdateStats().edits.steps * 4 / 5);
        EXPECT_TRUE(RecordGround(database) == RecordGround(bare));
        EXPECT_EQ(database.GetNavGraph().GetSectorLinks(sector).size(), 1U);
        database.ForEachTriangle([](NavTriangle triangle) { ASSERT_TRUE(triangle.GetPatch()); });
    }
}

}  // namespace
}  // namespace wend::test
