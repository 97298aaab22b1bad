#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <memory>
#include <vector>

#include "support/scene_builder.h"
#include "wend/world/world.h"

// What the tests of bots share.
namespace wend::test {

inline void Must(const Status& status) {
    EXPECT_TRUE(status) << status.GetError().message;
}

template <class T>
T Must(Result<T> result) {
    EXPECT_TRUE(result) << result.GetError().message;
    return result ? *std::move(result) : T{};
}

template <class Logic>
std::shared_ptr<const NavigationProfileBase> ProfileOf(UserDataOf<Logic>* userData = nullptr) {
    return std::make_shared<NavigationProfile<Logic>>(userData);
}

/// A world of one database at a placement, and the game loop that drives it.
struct Stage {
    Stage(const Placement& where, const NavData& navData, unsigned threads = 1)
        : placement(where), world({.threads = threads}), database(world.CreateDatabase(navData)) {}

    [[nodiscard]] Vec3f At(double x, double z, double y = 0) const { return placement.At(x, z, y); }
    /// The test's own (x, z) of a position.
    [[nodiscard]] Vec2f Local(Vec3f position) const {
        const Vec3f offset = position - placement.shift;
        return Placement{"", -placement.degrees}.At(offset.x, offset.z).Plan();
    }
    [[nodiscard]] Prism Around(Rect rect, double y = 0) const {
        return {{At(rect.x0, rect.z0).Plan(), At(rect.x1, rect.z0).Plan(), At(rect.x1, rect.z1).Plan(),
                 At(rect.x0, rect.z1).Plan()},
                At(0, 0, y - 1).y,
                At(0, 0, y + 1).y};
    }

    /// Adds a bot that moves itself, and sends it to `goal`.
    Bot Send(Vec3f start, Vec3f goal, BotDesc desc = {}) {
        desc.position = start;
        desc.updatesPosition = true;
        Bot bot = bots.emplace_back(Must(world.AddBot(desc)));
        EXPECT_EQ(bot.RequestPathBlocking(goal), PathResult::Found);
        return bot;
    }

    /// One tick, in which the game applies the velocity of each bot that does not move itself.
    void Tick() {
        Must(world.Update(tick));
        for (const Bot& bot : bots) {
            if (bot && !bot.GetUpdatePosition())
                Must(bot.SetPosition(bot.GetPosition() + bot.GetOutput().velocity * tick));
        }
        time += tick;
    }
    /// Ticks until `isDone()`, which is asked after each tick. False if that takes more than `seconds`.
    template <class IsDone>
    bool RunUntil(double seconds, const IsDone& isDone) {
        for (const double end = time + seconds; time < end;) {
            Tick();
            if (isDone()) return true;
        }
        return false;
    }
    void Run(double seconds) {
        RunUntil(seconds, [] { return false; });
    }
    bool RunUntil(double seconds, const Bot& bot, BotState state) {
        return RunUntil(seconds, [&] { return bot.GetState() == state; });
    }
    [[nodiscard]] bool HaveAllArrived() const {
        return std::ranges::all_of(bots, [](const Bot& bot) { return bot.GetState() == BotState::Arrived; });
    }

    Placement placement;
    World world;
    Database& database;
    std::vector<Bot> bots;
    float tick = 0.05F;
    double time = 0;
};

/// How deep a point is inside a rectangle; negative outside.
inline double DepthIn(Rect rect, Vec2f p) {
    return std::min({p.x - rect.x0, rect.x1 - p.x, p.z - rect.z0, rect.z1 - p.z});
}

}  // namespace wend::test
