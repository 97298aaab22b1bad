// The queries that spread from one position: many goals, ranges, flow fields and random points.

#include <thread>

#include "support/allocations.h"
#include "support/path_checks.h"
#include "support/storeys.h"
#include "wend/query/field_queries.h"
#include "wend/query/multi_destination_query.h"
#include "wend/query/path_cost_query.h"
#include "wend/query/random_point_query.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(FieldQueries);

Prices FieldPrices(bool isUniform) {
    Prices prices{{{"water", kNever}}, {{"ground", "mud"}, {"mud", "grass"}}};
    if (!isUniform) prices.byTag.insert({{"grass", 0.6F}, {"mud", 3}});
    return prices;
}

/// Checks a cost against brute force, which for unequal costs is itself a little high.
void ExpectCostNear(float cost, double best, bool isUniform, double share) {
    if (best == HUGE_VAL) {
        EXPECT_EQ(cost, HUGE_VALF);
    } else {
        EXPECT_LE(cost, best * (isUniform ? 1 : 1 + share) + 0.003);
        EXPECT_GE(cost, best * (isUniform ? 1 : 0.97) - 0.003);
    }
}

template <class Logic>
void ExpectFieldsMatchBruteForce(const Placement& placement, bool isUniform, std::uint64_t seed) {
    const Prices prices = FieldPrices(isUniform);
    Storeys world(seed, 5, placement);
    Patchwork& floor = world.floors[seed % 2];
    const auto bruteForce = [&](Vec3f from, Vec3f to) {
        return isUniform ? floor.ShortestLength(from, to, prices) : floor.DenseCost(from, to, prices);
    };
    const Vec3f origin = floor.RandomPoint(prices);
    std::vector<Vec3f> places{world.floors[1 - seed % 2].RandomPoint(prices),
                              floor.RandomAwkwardPoint(prices)};
    while (places.size() < 5) places.push_back(floor.RandomPoint(prices));

    auto range = Bound<CostRangeQuery<Logic>>(world.database, &prices);
    auto flow = Bound<FlowFieldQuery<Logic>>(world.database, &prices);
    auto each = Bound<MultiDestinationQuery<Logic>>(world.database, &prices);
    each.SetMode(DestinationMode::Each);
    ASSERT_EQ(Ask(range, origin, 500.0F), PathResult::Found);
    ASSERT_EQ(Ask(flow, origin), PathResult::Found);
    Ask(each, origin, places);
    double least = HUGE_VAL;
    Path path;
    for (std::size_t index = 0; index < places.size(); ++index) {
        SCOPED_TRACE(testing::Message() << "seed " << seed << ", place " << index);
        const double there = index == 0 ? HUGE_VAL : bruteForce(origin, places[index]);
        const double back = index == 0 ? HUGE_VAL : bruteForce(places[index], origin);
        least = std::min(least, there);
        ExpectCostNear(each.GetDestinations()[index].cost, there, isUniform, 0.01);
        ExpectCostNear(range.GetCostAt(places[index]), there, isUniform, 0.02);
        ExpectCostNear(flow.Sample(places[index]).cost, back, isUniform, 0.02);
        if (range.GetPathTo(places[index], path) == PathResult::Found)
            ExpectCostNear(floor.CostOf(path, prices), there, isUniform, 0.01);
        if (flow.GetPathFrom(places[index], path) != PathResult::Found) continue;
        ExpectCostNear(floor.CostOf(path, prices), back, isUniform, 0.01);
        EXPECT_TRUE(PassesRays<Logic>(world.database, path, &prices));
        EXPECT_LT(Distance(path.Points().back().position, origin), 0.003);
    }
    // With many goals the search spreads evenly, where with few it is steered.
    for (const std::size_t count : {places.size(), std::size_t{20}}) {
        places.resize(count, places.back());
        each.SetMode(DestinationMode::Cheapest);
        ASSERT_EQ(Ask(each, origin, places), least == HUGE_VAL ? PathResult::Unreachable : PathResult::Found);
        if (least != HUGE_VAL) ExpectCostNear(each.GetPath().Cost(), least, isUniform, 0.01);
    }
}

TEST_P(FieldQueries, FlowPathsAlongBordersCostWhatTheirRaysDo) {
    const Placement& at = GetParam();
    const Prices prices{{{"road", 0.5F}, {"mud", 3}}};
    const Database database(SceneBuilder(at)
                                .Floor({0, 0, 12, 12}, {}, 0, 3)
                                .Paint({0, 3, 12, 6}, "road")
                                .Paint({6, 6, 9, 12}, "mud")
                                .Build());
    auto flow = Bound<FlowFieldQuery<PricedByTag>>(database, &prices);
    const auto corner = [&](int index) {
        const int row = index / 5;
        return at.At(3 * (index % 5), 3 * row);
    };
    Path path;
    for (int goal = 0; goal < 25; ++goal) {
        ASSERT_EQ(Ask(flow, corner(goal)), PathResult::Found);
        for (int start = 0; start < 25; ++start) {
            ASSERT_EQ(flow.GetPathFrom(corner(start), path), PathResult::Found);
            EXPECT_TRUE(PassesRays<PricedByTag>(database, path, &prices));
        }
    }
}

TEST_P(FieldQueries, CostsMatchBruteForce) {
    for (std::uint64_t seed = 0; seed < 3; ++seed)
        ExpectFieldsMatchBruteForce<WithTransitions<Allowing>>(GetParam(), true, seed);
    ExpectFieldsMatchBruteForce<WithTransitions<PricedByTag>>(GetParam(), false, 3);
    ExpectFieldsMatchBruteForce<WithTransitions<PricedByTriangle>>(GetParam(), false, 4);
}

TEST_P(FieldQueries, FollowingTheDirectionsLeadsToTheGoalAtAboutTheCost) {
    using Logic = WithTransitions<PricedByTag>;
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        const Prices prices = FieldPrices(seed < 2);
        Storeys world(seed, 8, GetParam());
        const Vec3f goal = world.floors[1].RandomPoint(prices);
        auto flow = Bound<FlowFieldQuery<Logic>>(world.database, &prices);
        ASSERT_EQ(Ask(flow, goal), PathResult::Found);
        for (int walker = 0; walker < 20; ++walker) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", walker " << walker);
            Vec3f at = world.floors[1].RandomPoint(prices);
            const FlowSample first = flow.Sample(at);
            float paid = 0;
            for (int step = 0; first && Distance(at, goal) > 0.01F; ++step) {
                const FlowSample sample = flow.Sample(at);
                ASSERT_TRUE(sample && step < 400) << ToString(sample.result);
                const Vec2f move = sample.direction * std::min(sample.distance, 1.0F);
                const auto ray = PricedRay<Logic>(world.database, at, at + Vec3f{move.x, 0, move.z}, &prices);
                ASSERT_EQ(ray.GetResult(), RayResult::Clear);
                paid += ray.GetComputedCost();
                at = ray.GetDestPos();
            }
            EXPECT_LE(paid, 1.02F * first.cost + 0.02F);
        }
    }
}

TEST_P(FieldQueries, DearGroundShortensTheRange) {
    const Placement& p = GetParam();
    const Database database(SceneBuilder(p).Floor({0, 0, 20, 20}).Floor({20, 0, 40, 20}, "mud").Build());
    const Prices prices{{{"mud", 3}}};
    auto range = Bound<CostRangeQuery<PricedByTag>>(database, &prices);
    ASSERT_EQ(Ask(range, p.At(15, 10), 11.0F), PathResult::Found);
    EXPECT_TRUE(range.Contains(p.At(4.005, 10)) && range.Contains(p.At(21.995, 10)));
    EXPECT_FALSE(range.Contains(p.At(3.995, 10)) || range.Contains(p.At(22.005, 10)));
    EXPECT_NEAR(range.GetCostAt(p.At(21, 10)), 8, 0.005);

    std::array<float, 2> missedBy{HUGE_VALF, HUGE_VALF};
    range.ForEachOutlineSegment([&](Vec3f from, Vec3f to) {
        const FloorPlan::Side side{from.Plan(), to.Plan()};
        missedBy[0] = std::min(missedBy[0], FloorPlan::DistanceTo(side, p.At(4, 10).Plan()));
        missedBy[1] = std::min(missedBy[1], FloorPlan::DistanceTo(side, p.At(22, 10).Plan()));
    });
    EXPECT_LT(std::max(missedBy[0], missedBy[1]), 0.01);

    auto goals = Bound<MultiDestinationQuery<PricedByTag>>(database, &prices);
    const std::vector<Vec3f> places{p.At(23, 10), p.At(5, 10), p.At(50, 50)};
    ASSERT_EQ(Ask(goals, p.At(15, 10), places), PathResult::Found);
    EXPECT_EQ(goals.GetCheapestIndex(), 1U);
    goals.SetMode(DestinationMode::Each);
    goals.PerformQueryBlocking();
    EXPECT_NEAR(goals.GetDestinations()[0].cost, 14, 0.01);
    EXPECT_NEAR(goals.GetDestinations()[1].cost, 10, 0.01);
    EXPECT_EQ(goals.GetDestinations()[2].result, PathResult::GoalOutside);
    goals.SetMaxCost(12);
    goals.PerformQueryBlocking();
    EXPECT_EQ(goals.GetDestinations()[0].result, PathResult::Unreachable);
    EXPECT_EQ(goals.GetDestinations()[1].result, PathResult::Found);

    const auto taker = std::move(goals);
    EXPECT_NEAR(taker.GetPath().Cost(), 10, 0.01);
    // NOLINTNEXTLINE(bugprone-use-after-move,clang-analyzer-cplusplus.Move): reading it must be harmless.
    EXPECT_TRUE(goals.GetPath().IsEmpty());

    auto random = Bound<RandomPointQuery<PricedByTag>>(database, &prices);
    random.SetCount(2000);
    random.InitializeInCircle(7, p.At(15, 10), 6);
    random.PerformQueryBlocking();
    ASSERT_EQ(random.GetPoints().size(), 2000U);
    int inner = 0;
    for (const Vec3f point : random.GetPoints()) {
        ASSERT_LE(PlanDistance(point, p.At(15, 10)), 6);
        inner += PlanDistance(point, p.At(15, 10)) < 3 ? 1 : 0;
    }
    EXPECT_NEAR(inner, 500, 75);
}

TEST_P(FieldQueries, ASmallRangeCrossesAVeryLongBorder) {
    const Placement& p = GetParam();
    const Database database(SceneBuilder(p).Floor({0, 0, 500, 10}).Floor({0, 10, 500, 20}, "mud").Build());
    const Prices prices{{{"mud", 2}}};
    auto range = Bound<CostRangeQuery<PricedByTag>>(database, &prices);
    for (const double x : {250.0, 252.0, 254.0}) {
        ASSERT_EQ(Ask(range, p.At(x, 9.5), 1.0F), PathResult::Found);
        EXPECT_NEAR(range.GetCostAt(p.At(x, 10.2)), 0.9, 0.01);
    }
}

TEST_P(FieldQueries, TheOutlineEnclosesTheAreaThatIsInRange) {
    using Logic = WithTransitions<PricedByTag>;
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        const Prices prices = FieldPrices(seed < 2);
        Storeys world(seed, 7, GetParam());
        const Vec3f start = world.floors[0].RandomPoint(prices);
        auto range = Bound<CostRangeQuery<Logic>>(world.database, &prices);
        ASSERT_EQ(Ask(range, start, 12.0F), PathResult::Found);
        std::vector<FloorPlan::Side> outline;
        range.ForEachOutlineSegment(
            [&](Vec3f from, Vec3f to) { outline.push_back({from.Plan(), to.Plan()}); });
        for (int trial = 0; trial < 100; ++trial) {
            const Vec3f at = world.floors[0].RandomPoint({});
            if (std::fabs(range.GetCostAt(at) - 12) < 0.3F) continue;
            double turned = 0;
            for (const FloorPlan::Side& side : outline) {
                const Vec2f a = side.a - at.Plan();
                const Vec2f b = side.b - at.Plan();
                turned += std::atan2(Cross(a, b), Dot(a, b));
            }
            EXPECT_NEAR(turned / 6.2832, range.Contains(at) ? 1 : 0, 0.1)
                << "seed " << seed << ", trial " << trial;
        }
    }
}

TEST_P(FieldQueries, RandomPointsAreEvenOverWhatIsAllowed) {
    const Prices prices{{{"water", kNever}}};
    Storeys world(4, 6, GetParam());
    auto random = Bound<RandomPointQuery<Allowing>>(world.database, &prices);
    random.SetCount(4000);
    ASSERT_EQ(Ask(random, 1U), LookupResult::Found);
    const std::vector<Vec3f> points(random.GetPoints().begin(), random.GetPoints().end());
    std::array<double, 2> areas{};
    int below = 0;
    for (std::size_t storey = 0; storey < 2; ++storey) {
        const FloorPlan plan(world.database, GetParam().shift.y + 3.0F * storey, prices);
        for (const auto& t : plan.triangles) areas[storey] += Cross(t[2] - t[0], t[1] - t[0]);
    }
    for (const Vec3f point : points) {
        ASSERT_TRUE(RayCanGo<Allowing>(world.database, point, point, &prices));
        below += point.y < GetParam().shift.y + 1 ? 1 : 0;
    }
    EXPECT_NEAR(below, 4000 * areas[0] / (areas[0] + areas[1]), 120);
    Ask(random, 1U);
    EXPECT_TRUE(std::ranges::equal(random.GetPoints(), points));
    Ask(random, 2U);
    EXPECT_NE(random.GetPoint(), points[0]);

    // Those in range are spread as the points from anywhere that happen to be in range.
    const Vec3f start = world.floors[1].RandomPoint(prices);
    auto range = Bound<CostRangeQuery<Allowing>>(world.database, &prices);
    Ask(range, start, 14.0F);
    const auto shareWithin = [&](std::span<const Vec3f> some) {
        const auto count = [&](float cost) {
            return std::ranges::count_if(some, [&](Vec3f point) { return range.GetCostAt(point) <= cost; });
        };
        return static_cast<double>(count(8)) / static_cast<double>(count(14));
    };
    random.InitializeWithinCost(3, start, 14);
    random.PerformQueryBlocking();
    EXPECT_NEAR(shareWithin(random.GetPoints()), shareWithin(points), 0.07);
    for (const Vec3f point : random.GetPoints().first(5))
        EXPECT_LE(world.floors[1].ShortestLength(start, point, prices), 14.001);
    random.InitializeInCircle(4, start, 5);
    random.PerformQueryBlocking();
    for (const Vec3f point : random.GetPoints().first(200)) {
        EXPECT_LE(Distance(point, start), 5);
        EXPECT_TRUE(FindPath<Allowing>(world.database, start, point, &prices));
    }
}

TEST_P(FieldQueries, RandomPointsInACircleAreEvenWhetherFewOrMany) {
    const Placement& at = GetParam();
    const Database database(SceneBuilder(at).Floor({-20, -20, 20, 20}).Paint({0, 0, 1, 9}, "mud").Build());
    for (const std::size_t count : {1U, 4000U}) {
        auto random = Bound<RandomPointQuery<>>(database, nullptr);
        random.SetCount(count);
        int inner = 0;
        int inQuarter = 0;
        for (std::uint64_t seed = 0; seed < 4000 / count; ++seed) {
            random.InitializeInCircle(seed, at.At(0, 0), 6);
            random.PerformQueryBlocking();
            for (const Vec3f point : random.GetPoints()) {
                inner += Distance(point, at.At(0, 0)) < 3 ? 1 : 0;
                inQuarter += Dot(point - at.At(0, 0), at.At(1, 0) - at.At(0, 0)) > 0 &&
                                     Dot(point - at.At(0, 0), at.At(0, 1) - at.At(0, 0)) > 0
                                 ? 1
                                 : 0;
            }
        }
        EXPECT_NEAR(inner, 1000, 100);
        EXPECT_NEAR(inQuarter, 1000, 100);
    }
}

TEST(FieldQuery, RandomPointsFindATinyAllowedPatch) {
    const Database database(
        SceneBuilder({}).Floor({0, 0, 200, 200}, "water").Paint({5, 5, 5.1, 5.1}, "ground").Build());
    Prices prices{{{"water", kNever}}};
    auto random = Bound<RandomPointQuery<Allowing>>(database, &prices);
    ASSERT_EQ(Ask(random, 1U), LookupResult::Found);
    EXPECT_LT(Distance(random.GetPoint(), {5.05F, 0, 5.05F}), 0.08);
    random.InitializeInCircle(1, {5.05F, 0, 5.05F}, 0);
    random.PerformQueryBlocking();
    EXPECT_LT(Distance(random.GetPoint(), {5.05F, 0, 5.05F}), 0.002);
    prices.byTag["ground"] = kNever;
    EXPECT_EQ(Ask(random, 1U), LookupResult::NoneInReach);
}

TEST_P(FieldQueries, LinksAreTakenOnlyTheirOwnWay) {
    const Placement& p = GetParam();
    Database database(
        SceneBuilder(p).Floor({0, 0, 10, 10}).Floor({20, 0, 24, 10}).Floor({24, 0, 30, 10}, "mud").Build());
    const LinkId link =
        *database.GetNavGraph().AddLink({.from = p.At(8, 5), .to = p.At(22, 5), .cost = 1.0F});
    database.Update();
    for (const float mud : {1.0F, 2.0F}) {
        const Prices prices{{{"mud", mud}}, {{"link", "mud"}, {"mud", "link"}}};
        using Logic = WithTransitions<PricedByTag>;
        auto flow = Bound<FlowFieldQuery<Logic>>(database, &prices);
        ASSERT_EQ(Ask(flow, p.At(28, 5)), PathResult::Found);
        const FlowSample sample = flow.Sample(p.At(2, 5));
        EXPECT_NEAR(sample.cost, 9 + 4 * mud, 0.01);
        EXPECT_EQ(sample.link, link);
        EXPECT_LT(Length(sample.direction * sample.distance - MoveAt(p, 6, 0)), 0.01);
        Path path;
        ASSERT_EQ(flow.GetPathFrom(p.At(2, 5), path), PathResult::Found);
        EXPECT_EQ(path.Points()[1].link, link);
        auto price = Bound<PathCostQuery<Logic>>(database, &prices);
        EXPECT_EQ(Ask(price, path), RayResult::Clear);
        EXPECT_NEAR(price.GetCost(), path.Cost(), 1e-4);
        EXPECT_NEAR(path.Cost(), 9 + 4 * mud, 0.01);
        Ask(flow, p.At(2, 5));
        EXPECT_EQ(flow.Sample(p.At(28, 5)).result, PathResult::Unreachable);

        auto range = Bound<CostRangeQuery<Logic>>(database, &prices);
        Ask(range, p.At(2, 5), 8.0F);
        EXPECT_NEAR(range.GetCostAt(p.At(22.5, 5)), 7.5, 0.01);
        range.SetClosedLinks({&link, 1});
        range.PerformQueryBlocking();
        EXPECT_FALSE(range.Contains(p.At(22.5, 5)));
    }
}

TEST(FieldQuery, SlicesGiveTheSameBitsAndWarmRunsAllocateNothing) {
    for (const bool isUniform : {true, false}) {
        const Prices prices = FieldPrices(isUniform);
        Storeys world(6, 10, {});
        std::vector<Vec3f> places;
        while (places.size() < 6) places.push_back(world.floors[0].RandomPoint(prices));
        auto flow = Bound<FlowFieldQuery<PricedByTag>>(world.database, &prices);
        auto goals = Bound<MultiDestinationQuery<PricedByTag>>(world.database, &prices);
        auto random = Bound<RandomPointQuery<PricedByTag>>(world.database, &prices);
        goals.SetMode(DestinationMode::Each);
        Path path;
        const auto run = [&](std::uint64_t slice) {
            flow.Initialize(places[0]);
            goals.Initialize(places[0], places);
            random.InitializeWithinCost(1, places[0], 30);
            for (IQuery* query : std::array<IQuery*, 3>{&flow, &goals, &random}) {
                while (!query->IsFinished()) query->Advance(slice);
            }
            EXPECT_EQ(flow.GetPathFrom(places[1], path), PathResult::Found);
            return std::tuple(flow.Sample(places[2]).cost, path.Cost(), goals.GetDestinations()[3].cost,
                              random.GetPoint());
        };
        const auto whole = run(kUnlimitedSteps);
        EXPECT_EQ(run(1), whole);
        const std::size_t before = AllocationCount();
        EXPECT_EQ(run(7), whole);
        EXPECT_EQ(AllocationCount(), before);
    }
}

TEST(FieldQuery, NoticesChangesUnderItFromAnyThread) {
    Database database(SceneBuilder({}).Floor({0, 0, 600, 4}, {}, 0, 1).Build(), {.useLandmarks = false});
    const auto addLinkAt = [&](float x) {
        ASSERT_TRUE(database.GetNavGraph().AddLink({{x, 0, 1}, {x + 1, 0, 1}}));
        database.Update();
    };
    auto range = Bound<CostRangeQuery<>>(database);
    auto goals = Bound<MultiDestinationQuery<>>(database);
    Ask(range, Vec3f{2, 0, 2}, 10.0F);
    addLinkAt(590);
    std::thread other([&] { EXPECT_FLOAT_EQ(range.GetCostAt({6, 0, 2}), 4); });
    EXPECT_FALSE(range.IsStale());
    other.join();

    auto flow = Bound<FlowFieldQuery<>>(database);
    flow.Initialize({2, 0, 2});
    goals.Initialize({2, 0, 2}, std::vector<Vec3f>{{500, 0, 2}});
    flow.Advance(1);
    goals.Advance(1);
    addLinkAt(2);  // In the cell where the searches start.
    EXPECT_TRUE(range.IsStale());
    EXPECT_FALSE(range.Contains({6, 0, 2}));
    flow.Advance(1);
    goals.Advance(1);
    EXPECT_EQ(flow.Sample({6, 0, 2}).result, PathResult::DataChanged);
    EXPECT_EQ(goals.GetResult(), PathResult::DataChanged);
    flow.PerformQueryBlocking();
    EXPECT_FLOAT_EQ(flow.Sample({502, 0, 2}).cost, 500);
}

TEST(FieldQuery, BadInputGetsANamedResult) {
    const Database database(SceneBuilder({}).Floor({0, 0, 10, 10}).Floor({10, 0, 20, 10}, "mud").Build());
    Prices prices{{{"mud", 2}}};
    const Vec3f at{5, 0, 5};
    auto range = Bound<CostRangeQuery<PricedByTag>>(database, &prices);
    auto flow = Bound<FlowFieldQuery<PricedByTag>>(database, &prices);
    auto goals = Bound<MultiDestinationQuery<PricedByTag>>(database, &prices);
    auto random = Bound<RandomPointQuery<PricedByTag>>(database, &prices);
    EXPECT_EQ(flow.Sample(at).result, PathResult::NotDone);
    for (const float bad : {-1.0F, NAN}) {
        EXPECT_EQ(Ask(range, at, bad), PathResult::InvalidInput);
        random.InitializeInCircle(1, at, bad);
        random.PerformQueryBlocking();
        EXPECT_EQ(random.GetResult(), LookupResult::InvalidInput);
    }
    EXPECT_EQ(Ask(goals, at, std::vector<Vec3f>{}), PathResult::InvalidInput);
    EXPECT_EQ(Ask(goals, at, std::vector<Vec3f>{at, {NAN, 0, 0}}), PathResult::InvalidInput);
    EXPECT_EQ(Ask(flow, Vec3f{50, 0, 0}), PathResult::GoalOutside);
    ASSERT_EQ(Ask(range, at, 0.0F), PathResult::Found);
    EXPECT_TRUE(range.Contains(at));
    EXPECT_EQ(range.ForEachOutlineSegment([](Vec3f, Vec3f) {}, 0), PathResult::InvalidInput);
    ASSERT_EQ(Ask(flow, at), PathResult::Found);
    EXPECT_EQ(flow.Sample({NAN, 0, 0}).result, PathResult::InvalidInput);
    prices.byTag["mud"] = 5;
    Path path;
    EXPECT_EQ(flow.GetPathFrom({15, 0, 5}, path), PathResult::DataChanged);
    prices.byTag["mud"] = NAN;
    EXPECT_EQ(Ask(flow, at), PathResult::InvalidCost);
    EXPECT_EQ(Ask(goals, at, std::vector<Vec3f>{at}), PathResult::InvalidCost);
}

}  // namespace
}  // namespace wend::test
