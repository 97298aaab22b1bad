#include "policy.h"

#include "wend/data_policies/run_time_policy.h"

namespace wend::playground {

Result<std::shared_ptr<const NavigationProfileBase>> MakeProfile(const Policy& policy) {
    // A table guards against overflow, and the C++ that the page shows does not.
    constexpr float kMost = detail::kGreatestSlopeMultiplier;
    if (policy.slopes.uphill > kMost || policy.slopes.downhill > kMost)
        return Error{ErrorCode::InvalidCost, "uphill and downhill must be at most a million"};
    const auto rules = std::make_shared<profiles::RunTimePolicy>();
    // A table forbids safe areas unless it prices them. Here they are a tag like any other.
    Status status = rules->table.SetCost(profiles::CostTable::kSafeArea, 1);
    for (const auto& [name, multiplier] : policy.multipliers) {
        if (status) status = rules->table.SetCost(name, multiplier);
    }
    if (status) status = rules->table.SetSlopeCosts(policy.slopes);
    if (!status) return status.GetError();
    return profiles::MakeProfileFor(rules);
}

}  // namespace wend::playground
