#pragma once

#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include "scene/scene.h"
#include "wend/query/reachability_query.h"

namespace wend::detail {

struct TripEnds {
    Vec3f from;
    Vec3f to;
};

/// Finds starts and goals for the crowds of one scene: on allowed ground, joined to each other where that can
/// be had, and clear of other starts and goals while there is room.
class CrowdPlacer {
public:
    /// `search` has the database, and the crowd's policy and body. Refuses a box that holds no allowed ground
    /// that the body fits. Vehicles are put a body's radius from any border, if there is room.
    std::vector<TripEnds> Place(const SceneBots& bots, ReachabilityQueryBase& search, bool areVehicles);

private:
    /// Points that lie at least a body's width apart, in squares of that width.
    class Spots {
    public:
        [[nodiscard]] bool IsFree(Vec3f point, float width) const;
        void Take(Vec3f point, float width);

    private:
        std::unordered_multimap<std::uint64_t, Vec3f> bySquare_;
    };

    /// By the width of the bodies.
    std::map<float, Spots> starts_;
    std::map<float, Spots> goals_;
};

}  // namespace wend::detail
