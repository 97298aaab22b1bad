#pragma once

#include <span>

#include "wend/core/detail/memory.h"
#include "wend/core/export.h"
#include "wend/database/triangle_cost_map.h"

namespace wend {

/// Something to keep away from.
struct Threat {
    Vec3f position{};           ///< Its feet.
    float radius = 10;          ///< How far it reaches in plan.
    float costMultiplier = 10;  ///< The multiplier at its feet; 1 or more. Infinity forbids its reach.
    float verticalReach = 2;    ///< How far it reaches up and down.

    /// True if all parts are equal.
    friend bool operator==(const Threat&, const Threat&) = default;
};

/// A cost that falls in a straight line from each threat's multiplier to 1 at its radius. What threats
/// add to 1 is summed. A threat spreads over the ground that can be walked to within its reach, and a
/// triangle gets the mean over its area.
class ThreatCostMap : public ITriangleCostMap {
public:
    /// Replaces the threats. It takes effect in the next Database::Update(), or Recompute().
    WEND_API Status SetThreats(std::span<const Threat> threats);
    /// What SetThreats() set.
    [[nodiscard]] std::span<const Threat> GetThreats() const { return threats_; }

    /// Spreads every threat afresh.
    void Recompute() override { SpreadThreats(); }

private:
    WEND_API void SpreadThreats();

    detail::Vector<Threat> threats_;
    Prism reach_;  ///< Kept for its memory.
};

}  // namespace wend
