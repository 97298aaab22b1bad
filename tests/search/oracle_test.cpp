// The oracle itself, against answers that are known in other ways.
#include "support/oracle/oracle.h"

#include <gtest/gtest.h>

#include "support/oracle/trial_worlds.h"
#include "support/patchwork.h"
#include "support/seed_count.h"

namespace wend::test::oracle {
namespace {

/// Bands along x from -2 km to 2 km. Each lies between two lines of (y, z), and has its number as its tag.
Ground Bands(const std::vector<std::pair<double, double>>& lines, const std::vector<Link>& links = {}) {
    const auto end = [&](std::size_t line, double x) {
        return Point{x, lines[line].first, lines[line].second};
    };
    std::vector<Triangle> triangles;
    for (std::size_t band = 0; band + 1 < lines.size(); ++band) {
        triangles.push_back({{end(band, -2000), end(band, 2000), end(band + 1, 2000)}, band});
        triangles.push_back({{end(band, -2000), end(band + 1, 2000), end(band + 1, -2000)}, band});
    }
    return {triangles, links, {}};
}

double BestOn(const Ground& ground, const Rules& rules, Vec3f from, Vec3f to) {
    return Oracle(ground, rules).BestCost(from, to);
}

TEST(TheOracle, JoinsALongThinRoadAtTheCriticalAngle) {
    const Ground ground = Bands({{0, -900}, {0, 0}, {0, 0.5}, {0, 900}});
    const double best = 11 + 2 * std::sqrt(4.0 * 4 - 1);
    EXPECT_NEAR(BestOn(ground, {{4, 1, 4}}, {333, 0, -1}, {344, 0, -1}), best, 1e-4 * best);
}

TEST(TheOracle, RefractsAcrossAThinStrip) {
    const Ground ground = Bands({{0, -900}, {0, 0}, {0, 0.5}, {0, 900}});
    // Snell's law, with 3-4-5 triangles in the fields.
    const double inStrip = std::asin(0.6 / 8);
    const auto goalX = static_cast<float>(777 + 6 + 0.5 * std::tan(inStrip));
    const double best = 10 + 8 * 0.5 / std::cos(inStrip);
    EXPECT_NEAR(BestOn(ground, {{1, 8, 1}}, {777, 0, -4}, {goalX, 0, 4.5F}), best, 1e-4 * best);
}

TEST(TheOracle, UnfoldsARidgeAndPricesItsSlopes) {
    const Ground ground = Bands({{0, -4}, {3, 0}, {0, 4}});
    EXPECT_NEAR(BestOn(ground, {{1, 1}}, {0, 0, -4}, {24, 0, 4}), std::hypot(24, 10), 1e-3);
    const Rules sloped{{1, 1}, {}, 2, 0.5};
    EXPECT_NEAR(BestOn(ground, sloped, {0, 0, -4}, {0, 3, 0}), 5 * (1 + 2 * 0.75), 1e-3);
    EXPECT_NEAR(BestOn(ground, sloped, {0, 3, 0}, {0, 0, 4}), 5 * (1 + 0.5 * 0.75), 1e-3);

    const Price chord =
        PriceAlongGround(ground, {{1, 3}}, std::array<Waypoint, 2>{{{{0, 0, -4}}, {{0, 0, 4}}}});
    EXPECT_NEAR(chord.cost, 5 + 3 * 5, 1e-6);
    EXPECT_NEAR(chord.heightGap, 3, 1e-6);
}

TEST(TheOracle, CrossesAOneWayBorderBackwardsOnlyByALink) {
    const Ground ground = Bands({{0, -10}, {0, 0}, {0, 10}}, {{{12, 0, 5}, {12, 0, -5}, 2, 7}});
    const Rules rules{{1, 1, 2}, {{1, 0}}};
    EXPECT_NEAR(BestOn(ground, rules, {0, 0, -5}, {0, 0, 5}), 10, 1e-3);
    EXPECT_NEAR(BestOn(ground, rules, {0, 0, 5}, {0, 0, -5}), 12 + 2 * 7 + 12, 1e-3);
    EXPECT_EQ(BestOn(ground, {{1, 1, 2}, {{1, 0}, {2, 0}}}, {0, 0, 5}, {0, 0, -5}), HUGE_VAL);
    const std::array<Waypoint, 3> stoppingOnBorder{{{{0, 0, 5}}, {{0, 0, 0}}, {{0, 0, -5}}}};
    EXPECT_EQ(PriceAlongGround(ground, rules, stoppingOnBorder).cost, HUGE_VAL);
}

TEST(TheOracle, MatchesAVisibilityGraphOnGroundReadFromADatabase) {
    for (std::uint64_t seed = 0; seed < SeedCount(4); ++seed) {
        Patchwork world(seed, 6, seed % 2 == 0, kPlacements[seed % kPlacements.size()]);
        const Ground ground = Ground::Of(Database(world.Build(), {.useLandmarks = false}));
        const Rules rules{std::vector<double>(ground.Tags().size(), 1)};
        for (int trip = 0; trip < 3; ++trip) {
            const Vec3f from = world.RandomPoint({});
            const Vec3f to = world.RandomPoint({});
            EXPECT_NEAR(std::min(BestOn(ground, rules, from, to), 1e6),
                        std::min(world.ShortestLength(from, to, {}), 1e6), 2e-3)
                << "seed " << seed << ", trip " << trip;
        }
    }
}

TEST(TheOracle, ReturnsRoutesThatCanBeWalkedAtTheirCost) {
    for (std::uint64_t seed = 0; seed < SeedCount(kFamilyNames.size()); ++seed) {
        const TrialWorld world = MakeTrialWorld(static_cast<Family>(seed % kFamilyNames.size()), seed, 4);
        Oracle oracle(world.ground, world.rules);
        for (const Trip& trip : world.trips) {
            const Route route = oracle.BestRoute(Point::Of(trip.from), Point::Of(trip.to));
            if (route.cost == HUGE_VAL) continue;
            const Price price = PriceAlongGround(world.ground, world.rules, route.polyline, 1e-7);
            EXPECT_NEAR(price.cost, route.cost, 1e-4 * route.cost + 1e-9) << "seed " << seed;
            EXPECT_LT(price.heightGap, 1e-5) << "seed " << seed;
        }
    }
}

}  // namespace
}  // namespace wend::test::oracle
