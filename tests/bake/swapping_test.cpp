// Bots on a sector while it is swapped for another bake of it.
#include <deque>

#include "bake/level_maker.h"
#include "support/stage.h"
#include "wend/bot/navigator.h"

namespace wend::test {
namespace {

/// A yard of 40 by 20, with a wall along 9.5 < z < 10.5 that leaves a gap beyond x = 36.
class Swapping : public ::testing::TestWithParam<Placement> {
protected:
    static Vec3f At(double x, double z, double y = 0) { return GetParam().At(x, z, y); }
    static NavData Yard(bool isBreached) {
        LevelMaker level(GetParam());
        level.Floor({0, 0, 40, 20}).Block({0, 9.5, 4, 10.5}, 0, 3).Block({8, 9.5, 36, 10.5}, 0, 3);
        if (!isBreached) level.Block({4, 9.5, 8, 10.5}, 0, 3);
        BakeSettings settings;
        settings.links = {{At(20, 1), At(30, 1), "ferry", false, 1}};
        return MustBake(level.Level(), settings);
    }
    void Begin(bool isBreached) {
        sector_ = Must(database_.AddNavData(Yard(isBreached)));
        database_.Update();
    }
    Navigator& Send(Vec3f from, Vec3f to) {
        Navigator& navigator = navigators_.emplace_back(
            Must(world_.AddBot({.position = from, .settings = {.maxSpeed = 3}, .updatesPosition = true})));
        Must(navigator.MoveTo(to));
        return navigator;
    }
    /// Fails if a bot gives up or jumps.
    void Walk(float seconds) {
        constexpr float kTick = 0.05F;
        for (int tick = 0; tick < static_cast<int>(seconds / kTick); ++tick) {
            std::vector<Vec3f> before;
            before.reserve(navigators_.size());
            for (const Navigator& navigator : navigators_) before.push_back(navigator.GetBot().GetPosition());
            Must(world_.Update(kTick));
            for (std::size_t index = 0; index < before.size(); ++index) {
                const Navigator& navigator = navigators_[index];
                ASSERT_NE(navigator.GetState(), NavigatorState::Failed) << navigator.GetReason();
                ASSERT_LT(Distance(before[index], navigator.GetBot().GetPosition()), 3.3 * kTick);
            }
        }
    }

    World world_;
    Database& database_ = world_.CreateDatabase();
    SectorId sector_;
    std::deque<Navigator> navigators_;
};
INSTANTIATE_TEST_SUITE_P(Every, Swapping, ::testing::ValuesIn(kPlacements),
                         [](const auto& placed) { return std::string(placed.param.name); });

TEST_P(Swapping, BotsTakeABreachAndTheOthersWalkOn) {
    Begin(false);
    const Navigator& cutOff = Send(At(6, 5), At(6, 15));
    const Navigator& passing = Send(At(2, 18), At(38, 18));
    Walk(1);
    Must(database_.ReplaceNavData(sector_, Yard(true)));
    const Vec3f before = passing.GetBot().GetPosition();
    Walk(8);
    // The way round the wall is over 60 m.
    EXPECT_EQ(cutOff.GetState(), NavigatorState::Arrived);
    EXPECT_EQ(passing.GetReplanCount(), 0U);
    EXPECT_NEAR(Distance(before, passing.GetBot().GetPosition()), 8 * 3, 0.2);
}

TEST_P(Swapping, BotsGoRoundWhenTheirRouteIsCut) {
    Begin(true);
    const Navigator& navigator = Send(At(6, 2), At(6, 15));
    Walk(1);
    Must(database_.ReplaceNavData(sector_, PreparedSector(Yard(false))));
    Walk(12);
    EXPECT_EQ(navigator.GetState(), NavigatorState::Moving);
    Walk(14);
    EXPECT_EQ(navigator.GetState(), NavigatorState::Arrived);
    EXPECT_EQ(navigator.GetReplanCount(), 1U);
}

TEST_P(Swapping, ABotCarriesOnOverALinkThatBothVersionsHave) {
    Begin(false);
    const std::array versions{Yard(true), Yard(false)};
    const Navigator& navigator = Send(At(16, 1), At(34, 1));
    int ticksOnLink = 0;
    for (std::size_t tick = 0; tick < 160; ++tick) {
        Must(database_.ReplaceNavData(sector_, versions.at(tick % 2)));
        Walk(0.06F);
        ticksOnLink += navigator.GetBot().GetState() == BotState::TraversingLink ? 1 : 0;
    }
    EXPECT_NEAR(ticksOnLink, 10 / 3.0 / 0.05, 5);
    EXPECT_EQ(navigator.GetState(), NavigatorState::Arrived);
    EXPECT_EQ(navigator.GetReplanCount(), 0U);
}

}  // namespace
}  // namespace wend::test
