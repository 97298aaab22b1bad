#pragma once

#include <optional>
#include <span>

#include "database/edits/fine_boxes.h"
#include "mesh/live_mesh.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// A part of a cost map's area.
struct AreaBox {
    Box3f box;
    bool isInUse = true;  ///< False if it is only left over from an earlier Recompute().
};

/// How small a cost map wants its triangles.
struct Fineness {
    std::optional<float> maxEdgeLength;  ///< If the game has chosen. Zero splits nothing.
    float edgesAcross = 32;              ///< Otherwise, about this many edges span a box.
};

/// Makes `chosen` the boxes to split for an area: ascending, without repeats. They lie on a fixed grid, so
/// they seldom change while the area moves, and do not depend on where it has been.
void ChooseFineBoxes(const LiveMesh& mesh, std::span<const AreaBox> area, const Fineness& fineness,
                     Vector<FineBox>& chosen);

}  // namespace wend::detail
