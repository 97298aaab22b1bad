#include "database/ground/cell_rebuilder.h"

#include <algorithm>
#include <utility>

#include "core/sort_unique.h"
#include "database/ground/applied_overlays.h"
#include "database/ground/long_edges.h"
#include "database/ground/work_copy.h"

namespace wend::detail {
namespace {

// Cells are ragged, so their boxes alone would name many that an overlay does not touch.
bool IsUnder(const LiveMesh& mesh, std::uint32_t cell, const Box3f& box) {
    if (!mesh.cellDetails[cell].bounds.Overlaps(box)) return false;
    const NavDataStorage& stored = Access::GetStorage(mesh.SectorOf(cell).data);
    const StoredCell& run = mesh.StoredCellOf(cell);
    for (std::uint32_t triangle = run.firstTriangle; run.Holds(triangle); ++triangle) {
        if (StoredTriangleReachesInto(stored, triangle, box)) return true;
    }
    return false;
}

bool IsTooCoarseFor(const LiveMesh& mesh, std::uint32_t cell, const Overlay& fineBox) {
    const Cell& live = mesh.cells[cell];
    for (std::uint32_t edge = 3 * live.firstTriangle; edge < 3 * (live.firstTriangle + live.triangleCount);
         ++edge) {
        if (IsTooLongFor(fineBox, mesh.triangles.edges[edge].from, mesh.triangles.edges[NextEdge(edge)].from))
            return true;
    }
    return false;
}

std::vector<std::uint32_t> CellsUnder(LiveMesh& mesh, const Overlay& overlay) {
    mesh.IndexCells();
    std::vector<std::uint32_t> cells;
    mesh.ForEachCell(PlanBox::Of(overlay.prism.bounds), [&](std::uint32_t cell) {
        if (IsUnder(mesh, cell, overlay.prism.bounds)) cells.push_back(cell);
    });
    return cells;
}

}  // namespace

std::uint32_t CellRebuilder::AddSector(LiveMesh& mesh, const NavData& data) {
    const std::uint32_t slot = mesh.AddSector(data);
    const LiveSector& sector = mesh.sectors[slot];
    overlaysOfCell_.resize(mesh.cells.size());
    isAsStored_.resize(mesh.cells.size());
    hasFinePieces_.resize(mesh.cells.size());
    for (const auto& [serial, overlay] : overlays_) {
        if (!overlay.prism.bounds.Overlaps(data.GetBounds())) continue;
        for (std::uint32_t cell = sector.firstCell; cell < sector.firstCell + sector.cellCount; ++cell) {
            if (IsUnder(mesh, cell, overlay.prism.bounds)) ListOverlay(mesh, cell, overlay);
        }
    }
    newSectors_.push_back(slot);
    otherSteps_ += sector.cellCount;
    return slot;
}

void CellRebuilder::RemoveSector(LiveMesh& mesh, std::uint32_t slot) {
    const LiveSector& sector = mesh.sectors[slot];
    for (std::uint32_t cell = sector.firstCell; cell < sector.firstCell + sector.cellCount; ++cell) {
        // The index may lack sectors that this change adds, or list cells that it has removed. The former
        // are built at the end anyway.
        mesh.ForEachCell(mesh.cellDetails[cell].reach, [&](std::uint32_t other) {
            if (mesh.cellDetails[other].sector != kNone && MayShareSeam(mesh, cell, other))
                stale_.insert(other);
        });
        surfaces_.NoteSurfacesOf(mesh, cell);
        overlaysOfCell_[cell].clear();
        stale_.erase(cell);
    }
    otherSteps_ += sector.cellCount;
    std::erase(newSectors_, slot);
    mesh.RemoveSector(slot);
}

// Ground that is fine enough already is not rebuilt for a cost map, so its ids and its searches last.
bool CellRebuilder::MayShape(const LiveMesh& mesh, std::uint32_t cell, const Overlay& overlay) const {
    return overlay.kind != Overlay::Kind::FineBox || hasFinePieces_[cell] ||
           IsTooCoarseFor(mesh, cell, overlay);
}

void CellRebuilder::ListOverlay(const LiveMesh& mesh, std::uint32_t cell, const Overlay& overlay) {
    overlaysOfCell_[cell].push_back(&overlay);
    if (MayShape(mesh, cell, overlay)) stale_.insert(cell);
}

void CellRebuilder::SetOverlay(LiveMesh& mesh, Overlay overlay) {
    const std::uint64_t serial = overlay.serial;
    const auto before = overlays_.find(serial);
    if (before != overlays_.end() && before->second.Shape() == overlay.Shape()) {
        if (before->second.tag == overlay.tag) return;
        before->second.tag = std::move(overlay.tag);
        surfaces_.Retag(mesh, before->second, CellsUnder(mesh, before->second), overlays_);
        return;
    }
    RemoveOverlay(mesh, serial);
    const Overlay& added = overlays_[serial] = std::move(overlay);
    for (const std::uint32_t cell : CellsUnder(mesh, added)) ListOverlay(mesh, cell, added);
}

void CellRebuilder::RemoveOverlay(LiveMesh& mesh, std::uint64_t serial) {
    const auto found = overlays_.find(serial);
    if (found == overlays_.end()) return;
    for (const std::uint32_t cell : CellsUnder(mesh, found->second)) {
        std::erase(overlaysOfCell_[cell], &found->second);
        if (MayShape(mesh, cell, found->second)) stale_.insert(cell);
    }
    overlays_.erase(found);
}

void CellRebuilder::MarkNewSectorStale(const LiveMesh& mesh, const LiveSector& sector) {
    for (std::uint32_t cell = sector.firstCell; cell < sector.firstCell + sector.cellCount; ++cell) {
        stale_.insert(cell);
        mesh.ForEachCell(mesh.cellDetails[cell].reach, [&](std::uint32_t other) {
            if (MayShareSeam(mesh, cell, other)) stale_.insert(other);
        });
    }
}

// Whether a cell can go in as it is stored. Neighbours that are about to be rebuilt will check the fit.
bool CellRebuilder::IsPlain(const LiveMesh& mesh, std::uint32_t cell) const {
    bool isPlain = overlaysOfCell_[cell].empty();
    mesh.ForEachCell(mesh.cellDetails[cell].reach, [&](std::uint32_t other) {
        isPlain =
            isPlain && !MayShareSeam(mesh, cell, other) && (isAsStored_[other] || stale_.contains(other));
    });
    return isPlain;
}

void CellRebuilder::SetCell(LiveMesh& mesh, std::uint32_t cell, const CellGeometry& geometry,
                            bool isAsStored) {
    surfaces_.NoteSurfacesOf(mesh, cell);
    mesh.SetCell(cell, geometry);
    isAsStored_[cell] = isAsStored;
    hasFinePieces_[cell] = false;
}

std::vector<const Overlay*> CellRebuilder::OverlaysOver(const WorkCopy& copy) const {
    std::vector<const Overlay*> overlays;
    for (const std::uint32_t cell : copy.CellsWithRing()) {
        for (const Overlay* overlay : overlaysOfCell_[cell]) {
            // A box of short edges splits the sides of the triangles under it, however far away those are.
            if (overlay->LimitsEdges() || copy.Reach().Overlaps(PlanBox::Of(overlay->prism.bounds)))
                overlays.push_back(overlay);
        }
    }
    return overlays;
}

void CellRebuilder::Rebuild(LiveMesh& mesh, std::vector<std::uint32_t> cells) {
    while (true) {
        WorkCopy copy(mesh, cells);
        AppliedOverlays overlays(mesh, copy, OverlaysOver(copy));
        // A point on a shared edge, or a mended sliver, can change a cell that no overlay is over.
        const std::vector<std::uint32_t> misfits = copy.FindMisfits(isAsStored_);
        if (!misfits.empty()) {
            cells.insert(cells.end(), misfits.begin(), misfits.end());
            SortUnique(cells);
            continue;
        }
        copy.Deliver(
            overlays.HasHoles() ? kCutWall : kOuterWall,
            [&](std::uint32_t tag) { return overlays.SurfaceOf(tag, mesh, surfaces_); },
            [&](std::uint32_t cell, const CellGeometry& geometry) { SetCell(mesh, cell, geometry, false); });
        for (const std::uint32_t cell : overlays.CellsWithFinePieces()) hasFinePieces_[cell] = true;
        return;
    }
}

std::vector<std::uint32_t> CellRebuilder::Finish(LiveMesh& mesh) {
    mesh.IndexCells();
    for (const std::uint32_t slot : std::exchange(newSectors_, {}))
        MarkNewSectorStale(mesh, mesh.sectors[slot]);
    std::vector<std::uint32_t> toCut;
    for (const std::uint32_t cell : stale_) {
        if (IsPlain(mesh, cell)) {
            SetCell(mesh, cell, mesh.StoredGeometry(cell), true);
        } else {
            toCut.push_back(cell);
        }
    }
    if (!toCut.empty()) Rebuild(mesh, std::move(toCut));
    stale_.clear();
    otherSteps_ = 0;
    surfaces_.RemoveUnused(mesh);
    return mesh.Commit();
}

std::size_t CellRebuilder::GetMemoryUsage() const {
    std::size_t bytes = overlaysOfCell_.capacity() * sizeof(decltype(overlaysOfCell_)::value_type);
    for (const auto& overlays : overlaysOfCell_) bytes += overlays.capacity() * sizeof(void*);
    for (const auto& [serial, overlay] : overlays_)
        bytes += sizeof(overlay) + overlay.prism.outline.capacity() * sizeof(Point);
    return bytes;
}

CellGeometry UncutGeometry(LiveMesh& mesh, std::uint32_t cell) {
    bool isAtSeam = false;
    mesh.ForEachCell(mesh.cellDetails[cell].reach,
                     [&](std::uint32_t other) { isAtSeam = isAtSeam || MayShareSeam(mesh, cell, other); });
    if (!isAtSeam) return mesh.StoredGeometry(cell);
    CellGeometry result;
    WorkCopy(mesh, std::span(&cell, 1))
        .Deliver(
            kOuterWall, [&](std::uint32_t tag) { return mesh.PlainSurface(tag); },
            [&](std::uint32_t /*cell*/, const CellGeometry& geometry) { result = geometry; });
    return result;
}

}  // namespace wend::detail
