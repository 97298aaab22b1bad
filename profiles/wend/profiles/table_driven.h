#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "wend/bot/navigation_profile.h"
#include "wend/core/detail/memory.h"
#include "wend/core/result.h"

namespace wend::profiles {

/// What slopes cost. A metre that rises by r for each metre in plan costs 1 + uphill * r times as much, and
/// one that falls 1 + downhill * r.
struct SlopeCosts {
    float uphill = 0;    ///< Finite, and 0 or more.
    float downhill = 0;  ///< Finite, and 0 or more.

    /// True if slopes cost no more than level ground.
    [[nodiscard]] bool IsNone() const { return uphill == 0 && downhill == 0; }
    /// What a policy's GetSlopeCostMultiplier returns. The rise is negative downhill.
    [[nodiscard]] float MultiplierOf(float risePerMetre) const {
        constexpr float kFinite = 1e30F;
        return std::min(1 + (risePerMetre > 0 ? uphill : -downhill) * risePerMetre, kFinite);
    }
};

/// A bot type as data, for designers to tune without a compiler. ReadCostTable() reads one from TOML.
class CostTable {
public:
    /// The name of the tag that marks safe areas.
    static constexpr std::string_view kSafeArea = "safe_area";

    /// Prices the tags of this name. The multiplier is above 0, and infinity forbids.
    Status SetCost(std::string_view tagName, float multiplier) {
        if (!(multiplier > 0)) {
            return Error{ErrorCode::InvalidCost, "the cost of '" + std::string(tagName) +
                                                     "' must be above 0, or infinity to forbid it"};
        }
        const std::uint64_t nameHash = HashTagName(tagName);
        auto row = std::ranges::lower_bound(costs_, nameHash, {}, &Row::nameHash);
        if (row == costs_.end() || row->nameHash != nameHash) row = costs_.insert(row, {nameHash, 1});
        row->multiplier = multiplier;
        return {};
    }
    /// What SetCost() set, if anything.
    [[nodiscard]] std::optional<float> GetCost(std::string_view tagName) const {
        return Find(HashTagName(tagName));
    }

    /// Sets whether it takes links that are jumped, or tagged `jump` or `drop`. It does by default.
    void SetCanJump(bool canJump) { canJump_ = canJump; }
    /// What SetCanJump() set.
    [[nodiscard]] bool GetCanJump() const { return canJump_; }
    /// Sets whether it takes links that are ladders, or tagged `climb` or `ladder`. It does by default.
    void SetCanClimb(bool canClimb) { canClimb_ = canClimb; }
    /// What SetCanClimb() set.
    [[nodiscard]] bool GetCanClimb() const { return canClimb_; }
    /// Switches safe areas on, as they are by default, or off. While on, they are forbidden unless SetCost()
    /// prices them. While off, they are plain ground.
    void SetSafeAreasEnabled(bool enabled) { safeAreasEnabled_ = enabled; }
    /// What SetSafeAreasEnabled() set.
    [[nodiscard]] bool GetSafeAreasEnabled() const { return safeAreasEnabled_; }
    /// Prices slopes. A table that does so needs the policy TableDrivenOnSlopes.
    Status SetSlopeCosts(SlopeCosts costs) {
        for (const float cost : {costs.uphill, costs.downhill}) {
            if (!(cost >= 0 && cost < HUGE_VALF))
                return Error{ErrorCode::InvalidCost, "uphill and downhill must be finite, and 0 or more"};
        }
        slopeCosts_ = costs;
        return {};
    }
    /// What SetSlopeCosts() set.
    [[nodiscard]] SlopeCosts GetSlopeCosts() const { return slopeCosts_; }

    /// The multiplier of a tag: 1 unless the table says otherwise, and infinity if it is forbidden.
    [[nodiscard]] float CostOf(const NavTag& tag) const {
        if (!tag.Is(TagName(kSafeArea))) return Find(tag.GetNameHash()).value_or(1);
        return safeAreasEnabled_ ? GetCost(kSafeArea).value_or(HUGE_VALF) : GetCost("ground").value_or(1);
    }
    /// The same for a link, which is also forbidden if it needs an ability that the bot lacks.
    [[nodiscard]] float CostOf(const NavGraphEdge& link) const {
        const NavTag& tag = link.GetNavTag();
        const bool isJump =
            link.GetTraversal() == LinkTraversalKind::Jump || tag.Is("jump") || tag.Is("drop");
        const bool isClimb =
            link.GetTraversal() == LinkTraversalKind::Ladder || tag.Is("climb") || tag.Is("ladder");
        return (isJump && !canJump_) || (isClimb && !canClimb_) ? HUGE_VALF : CostOf(tag);
    }

private:
    struct Row {
        std::uint64_t nameHash;
        float multiplier;
    };

    [[nodiscard]] std::optional<float> Find(std::uint64_t nameHash) const {
        const auto row = std::ranges::lower_bound(costs_, nameHash, {}, &Row::nameHash);
        return row != costs_.end() && row->nameHash == nameHash ? std::optional(row->multiplier)
                                                                : std::nullopt;
    }

    detail::Vector<Row> costs_;  ///< By hash. Its memory is the game's allocator's.
    SlopeCosts slopeCosts_;
    bool canJump_ = true;
    bool canClimb_ = true;
    bool safeAreasEnabled_ = true;
};

/// Does what a CostTable without slope costs says. Given one that has them, queries end in InvalidCost.
struct TableDriven : TraverseLogicWithCostPerNavTag<> {
    /// The table. Null stands for an empty one.
    using UserData = const CostTable;
    /// It works without.
    static constexpr bool kUserDataIsOptional = true;

    /// Looks the tag up.
    static bool CanTraverseNavTag(UserData* table, const NavTag& tag, float* costMultiplier) {
        *costMultiplier = table != nullptr ? table->CostOf(tag) : CostTable().CostOf(tag);
        if (table == nullptr || table->GetSlopeCosts().IsNone()) return *costMultiplier < HUGE_VALF;
        *costMultiplier = 0;
        return true;
    }
    /// Looks the link up.
    static bool CanTraverseNavGraphEdge(UserData* table, NavGraphEdge link, float* costMultiplier) {
        *costMultiplier = table != nullptr ? table->CostOf(link) : CostTable().CostOf(link);
        return *costMultiplier < HUGE_VALF;
    }
};

/// Does what any CostTable says. It is slower than TableDriven, since it looks at every triangle's slope.
struct TableDrivenOnSlopes : TableDriven {
    /// Looks the tag up.
    static bool CanTraverseNavTag(UserData* table, const NavTag& tag, float* costMultiplier) {
        *costMultiplier = table != nullptr ? table->CostOf(tag) : CostTable().CostOf(tag);
        return *costMultiplier < HUGE_VALF;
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
