#pragma once

#include <cstdint>
#include <vector>

#include "wend/core/result.h"
#include "wend/database/database.h"
#include "wend/logic/detail/rules.h"

namespace wend::detail {

/// The allowed triangles and the allowed steps between them, in compressed rows.
struct GroundGraph {
    struct Node {
        TriangleId triangle;
        Vec3f centre;
    };
    struct Arc {
        std::uint32_t source = 0;
        std::uint32_t target = 0;
        LinkId link;
    };

    std::vector<Node> nodes;
    std::vector<std::uint32_t> nodeOfTriangle;  ///< By the index of a TriangleId; kNone if it has none.
    std::vector<Arc> arcs;                      ///< In the order of their sources.
    std::vector<float> costs;                   ///< For each arc.
    std::vector<std::uint32_t> firstArc;        ///< For each node, and one more.
    std::vector<std::uint32_t> arcsByTarget;
    std::vector<std::uint32_t> firstArcByTarget;
};

Result<GroundGraph> MakeGroundGraph(const Rules& rules);

}  // namespace wend::detail
