#pragma once

#include "wend/bot/navigation_profile.h"
#include "wend/profiles/common_tags.h"

namespace wend::profiles {

/// Goes anywhere at cost 1, but enters water only from a `ramp`. It may leave the water anywhere.
struct Amphibious : SimpleTraverseLogic<LogicDoUseCanEnterNavTag> {
    /// Refuses the step from a bank into water.
    static bool CanEnterNavTag(void* /*userData*/, const NavTag& from, const NavTag& to,
                               const Vec3f& /*at*/) {
        return !IsWater(to) || IsWater(from) || from.Is("ramp");
    }
};

/// The profile of bots that follow Amphibious.
class AmphibiousProfile : public NavigationProfile<Amphibious> {};

}  // namespace wend::profiles
