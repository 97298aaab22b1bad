#include "database/cost_maps/cost_map_state.h"

#include <algorithm>
#include <utility>

#include "core/hooks/zone.h"
#include "core/spread.h"
#include "database/cost_maps/prism_overlap.h"
#include "database/database_state.h"
#include "wend/core/detail/memory.h"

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
        wanted_.clear();
        HoldWantedBoxes();
        Access::GetState(*database_).observers.Remove(this);
    }
    byHand_ = ByHand::Nothing;
    EmptyCostTable(before_);
    database_ = database;
    map_->mesh_ = database != nullptr ? &Access::GetMesh(*database) : nullptr;
    isRequested_ = true;
    if (database != nullptr) Access::GetState(*database).observers.Add(this);
}

std::size_t CostMapState::GetMemoryUsage() const {
    const auto bytesOf = [](const CostTable& table) {
        return HeapBytes(table.firstSlotOfCell, table.multipliers, table.blocks);
    };
    return sizeof(CostMapState) + bytesOf(map_->table_) + bytesOf(before_) +
           HeapBytes(area_, isInArea_, kept_, held_, wanted_, tried_, found_, isFound_);
}

void CostMapState::OnDatabaseDestroyed() {
    database_ = nullptr;
    map_->mesh_ = nullptr;
    held_.clear();
    Clear();
}

void CostMapState::SetMaxEdgeLength(std::optional<float> metres) {
    if (std::exchange(fineness_.maxEdgeLength, metres) != metres && !isRecomputing_)
        mayWantOtherBoxes_ = true;
}

void CostMapState::NoteAreaChange() {
    if (isRecomputing_) {
        hasNamedArea_ = true;
        return;
    }
    byHand_ = ByHand::Area;
    kept_.reset();
    mayWantOtherBoxes_ = !area_.empty() || !held_.empty();
}

void CostMapState::Clear() {
    if (database_ != nullptr && !isRecomputing_) MarkDifferences(map_->table_, {});
    SetLeast(1);
    EmptyTable();
    area_.clear();
    NoteAreaChange();
}

void CostMapState::EmptyTable() {
    EmptyCostTable(map_->table_);
    isInArea_.clear();
    coveredBoxes_ = 0;
}

void CostMapState::AddToArea(const Box3f& box) {
    if (area_.empty()) seenRevision_ = GetMesh().shapeRevision;
    if (const auto known = std::ranges::find(area_, box, &AreaBox::box); known != area_.end()) {
        known->isInUse = true;
    } else {
        area_.push_back({box});
    }
    NoteAreaChange();
    CoverArea();
}

void CostMapState::CoverArea() {
    const LiveMesh& mesh = GetMesh();
    for (; coveredBoxes_ < area_.size(); ++coveredBoxes_) {
        const Box3f& box = area_[coveredBoxes_].box;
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
    if (isRecomputing_) {
        hasSetCosts_ = true;
    } else {
        MarkChanged(mesh.triangles.faces[triangle].cell);
        byHand_ = std::max(byHand_, ByHand::Multipliers);
        kept_.reset();
    }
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
    const auto isFound = [&](std::uint32_t triangle) {
        const std::uint32_t slot = map_->table_.SlotOf(mesh, triangle);
        return slot < isFound_.size() && isFound_[slot];
    };
    Spread(first, found_, claim, [&](std::uint32_t triangle, const auto& offer) {
        const Face& face = mesh.triangles.faces[triangle];
        for (std::uint32_t edge = face.firstEdge; edge < face.EndEdge(); ++edge) {
            const Edge& side = mesh.triangles.edges[edge];
            if (!side.IsWall() && !isFound(side.neighbour) &&
                ReachesInto(mesh.CornerPosition(edge), mesh.CornerPosition(face.Next(edge)), volume))
                offer(side.neighbour);
        }
    });
    for (const std::uint32_t triangle : found_) isFound_[map_->table_.SlotOf(mesh, triangle)] = false;
    VisitFound(visit);
}

/// The list is taken out meanwhile, so that a visitor may browse and propagate too.
void CostMapState::VisitFound(ITriangleCostMap::Visitor visit) {
    Vector<std::uint32_t> triangles = std::exchange(found_, {});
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
    for (const AreaBox& part : area_) {
        const Box3f& box = part.box;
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
    if (isStale) {
        StartRecomputing(Reason::Due);
    } else if (mayWantOtherBoxes_ && !isRecomputing_) {
        ReviewFineBoxes();
    }
}

void CostMapState::BeforeSplitting() {
    if (byHand_ != ByHand::Nothing) KeepCosts();
}

void CostMapState::AfterSplitting() {
    if (HasGroundChanged()) StartRecomputing(Reason::Split);
    seenRevision_ = GetMesh().shapeRevision;
}

void CostMapState::StartRecomputing(Reason reason) {
    if (isInCallback_) return;
    reason_ = reason;
    if (reason == Reason::Due) byHand_ = ByHand::Nothing;
    if (std::exchange(isRecomputing_, true)) return;
    std::swap(before_, map_->table_);
    EmptyTable();
    leastBefore_ = std::exchange(map_->least_, 1.0F);
}

void CostMapState::AfterEdits() {
    // A Recompute() that updates the database must not be called again from there.
    if (!isRecomputing_ || isInCallback_) return;
    if (reason_ == Reason::Due) isRequested_ = false;
    const ScopeExit finish([this] { FinishRecomputing(); });
    if (byHand_ != ByHand::Multipliers) CallRecompute();
    if (!isRecomputing_) return;  // It has unbound itself.

    const bool isRedone =
        byHand_ == ByHand::Nothing ||
        (byHand_ == ByHand::Area && (hasSetCosts_ || (hasNamedArea_ && !kept_->HasCosts())));
    if (!isRedone) {
        RestoreCosts();
        return;
    }
    byHand_ = ByHand::Nothing;
    kept_.reset();
    if (reason_ != Reason::Split || area_.empty()) AskForFineBoxes();
}

void CostMapState::CallRecompute() {
    const Zone zone("Wend cost map");
    hasNamedArea_ = hasSetCosts_ = false;
    for (AreaBox& part : area_) part.isInUse = false;
    const auto retry = OnException([this] { isRequested_ = true; });
    const auto inCallback = RaiseFlag(isInCallback_);
    map_->Recompute();
    if (hasNamedArea_ || !hasSetCosts_) return;
    for (AreaBox& part : area_) part.isInUse = true;
}

/// They are kept as first set, so that splitting and joining again and again does not blur them.
void CostMapState::KeepCosts() {
    if (!kept_) kept_.emplace(GetMesh(), map_->table_, area_);
}

void CostMapState::RestoreCosts() {
    EmptyTable();
    area_ = kept_->GetArea();
    map_->least_ = 1;
    kept_->ForEachTriangle(GetMesh(), [this](std::uint32_t triangle, float multiplier) {
        const std::uint32_t slot = CoverTriangle(triangle);
        isInArea_[slot] = true;
        map_->table_.multipliers[slot] = multiplier;
        map_->least_ = std::min(map_->least_, multiplier);
    });
}

/// Smaller triangles are of no use to a map that Recompute() cannot fill, and its game may hold their ids.
void CostMapState::ReviewFineBoxes() {
    mayWantOtherBoxes_ = false;
    ChooseFineBoxes(GetMesh(), area_, fineness_, wanted_);
    if (byHand_ != ByHand::Area || wanted_.empty() || fineness_.maxEdgeLength) {
        HoldWantedBoxes();
    } else if (wanted_ != held_ && wanted_ != tried_) {
        tried_ = wanted_;
        KeepCosts();
        StartRecomputing(Reason::Trial);
    }
}

void CostMapState::AskForFineBoxes() {
    ChooseFineBoxes(GetMesh(), area_, fineness_, wanted_);
    HoldWantedBoxes();
}

void CostMapState::HoldWantedBoxes() {
    Access::GetState(*database_).ground.GetFineBoxes().Replace(held_, wanted_);
    std::swap(held_, wanted_);
    tried_.clear();
    mayWantOtherBoxes_ = false;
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
    DatabaseState& state = Access::GetState(*database_);
    state.bodies.NoteCostChange(state, cell);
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
    DatabaseState& state = Access::GetState(*database_);
    state.bodies.NoteCostChange(state, kNone);
}

}  // namespace wend::detail
