#pragma once

#include "wend/bot/navigation_profile.h"
#include "wend/profiles/common_tags.h"

namespace wend::profiles {

/// Drives on roads, and on the `crosswalk` and `bridge` that interrupt them. It takes no link.
struct Vehicle : SimpleTraverseLogic<> {
    /// Allows only what can be driven on.
    static bool CanTraverseNavTag(void* /*userData*/, const NavTag& tag) {
        return IsRoad(tag) || tag.Is("crosswalk") || tag.Is("bridge");
    }
    /// Refuses every link, even one that is tagged as a road.
    static bool CanTraverseNavGraphEdge(void* /*userData*/, NavGraphEdge /*edge*/,
                                        float* /*costMultiplier*/) {
        return false;
    }
};

/// The profile of bots that follow Vehicle. They drive curves, and cannot turn on the spot.
class VehicleProfile : public NavigationProfile<Vehicle> {
public:
    /// In metres, for a bot that sets no BotSettings::turnRadius. It is that of a small car's centre.
    static constexpr float kTurnRadius = 4;

    /// Gives its bots that turning radius.
    void ConfigureFollower(FollowerSettings& settings) const override { settings.turnRadius = kTurnRadius; }
};

}  // namespace wend::profiles
