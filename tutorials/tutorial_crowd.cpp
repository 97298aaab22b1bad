// A crowd: two groups cross a street from opposite sides. They avoid each other, and since their policy
// forbids the street, they do so without leaving the crosswalk.

#include <algorithm>
#include <vector>

#include "tutorial.h"
#include "wend/wend.h"

using tutorial::Check;

namespace {

struct KeepsOffTheStreet : wend::SimpleTraverseLogic<> {
    static bool CanTraverseNavTag(void* /*userData*/, const wend::NavTag& tag) { return !tag.Is("street"); }
};

wend::NavData MakeCrossing() {
    wend::NavDataBuilder builder;
    builder.AddPolygon({{-20, 0, -10}, {20, 0, -10}, {20, 0, 10}, {-20, 0, 10}});
    builder.PaintTag(wend::Prism::FromBox({{-3, -1, -10}, {3, 1, 10}}), "street");
    builder.PaintTag(wend::Prism::FromBox({{-3, -1, -2}, {3, 1, 2}}), "crosswalk");
    return Check(builder.Build());
}

/// Thirty places on each pavement.
std::vector<wend::Vec3f> Starts() {
    std::vector<wend::Vec3f> starts;
    for (const float x : {-12.0F, -10.0F, -8.0F, 8.0F, 10.0F, 12.0F}) {
        for (int row = 0; row < 10; ++row) starts.push_back({x, 0, 1.5F * static_cast<float>(row) - 7});
    }
    return starts;
}

}  // namespace

int main() {
    // [crowd]
    wend::World world({.threads = 2});  // Any number of threads gives the same bits.
    world.CreateDatabase(MakeCrossing());
    const auto walker = std::make_shared<wend::NavigationProfile<KeepsOffTheStreet>>();
    std::vector<wend::Bot> bots;
    for (const wend::Vec3f start : Starts()) {
        const wend::Bot bot =
            Check(world.AddBot({.position = start, .profile = walker, .updatesPosition = true}));
        Check(bot.RequestPath({-1.5F * start.x, 0, start.z}));  // Queued, and planned within the budget.
        bots.push_back(bot);
    }
    // [/crowd]

    const auto hasArrived = [](const wend::Bot& bot) { return bot.GetState() == wend::BotState::Arrived; };
    float nearest = HUGE_VALF;
    int ticks = 0;
    for (; ticks < 2400 && !std::ranges::all_of(bots, hasArrived); ++ticks) {
        Check(world.Update(0.05F));
        for (const wend::Bot& bot : bots) {
            const wend::Vec3f at = bot.GetPosition();
            Check(std::fabs(at.x) > 2.998F || std::fabs(at.z) < 2.002F, "nobody steps onto the street");
            if (bot != bots[0]) nearest = std::min(nearest, wend::Distance(at, bots[0].GetPosition()));
        }
    }
    Check(std::ranges::all_of(bots, hasArrived), "all arrive");
    Check(nearest > 0.8F * 0.8F, "nobody overlaps the first bot by a fifth of their radii");
    std::printf("%zu bots crossed in %.1f s\n", bots.size(), ticks * 0.05);
}
