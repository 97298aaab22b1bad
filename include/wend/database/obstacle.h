#pragma once

#include <variant>

#include "wend/core/vec.h"

namespace wend {

/// An upright box, such as a crate or a car, at its real size.
struct BoxObstacle {
    Vec3f position{};               ///< The middle of its underside.
    Vec2f halfExtents{0.5F, 0.5F};  ///< Half its size along its own X and Z axes.
    float height = 1;               ///< From its underside to its top.
    float yaw = 0;                  ///< Radians about +Y: its own X axis is (cos yaw, 0, -sin yaw).
    Vec3f velocity{};               ///< For avoidance to look ahead. Wend never moves an obstacle.
    /// Whether it is cut out of the mesh, grown by the database's agent radius, so that paths go round
    /// it. Otherwise only avoidance sees it.
    bool cutsMesh = false;
};

/// An upright cylinder, such as a barrel, at its real size.
struct CylinderObstacle {
    Vec3f position{};       ///< The middle of its underside.
    float radius = 0.5F;    ///< Its own radius, without the agent's.
    float height = 1;       ///< From its underside to its top.
    Vec3f velocity{};       ///< For avoidance to look ahead. Wend never moves an obstacle.
    bool cutsMesh = false;  ///< As BoxObstacle::cutsMesh.
};

/// Either kind of obstacle.
using Obstacle = std::variant<BoxObstacle, CylinderObstacle>;

}  // namespace wend
