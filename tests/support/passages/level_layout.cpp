#include "support/passages/level_layout.h"

#include <algorithm>

#include "wend/database/database.h"
#include "wend/query/random_point_query.h"
#include "wend/query/reachability_query.h"

namespace wend::test::passages {
namespace {

constexpr double kLeastIslandArea = 25;
constexpr std::size_t kPointsPerBot = 20;

/// A random point, and the number of the island that it lies on.
struct Site {
    Vec3f at{};
    std::size_t island = 0;
};

/// Draws points evenly, and keeps those on islands that are large enough.
std::vector<Site> DrawSites(const Database& database, double area, std::size_t count, std::uint64_t seed) {
    RandomPointQuery<> points;
    points.BindToDatabase(&database);
    points.SetCount(count);
    points.Initialize(seed);
    points.PerformQueryBlocking();
    ReachabilityQuery<> reach;
    reach.BindToDatabase(&database);
    std::vector<Site> sites;
    std::vector<Vec3f> firstOfIsland;
    std::vector<double> islandAreas(count);
    for (const Vec3f point : points.GetPoints()) {
        const auto first = std::ranges::find_if(firstOfIsland, [&](Vec3f other) {
            reach.Initialize(point, other);
            reach.PerformQueryBlocking();
            return reach.GetResult() == PathResult::Found;
        });
        sites.push_back({point, static_cast<std::size_t>(first - firstOfIsland.begin())});
        islandAreas[sites.back().island] += area / static_cast<double>(count);
        if (first == firstOfIsland.end()) firstOfIsland.push_back(point);
    }
    std::erase_if(sites, [&](const Site& site) { return islandAreas[site.island] < kLeastIslandArea; });
    return sites;
}

}  // namespace

CrowdLayout MakeLevelLayout(const NavData& navData, std::size_t count, std::uint64_t seed) {
    const Database database(navData);
    const BotSettings body;
    const std::vector<Site> sites = DrawSites(database, navData.ComputeArea(), kPointsPerBot * count, seed);
    Spots starts(0.05F);
    Spots goals(0.3F);
    CrowdLayout layout{.navData = navData};
    std::vector<Site> ends(sites.rbegin(), sites.rend());
    float longest = 0;
    for (const Site& start : sites) {
        if (layout.walkers.size() == count) break;
        if (!starts.IsFree(start.at, body.radius)) continue;
        const auto goal = std::ranges::find_if(ends, [&](const Site& end) {
            return end.island == start.island && goals.IsFree(end.at, body.radius);
        });
        if (goal == ends.end()) continue;
        const auto path = FindPath(database, start.at, goal->at);
        if (!path) throw std::runtime_error("there is no path between two points of one island");
        longest = std::max(longest, path->Length());
        starts.Take(start.at, body.radius);
        goals.Take(goal->at, body.radius);
        layout.walkers.push_back(
            {.start = start.at, .goal = goal->at, .hasNavigator = layout.walkers.size() % 2 == 1});
    }
    if (layout.walkers.empty()) throw std::runtime_error("the level has no room for a crowd");
    layout.description = std::to_string(layout.walkers.size()) + " bots on " +
                         std::to_string(std::lround(navData.ComputeArea())) + " square metres";
    // All may have to take turns at one door.
    layout.secondsAllowed = 60 + 3 * longest / body.maxSpeed + 3 * static_cast<double>(layout.walkers.size());
    return layout;
}

}  // namespace wend::test::passages
