// Bots in a fixed-step game loop: the game owns the position, and the bot suggests a velocity.
//
// A guard sets off across a yard. Fire breaks out in its way, so it is told, plans again and goes round.

#include "tutorial.h"
#include "wend/bot/signals.h"
#include "wend/wend.h"

using tutorial::Check;

namespace {

// [profile]
struct FearsFire : wend::SimpleTraverseLogic<> {
    static bool CanTraverseNavTag(void* /*userData*/, const wend::NavTag& tag) { return !tag.Is("fire"); }
};

class Guard : public wend::NavigationProfile<FearsFire> {};
// [/profile]

wend::NavData MakeYard() {
    wend::NavDataBuilder builder;
    builder.AddPolygon({{0, 0, 0}, {20, 0, 0}, {20, 0, 10}, {0, 0, 10}});
    return Check(builder.Build());
}

}  // namespace

int main() {
    // [setup]
    wend::World world;
    wend::Database& database = world.CreateDatabase(MakeYard());
    wend::Vec3f position{2, 0, 5};
    const wend::Vec3f goal{18, 0, 5};
    const wend::Bot bot = Check(world.AddBot({.position = position, .profile = std::make_shared<Guard>()}));
    Check(bot.RequestPath(goal));
    // [/setup]

    // [signals]
    int blockages = 0;
    bot.GetSignals()->Blocked.connect([&](const wend::BotEvent& event) {
        std::printf("Blocked at x = %.1f\n", event.position.x);
        ++blockages;
        Check(event.bot.RequestPath(goal));
    });
    // [/signals]

    constexpr float kStep = 1.0F / 30;
    int ticks = 0;
    for (; bot.GetState() != wend::BotState::Arrived && ticks < 600; ++ticks) {
        if (ticks == 30)
            Check(database.AddTagVolume({wend::Prism::FromBox({{9, -1, -1}, {11, 1, 8}}), "fire"}));
        // [tick]
        Check(bot.SetPosition(position));
        Check(world.Update(kStep));
        position += bot.GetOutput().velocity * kStep;  // Or hand it to a character controller.
        // [/tick]
    }

    Check(blockages == 1, "the guard is told once");
    tutorial::Show("Metres from the goal", wend::Distance(position, goal), 0, 0.05);
    // It keeps about 0.6 m from the fire, which adds that much for each radian that it turns.
    const double rounding = 0.6 * (std::atan2(3, 5.5) + std::atan2(3, 7));
    tutorial::Show("Seconds on the way", ticks * kStep,
                   (1.5 + std::hypot(5.5, 3) + 2 + std::hypot(7, 3) + rounding) / 1.5, 0.4);
}
