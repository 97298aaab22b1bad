#pragma once

#include <cstdint>
#include <fstream>
#include <string>
#include <unordered_map>

#include "support/oracle/oracle.h"
#include "support/oracle/trial_worlds.h"

namespace wend::test::oracle {

/// The oracle's costs, kept in a file between runs. They are keyed by the ground, the rules and the trip, so
/// a changed generator never reads a stale cost. After a change to the oracle, delete the file.
class CostCache {
public:
    /// With an empty path it keeps nothing. Throws if the file cannot be written.
    CostCache(const std::string& path, const Thoroughness& thoroughness);

    /// The best cost of each of the world's trips.
    std::vector<double> BestCosts(const TrialWorld& world);

private:
    Thoroughness thoroughness_;
    std::unordered_map<std::uint64_t, double> costs_;
    std::ofstream file_;
};

}  // namespace wend::test::oracle
