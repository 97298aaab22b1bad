// Seeded comparisons of both searches and the ray with brute force.
#include <gtest/gtest.h>

#include "support/patchwork.h"
#include "support/path_checks.h"
#include "support/seed_count.h"
#include "wend/query/prepare_costs.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(AgainstBruteForce);

const std::set<std::pair<std::string, std::string>>& OneWayBorders() {
    static const std::set<std::pair<std::string, std::string>> kBorders{
        {"ground", "mud"}, {"mud", "grass"}, {"water", "ground"}};
    return kBorders;
}

template <class Logic>
void ExpectShortestPaths(const Placement& placement, const Prices& prices) {
    for (std::uint64_t seed = 0; seed < SeedCount(6); ++seed) {
        Patchwork world(seed, 7, seed % 2 == 0, placement);
        Database database(world.Build(), {.useLandmarks = seed % 3 != 0});
        if (seed % 3 == 1) {
            ASSERT_TRUE(PrepareCosts<Logic>(database, &prices));
        }
        for (int trip = 0; trip < 4; ++trip) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", trip " << trip);
            const Vec3f from = trip % 2 == 0 ? world.RandomPoint(prices) : world.RandomAwkwardPoint(prices);
            const Vec3f to = trip < 2 ? world.RandomPoint(prices) : world.RandomAwkwardPoint(prices);
            const double best = world.ShortestLength(from, to, prices);
            const FoundPath exact = CheckedPath<Logic>(database, from, to, &prices);
            ASSERT_EQ(exact.result, best == HUGE_VAL ? PathResult::Unreachable : PathResult::Found);
            if (!exact) continue;
            EXPECT_NEAR(exact->Cost(), best, 1e-3);
            EXPECT_NEAR(world.CostOf(*exact, prices), best, 1e-3);
            const FoundPath quick = CheckedPath<Logic>(database, from, to, &prices, 0.1F);
            ASSERT_TRUE(quick);
            EXPECT_LE(world.CostOf(*quick, prices), 1.1 * best + 1e-3);
        }
    }
}

TEST_P(AgainstBruteForce, PathsAreShortestOnOpenGround) {
    ExpectShortestPaths<Allowing>(GetParam(), {});
}

TEST_P(AgainstBruteForce, PathsAreShortestWithTagsForbidden) {
    ExpectShortestPaths<Allowing>(GetParam(), {{{"water", kNever}}});
    ExpectShortestPaths<PricedByTag>(GetParam(), {{{"water", kNever}, {"mud", kNever}}});
}

TEST_P(AgainstBruteForce, PathsAreShortestAcrossOneWayBorders) {
    ExpectShortestPaths<WithTransitions<Allowing>>(GetParam(), {{}, OneWayBorders()});
    ExpectShortestPaths<WithTransitions<PricedByTag>>(GetParam(), {{{"grass", kNever}}, OneWayBorders()});
}

template <class Logic>
void ExpectCheapestPaths(const Placement& placement, bool hasTransitions) {
    for (std::uint64_t seed = 0; seed < SeedCount(3); ++seed) {
        Patchwork world(seed + 100, 6, seed % 2 == 0, placement);
        Prices prices{{{"grass", seed % 3 == 0 ? 0.4F : 1.5F},
                       {"mud", 5.0F},
                       {"water", seed % 4 == 1 ? kNever : 2.5F}}};
        if (hasTransitions) prices.noEntry = OneWayBorders();
        Database database(world.Build());
        if (seed % 2 == 1) {
            ASSERT_TRUE(PrepareCosts<Logic>(database, &prices));
        }
        for (int trip = 0; trip < 2; ++trip) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", trip " << trip);
            const Vec3f from = trip == 0 ? world.RandomPoint(prices) : world.RandomAwkwardPoint(prices);
            const Vec3f to = world.RandomPoint(prices);
            const double dense = world.DenseCost(from, to, prices);
            for (const auto& [tolerance, worst] : {std::pair(0.0F, 1.005), std::pair(0.02F, 1.02)}) {
                const FoundPath path = CheckedPath<Logic>(database, from, to, &prices, tolerance);
                ASSERT_EQ(path.result, dense == HUGE_VAL ? PathResult::Unreachable : PathResult::Found);
                if (!path) continue;
                EXPECT_NEAR(world.CostOf(*path, prices), path->Cost(), 0.02 + 0.002 * path->Cost());
                EXPECT_LE(path->Cost(), worst * dense + 0.01) << "at tolerance " << tolerance;
            }
        }
    }
}

TEST_P(AgainstBruteForce, PathsAreCheapestWithCostsPerTag) {
    ExpectCheapestPaths<PricedByTag>(GetParam(), false);
    ExpectCheapestPaths<WithTransitions<PricedByTag>>(GetParam(), true);
}

TEST_P(AgainstBruteForce, PathsAreCheapestWithCostsPerTriangle) {
    ExpectCheapestPaths<PricedByTriangle>(GetParam(), false);
    ExpectCheapestPaths<WithTransitions<PricedByTriangle>>(GetParam(), true);
}

template <class Logic>
void ExpectRaysToAgree(const Placement& placement, const Prices& prices) {
    int clear = 0;
    for (std::uint64_t seed = 0; seed < SeedCount(4); ++seed) {
        Patchwork world(seed + 200, 4, seed % 2 == 0, placement);
        const Database database(world.Build(), {.useLandmarks = false});
        for (int trip = 0; trip < 100; ++trip) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", trip " << trip);
            const Vec3f from = trip % 2 == 0 ? world.RandomPoint(prices) : world.RandomAwkwardPoint(prices);
            const Vec3f to = trip % 4 < 2 ? world.RandomPoint(prices) : world.RandomAwkwardPoint(prices);
            const Path segment = Path::FromPositions(std::array{from, to});
            const auto ray = PricedRay<Logic>(database, from, to, &prices);
            const bool isClear = ray.GetResult() == RayResult::Clear;
            ASSERT_TRUE(isClear || ray.GetResult() == RayResult::Blocked);
            EXPECT_EQ(RayCanGo<Logic>(database, from, to, &prices), isClear);
            // The library's slack is 2 mm, so its answer lies between those for less and for more.
            const double cost = isClear ? ray.GetComputedCost() : HUGE_VAL;
            EXPECT_GE(cost, world.CostOf(segment, prices, 0.0021) - 0.02);
            EXPECT_LE(cost, world.CostOf(segment, prices, 0.0019) * 1.002 + 0.02);
            if (!isClear) continue;
            ++clear;
        }
    }
    EXPECT_GT(clear, 40);
}

TEST_P(AgainstBruteForce, RaysAgreeOnWhatIsClearAndWhatItCosts) {
    const Prices prices{{{"grass", 0.5F}, {"mud", 4.0F}, {"water", kNever}}};
    ExpectRaysToAgree<PricedByTag>(GetParam(), prices);
    ExpectRaysToAgree<WithTransitions<PricedByTriangle>>(GetParam(), {prices.byTag, OneWayBorders()});
}

}  // namespace
}  // namespace wend::test
