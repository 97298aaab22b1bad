#include "bot/driving/yard.h"
#include "saving/bot_format.h"
#include "wend/bot/saving.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(SavedVehicles);

NavData RoadRoundBlock() {
    return SceneBuilder(SavedVehicles::GetParam())
        .Floor({0, 0, 40, 30})
        .Paint({6, 6, 34, 24}, "lava")
        .Build();
}

/// Saves a cart after some ticks, and expects its copy to go on with the same bits.
void ExpectSameDrive(int ticks, bool movesItself) {
    Yard first(SavedVehicles::GetParam(), RoadRoundBlock());
    first.cart.margin = 0.3F;
    const Bot original = first.AddCart(first.At(12, 3), first.Toward(1, 0), movesItself);
    Navigator navigator(original);
    Must(navigator.MoveTo(first.At(10, 27)));
    for (int tick = 0; tick < ticks; ++tick) first.Tick();

    Yard second(SavedVehicles::GetParam(), RoadRoundBlock());
    const Bot copy = second.bots.emplace_back(Must(second.world.AddBot({.profile = second.profile})));
    Navigator restored(copy);
    Must(RestoreBot(restored, Must(SaveBot(navigator))));
    EXPECT_EQ(copy.GetSettings(), first.cart);
    for (int tick = ticks; tick < 500; ++tick) {
        first.Tick();
        second.Tick();
        ASSERT_EQ(copy.GetPosition(), original.GetPosition()) << "saved at " << ticks << ", now " << tick;
        ASSERT_EQ(copy.GetOutput().facing, original.GetOutput().facing);
        ASSERT_EQ(copy.GetState(), original.GetState());
    }
    EXPECT_EQ(restored.GetState(), NavigatorState::Arrived);
    EXPECT_EQ(restored.GetReplanCount(), navigator.GetReplanCount());
}

TEST_P(SavedVehicles, GoOnToTheBitFromAnyTickOfAThreePointTurn) {
    for (const int ticks : {0, 1, 2, 25, 50, 75, 110, 200, 480}) {
        ExpectSameDrive(ticks, true);
        ExpectSameDrive(ticks, false);
    }
}

TEST_P(SavedVehicles, AreBlockedByGroundThatHasChanged) {
    Yard first(GetParam(), RoadRoundBlock());
    first.cart.mayReverse = false;
    const Bot original = first.SendCart(first.At(8, 3), first.Toward(1, 0), first.At(37, 20));
    first.Drive(1);
    Yard second(GetParam(), RoadRoundBlock());
    Must(second.database.AddTagVolume({second.Around({25, -1, 27, 7}), "lava"}));
    second.database.Update();
    const Bot copy = second.AddCart(second.At(3, 3), second.Toward(0, 1));
    Must(RestoreBot(copy, Must(SaveBot(original))));
    EXPECT_FALSE(copy.GetSettings().mayReverse);
    EXPECT_TRUE(second.RunUntil(1, copy, BotState::Blocked));
}

TEST_P(SavedVehicles, ACurveThatContradictsItselfIsRefused) {
    Yard yard(GetParam(), RoadRoundBlock());
    const Bot bot = yard.SendCart(yard.At(8, 3), yard.Toward(1, 0), yard.At(37, 20));
    yard.Drive(1);
    const detail::SavedBot sound = Must(detail::DecodeBot(Must(SaveBot(bot))));
    const auto isRefused = [&](const auto& spoil) {
        detail::SavedBot saved = sound;
        spoil(*saved.drive);
        return !detail::EncodeBot(saved);
    };
    EXPECT_FALSE(isRefused([](detail::SavedDrive&) {}));
    EXPECT_TRUE(isRefused([](detail::SavedDrive& drive) { drive.points.clear(); }));
    EXPECT_TRUE(isRefused([](detail::SavedDrive& drive) { drive.points[1].position.x += 1; }));
    EXPECT_TRUE(isRefused([](detail::SavedDrive& drive) { drive.along = 1000; }));
    EXPECT_TRUE(isRefused([](detail::SavedDrive& drive) { drive.marks.pop_back(); }));
}

}  // namespace
}  // namespace wend::test
