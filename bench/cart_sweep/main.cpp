// Drives seeded cart trips in the town and on Iron Harvest, and compares them with a lattice search over
// headings. It fails if a trip breaks a rule, or fewer than 95% of those that the lattice solves arrive.
//
// usage: wend_cart_sweep [TRIPS [SEED [FOLDER]]]    500 trips on each level by default; FOLDER gets pictures
#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "published/cart_trials.h"
#include "support/public_data.h"
#include "wend/debug/svg_picture.h"

namespace {

using wend::test::CartLevel;
using wend::test::CartTally;

double Quantile(std::vector<double> values, double share) {
    if (values.empty()) return 0;
    std::ranges::sort(values);
    return values[static_cast<std::size_t>(share * static_cast<double>(values.size() - 1))];
}

bool Report(const char* name, const CartTally& tally) {
    std::printf("%s: %d trips, %d arrived; the lattice solves %d, and %d of those arrived\n", name,
                tally.trips, tally.arrived, tally.solvable, tally.solvedAndArrived);
    for (const auto& [failure, count] : tally.failures)
        std::printf("  %d failed with %s\n", count, failure.c_str());
    std::printf("  tightest turn %.4f of the turning radius; least room %.3f m\n", tally.tightestShare,
                tally.leastRoom);
    std::printf("  length over that of a walker's route: median %.3f, 90%% %.3f\n",
                Quantile(tally.stretches, 0.5), Quantile(tally.stretches, 0.9));
    std::printf("  ms to plan: median %.2f, 90%% %.2f, 99%% %.1f, most %.1f\n",
                Quantile(tally.planMillis, 0.5), Quantile(tally.planMillis, 0.9),
                Quantile(tally.planMillis, 0.99), Quantile(tally.planMillis, 1));
    for (const std::string& miss : tally.misses) std::printf("  missed: %s\n", miss.c_str());
    for (const std::string& fault : tally.faults) std::printf("  FAULT, %s\n", fault.c_str());
    return tally.faults.empty() && tally.solvedAndArrived >= 0.95 * tally.solvable;
}

}  // namespace

int main(int count, char** arguments) {
    const long trips = count > 1 ? std::strtol(arguments[1], nullptr, 10) : 500;
    const std::uint64_t seed = count > 2 ? std::strtoull(arguments[2], nullptr, 10) : 1;
    if (trips <= 0 || trips > 1'000'000 || count > 4) {
        std::fputs("usage: wend_cart_sweep [TRIPS [SEED [FOLDER]]]\n", stderr);
        return 2;
    }
    bool holds = true;
    for (const auto& [level, name] :
         {std::pair(CartLevel::Town, "town"), {CartLevel::IronHarvest, "iron_harvest"}}) {
        if (level == CartLevel::IronHarvest && !wend::test::HasPublicData()) {
            std::puts("iron_harvest: skipped, since the public data is absent");
            continue;
        }
        wend::SvgPicture picture;
        holds &= Report(name, RunCartTrials(level, static_cast<int>(trips), seed, SIZE_MAX,
                                            count > 3 ? &picture : nullptr));
        const wend::Status saved =
            count > 3 ? picture.Save(std::string(arguments[3]) + "/" + name + ".svg") : wend::Status();
        if (!saved) std::fprintf(stderr, "%s\n", saved.GetError().message.c_str());
        holds &= static_cast<bool>(saved);
    }
    return holds ? 0 : 1;
}
