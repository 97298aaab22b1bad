#pragma once

#include <cstdint>
#include <span>

#include "navdata/meshing/outline.h"
#include "navdata/meshing/piece_index.h"
#include "navdata/meshing/work_mesh.h"
#include "wend/core/detail/memory.h"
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

/// Cuts one hole after another into a sound mesh, each into some of its faces only.
class HoleCutter {
public:
    /// Says whether the pieces of a face, by their WorkTriangle::source, may go.
    using FaceFilter = FunctionRef<bool(std::uint32_t source)>;

    /// Nothing else may change the mesh while this is in use.
    explicit HoleCutter(WorkMesh& mesh);

    /// Returns how many triangles it changed.
    std::size_t Cut(const LatticePrism& prism, FaceFilter mayGo);

private:
    WorkMesh* mesh_;
    PieceIndex index_;
    Vector<bool> isSeen_;
};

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
