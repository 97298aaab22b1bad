#pragma once

#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "wend/bot/navigation_profile.h"
#include "wend/core/result.h"

namespace wend::profiles {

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
        costs_[HashTagName(tagName)] = multiplier;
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
    [[nodiscard]] std::optional<float> Find(std::uint64_t nameHash) const {
        const auto found = costs_.find(nameHash);
        return found != costs_.end() ? std::optional(found->second) : std::nullopt;
    }

    std::map<std::uint64_t, float> costs_;
    bool canJump_ = true;
    bool canClimb_ = true;
    bool safeAreasEnabled_ = true;
};

/// Does what a CostTable says.
struct TableDriven : TraverseLogicWithCostPerNavTag<> {
    /// The table. Null stands for an empty one.
    using UserData = const CostTable;
    /// It works without.
    static constexpr bool kUserDataIsOptional = true;

    /// Looks the tag up.
    static bool CanTraverseNavTag(UserData* table, const NavTag& tag, float* costMultiplier) {
        *costMultiplier = table != nullptr ? table->CostOf(tag) : CostTable().CostOf(tag);
        return *costMultiplier < HUGE_VALF;
    }
    /// Looks the link up.
    static bool CanTraverseNavGraphEdge(UserData* table, NavGraphEdge link, float* costMultiplier) {
        *costMultiplier = table != nullptr ? table->CostOf(link) : CostTable().CostOf(link);
        return *costMultiplier < HUGE_VALF;
    }
};

/// The profile of bots that follow TableDriven.
class TableDrivenProfile : public NavigationProfile<TableDriven> {};

}  // namespace wend::profiles
