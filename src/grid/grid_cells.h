#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/memory/containers.h"
#include "core/memory/heap_bytes.h"
#include "wend/core/detail/lattice.h"
#include "wend/core/detail/memory.h"
#include "wend/grid/walk_grid.h"

namespace wend::detail {

inline constexpr int kChunkShift = 5;
/// The side of a chunk in cells, and so the bits in a line of a TagPlane.
inline constexpr int kChunkSide = 1 << kChunkShift;

/// The four cells that share a side with one.
constexpr std::array<GridCell, 4> SideNeighbours(GridCell cell) {
    const auto [column, row] = cell;
    return {{{column - 1, row}, {column + 1, row}, {column, row - 1}, {column, row + 1}}};
}

/// The open cells of one chunk that have one tag, as bits, so that a search can scan 32 cells at once.
struct TagPlane {
    std::uint32_t tag = 0;
    std::uint32_t cellCount = 0;
    std::array<std::uint32_t, kChunkSide> rows{};     ///< Bit c of row r.
    std::array<std::uint32_t, kChunkSide> columns{};  ///< Bit r of column c.
};

/// The cells of a WalkGrid. Every cell that is passed in must be inside.
class GridCells {
public:
    explicit GridCells(const GridLayout& layout = {});

    [[nodiscard]] const GridLayout& Layout() const { return layout_; }
    [[nodiscard]] std::size_t CellCount() const { return cells_.size(); }
    [[nodiscard]] std::size_t IndexOf(GridCell cell) const {
        return static_cast<std::size_t>(cell.row) * layout_.width + cell.column;
    }
    [[nodiscard]] GridCell CellOfIndex(std::size_t index) const {
        return {static_cast<int>(index % layout_.width), static_cast<int>(index / layout_.width)};
    }
    [[nodiscard]] bool IsBlocked(GridCell cell) const { return (cells_[IndexOf(cell)] & kBlocked) != 0; }
    [[nodiscard]] std::uint32_t TagIdOf(GridCell cell) const { return cells_[IndexOf(cell)] & ~kBlocked; }
    /// The tag id of an open cell; kNone if it is blocked. Here the cell may be outside.
    [[nodiscard]] std::uint32_t OpenTagOf(GridCell cell) const {
        return layout_.Contains(cell) && !IsBlocked(cell) ? TagIdOf(cell) : kNone;
    }
    /// False if that changes nothing.
    bool Set(GridCell cell, std::uint32_t tag, bool blocked);

    /// Untagged ground has the id 0.
    std::uint32_t InternTag(const NavTag& tag);
    [[nodiscard]] const NavTag& Tag(std::uint32_t id) const { return tags_[id]; }
    /// For each tag id, how many open cells have it.
    [[nodiscard]] const Vector<std::uint32_t>& OpenCellCounts() const { return openCellCounts_; }

    [[nodiscard]] std::size_t ChunkCount() const { return chunks_.size(); }
    [[nodiscard]] std::size_t ChunkOf(GridCell cell) const {
        return static_cast<std::size_t>(cell.row >> kChunkShift) * chunksPerRow_ +
               (cell.column >> kChunkShift);
    }
    [[nodiscard]] GridCell FirstCellOf(std::size_t chunk) const {
        return {static_cast<int>(chunk % chunksPerRow_) * kChunkSide,
                static_cast<int>(chunk / chunksPerRow_) * kChunkSide};
    }
    [[nodiscard]] const Vector<TagPlane>& PlanesOf(std::size_t chunk) const { return chunks_[chunk]; }

    std::uint64_t revision = 0;
    float fedRadius = 0;  ///< That with which they were last bound to a database.
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(cells_, chunks_, tags_, tagIds_, openCellCounts_);
    }

private:
    static constexpr std::uint32_t kBlocked = 1U << 31;

    void CountOpenCell(GridCell cell, std::uint32_t tag, bool isAdded);

    GridLayout layout_;
    std::size_t chunksPerRow_;
    Vector<std::uint32_t> cells_;
    Vector<Vector<TagPlane>> chunks_;
    Deque<NavTag> tags_;
    HashMap<NavTag, std::uint32_t, NavTagHash> tagIds_;
    Vector<std::uint32_t> openCellCounts_;
};

}  // namespace wend::detail
