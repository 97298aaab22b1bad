// Saving a game: a guard is saved half way up a ladder, and finishes its round in a new World.

#include "tutorial.h"
#include "wend/wend.h"

namespace {

constexpr float kTick = 0.05F;

wend::NavData MakeTower() {
    wend::NavDataBuilder builder;
    builder.AddPolygon({{0, 0, 0}, {6, 0, 0}, {6, 0, 4}, {0, 0, 4}});
    builder.AddPolygon({{6, 4, 0}, {12, 4, 0}, {12, 4, 4}, {6, 4, 4}});
    builder.AddLink({.from = {5.5F, 0, 2}, .to = {6.5F, 4, 2}, .traversal = wend::LinkTraversalKind::Ladder});
    return tutorial::Check(builder.Build());
}

/// Returns the seconds that the rest of the trip takes.
float Finish(wend::World& world, const wend::Navigator& navigator) {
    int ticks = 0;
    for (; ticks < 1000 && navigator.GetState() != wend::NavigatorState::Arrived; ++ticks)
        tutorial::Check(world.Update(kTick));
    tutorial::Check(navigator.GetState() == wend::NavigatorState::Arrived, "the guard arrives");
    return static_cast<float>(ticks) * kTick;
}

}  // namespace

int main() {
    const wend::NavData level = MakeTower();
    const auto profile = std::make_shared<wend::NavigationProfile<>>();
    wend::World world;
    world.CreateDatabase(level);
    const wend::BotDesc desc{.position = {1, 0, 1}, .profile = profile, .updatesPosition = true};
    wend::Navigator navigator(tutorial::Check(world.AddBot(desc)));
    tutorial::Check(navigator.MoveTo({11, 4, 3}));
    for (int tick = 0; tick < 100; ++tick) tutorial::Check(world.Update(kTick));
    tutorial::Check(navigator.GetBot().IsTraversingLink(), "the guard is on the ladder");

    // [save]
    const std::vector<std::byte> bytes = tutorial::Check(wend::SaveBot(navigator));

    // On loading: first the ground, then a bot with its profile, then its handlers and planner, if any.
    wend::World loaded;
    loaded.CreateDatabase(level);
    wend::Navigator restored(tutorial::Check(loaded.AddBot({.profile = profile})));
    const wend::Status status = wend::RestoreBot(restored, bytes);
    // [/save]
    tutorial::Check(status);
    std::printf("%zu bytes, %.2f m up the ladder\n", bytes.size(), restored.GetBot().GetPosition().y);
    tutorial::Show("Seconds left, as for the original", Finish(loaded, restored), Finish(world, navigator),
                   0);

    const wend::Status cut = wend::RestoreBot(restored, std::span(bytes).first(100));
    tutorial::Check(!cut, "bytes that are cut off are refused");
    std::printf("Cut off: %s\n", cut.GetError().message.c_str());
}
