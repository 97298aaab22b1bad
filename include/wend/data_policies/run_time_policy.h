#pragma once

#include <functional>
#include <memory>

#include "wend/bot/navigation_profile.h"
#include "wend/core/export.h"
#include "wend/data_policies/cost_table.h"

namespace wend::profiles {

/// A policy that is put together while the game runs, as from a script: a table, callbacks, or both.
///
/// Each callback may be empty. The multipliers of the table and of the callbacks are multiplied, and no
/// callback is asked about what is forbidden already. Callbacks keep to the rules of any policy: they only
/// read, and may be called on several threads at once.
struct RunTimePolicy {
    CostTable table{};  ///< It is asked first.
    /// For ground and links with this tag. Infinity forbids.
    std::function<float(const NavTag& tag)> priceTag{};
    /// For one link, in the direction in which it would be taken.
    std::function<float(NavGraphEdge link)> priceLink{};
    /// For one triangle. With it, searches run on unmerged triangles.
    std::function<float(NavTriangle triangle)> priceTriangle{};
    /// For ground that rises by this much for each metre in plan. It cannot forbid.
    std::function<float(float risePerMetre)> priceSlope{};
    /// Whether one tag may be entered from another. `at` is the middle of the border, or the end of the link.
    std::function<bool(const NavTag& from, const NavTag& to, Vec3f at)> canEnter{};

    /// True if the table or a callback prices slopes.
    [[nodiscard]] bool PricesSlopes() const { return priceSlope || !table.GetSlopeCosts().IsNone(); }
};

/// @cond INTERNAL
namespace run_time {

// These give their answers through a pointer, since the game's flags may not let a function return infinity.
WEND_API void Price(const RunTimePolicy& policy, const NavTag& tag, float* multiplier);
WEND_API void Price(const RunTimePolicy& policy, NavTriangle triangle, float* multiplier);
WEND_API void Price(const RunTimePolicy& policy, const NavGraphEdge& link, float* multiplier);
WEND_API float PriceSlope(const RunTimePolicy& policy, float risePerMetre);

/// What a policy can do decides how it is searched, so there is one type for each mix. One that lacks what
/// its RunTimePolicy has gained since gives an invalid cost, and so never a wrong answer.
template <bool kChecksTransitions, bool kPricesSlopes>
struct PerTag : TraverseLogicWithCostPerNavTag<> {
    using UserData = const RunTimePolicy;

    static bool CanTraverseNavTag(UserData* policy, const NavTag& tag, float* costMultiplier) {
        const bool suits = !policy->priceTriangle && (kChecksTransitions || !policy->canEnter) &&
                           (kPricesSlopes || !policy->PricesSlopes());
        *costMultiplier = 0;
        if (suits) Price(*policy, tag, costMultiplier);
        return true;
    }
    static bool CanTraverseNavGraphEdge(UserData* policy, NavGraphEdge link, float* costMultiplier) {
        Price(*policy, link, costMultiplier);
        return true;
    }
};

template <bool kChecksTransitions, bool kPricesSlopes>
struct PerTriangle : TraverseLogicWithCostPerTriangle<> {
    using UserData = const RunTimePolicy;

    static bool CanTraverseNavTriangle(UserData* policy, NavTriangle triangle, float* costMultiplier) {
        const bool suits =
            (kChecksTransitions || !policy->canEnter) && (kPricesSlopes || !policy->PricesSlopes());
        *costMultiplier = 0;
        if (suits) Price(*policy, triangle, costMultiplier);
        return true;
    }
    static bool CanTraverseNavGraphEdge(UserData* policy, NavGraphEdge link, float* costMultiplier) {
        Price(*policy, link, costMultiplier);
        return true;
    }
};

template <class Base>
struct WithTransitions : Base {
    using CanEnterNavTagMode = LogicDoUseCanEnterNavTag;

    static bool CanEnterNavTag(const RunTimePolicy* policy, const NavTag& from, const NavTag& to,
                               const Vec3f& at) {
        return !policy->canEnter || policy->canEnter(from, to, at);
    }
};

template <class Base>
struct WithSlopes : Base {
    static float GetSlopeCostMultiplier(const RunTimePolicy* policy, float risePerMetre) {
        return PriceSlope(*policy, risePerMetre);
    }
};

template <template <bool, bool> class Ground, class Use>
auto WithPolicyOn(const RunTimePolicy& policy, const Use& use) {
    if (policy.PricesSlopes()) {
        return policy.canEnter ? use(WithSlopes<WithTransitions<Ground<true, true>>>())
                               : use(WithSlopes<Ground<false, true>>());
    }
    return policy.canEnter ? use(WithTransitions<Ground<true, false>>()) : use(Ground<false, false>());
}

}  // namespace run_time
/// @endcond

/// Returns `use(Logic())`, where `Logic` is the fastest TraverseLogic that does all that `policy` asks for
/// now. Its user data is a `const RunTimePolicy*`. If that has since gained `priceTriangle`, `canEnter` or a
/// price on slopes, queries end in InvalidCost.
template <class Use>
auto WithPolicyFor(const RunTimePolicy& policy, const Use& use) {
    return policy.priceTriangle ? run_time::WithPolicyOn<run_time::PerTriangle>(policy, use)
                                : run_time::WithPolicyOn<run_time::PerTag>(policy, use);
}

/// A profile with that TraverseLogic, which keeps the policy alive. A null policy stands for an empty one.
WEND_API std::shared_ptr<const NavigationProfileBase> MakeProfileFor(
    std::shared_ptr<const RunTimePolicy> policy);

}  // namespace wend::profiles
