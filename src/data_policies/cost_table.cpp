#include "wend/data_policies/cost_table.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "core/maths/standard_floats.h"

namespace wend::profiles {

float SlopeCosts::MultiplierOf(float risePerMetre) const {
    const detail::StandardFloats floats;
    constexpr float kFinite = 1e30F;
    return std::min(1 + (risePerMetre > 0 ? uphill : -downhill) * risePerMetre, kFinite);
}

Status CostTable::SetCost(std::string_view tagName, float multiplier) {
    const detail::StandardFloats floats;
    if (!(multiplier > 0)) {
        return Error{ErrorCode::InvalidCost,
                     "the cost of '" + std::string(tagName) + "' must be above 0, or infinity to forbid it"};
    }
    const std::uint64_t nameHash = HashTagName(tagName);
    auto row = std::ranges::lower_bound(costs_, nameHash, {}, &Row::nameHash);
    if (row == costs_.end() || row->nameHash != nameHash) row = costs_.insert(row, {nameHash, 1});
    row->multiplier = multiplier;
    return {};
}

Status CostTable::SetSlopeCosts(SlopeCosts costs) {
    const detail::StandardFloats floats;
    for (const float cost : {costs.uphill, costs.downhill}) {
        if (!(cost >= 0 && cost < HUGE_VALF))
            return Error{ErrorCode::InvalidCost, "uphill and downhill must be finite, and 0 or more"};
    }
    slopeCosts_ = costs;
    return {};
}

float CostTable::CostOf(const NavTag& tag) const {
    if (!tag.Is(TagName(kSafeArea))) return Find(tag.GetNameHash()).value_or(1);
    return safeAreasEnabled_ ? GetCost(kSafeArea).value_or(HUGE_VALF) : GetCost("ground").value_or(1);
}

float CostTable::CostOf(const NavGraphEdge& link) const {
    const NavTag& tag = link.GetNavTag();
    const bool isJump = link.GetTraversal() == LinkTraversalKind::Jump || tag.Is("jump") || tag.Is("drop");
    const bool isClimb =
        link.GetTraversal() == LinkTraversalKind::Ladder || tag.Is("climb") || tag.Is("ladder");
    return (isJump && !canJump_) || (isClimb && !canClimb_) ? HUGE_VALF : CostOf(tag);
}

std::optional<float> CostTable::Find(std::uint64_t nameHash) const {
    const auto row = std::ranges::lower_bound(costs_, nameHash, {}, &Row::nameHash);
    return row != costs_.end() && row->nameHash == nameHash ? std::optional(row->multiplier) : std::nullopt;
}

bool CostTable::CanTraverse(const NavTag& tag, float* costMultiplier) const {
    *costMultiplier = CostOf(tag);
    return *costMultiplier < HUGE_VALF;
}

bool CostTable::CanTraverse(const NavGraphEdge& link, float* costMultiplier) const {
    *costMultiplier = CostOf(link);
    return *costMultiplier < HUGE_VALF;
}

}  // namespace wend::profiles
