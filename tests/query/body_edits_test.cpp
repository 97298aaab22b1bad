// The ground of a larger body follows what is done to its database.
#include <gtest/gtest.h>

#include "core/random.h"
#include "support/bodies.h"
#include "support/seed_count.h"
#include "support/stage.h"
#include "wend/wend.h"

namespace wend::test {
namespace {

constexpr Body kGiant{1, 0};

/// The length of the giant's path, or infinity.
float GiantsWay(const Database& database, Vec3f from, Vec3f to) {
    const AStarQuery<> search = SearchFor(kGiant, database, from, to);
    return search.GetResult() == PathResult::Found ? search.GetPath().Length() : HUGE_VALF;
}

std::vector<std::array<float, 9>> SortedTriangles(const Database& database) {
    std::vector<std::array<float, 9>> triangles;
    database.ForEachTriangle([&](NavTriangle triangle) {
        const auto [a, b, c] = triangle.GetCorners();
        triangles.push_back({a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z});
    });
    std::ranges::sort(triangles);
    return triangles;
}

WEND_PLACED_SUITE(BodyEdits);

TEST_P(BodyEdits, AnObstacleIsGrownByEachBodysOwnSize) {
    const Placement& at = GetParam();
    Database database(TwoHalls(at));
    const auto across = [&](const Body& body) {
        return SearchFor(body, database, at.At(5, 25), at.At(17, 25));
    };
    EXPECT_EQ(across(kGiant).GetResult(), PathResult::Found);
    // It leaves 1.5 m on each side of the gate.
    const ObstacleId barrel =
        Must(database.AddObstacle(CylinderObstacle{.position = at.At(11, 25), .cutsMesh = true}));
    EXPECT_EQ(across({0.9F, 0}).GetResult(), PathResult::Found) << "edits wait for the update";
    database.Update();
    EXPECT_LT(across({0.7F, 0}).GetPath().Length(), 13);
    EXPECT_EQ(across(kGiant).GetResult(), PathResult::WayTooTight);
    Must(database.SetObstacle(barrel, CylinderObstacle{.position = at.At(11, 25, 2.1), .cutsMesh = true}));
    database.Update();
    EXPECT_EQ(across({1, 2}).GetResult(), PathResult::Found);
    EXPECT_EQ(across({1, 2.3F}).GetResult(), PathResult::WayTooTight);
    Must(database.RemoveObstacle(barrel));
    database.Update();
    EXPECT_EQ(across({1, 2.3F}).GetResult(), PathResult::Found);
}

TEST_P(BodyEdits, AVolumeHasOneIdAndOneTagForAllBodies) {
    const Placement& at = GetParam();
    Database database(TwoHalls(at));
    const Prices prices{{{"locked", kNever}}};
    AStarQuery<Allowing> search = SearchFor<Allowing>(kGiant, database, at.At(5, 25), at.At(17, 25), &prices);
    const auto again = [&] {
        database.Update();
        search.PerformQueryBlocking();
        return search.GetResult();
    };
    const VolumeId gate = Must(database.AddTagVolume({PrismOver(at, {10.5, 22, 11.5, 28}), "locked"}));
    EXPECT_EQ(again(), PathResult::WayTooTight);
    Must(database.SetTagVolumeTag(gate, {"open", "door"}));
    ASSERT_EQ(again(), PathResult::Found);
    EXPECT_EQ(ReadSteps(*Must(database.ForBody(kGiant)), search.GetPath())[1].subject.volume, gate);
    search.SetClosedVolumes(std::array{gate});
    EXPECT_EQ(again(), PathResult::WayTooTight);
    Must(database.RemoveTagVolume(gate));
    EXPECT_EQ(again(), PathResult::Found);
}

NavData TwoLedges(const Placement& at) {
    return MadeFor(SceneBuilder(at).Floor({0, 0, 10, 10}, {}, 3).Floor({11, 0, 21, 10}).Build(), 0.4F, {6});
}

TEST_P(BodyEdits, ALinkIsAddedOnceAndItsEndsStandBack) {
    const Placement& at = GetParam();
    Database database(TwoLedges(at));
    NavGraph& graph = database.GetNavGraph();
    const auto down = [&] {
        database.Update();
        return SearchFor({2, 0}, database, at.At(5, 5, 3), at.At(16, 5));
    };
    EXPECT_EQ(down().GetResult(), PathResult::Unreachable);
    const LinkId drop = Must(graph.AddLink({.from = at.At(9.9, 5, 3), .to = at.At(11.1, 5)}));
    const Path path = down().GetPath();
    ASSERT_EQ(path.Points().size(), 4U);
    EXPECT_EQ(path.Points()[1].link, drop);
    EXPECT_LT(Distance(path.Points()[1].position, at.At(8.4, 5, 3)), 0.02);
    EXPECT_LT(Distance(path.Points()[2].position, at.At(12.6, 5)), 0.02);
    Must(graph.SetLinkEnabled(drop, false));
    EXPECT_EQ(down().GetResult(), PathResult::Unreachable);
    Must(graph.SetLinkEnabled(drop, true));
    // A hole that takes only ground which this body has not got.
    const VolumeId hole = Must(database.AddTagVolume(TagVolume::Hole(PrismOver(at, {9, 3, 11, 7}, 3))));
    EXPECT_EQ(down().GetResult(), PathResult::Unreachable);
    Must(database.RemoveTagVolume(hole));
    EXPECT_EQ(down().GetResult(), PathResult::Found);
    Must(graph.RemoveLink(drop));
    const GraphVertexId bend = Must(graph.AddVertex(at.At(10.5, 5, 4), VertexPlacement::InAir));
    Must(graph.AddEdge(Must(graph.AddVertex(at.At(9, 5, 3))), bend));
    Must(graph.AddEdge(bend, Must(graph.AddVertex(at.At(12, 5)))));
    EXPECT_EQ(down().GetPath().Points().size(), 5U);
    Must(graph.RemoveVertex(bend));
    EXPECT_EQ(down().GetResult(), PathResult::Unreachable);
}

TEST_P(BodyEdits, ALinkMayLimitTheSizeThatTakesIt) {
    const Placement& at = GetParam();
    Database database(TwoLedges(at));
    Must(database.GetNavGraph().AddLink(
        {.from = at.At(9, 5, 3), .to = at.At(12, 5), .tag = "hatch", .maxRadius = 0.3F, .maxHeight = 2}));
    database.Update();
    const auto down = [&](const Body& body) {
        return SearchFor(body, database, at.At(5, 5, 3), at.At(16, 5));
    };
    EXPECT_EQ(down({0.3F, 2}).GetResult(), PathResult::Found);
    for (const Body body : {Body{}, Body{0.31F, 1}, Body{0.2F, 2.01F}, kGiant}) {
        EXPECT_EQ(down(body).GetResult(), PathResult::WayTooTight);
        const Obstructions why = FindObstructions(down(body));
        ASSERT_EQ(why.inTheWay.size(), 1U);
        EXPECT_EQ(why.inTheWay[0].kind, ObstructionKind::SmallLink);
        EXPECT_TRUE(why.inTheWay[0].tag.Is("hatch"));
    }
}

TEST_P(BodyEdits, TheEndOfALinkInAClosetDoesNotHookThroughTheWall) {
    const Placement& at = GetParam();
    // The closet is 0.1 m and two radii from the hall.
    Database database(MadeFor(
        SceneBuilder(at).Floor({0, 0, 10, 10}).Floor({10.3, 4, 10.5, 6}).Floor({20, 0, 30, 10}).Build(),
        0.1F));
    Must(database.GetNavGraph().AddLink({.from = at.At(10.3, 5), .to = at.At(25, 5)}));
    database.Update();
    EXPECT_EQ(GiantsWay(database, at.At(5, 5), at.At(26, 5)), HUGE_VALF);
}

TEST_P(BodyEdits, AWideLinkLosesTheExtraRadiusAtEachSide) {
    const Placement& at = GetParam();
    Database database(TwoLedges(at));
    const Vec3f span = at.At(0, 4) - at.At(0, 0);
    Must(database.GetNavGraph().AddLink(
        {.from = at.At(10, 5, 3), .to = at.At(11, 5), .fromSpan = span, .toSpan = span}));
    database.Update();
    const Path path = SearchFor(kGiant, database, at.At(5, 1, 3), at.At(16, 1)).GetPath();
    ASSERT_EQ(path.Points().size(), 4U);
    EXPECT_LT(Distance(path.Points()[1].position, at.At(9.4, 3.6, 3)), 0.03);
}

TEST_P(BodyEdits, SectorsJoinWhereTheyMeetAndNarrowEachOther) {
    const Placement& at = GetParam();
    Database database;
    const std::shared_ptr<const Database> ground = Must(database.ForBody({1, 1.8F}));
    const auto sector = [&](Rect rect) { return MadeFor(SceneBuilder(at).Floor(rect).Build(), 0.4F); };
    const auto way = [&] {
        database.Update();
        return GiantsWay(database, at.At(5, 5), at.At(15, 5));
    };
    Must(database.AddNavData(sector({0, 0, 10, 10})));
    const SectorId east = Must(database.AddNavData(sector({10, 0, 20, 10})));
    EXPECT_NEAR(way(), 10, 0.01);
    EXPECT_EQ(Must(database.ForBody(kGiant)), ground);
    const auto withDoor = [&](double width) {
        return MadeFor(
            SceneBuilder(at).Floor({10, 5 - width / 2, 10.1, 5 + width / 2}).Floor({10.1, 0, 20, 10}).Build(),
            0.4F);
    };
    Must(database.ReplaceNavData(east, withDoor(1.1)));
    EXPECT_EQ(way(), HUGE_VALF);
    EXPECT_FALSE(RayCanGo(*ground, at.At(5, 2), at.At(9.5, 2)));
    Must(database.ReplaceNavData(east, withDoor(1.3)));
    EXPECT_NEAR(way(), 10, 0.01);
    Must(database.RemoveNavData(east));
    EXPECT_EQ(way(), HUGE_VALF);
    EXPECT_FALSE(RayCanGo(*ground, at.At(5, 5), at.At(9.5, 5)));
    Must(ground->Validate());
}

TEST(BodyEditsInSlices, ASectorThatTakesAnothersPlaceLeavesNoGap) {
    Database database;
    SectorId sector = Must(database.AddNavData(TwoHalls({})));
    database.Update();
    const std::shared_ptr<const Database> ground = Must(database.ForBody(kGiant));
    for (const bool replaces : {true, false}) {
        if (replaces) {
            Must(database.ReplaceNavData(sector, TwoHalls({})));
        } else {
            Must(database.RemoveNavData(sector));
            sector = Must(database.AddNavData(TwoHalls({})));
        }
        int updates = 0;
        for (; database.HasPendingEdits(); ++updates) {
            database.Update({.editSteps = 2});
            ASSERT_LT(GiantsWay(database, {5, 0, 5}, {17, 0, 5}), 50);
        }
        EXPECT_GT(updates, 5);
    }
}

/// Four rooms with a pillar each, that meet at their sides.
NavData Quarter(int index, double pillar) {
    const double x = index % 2 == 0 ? 0 : 12;
    const double z = index < 2 ? 0 : 12;
    return MadeFor(SceneBuilder({})
                       .Floor({x, z, x + 12, z + 12}, {}, 0, 4)
                       .Hole({x + pillar, z + 9, x + pillar + 2, z + 11.7})
                       .Build(),
                   0.4F);
}

TEST(BodyEditsInSlices, GroundThatFollowsEditsEqualsGroundThatIsMadeAfterThem) {
    for (std::uint64_t seed = 0; seed < SeedCount(6); ++seed) {
        SCOPED_TRACE(seed);
        detail::Random random(seed);
        const auto between = [&](double low, double high) { return low + (high - low) * random.Unit(); };
        Database database;
        const std::shared_ptr<const Database> followed = Must(database.ForBody(kGiant));
        std::array<SectorId, 4> sectors{};
        std::array<std::optional<NavData>, 4> quarters;
        std::vector<Obstacle> crates;
        for (int edit = 0; edit < 24; ++edit) {
            const auto index = static_cast<int>(between(0, 4));
            if (edit % 3 == 0) {
                crates.emplace_back(BoxObstacle{.position = Placement{}.At(between(0, 24), between(0, 24)),
                                                .cutsMesh = true});
                Must(database.AddObstacle(crates.back()));
            } else if (!sectors[index]) {
                sectors[index] =
                    Must(database.AddNavData(quarters[index].emplace(Quarter(index, between(0.2, 9.8)))));
            } else if (edit % 3 == 1) {
                Must(database.ReplaceNavData(sectors[index],
                                             quarters[index].emplace(Quarter(index, between(0.2, 9.8)))));
            } else {
                Must(database.RemoveNavData(std::exchange(sectors[index], {})));
                quarters[index].reset();
            }
            for (int update = 0; update < 5; ++update) database.Update({.editSteps = 8, .upkeepSteps = 500});
            Must(followed->Validate());
        }
        while (database.HasPendingEdits()) database.Update({.editSteps = 8});
        Database fresh;
        for (const std::optional<NavData>& quarter : quarters) {
            if (quarter) Must(fresh.AddNavData(*quarter));
        }
        for (const Obstacle& crate : crates) Must(fresh.AddObstacle(crate));
        fresh.Update();
        EXPECT_EQ(SortedTriangles(*followed), SortedTriangles(*Must(fresh.ForBody(kGiant))));
    }
}

struct Fearful : TraverseLogicWithCostPerTriangle<> {
    using UserData = const ThreatCostMap;
    static bool CanTraverseNavTriangle(const ThreatCostMap* map, NavTriangle triangle, float* multiplier) {
        *multiplier = map->GetCostMultiplier(triangle);
        return true;
    }
};

TEST_P(BodyEdits, OneCostMapServesEveryBody) {
    const Placement& at = GetParam();
    Database database(MadeFor(SceneBuilder(at).Floor({0, 0, 60, 60}).Build(), 0.4F));
    ThreatCostMap map;
    map.BindToDatabase(&database);
    const auto cost = [&](const Body& body) {
        return SearchFor<Fearful>(body, database, at.At(5, 30), at.At(55, 30), &map).GetPath().Cost();
    };
    EXPECT_NEAR(cost(kGiant), 50, 0.01);
    Must(map.SetThreats(std::array{Threat{.position = at.At(30, 30), .radius = 10, .costMultiplier = 20}}));
    database.Update();
    EXPECT_GT(cost({}), 53);
    EXPECT_NEAR(cost(kGiant), cost({}), 0.02 * cost({}));
}

TEST_P(BodyEdits, NoBodyCrossesATriangleThatACostMapForbids) {
    const Placement& at = GetParam();
    Database database(MadeFor(SceneBuilder(at).Floor({0, 0, 60, 60}).Build(), 0.4F));
    ThreatCostMap map;
    map.BindToDatabase(&database);
    Must(map.SetThreats(
        std::array{Threat{.position = at.At(30, 30), .radius = 10, .costMultiplier = HUGE_VALF}}));
    database.Update();
    PathCostQuery<Fearful> onOwnMesh;
    onOwnMesh.BindToDatabase(&database);
    onOwnMesh.SetTraverseLogicUserData(&map);
    for (int trip = 0; trip < 40; ++trip) {
        const Vec3f from = at.At(30 + 20 * std::cos(trip), 30 + 20 * std::sin(trip));
        onOwnMesh.Initialize(
            SearchFor<Fearful>(kGiant, database, from, at.At(30, 30) * 2 - from, &map).GetPath());
        onOwnMesh.PerformQueryBlocking();
        EXPECT_EQ(onOwnMesh.GetResult(), RayResult::Clear) << trip;
    }
}

TEST(BodyGrounds, AGridHasRoomForAnyHeight) {
    Database database;
    WalkGrid grid = Must(WalkGrid::Create({.width = 10, .height = 10}));
    Must(grid.BindToDatabase(&database, 0.3F));
    database.Update();
    EXPECT_EQ(SearchFor({0.9F, 12}, database, {2, 0, 2}, {8, 0, 8}).GetResult(), PathResult::Found);
}

TEST(BodyGrounds, OneThatNobodyHoldsIsDroppedInTime) {
    Database database(TwoHalls({}));
    const std::size_t alone = database.GetMemoryUsage();
    std::shared_ptr<const Database> ground = Must(database.ForBody(kGiant));
    const auto afterAWhile = [&] {
        for (int update = 0; update < 1100; ++update) database.Update();
        const DatabaseStats stats = database.GetUpdateStats();
        EXPECT_EQ(stats.edits.bytes + stats.upkeep.bytes, database.GetMemoryUsage());
        return database.GetMemoryUsage();
    };
    EXPECT_GT(afterAWhile(), alone + ground->GetMemoryUsage());
    ground.reset();
    EXPECT_LT(afterAWhile(), alone + 100);
}

TEST(BodyGrounds, AQueryMayOutliveItsDatabaseAndServeAnother) {
    std::optional<Database> database(TwoHalls({}));
    AStarQuery<> search = SearchFor(kGiant, *database, {5, 0, 5}, {17, 0, 5});
    database.emplace(MadeFor(SceneBuilder({}).Floor({0, 0, 22, 30}).Build(), 0.4F));
    search.BindToDatabase(&*database);
    search.PerformQueryBlocking();
    EXPECT_NEAR(search.GetPath().Length(), 12, 0.001);
}

}  // namespace
}  // namespace wend::test
