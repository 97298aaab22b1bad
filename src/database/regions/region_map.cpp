// The part of RegionMap that follows sectors and cells as they come, change and go.
#include "database/regions/region_map.h"

#include "core/memory/heap_bytes.h"
#include "core/search_support.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// How many spaces between points would span a square leaf. On open ground borders are long, so it is fewer.
constexpr float kSpacesAcrossLeaf = 6;
constexpr float kSpacesAcrossOpenLeaf = 3;

/// With a budget like this all is done in one go, and planning first saves surveying seams twice.
constexpr std::uint64_t kAmpleSteps = std::uint64_t{1} << 40;

bool IsSameData(const NavData& a, const NavData& b) {
    return &Access::GetStorage(a) == &Access::GetStorage(b);
}

/// The stored triangle of a cell that a live one is a piece of. Any answer is safe.
std::uint32_t SourceOf(const LiveMesh& mesh, std::uint32_t triangle, const NavDataStorage& stored,
                       const StoredCell& run) {
    const std::span<const Edge> corners(&mesh.triangles.edges[3 * std::size_t{triangle}], 3);
    const Point centre =
        PointAlong(corners[0].from, PointAlong(corners[1].from, corners[2].from, 0.5), 2.0 / 3);
    const float y = mesh.corners[3 * std::size_t{triangle}].y;
    std::uint32_t source = run.firstTriangle;
    float least = HUGE_VALF;
    for (std::uint32_t edge = 3 * run.firstTriangle; run.Holds(edge / 3) && least > 0; edge += 3) {
        const Point a = stored.From(edge).plan - centre;
        const Point b = stored.From(edge + 1).plan - centre;
        const Point c = stored.From(edge + 2).plan - centre;
        if ((Cross(a, b) | Cross(b, c) | Cross(c, a)) < 0) continue;
        const auto [low, high] =
            std::minmax({stored.From(edge).y, stored.From(edge + 1).y, stored.From(edge + 2).y});
        if (const float gap = std::max(low - y, y - high); gap < least)
            std::tie(least, source) = std::pair(gap, edge / 3);
    }
    return source;
}

}  // namespace

void RegionMap::Notice(const LiveMesh& mesh, Outdate outdate) {
    if (HasNoticed(mesh)) return;
    const std::uint64_t since = std::exchange(revision_, mesh.shapeRevision);
    sectors_.resize(std::max(sectors_.size(), mesh.sectors.size()));
    isCellPlaced_.resize(mesh.cells.size());
    cells_.Fit(mesh.cells.size());
    places_.resize(mesh.polygons.faces.size());
    for (std::uint32_t slot = 0; slot < sectors_.size(); ++slot) NoticeSector(mesh, slot, outdate);
    for (std::uint32_t cell = 0; cell < mesh.cells.size(); ++cell) {
        if (mesh.cells[cell].revision > since) MarkCell(mesh, cell, outdate);
    }
}

void RegionMap::NoticeSector(const LiveMesh& mesh, std::uint32_t slot, Outdate outdate) {
    Sector& own = sectors_[slot];
    const LiveSector& live = mesh.sectors[slot];
    if (own.cellCount == live.cellCount &&
        (live.cellCount == 0 || (own.firstCell == live.firstCell && IsSameData(own.data, live.data))))
        return;
    if (own.cellCount != 0 && (!own.plan || own.regionCount < own.plan->nodes.size())) --unplanned_;
    if (planning_ == slot) {
        planner_.reset();
        planning_ = kNone;
    }
    for (std::uint32_t cell = own.firstCell; cell < own.firstCell + own.cellCount; ++cell) {
        cells_.Remove(cell);
        isCellPlaced_[cell] = 0;
    }
    for (std::uint32_t index = own.firstRegion; index < own.firstRegion + own.regionCount; ++index) {
        Region& region = regions_[index];
        bytes_ -= HeapBytes(region.portals, region.polygons, region.inChildren);
        region.sector = kNone;
        surveys_.Remove(index);
        outdate(index);
        leafCount_ -= region.IsLeaf() ? 1 : 0;
        region = {};
    }
    if (own.plan) {
        bytes_ -= own.plan->GetMemoryUsage();
        ranges_.Free(own.firstRegion, static_cast<std::uint32_t>(own.plan->nodes.size()));
    }
    own = {live.data, live.firstCell, live.cellCount};
    unplanned_ += live.cellCount != 0 ? 1 : 0;
}

const RegionMap::Sector* RegionMap::PlannedSectorOf(const LiveMesh& mesh, std::uint32_t cell) const {
    const CellDetail& detail = mesh.cellDetails[cell];
    if (detail.sector >= sectors_.size()) return nullptr;
    const Sector& sector = sectors_[detail.sector];
    const bool isPlanned = sector.plan && sector.regionCount == sector.plan->nodes.size();
    return isPlanned && detail.home - sector.firstCell < sector.cellCount ? &sector : nullptr;
}

void RegionMap::MarkCell(const LiveMesh& mesh, std::uint32_t cell, Outdate outdate) {
    isCellPlaced_[cell] = 0;
    if (PlannedSectorOf(mesh, cell) == nullptr) return;
    const Sector& sector = *PlannedSectorOf(mesh, cell);
    cells_.Add(cell);
    const std::uint32_t* first =
        &sector.plan->firstLeafOfCell[mesh.cellDetails[cell].home - sector.firstCell];
    for (std::uint32_t at = first[0]; at < first[1]; ++at)
        MarkLeaf(sector.firstRegion + sector.plan->leavesOfCells[at], outdate);
}

void RegionMap::MarkLeaf(std::uint32_t leaf, Outdate outdate) {
    for (std::uint32_t index = leaf; index != kNone && !surveys_.Has(index); index = regions_[index].parent) {
        surveys_.Add(index);
        regions_[index].isSurveyed = false;
        outdate(index);
    }
}

void RegionMap::Advance(const LiveMesh& mesh, std::uint64_t& steps, Outdate outdate) {
    // What edits have outdated comes before new sectors, since searches are using the ground around it.
    while (steps > 0 && IsPending()) {
        const bool isAddingRegions = planning_ != kNone && sectors_[planning_].plan;
        if (isAddingRegions ||
            (cells_.IsEmpty() && (surveys_.IsEmpty() || steps > kAmpleSteps) && unplanned_ != 0)) {
            Plan(mesh, steps, outdate);
        } else {
            Spend(steps,
                  cells_.IsEmpty() ? Survey(mesh, surveys_.Next()) : PlaceCell(mesh, cells_.Next(), outdate));
        }
    }
}

void RegionMap::Plan(const LiveMesh& mesh, std::uint64_t& steps, Outdate outdate) {
    if (planning_ == kNone) {
        const auto waiting = std::ranges::find_if(
            sectors_, [](const Sector& sector) { return sector.cellCount != 0 && !sector.plan; });
        planning_ = static_cast<std::uint32_t>(waiting - sectors_.begin());
    }
    Sector& sector = sectors_[planning_];
    if (!sector.plan) {
        sector.plan = mesh.sectors[planning_].regionPlan;
        if (!sector.plan) {
            if (!planner_) planner_ = MakeOwned<RegionPlanner>(sector.data);
            sector.plan = planner_->Advance(steps);
            if (!sector.plan) return;
        }
        planner_.reset();
        bytes_ += sector.plan->GetMemoryUsage();
        sector.firstRegion = ranges_.Allocate(static_cast<std::uint32_t>(sector.plan->nodes.size()));
        if (ranges_.End() > regions_.capacity())
            regions_.reserve(std::max<std::size_t>(ranges_.End(), regions_.size() * 5 / 4));
        if (ranges_.End() > regions_.size()) regions_.resize(ranges_.End());
        parents_.resize(regions_.size());
        surveys_.Fit(regions_.size());
    }
    for (; sector.regionCount < sector.plan->nodes.size() && steps > 0; Spend(steps, 2))
        AddRegion(planning_, outdate);
    if (sector.regionCount < sector.plan->nodes.size()) return;
    for (std::uint32_t home = sector.firstCell; home < sector.firstCell + sector.cellCount; ++home)
        mesh.ForEachCellOf(home, [&](std::uint32_t cell) { MarkCell(mesh, cell, outdate); });
    planning_ = kNone;
    --unplanned_;
}

void RegionMap::AddRegion(std::uint32_t slot, Outdate outdate) {
    Sector& sector = sectors_[slot];
    const RegionPlan::Node& node = sector.plan->nodes[sector.regionCount];
    const auto live = [&](std::uint32_t planned) {
        return planned == kNone ? kNone : sector.firstRegion + planned;
    };
    const std::uint32_t index = sector.firstRegion + sector.regionCount++;
    regions_[index] = {
        .parent = live(node.parent),
        .children = {live(node.children[0]), live(node.children[1])},
        .sector = slot,
        .spacing = std::max(node.breadth / (node.isWideOpen ? kSpacesAcrossOpenLeaf : kSpacesAcrossLeaf),
                            4 * kMetresPerUnit),
        .isWideOpen = node.isWideOpen,
        .isGentle = node.isGentle};
    parents_[index] = regions_[index].parent;
    leafCount_ += regions_[index].IsLeaf() ? 1 : 0;
    surveys_.Add(index);
    outdate(index);
}

std::uint64_t RegionMap::PlaceCell(const LiveMesh& mesh, std::uint32_t cell, Outdate outdate) {
    cells_.Remove(cell);
    if (PlannedSectorOf(mesh, cell) == nullptr) return 1;
    const std::uint32_t slot = mesh.cellDetails[cell].sector;
    const Sector& sector = sectors_[slot];
    const NavDataStorage& stored = Access::GetStorage(sector.data);
    const std::uint32_t home = mesh.cellDetails[cell].home - sector.firstCell;
    const StoredCell& run = stored.cells[home];
    const std::uint32_t* first = &sector.plan->firstLeafOfCell[home];
    const Cell& ranges = mesh.cells[cell];
    for (std::uint32_t polygon = ranges.firstPolygon; polygon < ranges.firstPolygon + ranges.polygonCount;
         ++polygon) {
        const std::uint32_t which =
            first[1] - first[0] == 1
                ? 0
                : sector.plan
                      ->leafOfTriangle[SourceOf(mesh, mesh.firstTriangleOfPolygon[polygon], stored, run)];
        places_[polygon] = (sector.firstRegion + sector.plan->leavesOfCells[first[0] + which]) << 8;
    }
    // Leaves across a seam may have been surveyed before this sector had any.
    for (const CellDetail::Bridge& bridge : mesh.cellDetails[cell].bridges) {
        const std::uint32_t leaf = LeafOf(mesh, mesh.polygons.edges[bridge.edge].neighbour);
        if (leaf != kNone && regions_[leaf].sector != slot) MarkLeaf(leaf, outdate);
    }
    isCellPlaced_[cell] = 1;
    return 4 + std::uint64_t{ranges.polygonCount} * (1 + run.triangleCount / 16);
}

std::size_t RegionMap::GetMemoryUsage() const {
    return bytes_ + regions_.capacity() * sizeof(Region) +
           HeapBytes(parents_, sectors_, places_, isCellPlaced_) + cells_.GetMemoryUsage() +
           surveys_.GetMemoryUsage() + (planner_ ? planner_->GetMemoryUsage() : 0);
}

}  // namespace wend::detail
