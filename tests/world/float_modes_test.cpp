// A game that rounds otherwise, or that traps on invalid numbers. tests/portable/lockstep does the same for a
// whole run.
#include <gtest/gtest.h>

#include <cfenv>

#include "core/run_jobs.h"
#include "core/scope_exit.h"
#include "support/stage.h"
#include "wend/wend.h"

namespace wend::test {
namespace {

#ifdef FE_UPWARD
/// As an engine's wrapper does, it sets the engine's mode before each job, on the thread that waits too.
struct RoundsUpward : IJobRunner {
    [[nodiscard]] unsigned GetWorkerCount() const override { return 2; }
    void Run(std::size_t count, Job job) override {
        for (std::size_t index = 0; index < count; ++index) {
            std::fesetround(FE_UPWARD);
            job(index, 0);
        }
    }
};

/// One and a very little, as the processor adds them just now.
float OneAndALittle() {
    const volatile float little = 1e-20F;
    return 1 + little;
}

TEST(FloatModes, AreStandardInAndAfterJobsAndTheGamesAfterTheCall) {
    const detail::ScopeExit restore([] { std::fesetround(FE_TONEAREST); });
    std::fesetround(FE_UPWARD);
    {
        const detail::StandardFloats floats;
        RoundsUpward runner;
        detail::RunJobs(&runner, 2,
                        [](std::size_t /*index*/, unsigned /*worker*/) { EXPECT_EQ(OneAndALittle(), 1); });
        EXPECT_EQ(OneAndALittle(), 1);
    }
    EXPECT_GT(OneAndALittle(), 1);
}

TEST(FloatModes, DoNotChangeHowFarARayGot) {
    const Database database(SceneBuilder({}).Floor({0, 0, 20, 20}).Build());
    const auto distances = [&](int mode) {
        std::vector<float> found;
        RayCastQuery<> ray;
        ray.BindToDatabase(&database);
        std::fesetround(mode);
        for (int turn = 1; turn < 40; ++turn) {
            ray.Initialize({1.3F, 0, 2.7F}, {30, static_cast<float>(turn)});
            ray.PerformQueryBlocking();
            found.push_back(ray.GetDistance());
        }
        std::fesetround(FE_TONEAREST);
        return found;
    };
    EXPECT_EQ(distances(FE_UPWARD), distances(FE_TONEAREST));
    EXPECT_EQ(distances(FE_TOWARDZERO), distances(FE_TONEAREST));
}
#endif

#ifdef __GLIBC__
TEST(FloatModes, ThatTrapDoNotTurnARefusalIntoACrash) {
    World world;
    Database& database = world.CreateDatabase(SceneBuilder({}).Floor({0, 0, 20, 20}).Build());
    const Bot bot = Must(world.AddBot({.position = {1, 0, 1}}));
    Navigator navigator(bot);
    ThreatCostMap threats;
    const Vec3f nowhere{NAN, 0, 0};
    const detail::ScopeExit restore([] { fedisableexcept(FE_ALL_EXCEPT); });
    if (feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW) == -1)
        GTEST_SKIP() << "This processor has no traps.";
    EXPECT_FALSE(bot.SetPosition(nowhere));
    EXPECT_FALSE(navigator.MoveTo(nowhere));
    EXPECT_FALSE(navigator.SetSettings({.stopBefore = NAN}));
    EXPECT_FALSE(threats.SetThreats(std::array{Threat{.position = nowhere}}));
    EXPECT_FALSE(threats.SetMaxEdgeLength(NAN));
    EXPECT_FALSE(database.GetNavGraph().SetHookingTolerance({.up = NAN}));
    EXPECT_EQ(FindPath(database, nowhere, {1, 0, 1}).result, PathResult::InvalidInput);
    EXPECT_TRUE(world.Update(0.1F));
}
#endif

}  // namespace
}  // namespace wend::test
