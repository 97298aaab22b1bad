#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <memory>
#include <numbers>
#include <vector>

#include "support/path_checks.h"
#include "support/scene_builder.h"
#include "wend/database/threat_cost_map.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(CostMaps);

/// Gives one multiplier to the triangles in a box.
struct BoxCostMap : ITriangleCostMap {
    BoxCostMap(Database& database, const Box3f& area, float cost) : box(area), multiplier(cost) {
        BindToDatabase(&database);
    }

    void Recompute() override {
        ++recomputeCount;
        EXPECT_TRUE(InitAndBrowseAllTrianglesInBox3f(
            box, [this](NavTriangle triangle) { EXPECT_TRUE(SetCostMultiplier(triangle, multiplier)); }));
        if (afterwards) afterwards();
    }

    Box3f box;
    float multiplier;
    int recomputeCount = 0;
    std::function<void()> afterwards;
};

struct ReadsCostMap : TraverseLogicWithCostPerTriangle<> {
    using UserData = const ITriangleCostMap;
    static bool CanTraverseNavTriangle(const ITriangleCostMap* map, NavTriangle triangle,
                                       float* costMultiplier) {
        *costMultiplier = map->GetCostMultiplier(triangle);
        return true;
    }
    static float GetHeuristicFromDistanceToDest(const ITriangleCostMap* map, float distance) {
        return distance * map->GetLeastCostMultiplier();
    }
};

float MappedRayCost(const ITriangleCostMap& map, Vec3f from, Vec3f to) {
    const auto ray = PricedRay<ReadsCostMap>(*map.GetDatabase(), from, to, &map);
    return ray.GetResult() == RayResult::Clear ? ray.GetComputedCost() : HUGE_VALF;
}

double AreaOfTriangle(NavTriangle triangle) {
    const auto corners = triangle.GetCorners();
    return Length(Cross(corners[1] - corners[0], corners[2] - corners[0])) / 2;
}

/// What a map adds to 1, summed over the area of the ground.
double AddedCost(const ITriangleCostMap& map) {
    double sum = 0;
    map.GetDatabase()->ForEachTriangle([&](NavTriangle triangle) {
        sum += (map.GetCostMultiplier(triangle) - 1) * AreaOfTriangle(triangle);
    });
    return sum;
}

NavData LongHall() {
    return SceneBuilder(Placement{}).Floor({0, 0, 200, 20}, {}, 0, 1).Build();
}

TEST(CostMap, SendsAPathRoundDearGroundAndAlongCheapGround) {
    Database database(SceneBuilder(Placement{}).Floor({0, 0, 30, 20}, {}, 0, 5).Build());
    const BoxCostMap mud(database, {{10, -1, 0}, {20, 1, 15}}, 10);
    const BoxCostMap road(database, {{0, -1, 15}, {30, 1, 20}}, 0.25F);
    EXPECT_TRUE(database.HasPendingEdits());
    database.Update();
    EXPECT_NEAR(MappedRayCost(mud, {6, 0, 6}, {24, 0, 6}), 108, 0.01);
    EXPECT_NEAR(CheckedPath<ReadsCostMap>(database, {6, 0, 6}, {24, 0, 6}, &mud)->Cost(),
                2 * std::hypot(4, 9) + 10, 0.02);
    EXPECT_EQ(mud.GetLeastCostMultiplier(), 1);
    EXPECT_EQ(road.GetLeastCostMultiplier(), 0.25F);
    // By Snell's law, each way to a road 4 m off adds 4 * sqrt(1 - 0.25 * 0.25).
    EXPECT_NEAR(CheckedPath<ReadsCostMap>(database, {1, 0, 11}, {29, 0, 11}, &road)->Cost(),
                7 + 8 * std::sqrt(0.9375), 0.02);
}

TEST(CostMap, NamesWhatItRefuses) {
    Database database(SceneBuilder(Placement{}).Floor({0, 0, 10, 10}, {}, 0, 5).Build());
    const Database other(SceneBuilder(Placement{}).Floor({0, 0, 5, 5}).Build());
    BoxCostMap map(database, {{0, -1, 0}, {5, 1, 5}}, 3);
    database.Update();
    database.ForEachTriangle([&](NavTriangle triangle) {
        const bool isInside = map.box.Contains(triangle.GetCentre());
        for (const float bad : {0.0F, -1.0F, NAN})
            EXPECT_EQ(map.SetCostMultiplier(triangle, bad).GetError().code, ErrorCode::InvalidCost);
        if (isInside) return;
        EXPECT_EQ(map.SetCostMultiplier(triangle, 2).GetError().code, ErrorCode::OutsideArea);
    });
    other.ForEachTriangle([&](NavTriangle triangle) {
        EXPECT_EQ(map.SetCostMultiplier(triangle, 2).GetError().code, ErrorCode::OutsideArea);
        EXPECT_EQ(map.GetCostMultiplier(triangle), 1);
    });
    const auto ignore = [](NavTriangle) {};
    EXPECT_EQ(map.SetCostMultiplier({}, 2).GetError().code, ErrorCode::OutsideArea);
    EXPECT_FALSE(map.InitCostMapForBox3f({{NAN, 0, 0}, {1, 1, 1}}));
    EXPECT_EQ(
        map.InitAndPropagateInTrianglesFromPosInVolume({}, {{{0, 0}, {1, 1}, {1, 0}, {0, 1}}, 0, 1}, ignore)
            .GetError()
            .code,
        ErrorCode::InvalidOutline);
    EXPECT_NEAR(AddedCost(map), 2 * 25, 1e-3);

    map.BindToDatabase(nullptr);
    EXPECT_EQ(map.InitCostMapForBox3f(map.box).GetError().code, ErrorCode::NotBound);
    EXPECT_EQ(map.GetCostMultiplier({}), 1);
}

TEST(CostMap, IsRecomputedOnlyWhenAskedOrWhenItsGroundChanges) {
    Database database;
    BoxCostMap map(database, {{10, -1, 0}, {20, 1, 20}}, 3);
    database.Update();
    const SectorId sector = *database.AddNavData(LongHall());
    database.Update();
    EXPECT_EQ(map.recomputeCount, 2);
    EXPECT_NEAR(AddedCost(map), 2 * 200, 0.01);

    ASSERT_TRUE(database.AddTagVolume(TagVolume::Hole(PrismOver({}, {180.5, 5.5, 183.5, 8.5}))));
    database.Update();
    EXPECT_EQ(map.recomputeCount, 2);
    ASSERT_TRUE(database.AddTagVolume(TagVolume::Hole(PrismOver({}, {12.5, 5.5, 15.5, 8.5}))));
    database.Update();
    EXPECT_EQ(map.recomputeCount, 3);
    EXPECT_NEAR(AddedCost(map), 2 * (200 - 9), 0.01);

    map.multiplier = 5;
    map.RequestRecompute();
    database.Update({.upkeepSteps = 0});
    EXPECT_NEAR(AddedCost(map), 4 * (200 - 9), 0.01);
    EXPECT_FALSE(database.HasPendingUpkeep()) << "costs leave components and landmarks alone";

    NavTriangle kept;
    database.ForEachTriangle([&kept](NavTriangle triangle) { kept = triangle; });
    ASSERT_TRUE(database.RemoveNavData(sector));
    ASSERT_TRUE(database.AddNavData(SceneBuilder(Placement{}).Floor({300, 0, 340, 20}, {}, 0, 1).Build()));
    database.Update();
    EXPECT_EQ(AddedCost(map), 0) << "new triangles have taken the old ones' numbers";
    EXPECT_FALSE(map.SetCostMultiplier(kept, 2));
}

TEST(CostMap, OutlivesOrPredeceasesItsDatabase) {
    auto database = std::make_unique<Database>(SceneBuilder(Placement{}).Floor({0, 0, 10, 10}).Build());
    const Box3f all{{0, -1, 0}, {10, 1, 10}};
    BoxCostMap first(*database, all, 0.5F);
    auto second = std::make_unique<BoxCostMap>(*database, all, 3);
    const BoxCostMap third(*database, all, 4);
    first.afterwards = [&] {
        second.reset();
        database->Update();
    };
    database->Update();
    EXPECT_NEAR(AddedCost(third), 300, 0.01);
    database.reset();
    EXPECT_EQ(first.GetDatabase(), nullptr);
    EXPECT_EQ(first.GetLeastCostMultiplier(), 1);
}

TEST(CostMap, StopsASlicedSearchOnlyIfWhatItReadHasChanged) {
    Database database(LongHall());
    BoxCostMap map(database, {{0, -1, 0}, {20, 1, 20}}, 2);
    database.Update();
    const auto interrupt = [&](const std::function<void()>& change) {
        AStarQuery<ReadsCostMap> search =
            ExactSearch<ReadsCostMap>(database, {2, 0, 10.5F}, {40, 0, 10.5F}, &map);
        search.Advance(20);
        EXPECT_EQ(search.GetStatus(), QueryStatus::Running);
        change();
        database.Update();
        search.Advance(kUnlimitedSteps);
        return search.GetResult();
    };
    BoxCostMap far(database, {{180, -1, 0}, {200, 1, 20}}, 2);
    EXPECT_EQ(interrupt([] {}), PathResult::Found);
    EXPECT_EQ(interrupt([&] { map.RequestRecompute(); }), PathResult::Found) << "the same values again";
    EXPECT_EQ(interrupt([&] { map.multiplier = 3, map.RequestRecompute(); }), PathResult::DataChanged);
    EXPECT_EQ(interrupt([&] { map.multiplier = 4, map.Recompute(); }), PathResult::DataChanged);
    EXPECT_EQ(interrupt([&] { map.ClearCostMap(); }), PathResult::DataChanged);
    EXPECT_EQ(interrupt([&] { map.box = far.box, map.multiplier = 0.1F, map.RequestRecompute(); }),
              PathResult::DataChanged)
        << "the heuristic has changed";
}

TEST_P(CostMaps, PropagateNeitherToAnotherFloorNorThroughAWall) {
    const Placement& place = GetParam();
    Database database(SceneBuilder(place)
                          .Floor({0, 0, 10, 20}, {}, 0, 1)
                          .Floor({11, 0, 20, 20}, {}, 0, 1)
                          .Floor({10, 19, 11, 20})
                          .Floor({0, 0, 20, 20}, {}, 3, 2)
                          .Build());
    BoxCostMap map(database, {}, 1);
    Prism volume = PrismOver(place, {2.5, 2.5, 16, 7.5});
    volume.top += 5;
    double area = 0;
    const auto add = [&](NavTriangle triangle) {
        area += AreaOfTriangle(triangle);
        EXPECT_TRUE(map.SetCostMultiplier(triangle, 2));
    };
    ASSERT_TRUE(map.InitAndPropagateInTrianglesFromPosInVolume(place.At(5, 5), volume, add));
    // The 8 by 6 squares that it reaches into, less at most a half of each of the two outer corner ones.
    EXPECT_NEAR(area, 47.5, 0.55);
    EXPECT_NEAR(MappedRayCost(map, place.At(3, 5), place.At(9, 5)), 12, 0.02);
    EXPECT_NEAR(MappedRayCost(map, place.At(12, 5), place.At(15, 5)), 3, 0.02);
    EXPECT_NEAR(MappedRayCost(map, place.At(3, 5, 3), place.At(9, 5, 3)), 6, 0.02);
    EXPECT_EQ(map.InitAndPropagateInTrianglesFromPosInVolume(place.At(5, 15), volume, add).GetError().code,
              ErrorCode::OutsideArea);
}

TEST_P(CostMaps, ThreatsAddTheSameInAllOnCoarseAndFineTriangles) {
    const Placement& place = GetParam();
    for (const double side : {40, 8, 1}) {
        Database database(
            SceneBuilder(place).Floor({0, 0, 40, 40}, {}, 0, side).Floor({0, 0, 40, 40}, {}, 3).Build());
        ThreatCostMap map;
        map.BindToDatabase(&database);
        const std::vector<Threat> threats{
            {place.At(20, 20), 10, 7}, {place.At(25, 20), 4, 3}, {place.At(90, 90)}};
        ASSERT_TRUE(map.SetThreats(threats));
        database.Update();
        const double cones = std::numbers::pi / 3 * (100 * 6 + 16 * 2);
        EXPECT_NEAR(AddedCost(map), cones, 0.01 * cones);
        if (side > 1) continue;

        ASSERT_TRUE(map.SetThreats(map.GetThreats().first(1)));
        database.Update();
        EXPECT_NEAR(MappedRayCost(map, place.At(5, 20.1), place.At(35, 20.1)), 30 + 60, 1.5);
        EXPECT_NEAR(MappedRayCost(map, place.At(5, 20, 3), place.At(35, 20, 3)), 30, 0.02);
        // Round the circle it is 37.0 m. Grazing its rim saves a little.
        EXPECT_NEAR(FindPath<ReadsCostMap>(database, place.At(5, 20), place.At(35, 20), &map)->Cost(), 37.3,
                    0.8);
    }
}

TEST(CostMap, RefusesThreatsThatMakeNoSense) {
    ThreatCostMap map;
    for (const Threat& bad :
         {Threat{{NAN, 0, 0}}, {.radius = -1}, {.costMultiplier = 0.5F}, {.verticalReach = NAN}}) {
        EXPECT_FALSE(map.SetThreats({&bad, 1}));
    }
    EXPECT_TRUE(map.GetThreats().empty());
}

}  // namespace
}  // namespace wend::test
