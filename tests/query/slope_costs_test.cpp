// Hills and the prices of slopes, in the queries and tools that do not search.
#include <gtest/gtest.h>

#include "support/allocations.h"
#include "support/path_checks.h"
#include "support/slope_tolls.h"
#include "wend/graph/graph_view.h"
#include "wend/grid/grid_query.h"
#include "wend/query/path_cost_query.h"
#include "wend/query/path_tools.h"
#include "wend/query/ray_cast_query.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(SlopeCosts);

/// On a roof that is 3 m high each side is 5 m long, and costs 2.5 a metre up and 1.3 a metre down.
constexpr SlopeTolls kTolls{1, 2, 0.4F};

template <class Query>
Query Priced(const Database& database, ComputeCostMode mode, auto tolls, const auto&... input) {
    Query query;
    query.BindToDatabase(&database);
    query.Initialize(input...);
    query.SetTraverseLogicUserData(tolls);
    query.SetComputeCostMode(mode);
    query.PerformQueryBlocking();
    return query;
}
using SlopeRay = RayCanGoQuery<PaysSlopeTolls>;
using SlopePathCost = PathCostQuery<PaysSlopeTolls>;

TEST_P(SlopeCosts, ARayAlongTheSurfacePaysForEveryRiseAndDip) {
    const Placement& here = GetParam();
    const Database database(RoofScene(here, 3));
    auto ray = Priced<RayCanGoQuery<>>(database, ComputeCostMode::AlongSurface, nullptr, here.At(1, 5),
                                       here.At(15, 5));
    EXPECT_EQ(ray.GetResult(), RayResult::Clear);
    EXPECT_NEAR(ray.GetComputedCost(), 16, 0.01);
    const std::size_t allocations = AllocationCount();
    ray.PerformQueryBlocking();
    EXPECT_EQ(AllocationCount(), allocations);
    EXPECT_NEAR(PricedRay(database, here.At(1, 5), here.At(15, 5)).GetComputedCost(), 14, 0.01);

    const auto slanted = Priced<RayCanGoQuery<>>(database, ComputeCostMode::AlongSurface, nullptr,
                                                 here.At(4, 1), here.At(12, 9));
    EXPECT_NEAR(slanted.GetComputedCost(), 2 * std::sqrt(41.0), 0.01);
    const auto blocked =
        Priced<RayCastQuery<PaysSlopeTolls>>(database, ComputeCostMode::AlongSurface, &kTolls, here.At(1, 5),
                                             (here.At(30, 0) - here.At(0, 0)).Plan());
    EXPECT_EQ(blocked.GetResult(), RayResult::Blocked);
    EXPECT_NEAR(blocked.GetComputedCost(), 3 + 12.5 + 6.5 + 4, 0.02);
}

TEST_P(SlopeCosts, UphillAndDownhillHaveTheirOwnPrices) {
    const Placement& here = GetParam();
    const Database database(RoofScene(here, 3));
    for (const ComputeCostMode mode : {ComputeCostMode::Along3dAxis, ComputeCostMode::AlongSurface}) {
        const auto cost = [&](Vec3f from, Vec3f to) {
            return Priced<SlopeRay>(database, mode, &kTolls, from, to).GetComputedCost();
        };
        EXPECT_NEAR(cost(here.At(4, 5), here.At(8, 5, 3)), 12.5, 0.02);
        EXPECT_NEAR(cost(here.At(8, 5, 3), here.At(4, 5)), 6.5, 0.02);
        EXPECT_NEAR(cost(here.At(6, 1, 1.5), here.At(6, 9, 1.5)), 8, 0.02);
        EXPECT_NEAR(cost(here.At(4, 2), here.At(8, 5, 3)), std::sqrt(34.0) * 2.2, 0.02);
    }
}

TEST_P(SlopeCosts, AnUnusablePriceIsAnInvalidCost) {
    const Placement& here = GetParam();
    const Database database(RoofScene(here, 3));
    const std::vector<Vec3f> line{here.At(1, 5), here.At(8, 5, 3)};
    for (const float price : {0.0F, -1.0F, NAN, HUGE_VALF}) {
        const SlopeTolls tolls{price};
        for (const ComputeCostMode mode : {ComputeCostMode::Along3dAxis, ComputeCostMode::AlongSurface}) {
            EXPECT_EQ(Priced<SlopeRay>(database, mode, &tolls, line[0], line[1]).GetResult(),
                      RayResult::InvalidCost);
            EXPECT_EQ(Priced<SlopePathCost>(database, mode, &tolls, line).GetResult(),
                      RayResult::InvalidCost);
        }
        EXPECT_EQ(MakeGraphView<PaysSlopeTolls>(database, &tolls).GetError().code, ErrorCode::InvalidCost);
    }
}

TEST_P(SlopeCosts, APathIsPricedByItsEdgesOrAlongTheSurface) {
    const Placement& here = GetParam();
    const Database database(RoofScene(here, 3));
    const std::vector<Vec3f> chord{here.At(1, 5), here.At(15, 5)};
    const std::vector<Vec3f> draped{chord[0], here.At(4, 5), here.At(8, 5, 3), here.At(12, 5), chord[1]};
    const auto cost = [&](const std::vector<Vec3f>& line, ComputeCostMode mode) {
        return Priced<SlopePathCost>(database, mode, &kTolls, line).GetCost();
    };
    EXPECT_NEAR(cost(chord, ComputeCostMode::Along3dAxis), 14, 0.02);
    EXPECT_NEAR(cost(chord, ComputeCostMode::AlongSurface), 25, 0.02);
    EXPECT_NEAR(cost(draped, ComputeCostMode::Along3dAxis), 25, 0.02);
    EXPECT_EQ(cost(draped, ComputeCostMode::Off), 0);

    const std::vector<PathPiece> pieces =
        SplitIntoPieces<PaysSlopeTolls>(database, Path::FromPositions(draped), &kTolls);
    ASSERT_EQ(pieces.size(), 4U);
    EXPECT_NEAR(pieces[1].cost, 12.5, 0.02);
    EXPECT_NEAR(pieces[2].cost, 6.5, 0.02);
}

TEST_P(SlopeCosts, SimplifyKeepsARouteOnTheGround) {
    const Placement& here = GetParam();
    for (const auto& [height, kept] : {std::pair(0.2, 2U), std::pair(1.0, 3U)}) {
        const PathSteps steps =
            Resample(PathSteps{{here.At(4, 5)}, {here.At(8, 5, height)}, {here.At(12, 5)}}, 0.6F);
        const PathSteps simple = Simplify(Database(RoofScene(here, height)), steps, nullptr, 60);
        EXPECT_EQ(simple.size(), kept);
    }
}

struct AvoidsSteepClimbs : SimpleTraverseLogic<> {
    static float GetSlopeCostMultiplier(void* /*userData*/, float rise) { return rise > 0.6F ? 10 : 1; }
};

TEST_P(SlopeCosts, SimplifyKeepsASlantedClimb) {
    const Placement& here = GetParam();
    const Database database(RoofScene(here, 3));
    const PathSteps steps{{here.At(4, 2)}, {here.At(6, 5, 1.5)}, {here.At(8, 2, 3)}};
    EXPECT_EQ(Simplify(database, steps, nullptr, 179).size(), 2U);
    EXPECT_EQ(Simplify<AvoidsSteepClimbs>(database, steps, nullptr, 179).size(), 3U);
}

TEST_P(SlopeCosts, AnArcOfTheGraphIsDearerUphill) {
    const Database database(
        SceneBuilder(GetParam()).Polygon({{0, 0, 0}, {4, 0, 3}, {4, 4, 3}, {0, 4, 0}}).Build());
    const Result<GraphView> view = MakeGraphView<PaysSlopeTolls>(database, &kTolls);
    ASSERT_EQ(num_edges(*view), 2U);
    for (std::uint32_t arc = 0; arc < 2; ++arc) {
        const Vec3f from = view->GetCentre(source(arc, *view));
        const Vec3f to = view->GetCentre(target(arc, *view));
        const float toll =
            PaysSlopeTolls::GetSlopeCostMultiplier(&kTolls, (to.y - from.y) / PlanDistance(from, to));
        EXPECT_NEAR(get(boost::edge_weight, *view, arc), Distance(from, to) * toll, 0.01);
    }
}

TEST(GridSlopeCosts, AGridIsLevel) {
    const WalkGrid grid = *WalkGrid::Create({5, 1});
    SlopeTolls tolls{3, 7, 9};
    GridQuery<PaysSlopeTolls> query;
    query.BindToGrid(&grid);
    query.SetTraverseLogicUserData(&tolls);
    query.Initialize({0, 0}, {4, 0});
    query.PerformQueryBlocking();
    EXPECT_NEAR(query.GetPath().Cost(), 12, 1e-4);
    tolls.level = 0;
    query.PerformQueryBlocking();
    EXPECT_EQ(query.GetResult(), GridResult::InvalidCost);
}

}  // namespace
}  // namespace wend::test
