#pragma once

#include <cstdint>
#include <optional>

#include "core/memory/containers.h"
#include "database/ground/cell_fates.h"
#include "database/ground/tile_plan.h"
#include "database/ground/volume_surfaces.h"
#include "database/ground/work_copy.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Works out the triangles of stale cells, and of the neighbours that these turn out not to fit.
///
/// Each cell is cut by itself, so what it becomes does not depend on what else is stale. Only those that do
/// not fit each other even then, as slivers can cause, are cut together.
class CellCutter {
public:
    CellCutter(LiveMesh& mesh, const TilePlan& plan, CellFates& fates, VolumeSurfaces& surfaces)
        : mesh_(mesh), plan_(plan), fates_(fates), surfaces_(surfaces) {}

    /// True when no cell is stale, and all fit.
    bool Advance(const SectorIndex& sectors, Effort& effort);
    /// Hands over the triangles of a cell that was cut.
    CellGeometry Take(std::uint32_t cell);
    /// A cell is about to change, so those that it was cut with are stale.
    void Forget(std::uint32_t cell);
    [[nodiscard]] std::size_t GetMemoryUsage() const;

private:
    struct CutCell {
        CellGeometry geometry;
        Vector<RimSide> rim;
        Vector<std::uint32_t> group;  ///< The cells that it is cut with, itself included.
    };

    void Refresh(const SectorIndex& sectors, std::uint32_t cell, Effort& effort);
    [[nodiscard]] bool IsPlain(const SectorIndex& sectors, std::uint32_t cell) const;
    WorkCopy Copy(const SectorIndex& sectors, std::span<const std::uint32_t> cells, Effort& effort);
    void Cut(const SectorIndex& sectors, const Vector<std::uint32_t>& cells, Effort& effort);
    void CheckFit(std::uint32_t cell, Effort& effort);
    [[nodiscard]] bool Fits(const RimSide& side) const;
    void Unite(std::uint32_t cell, std::uint32_t other);

    LiveMesh& mesh_;
    const TilePlan& plan_;
    CellFates& fates_;
    VolumeSurfaces& surfaces_;
    OrderedMap<std::uint32_t, CutCell> cut_;  ///< Has the cells that are to be cut again, too.
    Deque<std::uint32_t> unchecked_;
    std::optional<WorkCopy> copyOfHome_;  ///< The tiles of one cell mostly come in a row.
    std::uint32_t copiedHome_ = kNone;
    /// For live cells that were cut with others, those others.
    OrderedMap<std::uint32_t, Vector<std::uint32_t>> mates_;
};

}  // namespace wend::detail
