// A triangle says which side of a one-way border a position is on.
#include <gtest/gtest.h>

#include "support/one_way_world.h"
#include "wend/query/field_queries.h"
#include "wend/query/move_on_nav_mesh_query.h"
#include "wend/query/multi_destination_query.h"
#include "wend/query/path_cost_query.h"
#include "wend/query/reachability_query.h"
#include "wend/query/sweep_queries.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(Sides);

/// Land at x < 10 that one cannot leave, and water beyond.
struct Shore {
    explicit Shore(const Placement& here)
        : database(SceneBuilder(here)
                       .Floor({0, 0, 10, 10}, "ground", 0, 5)
                       .Floor({10, 0, 20, 10}, "water", 0, 5)
                       .Build()),
          line(here.At(10, 2)),
          land(here.At(7, 2)),
          water(here.At(13, 2)),
          landSide(Arrival(land)),
          waterSide(Arrival(water)) {}

    [[nodiscard]] TriangleId Arrival(Vec3f from) const {
        const Prices walls{{{from == land ? "water" : "ground", kNever}}};
        return PricedRay<PricedByTag>(database, from, line, &walls).GetArrivalTriangle();
    }
    template <class Query>
    [[nodiscard]] Query Ask(const auto&... input) const {
        Query query;
        query.BindToDatabase(&database);
        query.SetTraverseLogicUserData(&prices);
        query.Initialize(input...);
        return query;
    }
    template <class Query>
    [[nodiscard]] std::string From(TriangleId side, const auto&... input) const {
        auto query = Ask<Query>(line, input...);
        query.SetStartTriangle(side);
        query.PerformQueryBlocking();
        return ToString(query.GetResult());
    }
    template <class Query>
    [[nodiscard]] std::string To(TriangleId side, const auto&... rest) const {
        auto query = Ask<Query>(land, line, rest...);
        query.SetDestTriangle(side);
        query.PerformQueryBlocking();
        return ToString(query.GetResult());
    }

    Prices prices{{}, {{"ground", "water"}}};
    Database database;
    Vec3f line, land, water;
    TriangleId landSide, waterSide;
};

TEST_P(Sides, AStartIsOnTheSideOfItsTriangle) {
    const Shore shore(GetParam());
    const std::vector<Vec3f> goals{shore.water};
    for (const TriangleId side : {shore.landSide, shore.waterSide}) {
        const char* straight = side == shore.waterSide ? "clear" : "blocked";
        const char* searched = side == shore.waterSide ? "found" : "unreachable";
        EXPECT_EQ(shore.From<RayCanGoQuery<OneWayLogic>>(side, shore.water), straight);
        EXPECT_EQ(shore.From<DiskCanGoQuery<OneWayLogic>>(side, shore.water, 0.0F), straight);
        EXPECT_EQ(shore.From<MoveOnNavMeshQuery<OneWayLogic>>(side, (shore.water - shore.line).Plan()),
                  straight);
        EXPECT_EQ(shore.From<AStarQuery<OneWayLogic>>(side, shore.water), searched);
        EXPECT_EQ(shore.From<ReachabilityQuery<OneWayLogic>>(side, shore.water), searched);
        EXPECT_EQ(shore.From<MultiDestinationQuery<OneWayLogic>>(side, goals), searched);

        auto cost = shore.Ask<PathCostQuery<OneWayLogic>>(
            Path(std::vector<PathPoint>{{shore.line, side}, {shore.water}}));
        cost.PerformQueryBlocking();
        EXPECT_STREQ(ToString(cost.GetResult()), straight);
    }
}

TEST_P(Sides, ADestinationIsOnTheSideOfItsTriangle) {
    const Shore shore(GetParam());
    for (const TriangleId side : {shore.landSide, shore.waterSide}) {
        const char* straight = side == shore.landSide ? "clear" : "blocked";
        const char* searched = side == shore.landSide ? "found" : "unreachable";
        EXPECT_EQ(shore.To<RayCanGoQuery<OneWayLogic>>(side), straight);
        EXPECT_EQ(shore.To<DiskCanGoQuery<OneWayLogic>>(side, 0.0F), straight);
        EXPECT_EQ(shore.To<AStarQuery<OneWayLogic>>(side), searched);
        EXPECT_EQ(shore.To<ReachabilityQuery<OneWayLogic>>(side), searched);
    }
}

TEST_P(Sides, ATriangleOfAnotherStoreyIsTheWrongFloor) {
    Shore shore(GetParam());
    ASSERT_TRUE(shore.database.AddNavData(SceneBuilder(GetParam()).Floor({8, 0, 12, 4}, {}, 3).Build()));
    shore.database.Update();
    shore.line.y += 3;
    const TriangleId above = PricedRay(shore.database, shore.line, shore.line).GetArrivalTriangle();
    shore.land = GetParam().At(13, 2);
    EXPECT_EQ(shore.To<RayCanGoQuery<OneWayLogic>>(above), "wrong_floor");
    EXPECT_EQ(shore.To<DiskCanGoQuery<OneWayLogic>>(above, 0.0F), "wrong_floor");
}

TEST_P(Sides, FieldsTakeTrianglesForTheirOriginsAndSamples) {
    const Shore shore(GetParam());
    for (const TriangleId side : {shore.landSide, shore.waterSide}) {
        const bool isAshore = side == shore.landSide;
        auto range = shore.Ask<CostRangeQuery<OneWayLogic>>(shore.line, 20.0F);
        range.SetStartTriangle(side);
        range.PerformQueryBlocking();
        EXPECT_EQ(range.Contains(shore.water), !isAshore);
        range.Initialize(shore.land, 20);
        range.PerformQueryBlocking();
        EXPECT_EQ(range.Contains(shore.line, side), isAshore);

        auto flow = shore.Ask<FlowFieldQuery<OneWayLogic>>(shore.line);
        flow.SetDestTriangle(side);
        flow.PerformQueryBlocking();
        EXPECT_EQ(static_cast<bool>(flow.Sample(shore.land)), isAshore);
        flow.Initialize(shore.water);
        flow.PerformQueryBlocking();
        Path path;
        EXPECT_EQ(static_cast<bool>(flow.Sample(shore.line, side)), !isAshore);
        EXPECT_EQ(flow.GetPathFrom(shore.line, path, side),
                  isAshore ? PathResult::Unreachable : PathResult::Found);
    }
}

TEST_P(Sides, ATriangleThatSaysNothingIsIgnored) {
    Shore shore(GetParam());
    const Shore other(GetParam());
    const Vec3f far = GetParam().At(18, 8);
    shore.line = GetParam().At(10.0015, 2);
    const auto isIgnored = [&](TriangleId side) {
        return shore.From<RayCanGoQuery<OneWayLogic>>(side, far) == "clear" &&
               shore.From<AStarQuery<OneWayLogic>>(side, far) == "found";
    };
    EXPECT_TRUE(isIgnored({}));
    EXPECT_TRUE(isIgnored(other.landSide));
    EXPECT_TRUE(isIgnored(PricedRay(shore.database, shore.land, GetParam().At(1, 9)).GetArrivalTriangle()));
    ASSERT_TRUE(shore.database.AddTagVolume({PrismOver(GetParam(), {8, 1, 9, 3}), "sand"}));
    shore.database.Update();
    EXPECT_TRUE(isIgnored(shore.landSide));

    auto ray = shore.Ask<RayCanGoQuery<OneWayLogic>>(shore.line, far);
    ray.SetStartTriangle(shore.landSide);
    ray.SetDestTriangle(shore.landSide);
    ray.Initialize({1, 0, 2}, {3, 0, 4});
    EXPECT_FALSE(ray.GetStartTriangle());
    EXPECT_FALSE(ray.GetDestTriangle());
}

TEST_P(Sides, AMoverCreepsOverABorderThatIsOpenToIt) {
    const Shore shore(GetParam());
    auto move = shore.Ask<MoveOnNavMeshQuery<OneWayLogic>>(shore.line, Vec2f{});
    Vec3f at = GetParam().At(10.01, 2);
    for (int step = 0; step < 100; ++step) {
        move.Initialize(at, (shore.land - shore.line).Plan() * 0.0002F);
        move.PerformQueryBlocking();
        at = move.GetArrivalPos();
    }
    EXPECT_LT(Distance(at, GetParam().At(9.95, 2)), 0.02);
}

TEST_P(Sides, APathCostsTheSameWithAndWithoutItsTriangles) {
    int priced = 0;
    for (int seed = 0; std::cmp_less(seed, SeedCount(8)); ++seed) {
        OneWayWorld world(seed, GetParam());
        const Database database(world.Build());
        PathCostQuery<OneWayLogic> cost;
        cost.BindToDatabase(&database);
        cost.SetTraverseLogicUserData(&world.prices);
        for (int trip = 0; trip < 20; ++trip) {
            SCOPED_TRACE(testing::Message() << "world " << seed << ", trip " << trip);
            const Vec3f from = world.RandomPoint();
            const FoundPath path =
                CheckedPath<OneWayLogic>(database, from, world.RandomPoint(), &world.prices);
            if (!path) continue;
            Path bare;
            for (const PathPoint& point : path->Points()) bare.Append({point.position});
            for (const Path& given : {*path, bare}) {
                cost.Initialize(given);
                cost.PerformQueryBlocking();
                EXPECT_EQ(cost.GetResult(), RayResult::Clear);
                EXPECT_NEAR(cost.GetCost(), path->Cost(), 0.02);
            }
            ++priced;
        }
    }
    EXPECT_GE(priced, 40);
}

}  // namespace
}  // namespace wend::test
