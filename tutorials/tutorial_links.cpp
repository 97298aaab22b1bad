// Three ways across a link: a jump and a ladder that the bot plays itself, and a launch pad that throws
// the game's physics body.

#include <algorithm>

#include "tutorial.h"
#include "wend/bot/signals.h"
#include "wend/wend.h"

using tutorial::Check;

namespace {

constexpr float kTick = 1.0F / 60;
constexpr float kGravity = 9.81F;

/// Four platforms in a row, each 6 m long. The last two are 3 m up.
wend::NavData MakePlatforms() {
    wend::NavDataBuilder builder;
    for (const wend::Vec3f at : {wend::Vec3f{0, 0, 0}, {8, 0, 0}, {14.5F, 3, 0}, {26, 3, 0}})
        builder.AddPolygon(
            {at, at + wend::Vec3f{6, 0, 0}, at + wend::Vec3f{6, 0, 4}, at + wend::Vec3f{0, 0, 4}});
    return Check(builder.Build());
}

// [pad]
/// Throws whoever steps on it. The velocity would go to the physics engine.
struct LaunchPad : wend::LinkObject {
    void OnLinkEntered(const wend::BotEvent& event) override {
        velocity = Check(launch.Launch(event.bot, kGravity, 2));
    }

    wend::BallisticLaunch launch;
    wend::Vec3f velocity;
};
// [/pad]

/// Stands in for the physics engine.
void Fly(const wend::Bot& bot, LaunchPad& pad) {
    const wend::Vec3f fall{0, -kGravity * kTick, 0};
    const wend::Vec3f position = bot.GetPosition() + (pad.velocity + fall * 0.5F) * kTick;
    pad.velocity += fall;
    Check(bot.SetPosition(position));
    if (position.y <= 3) Check(Check(pad.launch.Land(position)), "the body lands on the exit");
}

}  // namespace

int main() {
    wend::World world;
    wend::Database& database = world.CreateDatabase(MakePlatforms());

    // [links]
    wend::NavGraph& graph = database.GetNavGraph();
    Check(graph.AddLink(
        {.from = {5.5F, 0, 2}, .to = {8.5F, 0, 2}, .traversal = wend::LinkTraversalKind::Jump}));
    Check(graph.AddLink(
        {.from = {14, 0, 2}, .to = {15, 3, 2}, .traversal = wend::LinkTraversalKind::Ladder, .capacity = 1}));
    const wend::LinkId thrown = Check(graph.AddLink({.from = {20, 3, 2}, .to = {28, 3, 2}}));
    const auto pad = std::make_shared<LaunchPad>();
    Check(world.SetLinkObject(database, thrown, pad));
    // [/links]

    const wend::Bot bot = Check(world.AddBot({.position = {1, 0, 2}, .updatesPosition = true}));
    std::vector<float> peaks;
    bot.GetSignals()->LinkEnter.connect([&](const wend::BotEvent& /*event*/) { peaks.push_back(0); });
    Check(bot.RequestPath({31, 3, 2}));
    for (int tick = 0; tick < 3600 && bot.GetState() != wend::BotState::Arrived; ++tick) {
        Check(world.Update(kTick));
        if (pad->launch.IsInFlight()) Fly(bot, *pad);
        if (bot.IsTraversingLink()) peaks.back() = std::max(peaks.back(), bot.GetPosition().y);
    }

    Check(bot.GetState() == wend::BotState::Arrived && peaks.size() == 3, "the bot takes all three links");
    tutorial::Show("Top of the jump", peaks[0], 0.5);
    tutorial::Show("Top of the ladder", peaks[1], 3);
    tutorial::Show("Top of the throw", peaks[2], 5);
}
