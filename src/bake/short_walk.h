#pragma once

#include "core/memory/containers.h"
#include "navdata/meshing/work_mesh.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Looks for short walks over a mesh. It reads only the ground that such a walk could touch, and keeps its
/// memory from one search to the next.
class ShortWalk {
public:
    struct End {
        std::uint32_t triangle = kNone;
        Vec3f position;
    };

    explicit ShortWalk(const WorkMesh& mesh) : mesh_(&mesh) {}

    /// True if a walk of at most this length joins them. The walk is the shortest in plan, taken to rise
    /// evenly, so the answer does not depend on how the ground is divided into triangles.
    bool Exists(const End& from, const End& to, float longest);

private:
    /// The start, or a corner of the walls where a walk may bend. Lengths are in lattice units.
    struct Root {
        double estimate = 0;  ///< The length so far, and the straight line on to the goal.
        double length = 0;
        Point at;
        std::uint32_t edge = kNone;  ///< The wall that starts there.
    };
    /// What a root sees through an edge, between two points.
    struct Cone {
        std::uint32_t edge = kNone;
        Point right;
        Point left;
    };

    bool SeesGoalFrom(const Root& root, std::uint32_t triangle);
    void OfferCorner(const Root& root, std::uint32_t edge);

    const WorkMesh* mesh_;
    Point goal_;
    std::uint32_t goalTriangle_ = kNone;
    double longest_ = 0;
    Vector<Root> open_;
    Vector<Cone> cones_;
    HashMap<std::uint32_t, double> leastLengths_;  ///< By vertex.
};

}  // namespace wend::detail
