#pragma once

#include <optional>

#include "wend/query/triangle_from_pos_query.h"

namespace wend::detail {

/// How far from the end of an off-mesh connection Detour finds ground. It measures the climb from a polygon's
/// box, which can be well above or below its surface.
inline HookingTolerance DetourReach(const AgentShape& agent, float radius) {
    const float vertical = agent.climb + agent.height / 2;
    return {vertical, vertical, radius};
}

/// Puts the ends of links onto the ground. Wend and Detour each do that on loading, but within different
/// distances, so a link that goes from one to the other is first put where it belongs.
class GroundFinder {
public:
    explicit GroundFinder(const NavData& navData) : database_(navData, {.useLandmarks = false}) {
        query_.BindToDatabase(&database_);
    }

    std::optional<Vec3f> Find(Vec3f position, const HookingTolerance& reach) {
        query_.SetHookingTolerance(reach);
        query_.Initialize(position);
        query_.PerformQueryBlocking();
        if (query_.GetResult() != TriangleFromPosResult::Found) return std::nullopt;
        return query_.GetPosOnMesh();
    }

private:
    Database database_;
    TriangleFromPosQuery<> query_;
};

}  // namespace wend::detail
