#pragma once

#include <vector>

#include "core/box_tree.h"
#include "navdata/fitting/hole.h"
#include "wend/navdata/detail/nav_data_storage.h"

namespace wend::detail {

/// Finds the ground on which a taller body would touch a ceiling.
class LowGround {
public:
    /// The mesh must stay as it is.
    explicit LowGround(const WorkMesh& mesh);

    /// Appends the holes for a body with the radius of `agent`, which the ground was made for, and this
    /// height. A greater radius is left to the bands along their rims, which follow the ground up and down.
    /// Returns how many triangles it looked at.
    std::size_t Find(const Ceiling& ceiling, const AgentShape& agent, float height,
                     std::vector<Hole>& holes) const;

private:
    const WorkMesh* mesh_;
    BoxTree tree_;
};

}  // namespace wend::detail
