#pragma once

#include <DetourCrowd.h>

#include "bench/support/crowd_scene.h"
#include "bench/support/detour_mesh.h"

namespace wend::bench {

/// An agent with this body, and otherwise the settings of Recast's demo.
dtCrowdAgentParams DetourAgentFor(const BotSettings& body);

/// A scene's bots in a dtCrowd, with their paths planned.
class DetourCrowd {
public:
    explicit DetourCrowd(const CrowdScene& scene);

    void Tick() { crowd_.update(kCrowdTick, nullptr); }
    [[nodiscard]] Vec3f Position(std::size_t index);

private:
    void Plan(dtCrowdAgent& agent, Vec3f goal);

    DetourMesh mesh_;
    dtNavMeshQuery query_;
    dtCrowd crowd_;
};

}  // namespace wend::bench
