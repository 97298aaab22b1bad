#pragma once

#include "wend/bot/navigation_profile.h"
#include "wend/profiles/common_tags.h"

namespace wend::profiles {

/// Keeps to pavements and crosswalks. Roads and water are forbidden, `grass` and `park` cost double, and
/// everything else costs 1.
struct Pedestrian : TraverseLogicWithCostPerNavTag<> {
    /// Forbids roads and water, and prices lawns.
    static bool CanTraverseNavTag(void* /*userData*/, const NavTag& tag, float* costMultiplier) {
        if (tag.Is("grass") || tag.Is("park")) *costMultiplier = 2;
        return !IsRoad(tag) && !IsWater(tag);
    }
};

/// The profile of bots that follow Pedestrian.
class PedestrianProfile : public NavigationProfile<Pedestrian> {};

}  // namespace wend::profiles
