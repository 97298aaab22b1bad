#pragma once

#include "wend/bot/navigation_profile.h"
#include "wend/database/threat_cost_map.h"

namespace wend::profiles {

/// Keeps away from threats: each triangle costs what a ThreatCostMap says. Without a map, all cost 1.
struct Stealth : TraverseLogicWithCostPerTriangle<> {
    /// The map, bound to the database that is searched.
    using UserData = const ThreatCostMap;
    /// It works without.
    static constexpr bool kUserDataIsOptional = true;

    /// Reads the map.
    static bool CanTraverseNavTriangle(UserData* threats, NavTriangle triangle, float* costMultiplier) {
        if (threats != nullptr) *costMultiplier = threats->GetCostMultiplier(triangle);
        return true;
    }
    /// Takes the bound from the map, which spares each search a look at every triangle.
    static float GetHeuristicFromDistanceToDest(UserData* threats, float distance) {
        return threats != nullptr ? distance * threats->GetLeastCostMultiplier() : distance;
    }
};

/// The profile of bots that follow Stealth.
class StealthProfile : public NavigationProfile<Stealth> {};

}  // namespace wend::profiles
