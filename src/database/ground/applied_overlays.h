#pragma once

#include <cstdint>

#include "database/ground/overlay.h"
#include "database/ground/volume_surfaces.h"
#include "database/ground/work_copy.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Applies overlays to the triangles of a WorkCopy, and remembers which volumes lie over each piece.
class AppliedOverlays {
public:
    /// The tags in `copy` are ids of `mesh`. Pieces inside volumes get higher numbers.
    AppliedOverlays(const LiveMesh& mesh, WorkCopy& copy, Vector<const Overlay*> overlays);

    [[nodiscard]] bool HasHoles() const;
    /// The ticks of Effort that it took.
    [[nodiscard]] std::uint64_t CountTicks() const { return ticks_; }
    /// The cells that fine boxes have split.
    [[nodiscard]] const Vector<std::uint32_t>& CellsWithFinePieces() const { return fineCells_; }
    /// The surface for the pieces with this tag.
    std::uint32_t SurfaceOf(std::uint32_t tag, LiveMesh& mesh, VolumeSurfaces& surfaces);

private:
    /// Ground that had the tag `below` and is under one more volume.
    struct Layer {
        std::uint32_t below = 0;
        const Overlay* volume = nullptr;
        std::uint32_t surface = kNone;
    };

    Vector<const Overlay*> overlays_;
    std::uint32_t firstLayerTag_;
    Vector<Layer> layers_;
    Vector<std::uint32_t> fineCells_;
    std::uint64_t ticks_ = 0;
};

}  // namespace wend::detail
