#pragma once

#include <optional>
#include <vector>

#include "bake/tile_set.h"

namespace wend::detail {

/// How far from a wall of the mesh a generated link can end, in plan.
float LinkReach(const BakePlan& plan, const LinkGeneration& limits);

/// Looks straight out from one point on a wall of the mesh for places that the agent can get to.
class LedgeProbe {
public:
    /// `ground` holds the mesh's triangles within reach, and `obstacles` the level's.
    LedgeProbe(const BakePlan& plan, const LinkGeneration& limits, Vec3f start, Vec2f outward,
               std::span<const Facet> ground, std::span<const Facet> obstacles);

    /// The nearest lower ground that the agent can step off onto.
    [[nodiscard]] std::optional<Vec3f> FindFoot() const;
    /// Whether a foot is within the limit for drops.
    [[nodiscard]] bool CanDropTo(Vec3f foot) const;
    /// Whether the way down to a foot is also a way up.
    [[nodiscard]] bool CanClimbFrom(Vec3f foot) const;
    /// The nearest ground at about the same height, if a gap that the agent can clear lies before it.
    [[nodiscard]] std::optional<Vec3f> FindFarSide() const;

private:
    [[nodiscard]] Vec2f PlanAt(float distance) const { return start_.Plan() + outward_ * distance; }
    [[nodiscard]] std::optional<Vec3f> GroundAt(float distance, float lowest, float highest) const;
    [[nodiscard]] float GapBefore(Vec3f landing) const;
    [[nodiscard]] bool IsClearTo(Vec2f from, Vec2f to, float lowestFeet, float highestFeet) const;

    const BakePlan* plan_;
    const LinkGeneration* limits_;
    Vec3f start_;
    Vec2f outward_;
    float step_;
    std::span<const Facet> ground_;
    std::span<const Facet> obstacles_;
};

}  // namespace wend::detail
