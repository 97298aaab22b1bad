#include "support/passages/lone_walks.h"

#include <algorithm>

#include "wend/bot/navigator.h"
#include "wend/world/world.h"

namespace wend::test::passages {

Detours WalkAlone(const NavData& navData, std::span<const Walker> walkers) {
    constexpr float kTick = 0.05F;
    World world;
    const Database& database = world.CreateDatabase(navData);
    Detours detours;
    for (const Walker& walker : walkers) {
        const FoundPath taut = FindPath(database, walker.start, walker.goal.value());
        const Bot bot = OrThrow(
            world.AddBot({.position = walker.start, .settings = walker.settings, .updatesPosition = true}));
        std::optional<Navigator> navigator;
        if (walker.hasNavigator) {
            static_cast<void>(navigator.emplace(bot).MoveTo(*walker.goal));
        } else {
            static_cast<void>(bot.RequestPathBlocking(*walker.goal));
        }
        double walked = 0;
        const auto ticks = static_cast<int>((10 + 2 * taut->Length() / walker.settings.maxSpeed) / kTick);
        for (int tick = 0; tick < ticks && bot.GetState() != BotState::Arrived; ++tick) {
            const Vec3f before = bot.GetPosition();
            OrThrow(world.Update(kTick));
            walked += Distance(before, bot.GetPosition());
        }
        if (taut && bot.GetState() == BotState::Arrived) {
            const double detour = walked / std::max(taut->Cost(), 0.01F) - 1;
            ++detours.arrived;
            detours.mean += (detour - detours.mean) / static_cast<double>(detours.arrived);
            detours.worst = std::max(detours.worst, detour);
        }
        navigator.reset();
        OrThrow(world.RemoveBot(bot));
    }
    return detours;
}

}  // namespace wend::test::passages
