// The part of MeshChange that takes sectors and cells, and leads them through the stages.
#include "mesh/mesh_change.h"

#include <algorithm>
#include <utility>

#include "core/memory/heap_bytes.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// Empties a list, and gives back the memory of one that a large change has grown.
template <class T>
void EmptyList(Vector<T>& list) {
    constexpr std::size_t kKeptBytes = 4096;
    list.clear();
    if (list.capacity() * sizeof(T) > kKeptBytes) list.shrink_to_fit();
}

}  // namespace

CellDetail& MeshChange::MakePlace(std::uint32_t cell) {
    if (cell >= mesh_.cells.size()) {
        const std::size_t end = mesh_.cellRanges_.End();
        if (end > mesh_.cells.capacity()) mesh_.cells.reserve(end + end / 4);
        mesh_.cells.resize(cell + 1);
        mesh_.cellDetails.resize(cell + 1);
        roles_.resize(cell + 1);
    }
    return mesh_.cellDetails[cell];
}

std::uint32_t MeshChange::AddSector(const NavData& data, std::shared_ptr<const BoxTree> cellTree,
                                    std::shared_ptr<const StoredPatches> patches) {
    std::uint32_t slot = 0;
    while (slot < mesh_.sectors.size() && mesh_.SectorAt(slot).cellCount != 0) ++slot;
    if (slot == mesh_.sectors.size()) {
        mesh_.sectors.emplace_back();
        mesh_.arrivals_.emplace_back();
    }
    const NavDataStorage& stored = Access::GetStorage(data);
    const auto cellCount = static_cast<std::uint32_t>(stored.cells.size());
    LiveSector& sector = mesh_.arrivals_[slot] = {
        data,
        mesh_.cellRanges_.Allocate(cellCount),
        cellCount,
        mesh_.storedVertexRanges_.Allocate(static_cast<std::uint32_t>(stored.vertices.size())),
        std::move(cellTree),
        std::move(patches)};
    for (const NavTag& tag : stored.tags) sector.tagIds.push_back(mesh_.HoldStoredTag(tag));
    if (sector.patches) sector.patchParts = mesh_.patches.AddSector(*sector.patches);
    addedSectors_.push_back(slot);
    sectorIndex_.reset();
    return slot;
}

void MeshChange::AddStoredCell(std::uint32_t slot, std::uint32_t cell) {
    const LiveSector& sector = mesh_.arrivals_[slot];
    const Box3f& bounds = Access::GetStorage(sector.data).cells[cell - sector.firstCell].bounds;
    const PlanBox reach = ReachOf(bounds);
    MakePlace(cell) = {{}, slot, cell, kNone, bounds, reach, reach};
}

void MeshChange::RemoveSector(std::uint32_t slot) {
    WEND_ASSERT(mesh_.sectors[slot].cellCount != 0, "the sector is not live");
    removedSectors_.insert(std::ranges::lower_bound(removedSectors_, slot), slot);
    sectorIndex_.reset();
}

const SectorIndex& MeshChange::IndexSectors(Effort& effort) {
    if (addedSectors_.empty() && removedSectors_.empty()) return mesh_.sectorIndex_;
    if (!sectorIndex_) {
        Vector<const LiveSector*> sectors;
        for (std::uint32_t slot = 0; slot < mesh_.sectors.size(); ++slot) {
            if (mesh_.SectorAt(slot).cellCount != 0 && !std::ranges::binary_search(removedSectors_, slot))
                sectors.push_back(&mesh_.SectorAt(slot));
        }
        sectorIndex_.emplace().Build(sectors);
        effort.Spend(200 * sectors.size());
    }
    return *sectorIndex_;
}

std::uint32_t MeshChange::AddTile(std::uint32_t home, const PlanBox& box) {
    const std::uint32_t cell = mesh_.cellRanges_.Allocate(1);
    CellDetail& tile = MakePlace(cell);
    const CellDetail& whole = mesh_.cellDetails[home];
    tile = {{},    whole.sector, home,
            kNone, whole.bounds, box.Grown(TileMargin(whole.reach) - 1).CommonWith(whole.reach),
            box};
    const Vec2f low = ToMetres(tile.reach.min);
    const Vec2f high = ToMetres(tile.reach.max);
    tile.bounds = {{low.x, whole.bounds.min.y, low.z}, {high.x, whole.bounds.max.y, high.z}};
    return cell;
}

MeshChange::Draft& MeshChange::AddDraft(std::uint32_t cell) {
    WEND_ASSERT(mesh_.cellDetails[cell].sector != kNone, "the cell belongs to no sector");
    WEND_ASSERT(!roles_[cell].hasDraft, "the cell is named twice");
    roles_[cell].hasDraft = true;
    return drafts_.emplace_back(Draft{.cell = cell, .isTile = mesh_.cellDetails[cell].home != cell});
}

void MeshChange::Allocate(Draft& draft, CellLayout layout) {
    Cell& ranges = draft.ranges;
    if (++mesh_.lastGeneration_ == 0) ++mesh_.lastGeneration_;
    ranges.generation = mesh_.lastGeneration_;
    ranges.triangleCount = static_cast<std::uint32_t>(layout.merge.triangles.size());
    ranges.firstTriangle = mesh_.triangleRanges_.Allocate(ranges.triangleCount);
    ranges.polygonCount = static_cast<std::uint32_t>(layout.merge.edgeCounts.size());
    ranges.firstPolygon = mesh_.polygonRanges_.Allocate(ranges.polygonCount);
    CellContents& contents = draft.contents;
    contents.polygonEdgeCount = static_cast<std::uint32_t>(layout.merge.edges.size());
    contents.firstPolygonEdge = mesh_.polygonEdgeRanges_.Allocate(contents.polygonEdgeCount);
    contents.triangleTree = std::move(layout.triangleTree);
    contents.triangleTree.AddToValues(ranges.firstTriangle);
    draft.merge = std::move(layout.merge);
    newTriangles_ += ranges.triangleCount;
    newVertices_ += layout.vertexCount;
}

void MeshChange::SetCell(std::uint32_t cell, CellGeometry geometry, Effort& effort) {
    CellLayout layout = LayOutCell(geometry, mesh_.SectorOf(cell).data.GetAgentShape());
    effort.Spend(layout.CountTicks());
    Draft& draft = AddDraft(cell);
    draft.geometry = std::move(geometry);
    Allocate(draft, std::move(layout));
}

void MeshChange::RestoreCell(std::uint32_t cell, const CellLayout* layout, Effort& effort) {
    Draft& draft = AddDraft(cell);
    draft.isStored = true;
    if (layout != nullptr) {
        effort.Spend(1000);
        Allocate(draft, *layout);
        return;
    }
    const LiveSector& sector = mesh_.SectorOf(cell);
    ReadStoredCell(Access::GetStorage(sector.data), cell - sector.firstCell, stored_);
    CellLayout made = LayOutCell(stored_, sector.data.GetAgentShape());
    effort.Spend(made.CountTicks());
    Allocate(draft, std::move(made));
}

void MeshChange::RemoveCell(std::uint32_t cell) {
    AddDraft(cell).isRemoved = true;
}

bool MeshChange::Build(Effort& effort) {
    const auto pass = [&](Stage stage, Stage next, const auto& work) {
        if (stage_ != stage || !effort.WorkUpTo(cursor_, drafts_.size(), work)) return;
        stage_ = next;
        cursor_ = 0;
    };
    if (stage_ == Stage::Grow && Grow(effort)) {
        IndexSectors(effort);
        rims_.Expect(newTriangles_ / 2);
        stage_ = Stage::Place;
    }
    pass(Stage::Place, Stage::Survey, [&](std::size_t index) { Place(drafts_[index], effort); });
    pass(Stage::Survey, Stage::Join, [&](std::size_t index) { Survey(drafts_[index], effort); });
    pass(Stage::Join, Stage::Finish, [&](std::size_t index) { Join(index, effort); });
    pass(Stage::Finish, Stage::Built, [&](std::size_t index) { Finish(drafts_[index], effort); });
    return stage_ == Stage::Built;
}

void MeshChange::Show(Vector<std::uint32_t>& changed, Effort& effort) {
    WEND_ASSERT(stage_ == Stage::Built, "the change is not built");
    PartFromOldCells();
    SwapCells();
    JoinToLiveCells();
    SwapSectors();
    mesh_.patches.Commit();
    for (const std::uint32_t surface : surfacesCounted_) {
        mesh_.surfaces[surface].triangleCount +=
            static_cast<std::uint32_t>(std::exchange(surfaceGains_[surface], 0));
    }
    mesh_.triangleCount_ += static_cast<std::size_t>(std::exchange(triangleGain_, 0));
    mesh_.slopedCount_ += static_cast<std::size_t>(std::exchange(slopedGain_, 0));

    // The cells that are joined only to other new ones need no more work.
    const std::uint64_t revision = mesh_.revision + 1;
    effort.Spend(150 * drafts_.size() + 1500 * mesh_.touched_.size() +
                 250 * (partings_.size() + joinings_.size()));
    mesh_.Commit();
    for (const Draft& draft : drafts_) {
        CellDetail& detail = mesh_.cellDetails[draft.cell];
        mesh_.cells[draft.cell].revision = mesh_.cells[detail.home].revision = revision;
        if (draft.isRemoved) detail = {};
        changed.push_back(draft.cell);
    }
    if (!drafts_.empty()) mesh_.shapeRevision = mesh_.revision = revision;
}

void MeshChange::SwapCells() {
    const auto homeOf = [this](const CellDetail& tile) -> CellDetail& {
        return mesh_.cellDetails[tile.home];
    };
    for (const Draft& draft : drafts_) {
        if (!draft.isTile || !draft.isRemoved || mesh_.cells[draft.cell].generation == 0) continue;
        const CellDetail& tile = mesh_.cellDetails[draft.cell];
        mesh_.tileTrees_.Erase(homeOf(tile).tiles, homeOf(tile).reach, tile.box);
    }
    for (Draft& draft : drafts_) {
        Cell& ranges = mesh_.cells[draft.cell];
        CellDetail& detail = mesh_.cellDetails[draft.cell];
        if (draft.isTile && !draft.isRemoved && ranges.generation == 0)
            mesh_.tileTrees_.Insert(homeOf(detail).tiles, homeOf(detail).reach, detail.box, draft.cell);
        draft.ranges.revision = ranges.revision;
        draft.ranges.costRevision = ranges.costRevision;
        std::swap(draft.ranges, ranges);
        std::swap(draft.contents, static_cast<CellContents&>(detail));
    }
}

void MeshChange::SwapSectors() {
    if (!sectorIndex_) return;
    for (const std::uint32_t slot : removedSectors_) {
        mesh_.patches.RemoveSector(mesh_.sectors[slot].patchParts);
        goneSectors_.push_back(std::exchange(mesh_.sectors[slot], {}));
    }
    for (const std::uint32_t slot : addedSectors_)
        mesh_.sectors[slot] = std::exchange(mesh_.arrivals_[slot], {});
    mesh_.sectorAdditions += addedSectors_.size();
    mesh_.sectorRevision = mesh_.revision + 1;
    mesh_.sectorIndex_ = *std::exchange(sectorIndex_, std::nullopt);
    removedSectors_.clear();
    addedSectors_.clear();
}

bool MeshChange::Clear(Effort& effort) {
    constexpr std::size_t kEdgesAtOnce = 2000;
    for (; !drafts_.empty(); drafts_.pop_front()) {
        if (!effort.IsLeft()) return false;
        Free(drafts_.front(), effort);
    }
    for (; !rims_.Shrink(kEdgesAtOnce); effort.Spend(10 * kEdgesAtOnce)) {
        if (!effort.IsLeft()) return false;
    }
    for (const LiveSector& sector : goneSectors_) {
        for (const std::uint32_t tag : sector.tagIds) mesh_.ReleaseStoredTag(tag);
        mesh_.cellRanges_.Free(sector.firstCell, sector.cellCount);
        mesh_.storedVertexRanges_.Free(
            sector.firstStoredVertex,
            static_cast<std::uint32_t>(Access::GetStorage(sector.data).vertices.size()));
    }
    goneSectors_.clear();
    for (const std::uint32_t cell : neighbours_) roles_[cell] = {};
    for (auto* list : {&neighbours_, &surfacesCounted_, &released_}) EmptyList(*list);
    EmptyList(partings_);
    EmptyList(joinings_);
    if (newTriangles_ > 1000) drafts_.shrink_to_fit();
    newTriangles_ = newVertices_ = 0;
    stage_ = Stage::Grow;
    return true;
}

std::size_t MeshChange::GetMemoryUsage() const {
    std::size_t bytes = HeapBytes(roles_, neighbours_, surfaceGains_, surfacesCounted_, rims_, partings_,
                                  joinings_, released_, stored_.triangles, placeOf_, sectorIndex_, drafts_) +
                        std::apply([](const auto&... one) { return (one.GetMemoryUsage() + ...); }, growth_);
    for (const Draft& draft : drafts_) {
        bytes += HeapBytes(draft.contents, draft.geometry.triangles, draft.merge.triangles, draft.merge.edges,
                           draft.merge.edgeCounts);
    }
    return bytes;
}

}  // namespace wend::detail
