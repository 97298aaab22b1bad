// What default margins cost bots on other people's levels.
#include <gtest/gtest.h>

#include "support/passages/level_layout.h"
#include "support/passages/lone_walks.h"
#include "support/public_data.h"
#include "wend/bake/bake.h"
#include "wend/io/import.h"

namespace wend::test::passages {
namespace {

class LevelMargins : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Published, LevelMargins, testing::Values("nav_test", "dungeon", "develer", "house"),
                         [](const auto& level) { return std::string(level.param); });

TEST_P(LevelMargins, AddAtMostThreePercentToWhatBotsWalk) {
    WEND_SKIP_WITHOUT_PUBLIC_DATA();
    const NavData navData =
        OrThrow(Bake(OrThrow(ReadLevel(DataPath(std::string("levels/") + GetParam() + ".obj")))));
    std::vector<Walker> walkers = MakeLevelLayout(navData, 30, 1).walkers;
    const Detours detours = WalkAlone(navData, walkers);
    EXPECT_EQ(detours.arrived, walkers.size());
    EXPECT_LE(detours.mean, 0.03);
    for (Walker& walker : walkers) walker.settings.margin = 0.0F;
    EXPECT_GT(detours.mean, WalkAlone(navData, walkers).mean) << "they keep no margin";
}

}  // namespace
}  // namespace wend::test::passages
