#include "grid/grid_rules.h"

#include <algorithm>
#include <numbers>

#include "core/maths/ordering.h"
#include "grid/grid_patches.h"

namespace wend::detail {

CostRange GridRules::Begin(const GridCells& cells, const LogicTable& logic, void* userData,
                           std::span<const PatchId> closed, float radius) {
    body_ = CellBody(cells.Layout(), radius);
    cells_ = &cells;
    logic_ = &logic;
    userData_ = userData;
    closedCells_.clear();
    for (const PatchId patch : closed)
        std::ranges::copy(CellsOfPatch(cells, patch), std::back_inserter(closedCells_));
    Sort(closedCells_);
    // A grid is level.
    float slopeCost = 0;
    const bool isValid = logic.slopeCosts(userData, {&slopeCost, 1});
    CostRange range;
    multipliers_.assign(cells.OpenCellCounts().size(), kForbidden);
    for (std::uint32_t tag = 0; tag < multipliers_.size(); ++tag) {
        if (cells.OpenCellCounts()[tag] == 0) continue;
        multipliers_[tag] = logic.tagCost(userData, cells.Tag(tag));
        if (IsUsable(multipliers_[tag]))
            multipliers_[tag] = Judge(true, isValid ? multipliers_[tag] * slopeCost : kInvalidCost);
        range.Include(multipliers_[tag]);
    }
    return range;
}

bool GridRules::MayEnter(GridCell from, GridCell to) const {
    if (!ChecksTransitions() || cells_->TagIdOf(from) == cells_->TagIdOf(to)) return true;
    if (std::ranges::binary_search(closedCells_, static_cast<std::uint32_t>(cells_->IndexOf(to))))
        return false;
    const Vec3f middle = (cells_->Layout().CentreOf(from) + cells_->Layout().CentreOf(to)) * 0.5F;
    return logic_->canEnter(userData_, cells_->Tag(cells_->TagIdOf(from)), cells_->Tag(cells_->TagIdOf(to)),
                            middle);
}

bool GridRules::MayMove(GridCell from, GridCell move) const {
    const GridCell to = Moved(from, move);
    if (!Allows(to) || (body_.Span() > 1 && !body_.HasRoom(*cells_, from, move))) return false;
    if (move.column == 0 || move.row == 0) return MayEnter(from, to);
    // As on a mesh, a corner is passed by way of a cell beside it, with both transitions allowed.
    const GridCell one{to.column, from.row};
    const GridCell other{from.column, to.row};
    return Allows(one) && Allows(other) &&
           ((MayEnter(from, one) && MayEnter(one, to)) || (MayEnter(from, other) && MayEnter(other, to)));
}

double GridRules::CostOf(GridCell from, GridCell move) const {
    const double length = move.column != 0 && move.row != 0 ? std::numbers::sqrt2 : 1;
    return length * (static_cast<double>(MultiplierOf(from)) + MultiplierOf(Moved(from, move))) / 2;
}

}  // namespace wend::detail
