#include "bench/support/detour_crowd.h"

#include <array>

#include "bench/support/require.h"

namespace wend::bench {

dtCrowdAgentParams DetourAgentFor(const BotSettings& body) {
    dtCrowdAgentParams agent{};
    agent.radius = body.radius;
    agent.height = body.height;
    agent.maxAcceleration = body.maxAcceleration;
    agent.maxSpeed = body.maxSpeed;
    agent.collisionQueryRange = 12 * body.radius;
    agent.pathOptimizationRange = 30 * body.radius;
    agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS |
                        DT_CROWD_OPTIMIZE_TOPO;
    return agent;
}

DetourCrowd::DetourCrowd(const CrowdScene& scene) : mesh_(scene.navData) {
    Require(crowd_.init(static_cast<int>(scene.trips.size()), scene.body.radius, &mesh_.GetNavMesh()),
            "dtCrowd failed");
    Require(dtStatusSucceed(query_.init(&mesh_.GetNavMesh(), 0xFFFF)), "dtNavMeshQuery failed");
    dtObstacleAvoidanceParams avoidance = *crowd_.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5F;
    avoidance.adaptiveDivs = 7;
    avoidance.adaptiveRings = avoidance.adaptiveDepth = 3;
    crowd_.setObstacleAvoidanceParams(0, &avoidance);
    const dtCrowdAgentParams body = DetourAgentFor(scene.body);
    for (const Trip& trip : scene.trips)
        Plan(*crowd_.getEditableAgent(crowd_.addAgent(&trip.from.x, &body)), trip.to);
}

Vec3f DetourCrowd::Position(std::size_t index) {
    const float* position = crowd_.getAgent(static_cast<int>(index))->npos;
    return {position[0], position[1], position[2]};
}

// dtCrowd's own planner would need thousands of ticks, so each agent is handed its corridor.
void DetourCrowd::Plan(dtCrowdAgent& agent, Vec3f goal) {
    constexpr int kLongestCorridor = 255;
    std::array<dtPolyRef, kLongestCorridor> corridor{};
    int count = 0;
    query_.findNearestPoly(&goal.x, crowd_.getQueryHalfExtents(), &mesh_.GetFilter(), &agent.targetRef,
                           agent.targetPos);
    query_.findPath(agent.corridor.getFirstPoly(), agent.targetRef, agent.npos, agent.targetPos,
                    &mesh_.GetFilter(), corridor.data(), &count, kLongestCorridor);
    Require(agent.state == DT_CROWDAGENT_STATE_WALKING && count > 0, "dtCrowd cannot place an agent");
    agent.corridor.setCorridor(agent.targetPos, corridor.data(), count);
    agent.targetState = DT_CROWDAGENT_TARGET_VALID;
}

}  // namespace wend::bench
