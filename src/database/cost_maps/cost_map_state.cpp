#include "database/cost_maps/cost_map_state.h"

#include <algorithm>
#include <utility>

#include "core/spread.h"
#include "database/database_state.h"
#include "mesh/prism_overlap.h"

namespace wend::detail {
namespace {

void EmptyCostTable(CostTable& table) {
    for (const CostTable::Block& block : table.blocks) table.firstSlotOfCell[block.cell] = kNone;
    table.blocks.clear();
    table.multipliers.clear();
}

}  // namespace

LiveMesh& CostMapState::GetMesh() const {
    return Access::GetState(*database_).mesh;
}

void CostMapState::Bind(Database* database) {
    if (database_ != nullptr) {
        // Unbound in the middle of an update, it has old multipliers that nothing will be compared with.
        if (std::exchange(isRecomputing_, false)) MarkDifferences(before_, {});
        Clear();
        Access::GetState(*database_).observers.Remove(this);
    }
    EmptyCostTable(before_);
    database_ = database;
    map_->mesh_ = database != nullptr ? &Access::GetMesh(*database) : nullptr;
    isRequested_ = true;
    if (database != nullptr) Access::GetState(*database).observers.Add(this);
}

void CostMapState::OnDatabaseDestroyed() {
    database_ = nullptr;
    map_->mesh_ = nullptr;
    Clear();
}

void CostMapState::Clear() {
    if (database_ != nullptr && !isRecomputing_) MarkDifferences(map_->table_, {});
    SetLeast(1);
    EmptyTable();
    area_.clear();
}

void CostMapState::EmptyTable() {
    EmptyCostTable(map_->table_);
    isInArea_.clear();
    coveredBoxes_ = 0;
}

void CostMapState::AddToArea(const Box3f& box) {
    if (area_.empty()) seenRevision_ = GetMesh().shapeRevision;
    if (std::ranges::find(area_, box) == area_.end()) area_.push_back(box);
    CoverArea();
}

void CostMapState::CoverArea() {
    const LiveMesh& mesh = GetMesh();
    for (; coveredBoxes_ < area_.size(); ++coveredBoxes_) {
        const Box3f& box = area_[coveredBoxes_];
        mesh.ForEachTriangle(PlanBox::Of(box), box.min.y, box.max.y, [&](std::uint32_t triangle) {
            if (!ReachesInto(Access::Make<NavTriangle>(mesh, triangle).GetCorners(), box)) return;
            const std::uint32_t slot = CoverTriangle(triangle);
            isInArea_[slot] = true;
        });
    }
}

std::uint32_t CostMapState::CoverTriangle(std::uint32_t triangle) {
    const LiveMesh& mesh = GetMesh();
    CostTable& table = map_->table_;
    if (const std::uint32_t slot = table.SlotOf(mesh, triangle); slot != kNone) return slot;
    const std::uint32_t cell = mesh.triangles.faces[triangle].cell;
    if (cell >= table.firstSlotOfCell.size()) table.firstSlotOfCell.resize(mesh.cells.size(), kNone);
    const auto first = static_cast<std::uint32_t>(table.multipliers.size());
    table.firstSlotOfCell[cell] = first;
    table.blocks.push_back({cell, mesh.cells[cell].generation, first, mesh.cells[cell].triangleCount});
    table.multipliers.resize(first + mesh.cells[cell].triangleCount, 1);
    isInArea_.resize(table.multipliers.size());
    return table.SlotOf(mesh, triangle);
}

bool CostMapState::Set(std::uint32_t triangle, float multiplier) {
    CoverArea();
    const LiveMesh& mesh = GetMesh();
    const std::uint32_t slot = map_->table_.SlotOf(mesh, triangle);
    if (slot == kNone || !isInArea_[slot]) return false;
    if (std::exchange(map_->table_.multipliers[slot], multiplier) == multiplier) return true;
    if (!isRecomputing_) MarkChanged(mesh.triangles.faces[triangle].cell);
    SetLeast(std::min(map_->least_, multiplier));
    return true;
}

void CostMapState::Browse(ITriangleCostMap::Visitor visit) {
    found_.clear();
    for (const CostTable::Block& block : map_->table_.blocks) {
        const std::uint32_t first = GetMesh().cells[block.cell].firstTriangle;
        for (std::uint32_t offset = 0; offset < block.count; ++offset) {
            if (isInArea_[block.firstSlot + offset]) found_.push_back(first + offset);
        }
    }
    VisitFound(visit);
}

void CostMapState::Propagate(std::uint32_t first, const Prism& volume, ITriangleCostMap::Visitor visit) {
    const LiveMesh& mesh = GetMesh();
    const auto claim = [&](std::uint32_t triangle) {
        const std::uint32_t slot = CoverTriangle(triangle);
        isFound_.resize(std::max(isFound_.size(), isInArea_.size()));
        isInArea_[slot] = true;
        return ClaimIn(isFound_)(slot);
    };
    Spread(first, found_, claim, [&](std::uint32_t triangle, const auto& offer) {
        const Face& face = mesh.triangles.faces[triangle];
        for (std::uint32_t edge = face.firstEdge; edge < face.EndEdge(); ++edge) {
            const Edge& side = mesh.triangles.edges[edge];
            if (!side.IsWall() &&
                ReachesInto(mesh.CornerPosition(edge), mesh.CornerPosition(face.Next(edge)), volume))
                offer(side.neighbour);
        }
    });
    for (const std::uint32_t triangle : found_) isFound_[map_->table_.SlotOf(mesh, triangle)] = false;
    VisitFound(visit);
}

/// The list is taken out meanwhile, so that a visitor may browse and propagate too.
void CostMapState::VisitFound(ITriangleCostMap::Visitor visit) {
    std::vector<std::uint32_t> triangles = std::exchange(found_, {});
    const LiveMesh& mesh = GetMesh();
    for (const std::uint32_t triangle : triangles) visit(Access::Make<NavTriangle>(mesh, triangle));
    found_ = std::move(triangles);
}

bool CostMapState::HasGroundChanged() const {
    const LiveMesh& mesh = GetMesh();
    if (seenRevision_ == mesh.shapeRevision) return false;
    bool hasChanged = std::ranges::any_of(map_->table_.blocks, [&](const CostTable::Block& block) {
        return mesh.cells[block.cell].generation != block.generation;
    });
    for (const Box3f& box : area_) {
        mesh.ForEachCell(PlanBox::Of(box), [&](std::uint32_t cell) {
            if (mesh.cells[cell].revision > seenRevision_ && mesh.cellDetails[cell].bounds.Overlaps(box)) {
                hasChanged = true;
            }
        });
    }
    return hasChanged;
}

void CostMapState::DropStaleData() {
    const bool isStale = isRequested_ || HasGroundChanged();
    seenRevision_ = GetMesh().shapeRevision;
    if (!isStale || isRecomputing_) return;
    std::swap(before_, map_->table_);
    EmptyTable();
    leastBefore_ = std::exchange(map_->least_, 1.0F);
    isRecomputing_ = true;
}

void CostMapState::AfterEdits() {
    // A Recompute() that updates the database must not be called again from there.
    if (!isRecomputing_ || isInCallback_) return;
    isRequested_ = false;
    const ScopeExit finish([this] { FinishRecomputing(); });
    const auto retry = OnException([this] { isRequested_ = true; });
    const auto inCallback = RaiseFlag(isInCallback_);
    map_->Recompute();
}

void CostMapState::FinishRecomputing() {
    if (!std::exchange(isRecomputing_, false)) return;
    MarkDifferences(before_, map_->table_);
    MarkDifferences(map_->table_, before_);
    SetLeast(std::exchange(map_->least_, leastBefore_));
}

void CostMapState::MarkChanged(std::uint32_t cell) {
    LiveMesh& mesh = GetMesh();
    mesh.cells[cell].costRevision = ++mesh.revision;
}

/// Marks the cells of `table` in which `other` gives different multipliers. A cell that was rebuilt
/// between the two counts as changed already.
void CostMapState::MarkDifferences(const CostTable& table, const CostTable& other) {
    const LiveMesh& mesh = GetMesh();
    for (const CostTable::Block& block : table.blocks) {
        const Cell& cell = mesh.cells[block.cell];
        if (cell.generation != block.generation) continue;
        const std::uint32_t otherFirst = other.SlotOf(mesh, cell.firstTriangle);
        for (std::uint32_t offset = 0; offset < block.count; ++offset) {
            const bool isCovered = otherFirst != kNone && otherFirst + offset < other.multipliers.size();
            if (table.multipliers[block.firstSlot + offset] !=
                (isCovered ? other.multipliers[otherFirst + offset] : 1)) {
                MarkChanged(block.cell);
                break;
            }
        }
    }
}

void CostMapState::SetLeast(float least) {
    if (std::exchange(map_->least_, least) == least || database_ == nullptr || isRecomputing_) return;
    LiveMesh& mesh = GetMesh();
    mesh.costBoundRevision = ++mesh.revision;
}

}  // namespace wend::detail
