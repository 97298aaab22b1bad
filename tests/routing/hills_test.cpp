// Routes over slopes, with answers that can be worked out by hand.
#include <gtest/gtest.h>

#include "support/allocations.h"
#include "support/path_checks.h"
#include "support/scene_builder.h"
#include "wend/query/field_queries.h"
#include "wend/query/multi_destination_query.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(OnHills);

/// A metre that rises by r costs 1 + r times the user data.
struct Climber : SimpleTraverseLogic<> {
    using UserData = const float;
    static float GetSlopeCostMultiplier(const float* uphill, float rise) {
        return rise > 0 ? 1 + *uphill * rise : 1;
    }
};

/// A floor, 10 m of ramp that rise by 6, and a floor again.
NavData RampBetweenFloors(const Placement& at) {
    return SceneBuilder(at)
        .Floor({0, 0, 10, 4})
        .Polygon({{10, 0, 0}, {20, 0, 6}, {20, 4, 6}, {10, 4, 0}})
        .Floor({20, 0, 30, 4}, {}, 6)
        .Build();
}

/// A ridge of this height from x = 5 to 25. Level ground leads round it, beyond a gap at z = 5 to 6.
NavData RidgeWithWayRound(const Placement& at, double height) {
    return SceneBuilder(at)
        .Floor({0, 0, 5, 10})
        .Polygon({{5, 0, 0}, {15, 0, height}, {15, 5, height}, {5, 5, 0}})
        .Polygon({{15, 0, height}, {25, 0, 0}, {25, 5, 0}, {15, 5, height}})
        .Floor({25, 0, 30, 10})
        .Floor({5, 6, 25, 10})
        .Build();
}

template <class Query>
void AskClimber(Query& query, const Database& database, const float* uphill, auto... input) {
    query.BindToDatabase(&database);
    query.SetTraverseLogicUserData(uphill);
    query.Initialize(input...);
    query.PerformQueryBlocking();
}

TEST_P(OnHills, APathHasAPointAtEachEndOfARampAndNoOthers) {
    const Placement& at = GetParam();
    const Database database(RampBetweenFloors(at));
    const FoundPath path = CheckedPath(database, at.At(1, 2), at.At(29, 2, 6), nullptr, 0.02F);
    ASSERT_EQ(path->Points().size(), 4U);
    EXPECT_LT(Distance(path->Points()[1].position, at.At(10, 2)), 0.01F);
    EXPECT_LT(Distance(path->Points()[2].position, at.At(20, 2, 6)), 0.01F);
    EXPECT_NEAR(path->Cost(), 18 + std::sqrt(136), 0.01);
}

TEST_P(OnHills, APathGoesRoundAHighRidgeAndOverALowOne) {
    const Placement& at = GetParam();
    const auto cost = [&](double height) {
        const Database database(RidgeWithWayRound(at, height));
        return CheckedPath(database, at.At(2, 2), at.At(28, 2), nullptr, 0.02F)->Cost();
    };
    EXPECT_NEAR(cost(8), 5 + 20 + 5, 0.01);
    EXPECT_NEAR(cost(4), 6 + 2 * std::sqrt(116), 0.01);
}

TEST_P(OnHills, EveryQueryTakesAnotherWayWhenClimbingIsDear) {
    const Placement& at = GetParam();
    const Database database(RidgeWithWayRound(at, 2));
    const Vec3f from = at.At(2, 2);
    const Vec3f to = at.At(28, 2);
    for (const auto& [uphill, best] : {std::pair(1.0F, 6 + 2.2 * std::sqrt(104)), std::pair(3.0F, 30.0)}) {
        EXPECT_NEAR(CheckedPath<Climber>(database, from, to, &uphill, 0.02F)->Cost(), best, 0.01);
        CostRangeQuery<Climber> range;
        AskClimber(range, database, &uphill, from, 40.0F);
        EXPECT_NEAR(range.GetCostAt(to), best, 0.05);
        FlowFieldQuery<Climber> flow;
        AskClimber(flow, database, &uphill, to);
        EXPECT_NEAR(flow.GetCostAt(from), best, 0.05);
        MultiDestinationQuery<Climber> goals;
        AskClimber(goals, database, &uphill, from, std::span(&to, 1));
        EXPECT_NEAR(goals.GetPath().Cost(), best, 0.01);
    }
}

TEST_P(OnHills, UpCostsMoreThanDownInAFieldThatIsSearchedBackwardsToo) {
    const Placement& at = GetParam();
    const Database database(RampBetweenFloors(at));
    const float uphill = 2;
    const Vec3f foot = at.At(1, 2);
    const Vec3f top = at.At(29, 2, 6);
    const double up = 18 + 2.2 * std::sqrt(136);
    EXPECT_NEAR(CheckedPath<Climber>(database, foot, top, &uphill)->Cost(), up, 0.02);
    EXPECT_NEAR(CheckedPath<Climber>(database, top, foot, &uphill)->Cost(), 18 + std::sqrt(136), 0.02);
    FlowFieldQuery<Climber> flow;
    AskClimber(flow, database, &uphill, top);
    Path path;
    ASSERT_EQ(flow.GetPathFrom(foot, path), PathResult::Found);
    EXPECT_NEAR(path.Cost(), up, 0.02);
    EXPECT_TRUE(PassesRays<Climber>(database, path, &uphill));
}

TEST_P(OnHills, AnInvalidPriceForASlopeOnTheWayIsNamed) {
    const Placement& at = GetParam();
    const Database database(RampBetweenFloors(at));
    for (const float uphill : {-5.0F, NAN, HUGE_VALF}) {
        EXPECT_EQ(FindPath<Climber>(database, at.At(1, 2), at.At(29, 2, 6), &uphill).result,
                  PathResult::InvalidCost);
        CostRangeQuery<Climber> range;
        AskClimber(range, database, &uphill, at.At(1, 2), 40.0F);
        EXPECT_EQ(range.GetResult(), PathResult::InvalidCost);
    }
}

TEST_P(OnHills, TheWayOutOfForbiddenGroundLiesOnItToo) {
    const Placement& at = GetParam();
    const Database database(SceneBuilder(at)
                                .Floor({0, 0, 10, 4}, "lava")
                                .Polygon({{10, 0, 0}, {20, 0, 6}, {20, 4, 6}, {10, 4, 0}}, "lava")
                                .Floor({20, 0, 30, 4}, {}, 6)
                                .Build());
    const Prices prices{{{"lava", kNever}}};
    auto search = ExactSearch<Allowing>(database, at.At(1, 2), at.At(29, 2, 6), &prices);
    search.SetLeaveForbiddenGround(true);
    search.PerformQueryBlocking();
    ASSERT_EQ(search.GetResult(), PathResult::Found);
    EXPECT_LT(Distance(search.GetPath().Points()[1].position, at.At(10, 2)), 0.01F);
    EXPECT_NEAR(search.GetPath().Length(), 18 + std::sqrt(136), 0.01);
}

TEST_P(OnHills, SlicesChangeNothingAndAWarmSearchAllocatesNothing) {
    const Placement& at = GetParam();
    const Database database(RidgeWithWayRound(at, 4));
    const float uphill = 1;
    const auto check = [&](auto search) {
        search.SetTolerance(0.02F);
        search.PerformQueryBlocking();
        const Path whole = search.GetPath();
        const std::size_t allocations = AllocationCount();
        for (search.Restart(); !search.IsFinished();) search.Advance(1);
        EXPECT_EQ(AllocationCount(), allocations);
        EXPECT_GT(whole.EdgeCount(), 2U);
        EXPECT_EQ(search.GetPath(), whole);
    };
    check(ExactSearch(database, at.At(2, 2), at.At(28, 1)));
    check(ExactSearch<Climber>(database, at.At(2, 2), at.At(28, 1), &uphill));
}

TEST_P(OnHills, AClimberStaysOffAMoundThatItsLevelWayTouches) {
    const Placement& at = GetParam();
    // A pyramid stands on a level floor, and its corner (10, 0) pokes over the straight way.
    const std::array<std::array<double, 3>, 4> base{{{10, 0, 0}, {14, 4, 0}, {10, 8, 0}, {6, 4, 0}}};
    SceneBuilder scene(at);
    scene.Floor({0, -4, 20, 0}).Floor({0, 0, 6, 8}).Floor({14, 0, 20, 8}).Floor({0, 8, 20, 12});
    const std::array<std::array<double, 3>, 4> rim{{{14, 0, 0}, {14, 8, 0}, {6, 8, 0}, {6, 0, 0}}};
    for (std::size_t side = 0; side < 4; ++side) {
        scene.Polygon({base.at(side), base.at((side + 1) % 4), {10, 4, 2}});
        scene.Polygon({base.at(side), rim.at(side), base.at((side + 1) % 4)});
    }
    const Database database(scene.Build());
    const float uphill = 4;
    for (const float tolerance : {0.0F, 0.02F}) {
        EXPECT_NEAR(CheckedPath<Climber>(database, at.At(7, 1), at.At(13, 1), &uphill, tolerance)->Cost(),
                    2 * std::sqrt(10), 0.01);
    }
}

TEST_P(OnHills, FromTheCornerOfARampARayLeadsDownItAndOverIt) {
    const Placement& at = GetParam();
    // The ramp goes down from x = 10, and the upper floor winds round its corner at (10, 4) to lie over it.
    const Database database(SceneBuilder(at)
                                .Polygon({{10, 0, 3}, {20, 0, 0}, {20, 3.8, 0}, {10, 4, 3}})
                                .Floor({0, 0, 10, 4}, {}, 3)
                                .Floor({0, 4, 10, 8}, {}, 3)
                                .Floor({10, 4, 20, 8}, {}, 3)
                                .Polygon({{10, 4, 3}, {16, 2, 3}, {20, 4, 3}})
                                .Build());
    for (const Vec3f to : {at.At(16, 3, 1.2), at.At(16, 3, 3), at.At(19, 1.5, 0.3)})
        EXPECT_EQ(PricedRay(database, at.At(10, 4, 3), to).GetResult(), RayResult::Clear)
            << "at height " << to.y;
}

TEST_P(OnHills, AShortTripFindsACheapRoadOfFourKilometres) {
    const Placement& at = GetParam();
    const Database database(
        SceneBuilder(at).Floor({-2000, 0, 2000, 50}).Floor({-2000, -3, 2000, 0}, "road").Build());
    const Prices prices{{{"road", 0.25F}}};
    // It meets the road at the critical angle.
    const double best = 11 * 0.25 + 2 * std::sqrt(1 - 0.25 * 0.25);
    for (const float tolerance : {0.0F, 0.02F}) {
        const FoundPath path =
            CheckedPath<PricedByTag>(database, at.At(731, 1), at.At(742, 1), &prices, tolerance);
        EXPECT_NEAR(path->Cost(), best, 0.01);
    }
}

}  // namespace
}  // namespace wend::test
