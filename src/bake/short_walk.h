#pragma once

#include <unordered_map>
#include <vector>

#include "navdata/meshing/work_mesh.h"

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

    /// True if it finds a walk of at most this length. It may miss one that is nearly so long.
    bool Exists(const End& from, const End& to, float longest);

private:
    /// A walk as far as the edge by which it enters a triangle.
    struct Step {
        float estimate = 0;  ///< Its length, and the straight line on to the goal.
        float length = 0;
        Vec3f position;
        std::uint32_t triangle = kNone;
        std::uint32_t edge = kNone;
    };

    const WorkMesh* mesh_;
    std::vector<Step> open_;
    std::unordered_map<std::uint32_t, float> leastEstimates_;  ///< By edge.
};

}  // namespace wend::detail
