#pragma once

#include <string>
#include <vector>

#include "bench/support/tag_costs.h"
#include "wend/navdata/nav_data.h"

namespace wend::bench {

struct Trip {
    Vec3f from;
    Vec3f to;
    double bestCost = 0;  ///< Published, or best known. Zero if there is none.
};

/// A mesh, its costs, and questions to ask of it.
struct Workload {
    NavData navData;
    TagCosts costs;
    std::vector<Trip> trips;
};

/// The workloads on which all ground costs the same: `rooms` and `terrain`, and with the public data
/// `iron_harvest`, `aurora` and three baked levels.
std::vector<std::string> PlainWorkloads();
/// Those with costs: `rooms_painted`, and with the public data `iron_harvest_painted`, `aurora_painted`
/// and `dustwallowkeys_swamp4`.
std::vector<std::string> WeightedWorkloads();

/// One of those, or `forest`. Made on first use, and kept.
const Workload& GetWorkload(const std::string& name);

/// Seeded segments that start anywhere on the ground and run up to `longest` metres in any direction.
std::vector<Trip> RandomSegments(const NavData& navData, std::size_t count, float longest);

}  // namespace wend::bench
