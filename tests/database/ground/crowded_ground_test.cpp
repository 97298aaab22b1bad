// Coarse ground under many edits, which is divided into tiles.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "support/live_ground.h"
#include "support/scene_builder.h"
#include "support/seed_count.h"
#include "support/stage.h"
#include "wend/query/astar_query.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(CrowdedGround);

/// A square that is turned about its centre, in a test's own coordinates.
std::vector<Vec2f> TurnedSquare(Vec2f centre, float halfDiagonal, float angle) {
    const Vec2f spoke = Vec2f{std::cos(angle), std::sin(angle)} * halfDiagonal;
    const Vec2f across{-spoke.z, spoke.x};
    return {centre + spoke, centre + across, centre - spoke, centre - across};
}

/// One hole in each square of a grid over a plaza, so that no two touch.
std::vector<TagVolume> ScatteredHoles(const Placement& at, float side, int across) {
    detail::Random random(7);
    const float step = side / static_cast<float>(across);
    std::vector<TagVolume> holes;
    for (int index = 0; index < across * across; ++index) {
        const int row = index / across;
        const Vec2f centre{static_cast<float>(index % across) + random.Between(0.3F, 0.7F),
                           static_cast<float>(row) + random.Between(0.3F, 0.7F)};
        holes.push_back(
            TagVolume::Hole(PlacedPrism(at, TurnedSquare(centre * step, step / 4, random.Between(0, 2)))));
    }
    return holes;
}

double LiveArea(const Database& database) {
    double area = 0;
    database.ForEachTriangle([&](NavTriangle triangle) {
        const auto [a, b, c] = triangle.GetCorners();
        area += std::fabs(double{b.x - a.x} * (c.z - a.z) - double{b.z - a.z} * (c.x - a.x)) / 2;
    });
    return area;
}

TEST_P(CrowdedGround, HasJustTheHolesThatWereAskedForAtAnySize) {
    const Placement& at = GetParam();
    constexpr int kAcross = 9;
    for (const float side : {3.0F, 150.0F, 6000.0F}) {
        SCOPED_TRACE(side);
        Database database(TiledSector(at, {0, 0}, {side, side}, 1, 1), {.useLandmarks = false});
        const std::vector<TriangleRecord> bare = RecordGround(database);
        const std::vector<TagVolume> holes = ScatteredHoles(at, side, kAcross);
        std::vector<VolumeId> ids;
        NavDataBuilder builder;
        AddTiles(builder, at, {0, 0}, {side, side}, 1, 1);
        for (const TagVolume& hole : holes) {
            ids.push_back(*database.AddTagVolume(hole));
            builder.CutHole(hole.prism);
        }
        UpdateAndValidate(database);
        // Each hole takes an eighth of its square.
        EXPECT_NEAR(LiveArea(database), side * side * 7 / 8, 0.02 * side);
        EXPECT_NEAR(LiveWallLength(database), (4 + kAcross * std::sqrt(2.0)) * side, 0.1);

        const Database built(*builder.Build(), {.useLandmarks = false});
        for (const double z : {0.01, 0.4, 0.99}) {
            const Vec3f from = at.At(0.005 * side, z * side);
            const Vec3f to = at.At(0.995 * side, (1 - z) * side);
            EXPECT_NEAR(ShortestLength(database, from, to), ShortestLength(built, from, to), 0.01);
        }
        for (const VolumeId id : ids) Must(database.RemoveTagVolume(id));
        UpdateAndValidate(database);
        EXPECT_EQ(RecordGround(database), bare);
    }
}

TEST_P(CrowdedGround, AnEditCostsTheSameAmongAnyNumberOfOthers) {
    const Placement& at = GetParam();
    std::vector<std::uint64_t> steps;
    for (const int across : {10, 30}) {
        const float side = 8.0F * static_cast<float>(across);
        Database database(TiledSector(at, {0, 0}, {side, side}, 1, 1), {.useLandmarks = false});
        for (const TagVolume& hole : ScatteredHoles(at, side, across)) Must(database.AddTagVolume(hole));
        const ObstacleId crate = *database.AddObstacle(BoxObstacle{});
        database.Update();
        std::vector<TriangleId> far;
        database.ForEachTriangle([&](NavTriangle triangle) {
            if (Distance(triangle.GetCentre(), at.At(32, 32)) > 110) far.push_back(triangle.GetId());
        });
        steps.push_back(0);
        for (int move = 0; move < 25; ++move) {
            const Vec3f place = at.At(16 + move % 5 * 8.3, 16 + 1.4 * move);
            Must(database.SetObstacle(crate, BoxObstacle{.position = place, .cutsMesh = true}));
            database.Update();
            steps.back() += database.GetUpdateStats().edits.steps;
        }
        EXPECT_EQ(far.empty(), across == 10);
        EXPECT_TRUE(std::ranges::all_of(far, [&](TriangleId id) { return bool(database.GetTriangle(id)); }));
    }
    EXPECT_LT(steps[1], 2 * steps[0]);
}

TEST(CrowdedGrounds, ASearchOutlastsEditsElsewhereOnItsPlaza) {
    const Placement at;
    Database database(TiledSector(at, {0, 0}, {160, 160}, 1, 1), {.useLandmarks = false});
    for (const TagVolume& hole : ScatteredHoles(at, 160, 16)) Must(database.AddTagVolume(hole));
    database.Update();
    AStarQuery<> search;
    search.BindToDatabase(&database);
    search.SetTolerance(0);
    search.Initialize({1, 0, 1}, {159, 0, 158});
    search.Advance(3);
    ASSERT_EQ(search.GetStatus(), QueryStatus::Running);
    // It makes many new cells, which the search then has to cross.
    Must(database.AddEdgeLimit({{72, -1, 72}, {88, 1, 88}}, 1));
    database.Update();
    search.Advance(kUnlimitedSteps);
    ASSERT_EQ(search.GetResult(), PathResult::Found);
    EXPECT_NEAR(search.GetPath().Length(), ShortestLength(database, {1, 0, 1}, {159, 0, 158}), 0.01);
}

/// Seams that do not match, a step, a slope, a sliver, and a floor above.
std::vector<NavData> AwkwardSectors(const Placement& at) {
    Placement raised = at;
    raised.shift.y += 0.1F;
    return {SceneBuilder(at).Floor({0, 0, 14, 24}).Paint({0, 9, 14, 9.004}, "crack").Build(),
            TiledSector(raised, {14, 0}, {24, 11}, 2, 3),
            SceneBuilder(at).Polygon({{14, 11, 0}, {24, 11, 0.1}, {24, 24, 2}, {14, 24, 0}}).Build(),
            SceneBuilder(at).Floor({3, 3, 20, 10}, "bridge", 2.5).Build()};
}

/// Mostly adds a volume, and now and then removes one.
void EditVolumes(Database& database, const Placement& at, AwkwardOutlines& outlines, detail::Random& random,
                 int edit, std::vector<VolumeId>& volumes) {
    if (edit % 4 == 3 && !volumes.empty()) {
        const auto gone = volumes.begin() + random.Below(volumes.size());
        Must(database.RemoveTagVolume(*gone));
        volumes.erase(gone);
        return;
    }
    const Prism prism = PlacedPrism(at, outlines.Next(), -1, 0.5 + random.Below(3));
    const Result<VolumeId> id = database.AddTagVolume({prism, std::to_string(edit), 0, random.Below(4) == 0});
    if (id) volumes.push_back(*id);
}

TEST_P(CrowdedGround, IsTheSameForAnyHistoryAndAnyBudget) {
    const Placement& at = GetParam();
    const std::vector<NavData> sectors = AwkwardSectors(at);
    for (std::uint64_t seed = 1; seed <= SeedCount(1) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        detail::Random random(seed);
        AwkwardOutlines outlines(seed, 24);
        Database edited({.useLandmarks = false});
        std::vector<SectorId> sectorIds;
        sectorIds.reserve(sectors.size());
        for (const NavData& sector : sectors) sectorIds.push_back(*edited.AddNavData(sector));
        std::vector<VolumeId> volumes;
        const Box3f fine = BoxAround(at, {10, 8}, {16, 14});
        EdgeLimitId limit;
        for (int edit = 0; edit < 60; ++edit) {
            EditVolumes(edited, at, outlines, random, edit, volumes);
            if (edit % 20 == 10) {
                const std::size_t index = random.Below(sectors.size());
                Must(edited.RemoveNavData(sectorIds[index]));
                edited.Update({.editSteps = random.Below(200)});
                sectorIds[index] = *edited.AddNavData(PreparedSector(sectors[index]));
            }
            if (edit == 15) limit = *edited.AddEdgeLimit(fine, 0.6F);
            if (edit == 45) Must(edited.RemoveEdgeLimit(limit));
            if (edit == 50) Must(edited.AddEdgeLimit(fine, 1));
            UpdateAndValidate(edited, {.editSteps = random.Below(300)});
        }
        UpdateAndValidate(edited);
        ASSERT_FALSE(edited.HasPendingEdits());

        Database fresh({.useLandmarks = false});
        Must(fresh.AddEdgeLimit(fine, 1));
        for (const VolumeId id : volumes) Must(fresh.AddTagVolume(*edited.GetTagVolume(id)));
        for (std::size_t index = sectors.size(); index-- > 0;) Must(fresh.AddNavData(sectors[index]));
        UpdateAndValidate(fresh);
        EXPECT_TRUE(RecordGround(edited) == RecordGround(fresh));
    }
}

TEST_P(CrowdedGround, TagsLeaveNoCrackBetweenTiles) {
    const Placement& at = GetParam();
    for (std::uint64_t seed = 1; seed <= SeedCount(1) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Database database({.useLandmarks = false});
        for (const NavData& sector : AwkwardSectors(at)) Must(database.AddNavData(sector));
        database.Update();
        const double wallLength = LiveWallLength(database);
        AwkwardOutlines outlines(seed, 24);
        std::vector<TagVolume> volumes;
        while (volumes.size() < 40) {
            const TagVolume volume{PlacedPrism(at, outlines.Next()), std::to_string(volumes.size())};
            if (database.AddTagVolume(volume)) volumes.push_back(volume);
        }
        UpdateAndValidate(database);
        EXPECT_NEAR(LiveWallLength(database), wallLength, 0.05);
        detail::Random random(seed);
        for (int sample = 0; sample < 200; ++sample) {
            const Vec3f point = at.At(random.Between(0.1F, 13.9F), random.Between(9.1F, 23.9F));
            std::string expected = "ground";
            bool isClear = true;
            for (const TagVolume& volume : volumes) {
                const double distance = SignedDistance(volume.prism, point);
                isClear = isClear && std::fabs(distance) > 0.01;
                if (distance < 0) expected = volume.tag.GetName();
            }
            EXPECT_TRUE(!isClear || LiveTagAt(database, point) == expected) << sample;
        }
    }
}

}  // namespace
}  // namespace wend::test
