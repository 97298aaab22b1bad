#include "navigator/following_rig.h"

namespace wend {
namespace {

/// A floor of 100 by 20, with a wall along 9 < z < 11 that leaves a gap beyond x = 90.
class Openings : public Following {
protected:
    void SetUp() override {
        database_ = &world_.CreateDatabase(Scene().Floor({0, 0, 100, 20}).Build());
        Wall({-1, 9, 4, 11});
        door_ = Wall({4, 9, 6, 11});
        Wall({6, 9, 88, 11});
        lastPiece_ = Wall({88, 9, 90, 11});
        database_->Update();
    }
    VolumeId Wall(test::Rect rect) {
        return *database_->AddTagVolume({test::PrismOver(GetParam(), rect), "wall"});
    }
    Navigator Send(double x) {
        Navigator navigator(*world_.AddBot({.position = At(x, 5),
                                            .profile = profile_,
                                            .settings = {.avoidance = {.mode = AvoidanceMode::Off}},
                                            .updatesPosition = true}));
        EXPECT_TRUE(navigator.MoveTo(At(x, 15)));
        return navigator;
    }

    const test::Prices prices_{{{"wall", test::kNever}}};
    const std::shared_ptr<NavigationProfileBase> profile_ =
        std::make_shared<NavigationProfile<test::PricedByTag>>(&prices_);
    World world_;
    Database* database_ = nullptr;
    VolumeId door_;
    VolumeId lastPiece_;
};
INSTANTIATE_TEST_SUITE_P(Every, Openings, ::testing::ValuesIn(test::kPlacements), NameOfPlacement);

TEST_P(Openings, OnlyBotsThatGainMuchPlanAgain) {
    Navigator near = Send(5);
    Navigator far = Send(80);
    Navigator stubborn = Send(5);
    ASSERT_TRUE(stubborn.SetSettings({.replanForGain = 1}));
    Play(world_, 1);
    ASSERT_TRUE(database_->RemoveTagVolume(door_));
    Play(world_, 8);
    EXPECT_EQ(near.GetState(), NavState::Arrived);
    EXPECT_EQ(near.GetReplanCount(), 1U);
    EXPECT_EQ(far.GetReplanCount(), 0U);
    EXPECT_EQ(stubborn.GetReplanCount(), 0U);
}

TEST_P(Openings, ASmallGainIsLeftAndAWorldAtRestIsNotAsked) {
    Navigator navigator = Send(5);
    Play(world_, 1);
    ASSERT_TRUE(database_->RemoveTagVolume(lastPiece_));
    Play(world_, 1);
    Play(world_, 3, kTick, [&](float) { ASSERT_EQ(world_.GetQueryQueue().GetSize(), 0U); });
    EXPECT_EQ(navigator.GetReplanCount(), 0U);
}

TEST_P(Openings, ANewLinkIsTaken) {
    Navigator navigator = Send(5);
    Play(world_, 1);
    ASSERT_TRUE(database_->GetNavGraph().AddLink({.from = At(7, 8), .to = At(7, 12)}));
    Play(world_, 10);
    EXPECT_EQ(navigator.GetState(), NavState::Arrived);
}

TEST_P(Openings, ACrowdPlansAgainAFewAtATime) {
    std::vector<Navigator> crowd;
    crowd.reserve(100);
    for (int index = 0; index < 100; ++index) crowd.push_back(Send(2 + 0.2 * index));
    Play(world_, 1);
    ASSERT_TRUE(database_->RemoveTagVolume(door_));
    std::uint32_t replans = 0;
    Play(world_, 2, kTick, [&](float) {
        std::uint32_t sum = 0;
        for (const Navigator& navigator : crowd) sum += navigator.GetReplanCount();
        EXPECT_LE(sum - std::exchange(replans, sum), 16U);
    });
    EXPECT_EQ(replans, 100U);
}

TEST_P(Openings, ABotMayGoWhileItsQuestionIsInTheQueue) {
    Navigator navigator = Send(5);
    Play(world_, 1);
    ASSERT_TRUE(database_->RemoveTagVolume(door_));
    for (int tick = 0; tick < 30 && world_.GetQueryQueue().GetSize() == 0; ++tick) Play(world_, kTick);
    ASSERT_EQ(world_.GetQueryQueue().GetSize(), 1U);
    ASSERT_TRUE(world_.RemoveBot(navigator.GetBot()));
    EXPECT_EQ(world_.GetQueryQueue().GetSize(), 0U);
}

}  // namespace
}  // namespace wend
