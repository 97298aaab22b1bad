#include "database/edits/cell_rebuilder.h"

#include <utility>

#include "core/memory/heap_bytes.h"
#include "core/sort_unique.h"
#include "database/ground/work_copy.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

std::uint32_t CellRebuilder::AddSector(std::shared_ptr<const SectorWork> work, Effort& effort) {
    ++editCount_;
    const std::uint32_t slot = change_.AddSector(work->data, work->cellTree, work->patches);
    change_.GetArrival(slot).regionPlan = work->regionPlan;
    const LiveSector& sector = mesh_.SectorAt(slot);
    unplaced_ = {slot, sector.firstCell, sector.firstCell + sector.cellCount};
    for (const auto& entry : overlays_) {
        sector.cellTree->ForEachOverlap(entry.second.reach, [&](std::uint32_t cell) {
            plan_.Replace(sector.firstCell + cell, nullptr, &entry.second);
        });
    }
    effort.Spend(2000 + 20 * overlays_.size());
    arrivals_[slot] = std::move(work);
    return slot;
}

void CellRebuilder::RemoveSector(std::uint32_t slot) {
    ++editCount_;
    const LiveSector& sector = mesh_.sectors[slot];
    for (std::uint32_t cell = sector.firstCell; cell < sector.firstCell + sector.cellCount; ++cell) {
        plan_.Remove(cell);
        seamCells_.push_back(cell);
    }
    change_.RemoveSector(slot);
}

void CellRebuilder::SetOverlay(Overlay overlay, Effort& effort) {
    ++editCount_;
    const std::uint64_t serial = overlay.serial;
    changedOverlays_.push_back(serial);
    const auto before = overlays_.find(serial);
    if (before != overlays_.end() && before->second.Shape() == overlay.Shape()) {
        if (std::exchange(before->second.tag, overlay.tag) != overlay.tag) retagged_.push_back(serial);
        return;
    }
    lifted_ = overlays_.extract(serial);
    overlay.reach = PlanBox::Of(overlay.prism.bounds);
    const Overlay& added = overlays_[serial] = std::move(overlay);
    Replace(lifted_ ? &lifted_.mapped() : nullptr, &added, effort);
}

void CellRebuilder::RemoveOverlay(std::uint64_t serial, Effort& effort) {
    ++editCount_;
    changedOverlays_.push_back(serial);
    lifted_ = overlays_.extract(serial);
    if (lifted_) Replace(&lifted_.mapped(), nullptr, effort);
}

void CellRebuilder::Replace(const Overlay* old, const Overlay* added, Effort& effort) {
    Vector<std::uint32_t> cells;
    for (const Overlay* overlay : {old, added}) {
        if (overlay == nullptr) continue;
        change_.IndexSectors(effort).ForEachCell(overlay->reach,
                                                 [&](std::uint32_t cell) { cells.push_back(cell); });
    }
    if (old != nullptr && added != nullptr) SortUnique(cells);
    for (const std::uint32_t cell : cells) plan_.Replace(cell, old, added);
    effort.Spend(1000 + 20 * cells.size());
}

bool CellRebuilder::Plan(Effort& effort) {
    const auto place = [&](std::uint32_t cell) {
        change_.AddStoredCell(unplaced_.slot, cell);
        fates_.Set(cell, Fate::Stale);
        seamCells_.push_back(cell);
        effort.Spend(400);
    };
    if (!effort.WorkUpTo(unplaced_.next, unplaced_.end, place) || !plan_.Advance(effort)) return false;
    lifted_ = {};
    return true;
}

std::uint64_t CellRebuilder::EstimateTicks() const {
    return 100000 * fates_.changed.size() + 2000 * editCount_;
}

bool CellRebuilder::MarkNeighbours(Effort& effort) {
    for (; !seamCells_.empty() && effort.IsLeft(); seamCells_.pop_front()) {
        const std::uint32_t cell = seamCells_.front();
        const PlanBox reach = mesh_.cellDetails[cell].reach;
        change_.IndexSectors(effort).ForEachCell(reach, [&](std::uint32_t other) {
            if (!MayShareSeam(mesh_, cell, other)) return;
            plan_.MarkStale(other, reach);
            effort.Spend(500);
        });
        effort.Spend(400);
    }
    if (!seamCells_.empty() || !plan_.MarkEndsOfBorders(effort)) return false;
    while (forgotten_ < fates_.changed.size() && effort.IsLeft()) {
        cutter_.Forget(fates_.changed[forgotten_++]);
        effort.Spend(10);
    }
    return forgotten_ == fates_.changed.size();
}

void CellRebuilder::Draft(std::uint32_t cell, Effort& effort) {
    CellFates::Entry& entry = fates_[cell];
    const Fate fate = std::exchange(entry.fate, Fate::Kept);
    entry.isAsStored = fate == Fate::AsStored;
    entry.hasFinePieces = entry.hasFinePieces && fate == Fate::Cut;
    if (fate == Fate::Removed) {
        change_.RemoveCell(cell);
        effort.Spend(100);
    } else if (fate == Fate::AsStored) {
        const auto arrival = arrivals_.find(mesh_.cellDetails[cell].sector);
        const std::uint32_t number = cell - mesh_.SectorOf(cell).firstCell;
        change_.RestoreCell(cell, arrival != arrivals_.end() ? &arrival->second->layouts[number] : nullptr,
                            effort);
    } else {
        change_.SetCell(cell, fate == Fate::Cut ? cutter_.Take(cell) : CellGeometry(), effort);
    }
}

void CellRebuilder::Show(Effort& effort, Vector<std::uint32_t>& changed) {
    for (const std::uint64_t serial : std::exchange(retagged_, {})) {
        const auto found = overlays_.find(serial);
        if (found == overlays_.end() || !surfaces_.Retag(mesh_, serial, overlays_)) continue;
        const Overlay& volume = found->second;
        mesh_.ForEachStoredCell(volume.reach, [&](std::uint32_t home) {
            if (IsUnder(mesh_, home, volume))
                mesh_.ForEachCellOf(home, volume.reach, [&](std::uint32_t cell) { mesh_.Touch(cell); });
        });
    }
    change_.Show(changed, effort);
    surfaces_.RemoveUnused(mesh_, change_.GetSurfaces());
}

bool CellRebuilder::Finish(Effort& effort, Vector<std::uint32_t>& changed) {
    if (stage_ == Stage::Mark && MarkNeighbours(effort)) stage_ = Stage::Cut;
    if (stage_ == Stage::Cut && cutter_.Advance(change_.IndexSectors(effort), effort)) stage_ = Stage::Draft;
    if (stage_ == Stage::Draft) {
        for (; !fates_.changed.empty() && effort.IsLeft(); fates_.changed.pop_front())
            Draft(fates_.changed.front(), effort);
        if (!fates_.changed.empty()) return false;
        arrivals_.clear();
        stage_ = Stage::Build;
    }
    if (stage_ == Stage::Build && change_.Build(effort) && effort.IsLeft()) {
        Show(effort, changed);
        stage_ = Stage::Clear;
    }
    if (stage_ != Stage::Clear || !change_.Clear(effort)) return false;
    stage_ = Stage::Mark;
    editCount_ = forgotten_ = 0;
    return true;
}

std::size_t CellRebuilder::GetMemoryUsage() const {
    std::size_t bytes =
        HeapBytes(overlays_, change_, fates_, surfaces_, plan_, cutter_, seamCells_, changedOverlays_);
    for (const auto& [serial, overlay] : overlays_) bytes += HeapBytes(overlay.prism.outline);
    for (const auto& [slot, work] : arrivals_) bytes += work->GetMemoryUsage();
    return bytes;
}

CellGeometry UncutGeometry(LiveMesh& mesh, std::uint32_t cell) {
    bool isAtSeam = false;
    mesh.ForEachStoredCell(mesh.cellDetails[cell].reach, [&](std::uint32_t other) {
        isAtSeam = isAtSeam || MayShareSeam(mesh, cell, other);
    });
    CellGeometry result;
    if (!isAtSeam) {
        mesh.ReadStoredGeometry(cell, result);
        return result;
    }
    WorkCopy(mesh, mesh.GetSectorIndex(), std::span(&cell, 1))
        .Deliver(
            kOuterWall, [&](std::uint32_t tag) { return mesh.PlainSurface(tag); },
            [&](std::uint32_t /*cell*/, CellGeometry geometry) { result = std::move(geometry); });
    return result;
}

}  // namespace wend::detail
