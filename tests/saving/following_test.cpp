#include "saving/saving_rig.h"

namespace wend::test {
namespace {

TEST(SavedFollowing, AChaseGoesOnOnceItsTargetIsGivenAgain) {
    TwoHouses houses;
    Vec3f target{2, 0, 4};
    const auto chase = [&](House& house, int ticks) {
        Must(house.navigator.MoveTo([&] { return std::optional(target); }));
        for (int tick = 0; tick < ticks; ++tick) {
            target.z += 2 * House::kTick;
            house.Tick();
        }
    };
    Must(houses.original.navigator.SetSettings({.replanForGain = 0.5F}));
    chase(houses.original, 40);
    houses.Transfer();
    chase(houses.copy, 40);
    EXPECT_EQ(houses.copy.navigator.GetSettings().replanForGain, 0.5F);
    EXPECT_NEAR(Length(houses.copy.bot.GetOutput().velocity), 2, 0.1);
    EXPECT_LE(Distance(houses.copy.bot.GetPosition(), target), 1);
}

TEST(SavedFollowing, AnOrderThatWasGivenInTheAirOutlastsTheSave) {
    for (const bool hasNavigator : {false, true}) {
        House original({}, false);
        House copy({}, true);
        for (House* house : {&original, &copy}) {
            house->AddBot({2, 6, 3});
            if (hasNavigator) house->AddNavigator();
        }
        Must(hasNavigator ? original.navigator.MoveTo({6, 0, 3}) : original.bot.RequestPath({6, 0, 3}));
        original.Run(3);
        Must(copy.Restore(original.Save()));
        copy.Run(3);
        Must(copy.bot.SetPosition({2, 0, 3}));
        EXPECT_TRUE(copy.RunUntil(BotState::Arrived));
        EXPECT_LT(Distance(copy.bot.GetPosition(), {6, 0, 3}), 0.06);
    }
}

}  // namespace
}  // namespace wend::test
