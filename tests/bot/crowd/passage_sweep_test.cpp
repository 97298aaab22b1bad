// A sample of the seeded passages. To see one that fails: wend_crowd_sweep --seed SEED --svg FILE --at
// 5,10,20
#include <gtest/gtest.h>

#include "support/passages/crowd_judge.h"
#include "support/passages/passage_layout.h"
#include "support/seed_count.h"

namespace wend::test::passages {
namespace {

class SeededPassages : public testing::TestWithParam<std::size_t> {};

TEST_P(SeededPassages, LetEveryBotThroughWithoutJostling) {
    for (std::uint64_t round = 0; round < SeedCount(4); ++round) {
        const std::uint64_t seed = round * kKindNames.size() + GetParam();
        const CrowdLayout layout = MakePassageLayout(seed);
        const CrowdVerdict verdict = JudgeCrowd(layout);
        EXPECT_TRUE(verdict.Holds()) << "seed " << seed << ": " << layout.description << "\n"
                                     << verdict.ToString();
    }
}

INSTANTIATE_TEST_SUITE_P(Every, SeededPassages, testing::Range<std::size_t>(0, kKindNames.size()),
                         [](const auto& kind) { return std::string(kKindNames[kind.param]); });

TEST(CrowdAtALadderForOne, KeepsItBusy) {
    const CrowdLayout layout = MakePassageLayout(1817);
    ASSERT_EQ(layout.walkers.size(), 58U) << layout.description;
    const CrowdVerdict verdict = JudgeCrowd(layout);
    EXPECT_TRUE(verdict.Holds()) << verdict.ToString();
}

TEST(CrowdAtALadderForOne, LetsBotsWithoutARadiusThroughToo) {
    for (const std::size_t step : {1U, 2U}) {
        CrowdLayout layout = MakePassageLayout(1817);
        for (std::size_t index = 0; index < layout.walkers.size(); index += step)
            layout.walkers[index].settings.radius = 0;
        const CrowdVerdict verdict = JudgeCrowd(layout);
        EXPECT_TRUE(verdict.late.empty() && verdict.misplaced.empty()) << verdict.ToString();
    }
}

/// Two that swap ends in a hall.
CrowdLayout Meeting(AvoidanceMode mode, double secondsAllowed) {
    FloorPlan plan({}, 0.8F);
    plan.Room({}, 10, -5, 5);
    const BotSettings body{.avoidance = {.mode = mode}};
    return {.navData = plan.Build(),
            .walkers = {{{1, 0, 0}, Vec3f{9, 0, 0}, body}, {{9, 0, 0}, Vec3f{1, 0, 0}, body}},
            .secondsAllowed = secondsAllowed};
}

TEST(CrowdJudge, FaultsBotsThatAreLateOrWalkThroughEachOther) {
    EXPECT_TRUE(JudgeCrowd(Meeting(AvoidanceMode::Full, 20)).Holds());

    const CrowdVerdict hurried = JudgeCrowd(Meeting(AvoidanceMode::Full, 2));
    EXPECT_FALSE(hurried.Holds());
    EXPECT_EQ(hurried.late.size(), 2U);

    const CrowdVerdict ghosts = JudgeCrowd(Meeting(AvoidanceMode::Off, 20));
    EXPECT_FALSE(ghosts.Holds());
    EXPECT_GT(ghosts.overlap.share, 0.6F);
}

TEST(CrowdJudge, FaultsABotThatClaimsToHaveArrivedAwayFromItsGoal) {
    const CrowdVerdict verdict =
        JudgeCrowd(Meeting(AvoidanceMode::Full, 20), [](const CrowdRun& run, bool /*isLast*/) {
            const Bot& bot = run.GetBots()[0];
            if (run.GetSeconds() == 0) OrThrow(bot.RequestPath({4, 0, 4}));
        });
    EXPECT_FALSE(verdict.Holds());
    EXPECT_EQ(verdict.misplaced, std::vector<std::size_t>{0});
}

TEST(CrowdJudge, CountsReversalsAndLeavesOtherStoreysOut) {
    MotionGauge gauge({0.4F, 0.4F}, 10);
    for (int tick = 0; tick < 12; ++tick)
        gauge.Observe(std::array{Vec3f{tick % 2 == 0 ? 0 : 0.1F, 0, 0}, Vec3f{0, 3, 0}});
    EXPECT_EQ(gauge.GetReversals(), 10U);
    EXPECT_EQ(gauge.GetDeepestOverlap().share, 0);
}

}  // namespace
}  // namespace wend::test::passages
