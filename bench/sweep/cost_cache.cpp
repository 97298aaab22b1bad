#include "bench/sweep/cost_cache.h"

#include <bit>
#include <optional>
#include <stdexcept>

#include "core/random.h"

namespace wend::test::oracle {
namespace {

struct Fingerprint {
    std::uint64_t bits = 0;

    void Add(double number) { bits = detail::Random(bits ^ std::bit_cast<std::uint64_t>(number)).Next(); }
    void Add(Point p) {
        for (const double number : {p.x, p.y, p.z}) Add(number);
    }
};

Fingerprint FingerprintOf(const TrialWorld& world) {
    Fingerprint print;
    for (const auto& [corners, tag] : world.ground.Triangles()) {
        for (const Point corner : corners) print.Add(corner);
        print.Add(world.rules.multipliers[tag]);
        print.Add(static_cast<double>(tag));
    }
    for (const Link& link : world.ground.Links()) {
        print.Add(link.from);
        print.Add(link.to);
        print.Add(link.cost * world.rules.multipliers[link.tag]);
    }
    for (const auto& [from, to] : world.rules.noEntry)
        print.Add({static_cast<double>(from), static_cast<double>(to)});
    print.Add({world.rules.uphill, world.rules.downhill});
    return print;
}

}  // namespace

CostCache::CostCache(const std::string& path, const Thoroughness& thoroughness)
    : thoroughness_(thoroughness) {
    if (path.empty()) return;
    std::ifstream earlier(path);
    for (std::uint64_t key = 0, cost = 0; earlier >> key >> cost;) costs_[key] = std::bit_cast<double>(cost);
    file_.open(path, std::ios::app);
    if (!file_) throw std::runtime_error("cannot write " + path);
}

std::vector<double> CostCache::BestCosts(const TrialWorld& world) {
    const Fingerprint ofWorld = FingerprintOf(world);
    std::optional<Oracle> oracle;
    std::vector<double> costs;
    for (const Trip& trip : world.trips) {
        Fingerprint key = ofWorld;
        key.Add(Point::Of(trip.from));
        key.Add(Point::Of(trip.to));
        key.Add(thoroughness_.piecesPerEdge);
        const auto [entry, isNew] = costs_.try_emplace(key.bits);
        if (isNew) {
            if (!oracle) oracle.emplace(world.ground, world.rules, thoroughness_);
            entry->second = oracle->BestCost(trip.from, trip.to);
            file_ << key.bits << ' ' << std::bit_cast<std::uint64_t>(entry->second) << '\n';
        }
        costs.push_back(entry->second);
    }
    file_.flush();
    return costs;
}

}  // namespace wend::test::oracle
