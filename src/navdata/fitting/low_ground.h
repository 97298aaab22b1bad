#pragma once

#include <optional>

#include "core/box_tree.h"
#include "navdata/fitting/hole.h"
#include "wend/core/detail/memory.h"
#include "wend/navdata/body.h"
#include "wend/navdata/detail/nav_data_storage.h"

namespace wend::detail {

/// Finds the ground on which a taller body would touch a ceiling.
class LowGround {
public:
    /// The mesh must stay as it is.
    explicit LowGround(const WorkMesh& mesh);

    // Both append holes, and return how many triangles they looked at. `agent` is who the ground was made
    // for.

    /// Where a body of the agent's radius and this height would touch the ceiling. A greater radius is left
    /// to the bands along the rims of these holes, which follow the ground up and down.
    std::size_t FindUnder(const Ceiling& ceiling, const AgentShape& agent, float height, Vector<Hole>& holes);
    /// Where the flat top of a wider body reaches a ceiling that is downhill, as a lintel over stairs is. No
    /// band follows these.
    std::size_t FindUphill(const Ceiling& ceiling, const AgentShape& agent, const Body& body,
                           Vector<Hole>& holes);

private:
    /// The slope of the ground within about `reach` lattice units of a triangle, as GroundPlane has it.
    Vec2d TrendAt(std::uint32_t triangle, double reach);
    /// `rim` is the outline of the body round its centre.
    std::size_t Find(const Ceiling& ceiling, const AgentShape& agent, float height,
                     std::span<const Vec2d> rim, bool isUphillOnly, Vector<Hole>& holes);

    const WorkMesh* mesh_;
    BoxTree tree_;
    Vector<std::optional<Vec2d>> trends_;
    Vector<bool> isSeen_;
};

}  // namespace wend::detail
