#pragma once

#include <map>
#include <memory>
#include <string>

#include "wend/bot/navigation_profile.h"
#include "wend/data_policies/cost_table.h"

namespace wend::playground {

/// The costs that the page sets.
struct Policy {
    std::map<std::string, float> multipliers;  ///< By the name of the tag. Infinity forbids.
    profiles::SlopeCosts slopes;
};

/// The profile that follows `policy`, or the reason why a cost is invalid.
Result<std::shared_ptr<const NavigationProfileBase>> MakeProfile(const Policy& policy);

}  // namespace wend::playground
