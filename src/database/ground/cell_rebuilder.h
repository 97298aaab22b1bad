#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "database/ground/overlay.h"
#include "database/ground/volume_surfaces.h"
#include "mesh/live_mesh.h"

namespace wend::detail {

class WorkCopy;

/// Keeps each cell of a LiveMesh equal to its stored triangles, stitched to other sectors and cut by the
/// overlays over it. A cell is always rebuilt from those, so nothing piles up over many edits.
///
/// A change is any number of the other calls, then Finish().
class CellRebuilder {
public:
    /// Returns the sector's slot. `data` has triangles.
    std::uint32_t AddSector(LiveMesh& mesh, const NavData& data);
    void RemoveSector(LiveMesh& mesh, std::uint32_t slot);
    /// Adds an overlay, or replaces the one with the same serial. An unchanged shape is not cut again.
    void SetOverlay(LiveMesh& mesh, Overlay overlay);
    /// Does nothing if there is none with this serial.
    void RemoveOverlay(LiveMesh& mesh, std::uint64_t serial);

    /// About how many cells the change so far involves.
    [[nodiscard]] std::uint64_t CountSteps() const { return stale_.size() + otherSteps_; }
    /// Rebuilds and commits. Returns the cells that were set or removed.
    std::vector<std::uint32_t> Finish(LiveMesh& mesh);

    [[nodiscard]] std::size_t GetMemoryUsage() const;

private:
    void ListOverlay(const LiveMesh& mesh, std::uint32_t cell, const Overlay& overlay);
    [[nodiscard]] bool MayShape(const LiveMesh& mesh, std::uint32_t cell, const Overlay& overlay) const;
    void MarkNewSectorStale(const LiveMesh& mesh, const LiveSector& sector);
    [[nodiscard]] bool IsPlain(const LiveMesh& mesh, std::uint32_t cell) const;
    void SetCell(LiveMesh& mesh, std::uint32_t cell, const CellGeometry& geometry, bool isAsStored);
    [[nodiscard]] std::vector<const Overlay*> OverlaysOver(const WorkCopy& copy) const;
    void Rebuild(LiveMesh& mesh, std::vector<std::uint32_t> cells);

    std::map<std::uint64_t, Overlay> overlays_;
    std::vector<std::vector<const Overlay*>> overlaysOfCell_;
    std::vector<bool> isAsStored_;  // For each cell, whether it is known to have just its stored triangles.
    std::vector<bool> hasFinePieces_;  // For each cell, whether a fine box has split any of it.
    VolumeSurfaces surfaces_;

    std::set<std::uint32_t> stale_;
    std::vector<std::uint32_t> newSectors_;
    std::uint64_t otherSteps_ = 0;
};

/// A cell's stored triangles, stitched to the other sectors of the mesh, on plain surfaces.
CellGeometry UncutGeometry(LiveMesh& mesh, std::uint32_t cell);

}  // namespace wend::detail
