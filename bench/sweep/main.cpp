// Judges Wend's routes on many seeded worlds against the oracle.

#include <algorithm>
#include <cstdio>
#include <exception>

#include "bench/sweep/cost_cache.h"
#include "bench/sweep/options.h"
#include "bench/sweep/tally.h"

namespace wend::test::oracle {
namespace {

constexpr std::size_t kTripsPerWorld = 20;

/// One way of asking, with its tallies for the present family and for all.
struct Setting {
    std::string name;
    float tolerance = 0;
    Tally ofFamily;
    Tally ofAll;
};

void PrintPolyline(const TrialWorld& world, std::span<const Waypoint> polyline) {
    for (const auto& [at, takesLink] : polyline) {
        std::printf("    %11.4f %9.4f %11.4f %s", at.x, at.y, at.z, takesLink ? " link" : "");
        for (const std::size_t triangle : world.ground.Under(at, kSlack))
            std::printf(" t%zu/tag%zu", triangle, world.ground.Triangles()[triangle].tag);
        std::puts("");
    }
}

void PrintOracle(const TrialWorld& world, const Trip& trip, const Thoroughness& thoroughness) {
    std::printf("%zu triangles, %zu links, uphill %g, downhill %g, multipliers",
                world.ground.Triangles().size(), world.ground.Links().size(), world.rules.uphill,
                world.rules.downhill);
    for (const double multiplier : world.rules.multipliers) std::printf(" %g", multiplier);
    for (const auto& [from, to] : world.rules.noEntry) std::printf(", no entry from %zu to %zu", from, to);
    const Route route =
        Oracle(world.ground, world.rules, thoroughness).BestRoute(Point::Of(trip.from), Point::Of(trip.to));
    std::printf("\n  oracle: %.5f\n", route.cost);
    PrintPolyline(world, route.polyline);
}

class Sweep {
public:
    explicit Sweep(const Options& options) : options_(options), cache_(options.cache, options.thoroughness) {
        if (options.query == QueryKind::Path) {
            settings_ = {{"0.02", 0.02F}, {"0", 0}};
        } else {
            settings_ = {{std::string(kQueryNames[static_cast<std::size_t>(options.query)])}};
        }
    }

    void Run() {
        Tally::PrintHeading();
        if (options_.family) {
            RunFamily(*options_.family, options_.trips);
            return;
        }
        const std::size_t count = kFamilyNames.size();
        for (std::size_t family = 0; family < count; ++family)
            RunFamily(static_cast<Family>(family), (options_.trips + family) / count);
        for (const Setting& setting : settings_) setting.ofAll.Print("all", setting.name);
    }

private:
    void RunFamily(Family family, std::size_t trips) {
        if (options_.trip) {
            RunWorld(family, options_.seed, *options_.trip, *options_.trip + 1);
        } else {
            for (std::size_t done = 0; done < trips; done += kTripsPerWorld)
                RunWorld(family, options_.seed + done / kTripsPerWorld, 0,
                         std::min(kTripsPerWorld, trips - done));
        }
        for (Setting& setting : settings_)
            std::exchange(setting.ofFamily, {})
                .Print(std::string(kFamilyNames[static_cast<std::size_t>(family)]), setting.name);
    }

    void RunWorld(Family family, std::uint64_t seed, std::size_t firstTrip, std::size_t endTrip) {
        const TrialWorld world = MakeTrialWorld(family, seed, endTrip);
        const std::vector<double> bestCosts = cache_.BestCosts(world);
        const std::unique_ptr<Subject> subject = Subject::Make(world, seed);
        for (std::size_t trip = firstTrip; trip < endTrip; ++trip) {
            if (options_.isVerbose) PrintOracle(world, world.trips[trip], options_.thoroughness);
            for (Setting& setting : settings_) {
                const Answer answer =
                    subject->Ask(QuestionFor(options_.query, trip, setting.tolerance, bestCosts[trip]));
                const Verdict verdict = Judge(world, *subject, world.trips[trip], answer, bestCosts[trip]);
                setting.ofFamily.Add(verdict, answer.seconds,
                                     std::to_string(seed) + ":" + std::to_string(trip));
                setting.ofAll.Add(verdict, answer.seconds,
                                  std::string(kFamilyNames[static_cast<std::size_t>(family)]));
                if (!options_.isVerbose) continue;
                std::printf("  wend (%s): %s, stated %.5f, quoted %.5f, along the ground %.5f\n",
                            setting.name.c_str(), ToString(answer.result), answer.path.Cost(),
                            answer.quotedCost, verdict.groundCost);
                PrintPolyline(world, WaypointsOf(answer.path));
            }
        }
    }

    const Options& options_;
    CostCache cache_;
    std::vector<Setting> settings_;
};

}  // namespace
}  // namespace wend::test::oracle

int main(int count, char** words) {
    namespace oracle = wend::test::oracle;
    try {
        const oracle::Options options = oracle::ParseOptions({words + 1, words + count});
        if (options.wantsHelp) {
            oracle::PrintUsage();
        } else {
            oracle::Sweep(options).Run();
        }
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "wend_sweep: %s\n", error.what());
        return 2;
    }
}
