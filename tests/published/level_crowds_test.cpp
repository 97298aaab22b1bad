// Crowds on other people's levels. To see one: wend_crowd_sweep --level FILE --bots COUNT --svg FILE
#include <gtest/gtest.h>

#include "support/passages/crowd_judge.h"
#include "support/passages/level_layout.h"
#include "support/public_data.h"
#include "wend/bake/bake.h"
#include "wend/io/import.h"

namespace wend::test::passages {
namespace {

void ExpectAllArrive(const std::string& level, std::size_t bots, std::uint64_t seed = 0) {
    const NavData navData = OrThrow(Bake(OrThrow(ReadLevel(DataPath("levels/" + level)))));
    const CrowdVerdict verdict = JudgeCrowd(MakeLevelLayout(navData, bots, seed));
    EXPECT_EQ(verdict.travellers, bots);
    EXPECT_TRUE(verdict.Holds()) << "seed " << seed << ": " << verdict.ToString();
}

TEST(LevelCrowd, GetsThroughTheCorridorsOfAnOffice) {
    WEND_SKIP_WITHOUT_PUBLIC_DATA();
    ExpectAllArrive("develer.obj", 60);
}

/// Bots are pushed round the bends of door frames there, and pass the exits of others on their way.
TEST(LevelCrowd, DoesNotKnotAtTheJunctionsOfAnOffice) {
    WEND_SKIP_WITHOUT_PUBLIC_DATA();
    for (const std::uint64_t seed : {1, 2, 3}) ExpectAllArrive("develer.obj", 90, seed);
}

TEST(LevelCrowd, GetsUpAndDownTheStairsOfAHouse) {
    WEND_SKIP_WITHOUT_PUBLIC_DATA();
    ExpectAllArrive("house.obj", 30);
}

}  // namespace
}  // namespace wend::test::passages
