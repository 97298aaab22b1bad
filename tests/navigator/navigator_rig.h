#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <memory>
#include <string>

#include "support/scene_builder.h"
#include "wend/bot/navigator.h"
#include "wend/world/world.h"

// What the tests of the Navigator and of its planners share.
namespace wend {

using NavState = NavigatorState;

/// A world with one bot that moves itself at 2 m/s.
class NavigatorRig : public ::testing::Test {
protected:
    static constexpr float kTick = 0.05F;

    void Start(Vec3f position, const test::Prices* prices = nullptr) {
        BotDesc desc{.position = position, .settings = {.maxSpeed = 2}, .updatesPosition = true};
        if (prices != nullptr) desc.profile = std::make_shared<NavigationProfile<test::PricedByTag>>(prices);
        bot_ = *world_.AddBot(desc);
        navigator_ = std::make_unique<Navigator>(bot_);
    }
    /// Updates until the trip ends or the time is up, and returns the distance walked.
    float RunFor(float seconds, const std::function<void()>& eachTick = [] {}) {
        float walked = 0;
        for (int tick = 0; tick < static_cast<int>(seconds / kTick) && !HasEnded(); ++tick) {
            eachTick();
            const Vec3f before = bot_.GetPosition();
            EXPECT_TRUE(world_.Update(kTick));
            if (bot_) walked += Distance(before, bot_.GetPosition());
        }
        return walked;
    }
    [[nodiscard]] bool HasEnded() const {
        return !navigator_ || navigator_->GetState() == NavState::Arrived ||
               navigator_->GetState() == NavState::Failed;
    }
    void Refuse(const std::string& label) {
        navigator_->SetHandler(label, [this](Navigator&, const PathStep&, float) {
            return refusals_++ == 0 || refusesAll_ ? StepOutcome::Refused : StepOutcome::Done;
        });
    }

    World world_;
    Bot bot_;
    std::unique_ptr<Navigator> navigator_;
    int refusals_ = 0;
    bool refusesAll_ = false;
};

/// A floor of 20 by 20 with a wall at 9 < x < 11, and gaps at 4 < z < 6 and 14 < z < 16.
// NOLINTNEXTLINE(misc-multiple-inheritance): it is how GoogleTest gives a fixture parameters.
class NavigatorInRooms : public NavigatorRig, public ::testing::WithParamInterface<test::Placement> {
protected:
    /// From (2, 5) to (18, 5) by the far gap.
    const double detour_ = 2 * std::hypot(7, 9) + 2;

    static Vec3f At(double x, double z) { return GetParam().At(x, z); }
    Database& MakeRooms(const NavTag& gaps = {}) {
        test::SceneBuilder scene(GetParam());
        scene.Floor({0, 0, 9, 20})
            .Floor({11, 0, 20, 20})
            .Floor({9, 4, 11, 6}, gaps)
            .Floor({9, 14, 11, 16}, gaps);
        return world_.CreateDatabase(scene.Build());
    }
    VolumeId Fill(double z, const NavTag& tag) {
        const Prism gap{
            {At(9.5, z - 2).Plan(), At(10.5, z - 2).Plan(), At(10.5, z + 2).Plan(), At(9.5, z + 2).Plan()},
            -50,
            50};
        return *world_.GetDatabase()->AddTagVolume({gap, tag});
    }
    void SetOff(const test::Prices* prices = nullptr) {
        Start(At(2, 5), prices);
        ASSERT_TRUE(navigator_->MoveTo(At(18, 5)));
    }
    void ExpectArrivalAt(Vec3f place) {
        EXPECT_EQ(navigator_->GetState(), NavState::Arrived) << navigator_->GetReason();
        EXPECT_LT(Distance(bot_.GetPosition(), place), 0.06);
    }

    const test::Prices fears_{{{"fire", test::kNever}, {"mud", 50}}};
};

}  // namespace wend
