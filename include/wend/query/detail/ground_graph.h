#pragma once

#include <cstdint>

#include "wend/core/detail/memory.h"
#include "wend/core/export.h"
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

    Vector<Node> nodes;
    Vector<std::uint32_t> nodeOfTriangle;  ///< By the index of a TriangleId; kNone if it has none.
    Vector<Arc> arcs;                      ///< In the order of their sources.
    Vector<float> costs;                   ///< For each arc.
    Vector<std::uint32_t> firstArc;        ///< For each node, and one more.
    Vector<std::uint32_t> arcsByTarget;
    Vector<std::uint32_t> firstArcByTarget;
};

WEND_API Result<GroundGraph> MakeGroundGraph(const Rules& rules);

}  // namespace wend::detail
