#include "wend/database/threat_cost_map.h"

#include <algorithm>
#include <cmath>

#include "core/maths/standard_floats.h"
#include "database/cost_maps/cost_map_state.h"
#include "wend/core/detail/memory.h"

namespace wend {
namespace {

constexpr float kLeastThreatRadius = 0.05F;
constexpr float kGreatestThreatReach = 10000;
constexpr int kReachSides = 16;
/// A threat's cost is smooth, so edges of a quarter of its radius are short enough.
constexpr float kEdgesAcrossThreat = 8;
/// A triangle is sampled once its edges are this short, as a share of the threat's radius.
constexpr float kSampleSpacing = 0.2F;

Status CheckThreat(const Threat& threat) {
    if (!detail::IsInRange(threat.position)) {
        return Error{ErrorCode::InvalidArgument, "a threat's position is not finite or lies beyond 500 km"};
    }
    if (!(threat.radius >= kLeastThreatRadius && threat.radius <= kGreatestThreatReach)) {
        return Error{ErrorCode::InvalidArgument, "a threat's radius must be from 0.05 m to 10 km"};
    }
    if (!(threat.verticalReach > 0 && threat.verticalReach <= kGreatestThreatReach)) {
        return Error{ErrorCode::InvalidArgument,
                     "a threat's vertical reach must be above 0 and at most 10 km"};
    }
    if (!(threat.costMultiplier >= 1))
        return Error{ErrorCode::InvalidCost, "a threat's multiplier must be 1 or more"};
    return {};
}

/// Makes `reach` the prism around the cylinder that the threat reaches.
void OutlineReach(const Threat& threat, Prism& reach) {
    // Turning by a fixed step, and not calling sin and cos, gives the same bits on every platform.
    constexpr Vec2f kTurn{0.92387953F, 0.38268343F};
    constexpr float kCornerOverSide = 1.0196F;
    reach.outline.clear();
    Vec2f spoke{threat.radius * kCornerOverSide, 0};
    for (int side = 0; side < kReachSides; ++side) {
        reach.outline.push_back(threat.position.Plan() + spoke);
        spoke = {spoke.x * kTurn.x - spoke.z * kTurn.z, spoke.x * kTurn.z + spoke.z * kTurn.x};
    }
    reach.bottom = threat.position.y - threat.verticalReach;
    reach.top = threat.position.y + threat.verticalReach;
}

/// The mean of max(0, 1 - distance from the origin) over a triangle, by halving its longest edge.
float MeanNearness(Vec2f a, Vec2f b, Vec2f c) {
    const bool isAside = std::min({a.x, b.x, c.x}) >= 1 || std::max({a.x, b.x, c.x}) <= -1 ||
                         std::min({a.z, b.z, c.z}) >= 1 || std::max({a.z, b.z, c.z}) <= -1;
    if (isAside) return 0;
    const float ab = Dot(b - a, b - a);
    const float bc = Dot(c - b, c - b);
    const float ca = Dot(a - c, a - c);
    if (std::max({ab, bc, ca}) <= kSampleSpacing * kSampleSpacing) {
        const auto nearness = [](Vec2f p) { return std::max(0.0F, 1 - Length(p * 0.5F)); };
        return (nearness(a + b) + nearness(b + c) + nearness(c + a)) / 3;
    }
    if (bc > ab || ca > ab) return MeanNearness(b, c, a);
    const Vec2f middle = (a + b) * 0.5F;
    return (MeanNearness(a, middle, c) + MeanNearness(middle, b, c)) / 2;
}

}  // namespace

Status ThreatCostMap::SetThreats(std::span<const Threat> threats) {
    const detail::StandardFloats floats;
    for (const Threat& threat : threats) {
        if (Status status = CheckThreat(threat); !status) return status;
    }
    if (std::ranges::equal(threats, threats_)) return {};
    // Through a copy, since `threats` may be a part of what GetThreats() gave.
    threats_ = detail::Vector<Threat>(threats.begin(), threats.end());
    RequestRecompute();
    return {};
}

void ThreatCostMap::SpreadThreats() {
    const detail::StandardFloats floats;
    state_->SetEdgesAcross(kEdgesAcrossThreat);
    ClearCostMap();
    for (const Threat& threat : threats_) {
        OutlineReach(threat, reach_);
        const auto scaled = [&threat](Vec3f p) { return (p - threat.position).Plan() * (1 / threat.radius); };
        // A threat without a floor threatens nothing, until the floor comes.
        static_cast<void>(
            PropagateInTrianglesFromPosInVolume(threat.position, reach_, [&](NavTriangle triangle) {
                const std::array<Vec3f, 3> corners = triangle.GetCorners();
                const float nearness =
                    MeanNearness(scaled(corners[0]), scaled(corners[1]), scaled(corners[2]));
                if (nearness == 0) return;
                const float added = (threat.costMultiplier - 1) * nearness;
                static_cast<void>(SetCostMultiplier(triangle, GetCostMultiplier(triangle) + added));
            }));
    }
}

}  // namespace wend
