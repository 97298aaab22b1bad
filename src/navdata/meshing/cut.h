#pragma once

#include <cstdint>
#include <span>

#include "navdata/meshing/outline.h"
#include "navdata/meshing/work_mesh.h"
#include "wend/core/function_ref.h"

namespace wend::detail {

/// The tag of a cut that takes ground away.
inline constexpr std::uint32_t kHoleTag = kNone;

struct PrismCut {
    const LatticePrism* prism = nullptr;
    std::uint32_t tag = kHoleTag;
};

/// Cuts each prism into a sound mesh and gives its tag to the ground inside. Later cuts win, but
/// none brings back what a hole took. Pass all cuts in one call: each call reads the whole mesh once.
void CutPrisms(WorkMesh& mesh, std::span<const PrismCut> cuts);

/// Gives the tag of ground that had `before` and turns out to be inside a cut.
using Retag = FunctionRef<std::uint32_t(std::uint32_t before, const PrismCut& cut)>;

/// The same, for callers that keep track of every prism over a piece of ground.
void CutPrisms(WorkMesh& mesh, std::span<const PrismCut> cuts, Retag retag);

struct SegmentCut {
    Point from;
    Point to;
    float bottom = 0;
    float top = 0;
};

/// Makes edges of a sound mesh run along each segment, on every face that reaches into its heights. The
/// segments may cross, repeat and leave the mesh. No tag changes.
void CutSegments(WorkMesh& mesh, std::span<const SegmentCut> cuts);

}  // namespace wend::detail
