// A squad and a horde: two soldiers keep their places behind a captain, through a gate that is narrower than
// their formation. A horde then closes in on the captain from all sides.

#include <algorithm>
#include <vector>

#include "tutorial.h"
#include "wend/wend.h"

using tutorial::Check;

namespace {

constexpr float kTick = 1.0F / 30;

/// A field with a wall across it, and a gate of 2 m in that.
wend::NavData MakeField() {
    wend::NavDataBuilder builder;
    builder.AddPolygon({{0, 0, -15}, {60, 0, -15}, {60, 0, 15}, {0, 0, 15}});
    builder.CutHole(wend::Prism::FromBox({{24, -1, -16}, {26, 1, -1}}));
    builder.CutHole(wend::Prism::FromBox({{24, -1, 1}, {26, 1, 16}}));
    return Check(builder.Build());
}

wend::Bot AddBot(wend::World& world, wend::Vec3f position, float maxSpeed) {
    return Check(
        world.AddBot({.position = position, .settings = {.maxSpeed = maxSpeed}, .updatesPosition = true}));
}

bool HaveArrived(const std::vector<wend::Navigator>& group) {
    return std::ranges::all_of(group, [](const wend::Navigator& member) {
        return member.GetState() == wend::NavigatorState::Arrived;
    });
}

}  // namespace

int main() {
    wend::World world;
    world.CreateDatabase(MakeField());
    const wend::Bot captain = AddBot(world, {5, 0, 0}, 1.5F);
    Check(captain.RequestPath({45, 0, 0}));

    // [squad]
    const auto leader = [captain] {
        return std::optional(wend::Navigator::Pose{captain.GetPosition(), captain.GetOutput().facing});
    };
    std::vector<wend::Navigator> squad;
    for (const float side : {-2.0F, 2.0F}) {
        squad.emplace_back(AddBot(world, {1, 0, side}, 3));  // Faster than the captain, so as to catch up.
        Check(squad.back().Follow(leader, {-1.5F, side}));   // 1.5 m behind, and 2 m to one side.
    }
    // [/squad]

    for (int tick = 0; tick < 1200; ++tick) {
        Check(world.Update(kTick));
        const float x = captain.GetPosition().x;
        if ((x < 10 || x > 20) && (x < 36 || x > 44)) continue;
        Check(HaveArrived(squad), "the squad is in its places, before the gate and after it");
        for (const wend::Navigator& soldier : squad) {
            const float speed = wend::Length(soldier.GetBot().GetOutput().velocity);
            Check(std::fabs(speed - 1.5F) < 0.15F, "a soldier marches at the captain's pace");
        }
    }
    Check(captain.GetState() == wend::BotState::Arrived && HaveArrived(squad), "the squad gets there");

    // [horde]
    constexpr std::uint32_t kHordeSize = 12;
    const auto prey = [captain] { return std::optional(captain.GetPosition()); };
    std::vector<wend::Navigator> horde;
    for (std::uint32_t index = 0; index < kHordeSize; ++index) {
        horde.emplace_back(AddBot(world, {58, 0, static_cast<float>(index) - 6}, 2));
        Check(horde.back().Surround(prey, 5, index, kHordeSize));
    }
    // [/horde]

    int ticks = 0;
    for (; ticks < 1200 && !HaveArrived(horde); ++ticks) Check(world.Update(kTick));
    for (const wend::Navigator& member : horde) {
        const float distance = wend::Distance(member.GetBot().GetPosition(), captain.GetPosition());
        Check(std::fabs(distance - 5) < 0.3F && !member.IsPartial(), "the horde stands on the ring");
    }
    std::printf("the ring closed in %.1f s\n", static_cast<float>(ticks) * kTick);
}
