#include "support/passages/level_layout.h"

#include <algorithm>

#include "wend/database/database.h"
#include "wend/query/random_point_query.h"
#include "wend/query/reachability_query.h"

namespace wend::test::passages {
namespace {

constexpr double kSquareMetresPerBot = 2;
constexpr std::size_t kPointsPerBot = 10;

std::vector<Vec3f> DrawPoints(const Database& database, std::size_t count, std::uint64_t seed) {
    RandomPointQuery<> query;
    query.BindToDatabase(&database);
    query.SetCount(count);
    query.Initialize(seed);
    query.PerformQueryBlocking();
    return {query.GetPoints().begin(), query.GetPoints().end()};
}

}  // namespace

CrowdLayout MakeLevelLayout(const NavData& navData, std::size_t count, std::uint64_t seed) {
    count = std::min(count, static_cast<std::size_t>(navData.ComputeArea() / kSquareMetresPerBot));
    const Database database(navData);
    const BotSettings body;
    const std::vector<Vec3f> ends = DrawPoints(database, kPointsPerBot * count, 2 * seed + 1);
    ReachabilityQuery<> reach;
    reach.BindToDatabase(&database);
    Spots starts(0.05F);
    Spots goals(0.4F);
    CrowdLayout layout{.navData = navData};
    float longest = 0;
    for (const Vec3f start : DrawPoints(database, kPointsPerBot * count, 2 * seed)) {
        if (layout.walkers.size() == count) break;
        if (!starts.IsFree(start, body.radius)) continue;
        const auto goal = std::ranges::find_if(ends, [&](Vec3f end) {
            if (!goals.IsFree(end, body.radius)) return false;
            reach.Initialize(start, end);
            reach.PerformQueryBlocking();
            return reach.GetResult() == PathResult::Found;
        });
        if (goal == ends.end()) continue;
        starts.Take(start, body.radius);
        goals.Take(*goal, body.radius);
        if (const auto path = FindPath(database, start, *goal)) longest = std::max(longest, path->Length());
        layout.walkers.push_back(
            {.start = start, .goal = *goal, .hasNavigator = layout.walkers.size() % 2 == 1});
    }
    layout.description = std::to_string(layout.walkers.size()) + " bots on " +
                         std::to_string(std::lround(navData.ComputeArea())) + " square metres";
    // All may have to take turns at one door.
    layout.secondsAllowed = 60 + 3 * longest / body.maxSpeed + 3 * static_cast<double>(layout.walkers.size());
    return layout;
}

}  // namespace wend::test::passages
