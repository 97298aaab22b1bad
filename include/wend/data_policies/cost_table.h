#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "wend/core/detail/memory.h"
#include "wend/core/export.h"
#include "wend/core/result.h"
#include "wend/database/nav_graph_edge.h"
#include "wend/navdata/nav_tag.h"

namespace wend::profiles {

/// What slopes cost. A metre that rises by r for each metre in plan costs 1 + uphill * r times as much, and
/// one that falls 1 + downhill * r.
struct SlopeCosts {
    float uphill = 0;    ///< Finite, and 0 or more.
    float downhill = 0;  ///< Finite, and 0 or more.

    /// True if slopes cost no more than level ground.
    [[nodiscard]] bool IsNone() const { return uphill == 0 && downhill == 0; }
    /// What a policy's GetSlopeCostMultiplier returns. The rise is negative downhill.
    [[nodiscard]] WEND_API float MultiplierOf(float risePerMetre) const;
};

/// A bot type as data, for designers to tune without a compiler. ReadCostTable() reads one from TOML.
class CostTable {
public:
    /// The name of the tag that marks safe areas.
    static constexpr std::string_view kSafeArea = "safe_area";

    /// Prices the tags of this name. The multiplier is above 0, and infinity forbids.
    WEND_API Status SetCost(std::string_view tagName, float multiplier);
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
    WEND_API Status SetSlopeCosts(SlopeCosts costs);
    /// What SetSlopeCosts() set.
    [[nodiscard]] SlopeCosts GetSlopeCosts() const { return slopeCosts_; }

    /// The multiplier of a tag: 1 unless the table says otherwise, and infinity if it is forbidden.
    [[nodiscard]] WEND_API float CostOf(const NavTag& tag) const;
    /// The same for a link, which is also forbidden if it needs an ability that the bot lacks.
    [[nodiscard]] WEND_API float CostOf(const NavGraphEdge& link) const;
    /// CostOf() as a policy's method answers. Unlike that, it works in code that is compiled with
    /// -ffast-math.
    WEND_API bool CanTraverse(const NavTag& tag, float* costMultiplier) const;
    /// The same for a link.
    WEND_API bool CanTraverse(const NavGraphEdge& link, float* costMultiplier) const;

private:
    struct Row {
        std::uint64_t nameHash;
        float multiplier;
    };

    [[nodiscard]] WEND_API std::optional<float> Find(std::uint64_t nameHash) const;

    detail::Vector<Row> costs_;  ///< By hash.
    SlopeCosts slopeCosts_;
    bool canJump_ = true;
    bool canClimb_ = true;
    bool safeAreasEnabled_ = true;
};

}  // namespace wend::profiles
