// Crowds on other people's levels. To see one: wend_crowd_sweep --level FILE --bots COUNT --svg FILE
#include <gtest/gtest.h>

#include "support/passages/crowd_judge.h"
#include "support/passages/level_layout.h"
#include "support/public_data.h"
#include "wend/bake/bake.h"
#include "wend/io/import.h"

namespace wend::test::passages {
namespace {

void ExpectAllArrive(const std::string& level, std::size_t bots) {
    const NavData navData = OrThrow(Bake(OrThrow(ReadLevel(DataPath("levels/" + level)))));
    const CrowdVerdict verdict = JudgeCrowd(MakeLevelLayout(navData, bots, 0));
    EXPECT_EQ(verdict.travellers, bots);
    EXPECT_TRUE(verdict.Holds()) << verdict.ToString();
}

TEST(LevelCrowd, GetsThroughTheCorridorsOfAnOffice) {
    WEND_SKIP_WITHOUT_PUBLIC_DATA();
    ExpectAllArrive("develer.obj", 60);
}

TEST(LevelCrowd, GetsUpAndDownTheStairsOfAHouse) {
    WEND_SKIP_WITHOUT_PUBLIC_DATA();
    ExpectAllArrive("house.obj", 30);
}

}  // namespace
}  // namespace wend::test::passages
