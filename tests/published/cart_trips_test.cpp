#include <gtest/gtest.h>

#include "published/cart_trials.h"
#include "support/public_data.h"
#include "support/seed_count.h"

// A share of the trips that wend_cart_sweep drives.
namespace wend::test {
namespace {

void ExpectCartsToKeepTheirRules(CartLevel level, std::uint64_t trips) {
    const CartTally tally = RunCartTrials(level, static_cast<int>(SeedCount(trips)), 2, 100'000);
    EXPECT_EQ(tally.faults, std::vector<std::string>());
    EXPECT_GT(tally.solvable, tally.trips / 2);
    EXPECT_GE(tally.solvedAndArrived, 0.95 * tally.solvable) << testing::PrintToString(tally.misses);
}

TEST(CartTrips, InTheTownEachArrivesOrFailsByName) {
    ExpectCartsToKeepTheirRules(CartLevel::Town, 60);
}

TEST(CartTrips, OnIronHarvestEachArrivesOrFailsByName) {
    WEND_SKIP_WITHOUT_PUBLIC_DATA();
    ExpectCartsToKeepTheirRules(CartLevel::IronHarvest, 24);
}

}  // namespace
}  // namespace wend::test
