#pragma once

#include <memory>

#include "wend/bot/navigation_profile.h"
#include "wend/data_policies/cost_table.h"

namespace wend::profiles {

/// Does what a CostTable without slope costs says. Given one that has them, queries end in InvalidCost.
struct TableDriven : TraverseLogicWithCostPerNavTag<> {
    /// The table. Null stands for an empty one.
    using UserData = const CostTable;
    /// It works without.
    static constexpr bool kUserDataIsOptional = true;

    /// Looks the tag up.
    static bool CanTraverseNavTag(UserData* table, const NavTag& tag, float* costMultiplier) {
        if (table == nullptr) return CostTable().CanTraverse(tag, costMultiplier);
        if (table->GetSlopeCosts().IsNone()) return table->CanTraverse(tag, costMultiplier);
        *costMultiplier = 0;
        return true;
    }
    /// Looks the link up.
    static bool CanTraverseNavGraphEdge(UserData* table, NavGraphEdge link, float* costMultiplier) {
        return table != nullptr ? table->CanTraverse(link, costMultiplier)
                                : CostTable().CanTraverse(link, costMultiplier);
    }
};

/// Does what any CostTable says. It is slower than TableDriven, since it looks at every triangle's slope.
struct TableDrivenOnSlopes : TableDriven {
    /// Looks the tag up.
    static bool CanTraverseNavTag(UserData* table, const NavTag& tag, float* costMultiplier) {
        return table != nullptr ? table->CanTraverse(tag, costMultiplier)
                                : CostTable().CanTraverse(tag, costMultiplier);
    }
    /// Looks the slope up.
    static float GetSlopeCostMultiplier(UserData* table, float risePerMetre) {
        return table != nullptr ? table->GetSlopeCosts().MultiplierOf(risePerMetre) : 1;
    }
};

/// The profile of bots that follow TableDriven.
class TableDrivenProfile : public NavigationProfile<TableDriven> {};
/// The profile of bots that follow TableDrivenOnSlopes.
class TableDrivenOnSlopesProfile : public NavigationProfile<TableDrivenOnSlopes> {};

/// Returns `use(TableDriven())`, or `use(TableDrivenOnSlopes())` if the table has slope costs.
template <class Use>
auto WithPolicyFor(const CostTable& table, const Use& use) {
    return table.GetSlopeCosts().IsNone() ? use(TableDriven()) : use(TableDrivenOnSlopes());
}

/// A profile with the policy that suits the table as it is now. The table must outlive its bots.
inline std::shared_ptr<const NavigationProfileBase> MakeProfileFor(const CostTable* table) {
    if (table != nullptr && !table->GetSlopeCosts().IsNone())
        return std::make_shared<NavigationProfile<TableDrivenOnSlopes>>(table);
    return std::make_shared<NavigationProfile<TableDriven>>(table);
}

}  // namespace wend::profiles
