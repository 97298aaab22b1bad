#pragma once

#include <deque>

#include "navigator/navigator_rig.h"

// What the tests of chases, places and lagging controllers share.
namespace wend {

/// A game's character controller, which answers late, smoothly, or both.
struct Controller {
    float delay = 0;
    float smoothing = 0;
    float gain = 1;
    std::deque<Vec3f> pending{};
    Vec3f velocity{};

    void Move(const Bot& bot, float tick) {
        pending.push_back(bot.GetOutput().velocity);
        Vec3f wanted;
        if (std::ssize(pending) > std::lround(delay / tick)) {
            wanted = pending.front() * gain;
            pending.pop_front();
        }
        velocity = Lerp(velocity, wanted, tick / std::max(tick, smoothing));
        EXPECT_TRUE(bot.SetPosition(bot.GetPosition() + velocity * tick));
    }
};

/// The least and the greatest of some values.
struct Span {
    float least = HUGE_VALF;
    float most = -HUGE_VALF;

    void Add(float value) {
        least = std::min(least, value);
        most = std::max(most, value);
    }
};

inline std::string NameOfPlacement(const ::testing::TestParamInfo<test::Placement>& placed) {
    return placed.param.name;
}

class Following : public ::testing::TestWithParam<test::Placement> {
protected:
    static Vec3f At(double x, double z) { return GetParam().At(x, z); }
    static test::SceneBuilder Scene() { return test::SceneBuilder(GetParam()); }
    static NavData Field() { return Scene().Floor({-60, -60, 60, 60}).Build(); }
    static Navigator Add(World& world, Vec3f position, float maxSpeed, bool movesItself = true) {
        return Navigator(*world.AddBot(
            {.position = position, .settings = {.maxSpeed = maxSpeed}, .updatesPosition = movesItself}));
    }
    static float SpeedOf(const Navigator& navigator) {
        return Length(navigator.GetBot().GetOutput().velocity);
    }
    static float DistanceOf(const Navigator& navigator, Vec3f place) {
        return Distance(navigator.GetBot().GetPosition(), place);
    }
    /// Calls `before(time)` and updates, tick by tick.
    template <class Before>
    static void Play(World& world, float seconds, float tick, const Before& before) {
        for (long index = 1; index <= std::lround(seconds / tick); ++index) {
            before(static_cast<float>(index) * tick);
            ASSERT_TRUE(world.Update(tick));
        }
    }
    static void Play(World& world, float seconds) {
        Play(world, seconds, kTick, [](float) {});
    }

    static constexpr float kTick = 1.0F / 30;
};

}  // namespace wend
