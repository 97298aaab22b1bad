// The Navigator: give a guard a goal, and it opens the door, goes round the fire and says when it is there.
//
// A wall has three gaps. The nearest door is locked, and the next gap catches fire on the way.

#include "tutorial.h"
#include "wend/wend.h"

namespace {

constexpr std::uint32_t kLockedDoor = 1;

struct Guard : wend::SimpleTraverseLogic<> {
    static bool CanTraverseNavTag(void* /*userData*/, const wend::NavTag& tag) { return !tag.Is("fire"); }
};

wend::NavData MakeHouse() {
    wend::NavDataBuilder builder;
    const auto addFloor = [&](float x0, float z0, float x1, float z1, const wend::NavTag& tag) {
        builder.AddPolygon({{x0, 0, z0}, {x1, 0, z0}, {x1, 0, z1}, {x0, 0, z1}}, tag);
    };
    addFloor(0, 0, 9, 20, "ground");
    addFloor(11, 0, 20, 20, "ground");
    // A tag's label says what a bot has to do there, and its smart-object id which of the game's doors it is.
    addFloor(9, 2, 11, 4, {"door", "open", kLockedDoor});
    addFloor(9, 9, 11, 11, "ground");
    addFloor(9, 16, 11, 18, {"door", "open", 2});
    return tutorial::Check(builder.Build());
}

}  // namespace

int main() {
    wend::World world;
    wend::Database& database = world.CreateDatabase(MakeHouse());
    const wend::Bot guard =
        tutorial::Check(world.AddBot({.position = {2, 0, 3},
                                      .profile = std::make_shared<wend::NavigationProfile<Guard>>(),
                                      .updatesPosition = true}));

    // [navigator]
    wend::Navigator navigator(guard);
    navigator.SetHandler("open", [](wend::Navigator& /*self*/, const wend::PathStep& step, float elapsed) {
        if (step.subject.smartObjectId == kLockedDoor) return wend::StepOutcome::Refused;
        return elapsed < 1 ? wend::StepOutcome::Working : wend::StepOutcome::Done;  // It takes a second.
    });
    bool isOver = false;
    navigator.SetOnFinished([&](wend::Navigator& /*self*/) { isOver = true; });
    const wend::Status ordered = navigator.MoveTo({18, 0, 3});
    // [/navigator]
    tutorial::Check(ordered);

    // World::Update() drives the navigator. The recorder is only here to show what happened.
    wend::ReplayRecorder recorder;
    constexpr float kTick = 0.05F;
    wend::NavigatorState shown = wend::NavigatorState::Idle;
    for (int tick = 0; tick < 1000 && !isOver; ++tick) {
        if (tick == 120)
            tutorial::Check(database.AddTagVolume({wend::Prism::FromBox({{9, -1, 8}, {11, 1, 12}}), "fire"}));
        tutorial::Check(world.Update(kTick));
        // [record]
        tutorial::Check(recorder.BeginFrame(static_cast<float>(tick) * kTick, database));
        tutorial::Check(recorder.RecordBot(guard, {.name = "night guard", .profile = "guard"}));
        // [/record]
        if (navigator.GetState() == shown) continue;
        shown = navigator.GetState();
        std::printf("%6.2f s  %-9s at %.1f, %.1f\n", static_cast<float>(tick) * kTick, ToString(shown),
                    guard.GetPosition().x, guard.GetPosition().z);
    }
    tutorial::Check(navigator.GetState() == wend::NavigatorState::Arrived, "the guard arrives");
    tutorial::Show("New plans: for the lock, and for the fire", navigator.GetReplanCount(), 2);
    tutorial::Check(recorder.Save("navigator.html"));
    std::puts("Wrote navigator.html");

    // [fallback]
    navigator.SetPlanner(wend::MakeFallbackPlanner(wend::MakeDirectPlanner(), wend::MakeNavMeshPlanner()));
    // [/fallback]
    tutorial::Check(navigator.MoveTo({50, 0, 3}));
    tutorial::Check(world.Update(kTick));
    tutorial::Check(navigator.GetState() == wend::NavigatorState::Failed, "nothing leads outside the house");
    std::printf("To a goal outside: %s\n", navigator.GetReason().c_str());
}
