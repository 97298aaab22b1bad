#include "bench/support/path_quality.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "bench/support/require.h"
#include "support/oracle/oracle.h"

namespace wend::bench {
namespace {

// These meshes are large, and their triangles are small beside the trips.
constexpr test::oracle::Thoroughness kThoroughness{
    .piecesPerEdge = 2, .rounds = 3, .rivalsPerRound = 2, .margin = 0.03};

}  // namespace

void CopyPositions(const Path& path, Polyline& polyline) {
    polyline.resize(path.Points().size());
    for (std::size_t index = 0; index < polyline.size(); ++index)
        polyline[index] = path.Points()[index].position;
}

const PathJudge& PathJudge::Of(const Workload& workload) {
    static std::map<const Workload*, PathJudge> made;
    const auto found = made.find(&workload);
    return found != made.end() ? found->second : made.emplace(&workload, PathJudge(workload)).first->second;
}

PathJudge::PathJudge(const Workload& workload) : ground_(test::oracle::Ground::Of(workload.navData)) {
    for (const NavTag& tag : ground_.Tags()) rules_.multipliers.push_back(workload.costs.Of(tag));
    std::optional<test::oracle::Oracle> oracle;
    for (const Trip& trip : workload.trips) {
        if (trip.bestCost == 0 && !oracle) oracle.emplace(ground_, rules_, kThoroughness);
        bestCosts_.push_back(trip.bestCost > 0 ? trip.bestCost : oracle->BestCost(trip.from, trip.to));
    }
}

void PathJudge::Report(benchmark::State& state, const std::string& name,
                       std::span<const Polyline> answers) const {
    double sum = 0;
    double worst = 0;
    int scored = 0;
    for (std::size_t trip = 0; trip < answers.size(); ++trip) {
        const double cost = CostOf(answers[trip]);
        if (answers[trip].empty() || std::isinf(cost)) {
            state.counters[name + (answers[trip].empty() ? "_partial" : "_invalid")].value += 1;
        } else if (bestCosts_[trip] > 0) {
            Require(bestCosts_[trip] != HUGE_VAL, "the oracle found no route for a trip that has one");
            const double excess = 100 * (cost / bestCosts_[trip] - 1);
            sum += excess;
            worst = std::max(worst, excess);
            ++scored;
        }
    }
    const auto rounded = [](double percent) { return std::round(percent * 1000) / 1000 + 0.0; };
    state.counters[name + "_mean%"] = rounded(sum / scored);
    state.counters[name + "_worst%"] = rounded(worst);
}

double PathJudge::CostOf(const Polyline& polyline) const {
    std::vector<test::oracle::Waypoint> waypoints;
    for (const Vec3f point : polyline) waypoints.push_back({test::oracle::Point::Of(point)});
    return test::oracle::PriceAlongGround(ground_, rules_, waypoints).cost;
}

}  // namespace wend::bench
