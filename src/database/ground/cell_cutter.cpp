#include "database/ground/cell_cutter.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/memory/containers.h"
#include "core/memory/heap_bytes.h"
#include "core/sort_unique.h"
#include "database/ground/applied_overlays.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

bool IsSameCorner(const WorkVertex& vertex, Point plan, float y) {
    constexpr float kSameHeight = 0.001F;
    return vertex.plan == plan && std::fabs(vertex.y - y) <= kSameHeight;
}

bool HasLiveTwin(const LiveMesh& mesh, const RimSide& side) {
    const auto isAt = [&](std::uint32_t edge, const WorkVertex& vertex) {
        return IsSameCorner(vertex, mesh.triangles.edges[edge].from, mesh.corners[edge].y);
    };
    bool found = false;
    const BoxTree& tree = mesh.cellDetails[side.neighbour].triangleTree;
    tree.ForEachOverlap({side.from.plan, side.from.plan}, [&](std::uint32_t triangle) {
        for (std::uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
            found = found || (isAt(edge, side.to) && isAt(NextEdge(edge), side.from) &&
                              mesh.triangles.edges[edge].twin != kCutWall);
        }
    });
    return found;
}

}  // namespace

bool CellCutter::Advance(const SectorIndex& sectors, Effort& effort) {
    while (!fates_.stale.empty() || !unchecked_.empty()) {
        if (!effort.IsLeft()) return false;
        const bool refreshes = !fates_.stale.empty();
        Deque<std::uint32_t>& queue = refreshes ? fates_.stale : unchecked_;
        const std::uint32_t cell = queue.front();
        queue.pop_front();
        if (!refreshes) {
            CheckFit(cell, effort);
        } else if (fates_[cell].fate == Fate::Stale) {
            Refresh(sectors, cell, effort);
        }
    }
    copiedHome_ = kNone;
    copyOfHome_.reset();
    return true;
}

void CellCutter::Forget(std::uint32_t cell) {
    const auto mates = mates_.extract(cell);
    if (!mates) return;
    for (const std::uint32_t mate : mates.mapped()) {
        if (fates_[mate].fate == Fate::Kept) fates_.Set(mate, Fate::Stale);
    }
}

void CellCutter::Refresh(const SectorIndex& sectors, std::uint32_t cell, Effort& effort) {
    effort.Spend(600);
    Forget(cell);
    if (const auto again = cut_.find(cell); again != cut_.end()) {
        Cut(sectors, ToVector(again->second.group), effort);
    } else if (IsPlain(sectors, cell)) {
        fates_.Set(cell, Fate::AsStored);
    } else {
        Cut(sectors, {cell}, effort);
    }
}

// Whether a cell can go in as it is stored. Neighbours that are cut in this change will check the fit.
bool CellCutter::IsPlain(const SectorIndex& sectors, std::uint32_t cell) const {
    if (mesh_.cellDetails[cell].home != cell || plan_.RootOf(cell) != kNone) return false;
    bool isPlain = true;
    sectors.ForEachCell(mesh_.cellDetails[cell].reach, [&](std::uint32_t other) {
        const CellFates::Entry& entry = fates_[other];
        const bool isSettled = entry.fate == Fate::Kept ? entry.isAsStored : entry.fate != Fate::Divided;
        isPlain = isPlain && !MayShareSeam(mesh_, cell, other) &&
                  (isSettled || !MayMeetInHeight(mesh_, cell, other));
    });
    return isPlain;
}

WorkCopy CellCutter::Copy(const SectorIndex& sectors, std::span<const std::uint32_t> cells, Effort& effort) {
    const std::uint32_t home = mesh_.cellDetails[cells.front()].home;
    if (cells.size() > 1 || home == cells.front()) return {mesh_, sectors, cells};
    if (std::exchange(copiedHome_, home) != home)
        effort.Spend(copyOfHome_.emplace(mesh_, sectors, std::span(&home, 1)).CountTicks());
    return {*copyOfHome_, cells.front()};
}

void CellCutter::Cut(const SectorIndex& sectors, const Vector<std::uint32_t>& cells, Effort& effort) {
    WorkCopy copy = Copy(sectors, cells, effort);
    AppliedOverlays overlays(mesh_, copy, copy.Divide(plan_));
    const auto surfaceOf = [&](std::uint32_t tag) { return overlays.SurfaceOf(tag, mesh_, surfaces_); };
    copy.Deliver(overlays.HasHoles() ? kCutWall : kOuterWall, surfaceOf,
                 [&](std::uint32_t cell, CellGeometry geometry) {
                     cut_[cell] = {std::move(geometry), copy.FindRim(cell), cells};
                     fates_.Set(cell, Fate::Cut);
                     fates_[cell].hasFinePieces =
                         std::ranges::binary_search(overlays.CellsWithFinePieces(), cell);
                     unchecked_.push_back(cell);
                 });
    effort.Spend(copy.CountTicks() + overlays.CountTicks());
}

bool CellCutter::Fits(const RimSide& side) const {
    const CellFates::Entry& neighbour = fates_[side.neighbour];
    if (neighbour.fate == Fate::AsStored) return side.fitsStored;
    if (neighbour.fate == Fate::Kept)
        return (neighbour.isAsStored && side.fitsStored) || HasLiveTwin(mesh_, side);
    const Vector<RimSide>& rim = cut_.find(side.neighbour)->second.rim;
    const auto fromThere = std::ranges::equal_range(rim, side.to.plan, std::less{},
                                                    [](const RimSide& other) { return other.from.plan; });
    return std::ranges::any_of(fromThere, [&](const RimSide& other) {
        return IsSameCorner(side.to, other.from.plan, other.from.y) &&
               IsSameCorner(side.from, other.to.plan, other.to.y);
    });
}

// A point on a shared edge, or a mended sliver, can change a cell that no overlay is over.
void CellCutter::CheckFit(std::uint32_t cell, Effort& effort) {
    const Vector<RimSide>& rim = cut_[cell].rim;
    effort.Spend(200 + 100 * rim.size());
    Vector<std::uint32_t> misfits;
    for (const RimSide& side : rim) {
        if (!Fits(side)) misfits.push_back(side.neighbour);
    }
    SortUnique(misfits);
    for (const std::uint32_t other : misfits) {
        if (cut_.contains(other)) {
            Unite(cell, other);
        } else {
            cut_[other].group = {other};
        }
        fates_.Set(other, Fate::Stale);
    }
    if (!misfits.empty()) unchecked_.push_back(cell);
}

void CellCutter::Unite(std::uint32_t cell, std::uint32_t other) {
    Vector<std::uint32_t> group = cut_[cell].group;
    group.insert(group.end(), cut_[other].group.begin(), cut_[other].group.end());
    SortUnique(group);
    for (const std::uint32_t member : group) cut_[member].group = group;
}

CellGeometry CellCutter::Take(std::uint32_t cell) {
    CutCell cut = std::move(cut_.extract(cell).mapped());
    if (cut.group.size() > 1) mates_[cell] = std::move(cut.group);
    return std::move(cut.geometry);
}

std::size_t CellCutter::GetMemoryUsage() const {
    std::size_t bytes = HeapBytes(unchecked_, mates_);
    for (const auto& [cell, cut] : cut_) {
        bytes += sizeof(cut) + cut.geometry.triangles.capacity() * sizeof(CellGeometry::Triangle) +
                 cut.rim.capacity() * sizeof(RimSide);
    }
    return bytes;
}

}  // namespace wend::detail
