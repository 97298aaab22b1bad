// A gate at rush hour: two crowds want through a gate that takes one at a time. They queue and take turns by
// themselves, and the captain of the guard, who comes last, goes ahead of most.

#include <algorithm>
#include <vector>

#include "tutorial.h"
#include "wend/wend.h"

using tutorial::Check;

namespace {

constexpr float kTick = 0.05F;

/// The ground is for the centres of bots. Between walls the gate is 1.2 m wide, and a body takes 0.8 m.
wend::NavData MakeGate() {
    wend::NavDataBuilder builder;
    builder.AddPolygon({{-20, 0, -10}, {-1, 0, -10}, {-1, 0, 10}, {-20, 0, 10}});
    builder.AddPolygon({{-1, 0, -0.2F}, {1, 0, -0.2F}, {1, 0, 0.2F}, {-1, 0, 0.2F}});
    builder.AddPolygon({{1, 0, -10}, {20, 0, -10}, {20, 0, 10}, {1, 0, 10}});
    return Check(builder.Build());
}

/// Sends a bot to the mirror image of its start.
wend::Bot SendThrough(wend::World& world, wend::Vec3f start, const wend::BotSettings& settings = {}) {
    const wend::Bot bot =
        Check(world.AddBot({.position = start, .settings = settings, .updatesPosition = true}));
    Check(bot.RequestPath({-start.x, 0, start.z}));
    return bot;
}

bool IsThrough(const wend::Bot& bot) {
    return bot.GetPosition().x * std::copysign(1.0F, bot.GetGoal()->x) > 1;
}

/// One that has arrived still makes way for latecomers, and then goes back.
bool HasArrived(const wend::Bot& bot) {
    return bot.GetState() == wend::BotState::Arrived && bot.GetProgress().shortBy == 0;
}

float LeastDistance(const std::vector<wend::Bot>& bots) {
    float least = HUGE_VALF;
    for (auto bot = bots.begin(); bot != bots.end(); ++bot) {
        for (auto other = bots.begin(); other != bot; ++other)
            least = std::min(least, wend::Distance(bot->GetPosition(), other->GetPosition()));
    }
    return least;
}

// [queue]
/// Who stands in line, as a game would ask to pick an idle animation.
bool StandsInLine(const wend::Bot& bot) {
    return bot.GetState() == wend::BotState::Waiting && bot.GetProgress().isQueuing;
}
// [/queue]

}  // namespace

int main() {
    // [gate]
    wend::World world;
    world.CreateDatabase(MakeGate());  // Nothing marks the gate: bots see from the mesh that two cannot pass.
    std::vector<wend::Bot> bots;
    for (const float x : {-10.0F, -8.0F, -6.0F, 6.0F, 8.0F, 10.0F}) {
        for (const float z : {-6.0F, -4.0F, -2.0F, 2.0F, 4.0F, 6.0F})
            bots.push_back(SendThrough(world, {x, 0, z}));
    }
    const wend::Bot captain = SendThrough(world, {13, 0, 0}, {.avoidance = {.priority = 1}});
    bots.push_back(captain);
    // [/gate]

    std::ptrdiff_t longestLine = 0;
    std::ptrdiff_t aheadOfCaptain = 0;
    int ticks = 0;
    for (; ticks < 3000 && !std::ranges::all_of(bots, HasArrived); ++ticks) {
        Check(world.Update(kTick));
        const std::ptrdiff_t inLine = std::ranges::count_if(bots, StandsInLine);
        const std::ptrdiff_t through = std::ranges::count_if(bots, IsThrough);
        if (ticks % 200 == 0)
            std::printf("%3.0f s: %2td stand in line, %2td are through\n", ticks * kTick, inLine, through);
        longestLine = std::max(longestLine, inLine);
        if (!IsThrough(captain)) aheadOfCaptain = through;
        Check(LeastDistance(bots) > 0.8F * 0.8F, "no two overlap by a fifth of their radii");
        for (const wend::Bot& bot : bots)
            Check(bot.GetState() != wend::BotState::Stuck, "to queue is not to be stuck");
    }
    for (const wend::Bot& bot : bots)
        Check(HasArrived(bot) && wend::Distance(bot.GetPosition(), *bot.GetGoal()) < 0.25F,
              "all reach their goals");
    Check(longestLine >= 10, "those whose turn it is not stand in line");
    Check(aheadOfCaptain < 18, "the captain is through before half of the crowd");
    std::printf("%zu bots passed in %.1f s, and %td of them before the captain\n", bots.size(), ticks * kTick,
                aheadOfCaptain);
}
