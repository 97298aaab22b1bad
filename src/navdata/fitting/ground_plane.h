#pragma once

#include "core/vec2d.h"
#include "navdata/thinning/thinning.h"

namespace wend::detail {

inline WorkCorners CornersOf(const WorkMesh& mesh, std::uint32_t triangle) {
    const auto [a, b, c] = mesh.triangles[triangle].vertex;
    return {mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]};
}

/// The plane of a triangle that has area in plan.
struct GroundPlane {
    explicit GroundPlane(const WorkCorners& corners) : origin(corners[0]) {
        const Point u = corners[1].plan - origin.plan;
        const Point v = corners[2].plan - origin.plan;
        const double riseU = double{corners[1].y} - origin.y;
        const double riseV = double{corners[2].y} - origin.y;
        slope = Vec2d{riseU * v.z - riseV * u.z, riseV * u.x - riseU * v.x} *
                (1 / static_cast<double>(Cross(u, v)));
    }

    [[nodiscard]] double At(Point point) const {
        return origin.y + slope.x * (point.x - origin.plan.x) + slope.z * (point.z - origin.plan.z);
    }

    WorkVertex origin;
    Vec2d slope;  ///< In metres for each unit of the lattice.
};

}  // namespace wend::detail
