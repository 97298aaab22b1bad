#include "wend/data_policies/run_time_policy.h"

#include <cmath>
#include <utility>

#include "wend/core/detail/memory.h"

namespace wend::profiles {
namespace {

/// An invalid multiplier stays as it is, so that two negative ones never make a valid one.
template <class Price, class Subject>
float Times(float cost, const Price& price, const Subject& subject) {
    return price && cost > 0 && cost < HUGE_VALF ? cost * price(subject) : cost;
}

template <class Logic>
class OwningProfile final : public NavigationProfile<Logic> {
public:
    explicit OwningProfile(std::shared_ptr<const RunTimePolicy> policy)
        : NavigationProfile<Logic>(policy.get()), policy_(std::move(policy)) {}

private:
    std::shared_ptr<const RunTimePolicy> policy_;
};

}  // namespace

void run_time::Price(const RunTimePolicy& policy, const NavTag& tag, float* multiplier) {
    *multiplier = Times(policy.table.CostOf(tag), policy.priceTag, tag);
}

void run_time::Price(const RunTimePolicy& policy, NavTriangle triangle, float* multiplier) {
    Price(policy, triangle.GetNavTag(), multiplier);
    *multiplier = Times(*multiplier, policy.priceTriangle, triangle);
}

void run_time::Price(const RunTimePolicy& policy, const NavGraphEdge& link, float* multiplier) {
    *multiplier =
        Times(Times(policy.table.CostOf(link), policy.priceTag, link.GetNavTag()), policy.priceLink, link);
}

float run_time::PriceSlope(const RunTimePolicy& policy, float risePerMetre) {
    return Times(policy.table.GetSlopeCosts().MultiplierOf(risePerMetre), policy.priceSlope, risePerMetre);
}

std::shared_ptr<const NavigationProfileBase> MakeProfileFor(std::shared_ptr<const RunTimePolicy> policy) {
    if (!policy) policy = detail::MakeShared<RunTimePolicy>();
    return WithPolicyFor(*policy, [&](auto logic) -> std::shared_ptr<const NavigationProfileBase> {
        return detail::MakeShared<OwningProfile<decltype(logic)>>(policy);
    });
}

}  // namespace wend::profiles
