#pragma once

#include <cstdint>
#include <span>

#include "core/memory/heap_bytes.h"
#include "grid/cell_body.h"
#include "wend/core/detail/memory.h"
#include "wend/logic/detail/logic_table.h"

namespace wend::detail {

constexpr GridCell Moved(GridCell cell, GridCell move) {
    return {cell.column + move.column, cell.row + move.row};
}

/// What a policy lets one search do on a grid. The policy prices each tag once, when the search begins.
class GridRules {
public:
    /// Returns the range of the multipliers of open cells.
    CostRange Begin(const GridCells& cells, const LogicTable& logic, void* userData,
                    std::span<const PatchId> closed, float radius);

    [[nodiscard]] const GridCells& Cells() const { return *cells_; }
    [[nodiscard]] const CellBody& Body() const { return body_; }
    [[nodiscard]] bool ChecksTransitions() const {
        return logic_->checksTransitions || !closedCells_.empty();
    }
    /// kForbidden for a cell that is blocked or outside.
    [[nodiscard]] float MultiplierOf(GridCell cell) const {
        const std::uint32_t tag = cells_->OpenTagOf(cell);
        return tag == kNone ? kForbidden : multipliers_[tag];
    }
    [[nodiscard]] bool Allows(GridCell cell) const { return MultiplierOf(cell) < kForbidden; }
    /// Whether one may go from an allowed cell to one of its eight neighbours.
    [[nodiscard]] bool MayMove(GridCell from, GridCell move) const;
    /// The cost of an allowed move, with a cell's side as the unit of length.
    [[nodiscard]] double CostOf(GridCell from, GridCell move) const;

    /// The allowed cells of a row, or else a column, as bits: those from `first`, a multiple of 32, on.
    template <bool kIsRow>
    [[nodiscard]] std::uint32_t AllowedBits(int line, int first) const {
        const GridCell cell = kIsRow ? GridCell{first, line} : GridCell{line, first};
        if (!cells_->Layout().Contains(cell)) return 0;
        std::uint32_t bits = 0;
        for (const TagPlane& plane : cells_->PlanesOf(cells_->ChunkOf(cell))) {
            if (multipliers_[plane.tag] < kForbidden)
                bits |= (kIsRow ? plane.rows : plane.columns)[line & (kChunkSide - 1)];
        }
        return bits;
    }
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(multipliers_, closedCells_); }

private:
    [[nodiscard]] bool MayEnter(GridCell from, GridCell to) const;

    const GridCells* cells_ = nullptr;
    const LogicTable* logic_ = nullptr;
    void* userData_ = nullptr;
    CellBody body_;
    Vector<float> multipliers_;          ///< By tag id.
    Vector<std::uint32_t> closedCells_;  ///< Sorted. A route may leave them, and not enter them.
};

}  // namespace wend::detail
