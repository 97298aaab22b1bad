#pragma once

#include <cstdint>
#include <memory>

#include "core/memory/containers.h"
#include "database/edits/sector_work.h"
#include "database/ground/cell_cutter.h"
#include "database/ground/overlay.h"
#include "database/ground/tile_plan.h"
#include "database/ground/volume_surfaces.h"
#include "mesh/mesh_change.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Keeps each cell of a LiveMesh equal to its stored triangles, stitched to other sectors and cut by the
/// overlays over it. A cell is always rebuilt from those, so nothing piles up over many edits.
///
/// A change is any number of edits, with Plan() done after each, and then Finish() until that is done.
/// Queries see all of it at once, during one call of Finish().
class CellRebuilder {
public:
    using Overlays = OrderedMap<std::uint64_t, Overlay>;  ///< By serial.

    explicit CellRebuilder(LiveMesh& mesh) : mesh_(mesh) {}

    [[nodiscard]] const LiveMesh& GetMesh() const { return mesh_; }

    /// Returns the sector's slot. It has triangles.
    std::uint32_t AddSector(std::shared_ptr<const SectorWork> work, Effort& effort);
    /// It must not be one that IsArriving().
    void RemoveSector(std::uint32_t slot);
    [[nodiscard]] bool IsArriving(std::uint32_t slot) const { return arrivals_.contains(slot); }
    /// Adds an overlay, or replaces the one with the same serial. An unchanged shape is not cut again.
    void SetOverlay(Overlay overlay, Effort& effort);
    /// Does nothing if there is none with this serial.
    void RemoveOverlay(std::uint64_t serial, Effort& effort);

    [[nodiscard]] const Overlays& GetOverlays() const { return overlays_; }
    /// The serials of those that were set or removed since ForgetChanges(), in order.
    [[nodiscard]] std::span<const std::uint64_t> GetChangedOverlays() const { return changedOverlays_; }
    void ForgetChanges() { changedOverlays_.clear(); }
    /// Finds the cells that the last edit changes. True when it is done.
    bool Plan(Effort& effort);
    /// About how many ticks of Effort the change so far will take.
    [[nodiscard]] std::uint64_t EstimateTicks() const;
    /// True when the change is over. Appends the cells that were set or removed.
    bool Finish(Effort& effort, Vector<std::uint32_t>& changed);
    /// True if queries see the change, although it is not over.
    [[nodiscard]] bool HasShown() const { return stage_ == Stage::Clear; }

    [[nodiscard]] std::size_t GetMemoryUsage() const;

private:
    enum class Stage : std::uint8_t { Mark, Cut, Draft, Build, Clear };
    /// The cells of the newest sector that the change has yet to be told of.
    struct Unplaced {
        std::uint32_t slot = 0;
        std::uint32_t next = 0;
        std::uint32_t end = 0;
    };

    void Replace(const Overlay* old, const Overlay* added, Effort& effort);
    bool MarkNeighbours(Effort& effort);
    void Draft(std::uint32_t cell, Effort& effort);
    void Show(Effort& effort, Vector<std::uint32_t>& changed);

    LiveMesh& mesh_;
    Overlays overlays_;
    Overlays::node_type lifted_;  ///< The overlay that the last edit took away.
    MeshChange change_{mesh_};
    CellFates fates_;
    VolumeSurfaces surfaces_;
    TilePlan plan_{mesh_, change_, fates_};
    CellCutter cutter_{mesh_, plan_, fates_, surfaces_};

    Stage stage_ = Stage::Mark;
    OrderedMap<std::uint32_t, std::shared_ptr<const SectorWork>> arrivals_;  ///< By slot.
    Unplaced unplaced_;
    Deque<std::uint32_t> seamCells_;  ///< The cells of sectors that come or go.
    Vector<std::uint64_t> retagged_;
    Vector<std::uint64_t> changedOverlays_;
    std::uint64_t editCount_ = 0;
    std::size_t forgotten_ = 0;  ///< How many of the changed cells the cutter has been told of.
};

/// A stored cell's triangles, stitched to the other sectors of the mesh, on plain surfaces.
CellGeometry UncutGeometry(LiveMesh& mesh, std::uint32_t cell);

}  // namespace wend::detail
