#pragma once

#include <deque>

#include "support/cart_oracle.h"
#include "support/stage.h"
#include "wend/bot/navigator.h"

namespace wend::test {

/// A stage with carts, which watches each tick for turns that are too tight and bodies that overlap.
struct Yard : Stage {
    using Stage::Stage;

    [[nodiscard]] Vec3f Toward(double x, double z) const { return Placement{"", placement.degrees}.At(x, z); }

    Bot AddCart(Vec3f position, Vec3f facing, bool updatesPosition = true) {
        Bot bot = bots.emplace_back(
            Must(world.AddBot({position, profile, {}, cart, nullptr, updatesPosition, facing})));
        watches.emplace_back(bot, TurnWatch(bot.GetPosition(), facing));
        return bot;
    }
    Bot SendCart(Vec3f position, Vec3f facing, Vec3f goal, bool updatesPosition = true) {
        Bot bot = AddCart(position, facing, updatesPosition);
        EXPECT_EQ(bot.RequestPathBlocking(goal), PathResult::Found);
        return bot;
    }

    void Watch() {
        for (auto& [bot, watch] : watches) {
            watch.See(bot.GetPosition());
            for (const Bot& other : bots) {
                if (other == bot) continue;
                const float gap = PlanDistance(bot.GetPosition(), other.GetPosition()) -
                                  bot.GetBody().radius - other.GetBody().radius;
                leastGap = std::min(leastGap, gap);
            }
        }
    }
    template <class IsDone>
    bool DriveUntil(double seconds, const IsDone& isDone) {
        const bool hasEnded = RunUntil(seconds, [&] {
            Watch();
            return isDone();
        });
        for (const auto& [bot, watch] : watches)
            EXPECT_GE(watch.tightest, 0.999 * bot.GetSettings().turnRadius);
        return hasEnded;
    }
    bool DriveUntil(double seconds, const Bot& bot, BotState state) {
        return DriveUntil(seconds, [&] { return bot.GetState() == state; });
    }
    void Drive(double seconds) {
        DriveUntil(seconds, [] { return false; });
    }
    bool DriveAllHome(double seconds) {
        return DriveUntil(seconds, [&] { return HaveAllArrived(); });
    }

    Prices prices{{{"lava", kNever}, {"mud", 5}}};
    std::shared_ptr<const NavigationProfileBase> profile = ProfileOf<PricedByTag>(&prices);
    BotSettings cart{.radius = 0.8F, .maxSpeed = 4, .maxAcceleration = 3, .turnRadius = 3};
    std::deque<std::pair<Bot, TurnWatch>> watches;
    float leastGap = HUGE_VALF;
};

}  // namespace wend::test
