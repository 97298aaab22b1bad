// A small game against the installed package. Three guards answer an alarm on the roof: Ada has the key to
// the red door, Bram finds one later, and Cleo has none. A fire breaks out while they run.
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <memory>
#include <string>

#include "wend/bot/signals.h"
#include "wend/profiles/key_holder.h"
#include "wend/wend.h"

namespace {

constexpr float kTick = 1.0F / 30;
constexpr wend::Vec3f kAlarm{27, 3, 8};
constexpr wend::Box3f kFire{{4, -1, 3}, {7, 1, 7}};

template <class Outcome>
void Check(const Outcome& outcome, const char* what) {
    if (outcome) return;
    std::fprintf(stderr, "Failed: %s\n", what);
    std::exit(1);
}

struct GuardLogic : wend::profiles::KeyHolder {
    static bool CanTraverseNavTag(UserData* keys, const wend::NavTag& tag) {
        return !tag.Is("fire") && KeyHolder::CanTraverseNavTag(keys, tag);
    }
};

struct Guard {
    std::string name;
    wend::profiles::KeyRing keys{};
    wend::Navigator navigator{};
    int doorsUnlocked = 0;
    int laddersClimbed = 0;
    int burns = 0;
};

/// A yard, a hall behind the red door, and a roof that a ladder leads up to.
void BuildFort(wend::World& world) {
    wend::NavDataBuilder builder;
    builder.AddPolygon({{0, 0, 0}, {10, 0, 0}, {10, 0, 10}, {0, 0, 10}});
    builder.AddPolygon({{10, 0, 4}, {11, 0, 4}, {11, 0, 6}, {10, 0, 6}}, {"door_red", "unlock"});
    builder.AddPolygon({{11, 0, 0}, {20, 0, 0}, {20, 0, 10}, {11, 0, 10}});
    builder.AddPolygon({{20, 3, 0}, {30, 3, 0}, {30, 3, 10}, {20, 3, 10}});
    const wend::Result<wend::NavData> ground = builder.Build();
    Check(ground, "building the fort");
    wend::Database& fort = world.CreateDatabase(*ground);
    const wend::LinkDesc ladder{.from = {19.5F, 0, 2},
                                .to = {20.5F, 3, 2},
                                .tag = "ladder",
                                .traversal = wend::LinkTraversalKind::Ladder,
                                .capacity = 1};
    Check(fort.GetNavGraph().AddLink(ladder), "adding the ladder");
}

void Post(wend::World& world, Guard& guard, wend::Vec3f position) {
    const wend::Result<wend::Bot> bot =
        world.AddBot({.position = position,
                      .profile = std::make_shared<wend::NavigationProfile<GuardLogic>>(),
                      .userData = &guard.keys,
                      .updatesPosition = true});
    Check(bot, "adding a guard");
    bot->GetSignals()->LinkExit.connect(
        [&guard](const wend::BotEvent& /*event*/) { ++guard.laddersClimbed; });
    bot->GetSignals()->TagEntered.connect([&guard](const wend::BotEvent& event) {
        if (event.tag->Is("fire")) ++guard.burns;
    });
    guard.navigator = wend::Navigator(*bot);
    guard.navigator.SetHandler(
        "unlock", [&guard](wend::Navigator& /*self*/, const wend::PathStep& /*step*/, float elapsed) {
            if (elapsed < 1) return wend::StepOutcome::Working;
            ++guard.doorsUnlocked;
            return wend::StepOutcome::Done;
        });
    guard.navigator.SetOnFinished([&guard](const wend::Navigator& self) {
        std::printf("%s: %s %s\n", guard.name.c_str(), ToString(self.GetState()), self.GetReason().c_str());
    });
}

bool MadeIt(const Guard& guard) {
    return guard.navigator.GetState() == wend::NavigatorState::Arrived && guard.doorsUnlocked == 1 &&
           guard.laddersClimbed == 1 && guard.burns == 0;
}

}  // namespace

int main() {
    wend::World world;
    BuildFort(world);
    std::deque<Guard> guards;
    Guard& ada = guards.emplace_back(Guard{"Ada"});
    Guard& bram = guards.emplace_back(Guard{"Bram"});
    Guard& cleo = guards.emplace_back(Guard{"Cleo"});
    ada.keys.Add("red");
    Post(world, ada, {1, 0, 5});
    Post(world, bram, {1, 0, 8});
    Post(world, cleo, {1, 0, 1});

    for (int tick = 0; tick < 1800; ++tick) {
        if (tick == 10) {
            const wend::TagVolume fire{wend::Prism::FromBox(kFire), "fire"};
            Check(world.GetDatabase()->AddTagVolume(fire), "lighting the fire");
        }
        if (tick == 60) {
            bram.keys.Add("red");
            bram.navigator.Replan();
        }
        for (Guard& guard : guards) Check(guard.navigator.MoveTo(kAlarm), "the order");
        Check(world.Update(kTick), "the update");
    }

    Check(MadeIt(ada), "Ada gets to the roof");
    Check(MadeIt(bram), "Bram gets to the roof");
    Check(cleo.navigator.GetFailure() == wend::NavigationFailure::Unreachable, "Cleo gives up");
    const wend::Obstructions why = cleo.navigator.GetBot().FindObstructions(kAlarm);
    Check(why.inTheWay.size() == 1 && why.inTheWay[0].tag.Is("door_red"), "the red door is what stops Cleo");
}
