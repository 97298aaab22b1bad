// How well a path's stated length foretells the distance that a lone bot walks.

#include <algorithm>
#include <cmath>

#include "bench/support/require.h"
#include "bench/support/timing.h"
#include "bench/support/workload.h"
#include "wend/world/world.h"

namespace wend::bench {
namespace {

struct Walked {
    double stated = 0;
    double distance = 0;  ///< In space, with the last step to the goal that arriving spares the bot.
    bool hasArrived = false;
};

Walked WalkAlone(World& world, const Trip& trip) {
    constexpr float kTick = 1.0F / 30;
    const Bot bot = Require(world.AddBot({.position = trip.from, .updatesPosition = true}));
    Require(bot.RequestPathBlocking(trip.to) == PathResult::Found, "a bot found no path");
    Walked walked{bot.GetPath().Length()};
    const Vec3f goal = bot.GetPath().Points().back().position;
    const double patience = 10 + 4 * walked.stated / bot.GetSettings().maxSpeed;
    for (int tick = 0; tick * kTick < patience && !walked.hasArrived; ++tick) {
        const Vec3f before = bot.GetPosition();
        Require(world.Update(kTick));
        walked.distance += Distance(before, bot.GetPosition());
        walked.hasArrived = bot.GetState() == BotState::Arrived;
    }
    walked.distance += Distance(bot.GetPosition(), goal);
    Require(world.RemoveBot(bot));
    return walked;
}

// The time is that of a whole walk. A gap counts the same whether the walk is longer or shorter.
void MeasureWalks(benchmark::State& state, const Workload& workload) {
    World world;
    world.CreateDatabase(workload.navData);
    std::vector<Walked> walks(workload.trips.size());
    TimeAlone(
        state, walks.size(), [&](std::size_t trip) { walks[trip] = WalkAlone(world, workload.trips[trip]); },
        0);
    state.counters["not_arrived"] =
        static_cast<double>(std::erase_if(walks, [](const Walked& walk) { return !walk.hasArrived; }));
    double sum = 0;
    double worst = 0;
    for (const Walked& walk : walks) {
        const double gap = 100 * std::fabs(walk.distance / walk.stated - 1);
        sum += gap;
        worst = std::max(worst, gap);
    }
    state.counters["gap_mean%"] = sum / static_cast<double>(walks.size());
    state.counters["gap_worst%"] = worst;
}

[[maybe_unused]] const bool kHasWalkCases = [] {
    for (const std::string& name : PlainWorkloads()) {
        if (name != "terrain" && name != "undulating_baked") continue;
        RegisterCase("walk/" + name,
                     [name](benchmark::State& state) { MeasureWalks(state, GetWorkload(name)); });
    }
    return true;
}();

}  // namespace
}  // namespace wend::bench
