// On seeded worlds with one-way borders, a bot that is restored before every tick keeps step with the
// original.
#include "bot/bot_access.h"
#include "saving/saving_rig.h"
#include "support/one_way_world.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(Lockstep);

struct Walker {
    Walker(const Placement& at, const OneWayWorld& level, const BotDesc& desc)
        : stage(at, level.Build()), navigator(stage.bots.emplace_back(Must(stage.world.AddBot(desc)))) {}

    [[nodiscard]] auto Seen() const {
        const Bot& bot = navigator.GetBot();
        const Vec3f at = bot.GetPosition();
        const Vec3f velocity = bot.GetOutput().velocity;
        return std::tuple(at.x, at.y, at.z, velocity.x, velocity.z, std::string(ToString(bot.GetState())),
                          bot.GetProgress().nextPoint, navigator.GetReplanCount());
    }

    Stage stage;
    Navigator navigator;
};

TEST_P(Lockstep, OnOneWayWorlds) {
    int steps = 0;
    for (int seed = 0; seed < static_cast<int>(SeedCount(6)); ++seed) {
        OneWayWorld level(seed, GetParam());
        const BotDesc desc{.position = level.RandomPoint(),
                           .profile = ProfileOf<OneWayLogic>(&level.prices),
                           .settings = {.maxSpeed = 5},
                           .updatesPosition = seed % 3 != 0};
        Walker original(GetParam(), level, desc);
        Walker copy(GetParam(), level, desc);
        for (int tick = 0; tick < 150; ++tick) {
            const NavigatorState state = original.navigator.GetState();
            if (state != NavigatorState::Moving && state != NavigatorState::Planning)
                Must(original.navigator.MoveTo(level.RandomPoint()));
            Must(RestoreBot(copy.navigator, Must(SaveBot(original.navigator))));
            const bool plansAgain =
                original.navigator.IsPartial() || original.navigator.GetState() == NavigatorState::Failed;
            // There its steering depends on how long it has made no progress, which is not saved.
            const bool isOnWayBack = detail::RecordOf(original.navigator.GetBot())->course.aim.isWayBack;
            original.stage.Tick();
            copy.stage.Tick();
            if (plansAgain || isOnWayBack) continue;
            ASSERT_EQ(copy.Seen(), original.Seen()) << "seed " << seed << ", tick " << tick;
            steps += state == NavigatorState::Moving ? 1 : 0;
        }
    }
    EXPECT_GT(steps, 300);
}

}  // namespace
}  // namespace wend::test
