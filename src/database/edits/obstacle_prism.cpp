#include "database/edits/obstacle_prism.h"
#include "core/maths/elementary.h"
#include "navdata/fitting/hole.h"
#include "wend/core/detail/memory.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace wend::detail {
namespace {

// Either kind of obstacle, as a box with its plan grown by a radius.
struct RoundedBox {
    BoxObstacle box;
    float radius = 0;
};

RoundedBox ToRoundedBox(const Obstacle& obstacle) {
    if (const auto* cylinder = std::get_if<CylinderObstacle>(&obstacle)) {
        return {{cylinder->position, {0, 0}, cylinder->height, 0, cylinder->velocity}, cylinder->radius};
    }
    return {*std::get_if<BoxObstacle>(&obstacle), 0};
}

Vector<Point> MakeRoundedOutline(const BoxObstacle& box, double radius) {
    // Anything thinner could vanish on the lattice.
    constexpr double kLeastHalfWidth = 0.003;
    const double halfX = std::max(double{box.halfExtents.x}, kLeastHalfWidth - radius);
    const double halfZ = std::max(double{box.halfExtents.z}, kLeastHalfWidth - radius);
    constexpr double kMostExcess = 0.02;
    const int inQuarter = CornersOfArc(radius, std::numbers::pi / 2, kMostExcess);
    const double step = std::numbers::pi / 2 / inQuarter;
    const double reach = radius / Cos(step / 2);
    const double cosYaw = Cos(double{box.yaw});
    const double sinYaw = Sin(double{box.yaw});
    Vector<Point> outline;
    for (int corner = 0; corner < 4 * inQuarter; ++corner) {
        const double cosine = Cos((corner + 0.5) * step);
        const double sine = Sin((corner + 0.5) * step);
        const double x = std::copysign(halfX, cosine) + reach * cosine;
        const double z = std::copysign(halfZ, sine) + reach * sine;
        outline.push_back(
            ToLattice(box.position.x + x * cosYaw + z * sinYaw, box.position.z - x * sinYaw + z * cosYaw));
    }
    return outline;
}

// With these, a grown outline stays well within what the lattice can hold.
constexpr float kLargestObstacle = 2000;

}  // namespace

Status CheckObstacle(const Obstacle& obstacle) {
    const auto [box, radius] = ToRoundedBox(obstacle);
    if (!IsInRange(box.position) || !IsFinite(box.velocity) || !IsFiniteNumber(box.yaw)) {
        return Error{ErrorCode::InvalidArgument,
                     "the obstacle's position, velocity or yaw is not finite, or it lies beyond 500 km"};
    }
    for (const float size : {box.halfExtents.x + radius, box.halfExtents.z + radius, box.height}) {
        if (IsNan(size) || size <= 0 || size > kLargestObstacle) {
            return Error{ErrorCode::InvalidArgument,
                         "the obstacle's sizes must be above 0 and at most 2,000 m"};
        }
    }
    return {};
}

LatticePrism MakeObstaclePrism(const Obstacle& obstacle, const AgentShape& agent) {
    const auto [box, radius] = ToRoundedBox(obstacle);
    // It blocks a floor that it stands on or hangs low over, but not one that its top merely reaches.
    return {MakeRoundedOutline(box, double{radius} + std::min(agent.radius, kLargestObstacle)),
            box.position.y - agent.height,
            box.position.y + box.height - std::min(agent.climb, box.height / 2)};
}

}  // namespace wend::detail
