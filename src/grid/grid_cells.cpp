#include "grid/grid_cells.h"
#include "wend/core/detail/memory.h"

#include <algorithm>

namespace wend::detail {
namespace {

std::size_t ChunksAlong(std::int32_t cells) {
    return static_cast<std::size_t>((cells + kChunkSide - 1) / kChunkSide);
}

TagPlane OpenPlane(int columns, int rows) {
    TagPlane plane{0, static_cast<std::uint32_t>(columns * rows)};
    std::fill_n(plane.rows.begin(), rows, ~0U >> (kChunkSide - columns));
    std::fill_n(plane.columns.begin(), columns, ~0U >> (kChunkSide - rows));
    return plane;
}

}  // namespace

GridCells::GridCells(const GridLayout& layout)
    : layout_(layout),
      chunksPerRow_(ChunksAlong(layout.width)),
      cells_(static_cast<std::size_t>(layout.width) * layout.height),
      chunks_(chunksPerRow_ * ChunksAlong(layout.height)) {
    InternTag({});
    openCellCounts_[0] = static_cast<std::uint32_t>(cells_.size());
    for (std::size_t chunk = 0; chunk < chunks_.size(); ++chunk) {
        const GridCell first = FirstCellOf(chunk);
        chunks_[chunk].push_back(OpenPlane(std::min(kChunkSide, layout.width - first.column),
                                           std::min(kChunkSide, layout.height - first.row)));
    }
}

std::uint32_t GridCells::InternTag(const NavTag& tag) {
    const auto [entry, isNew] = tagIds_.try_emplace(tag, static_cast<std::uint32_t>(tags_.size()));
    if (isNew) {
        tags_.push_back(tag);
        openCellCounts_.push_back(0);
    }
    return entry->second;
}

bool GridCells::Set(GridCell cell, std::uint32_t tag, bool blocked) {
    const std::uint32_t value = blocked ? tag | kBlocked : tag;
    if (cells_[IndexOf(cell)] == value) return false;
    if (!IsBlocked(cell)) CountOpenCell(cell, TagIdOf(cell), false);
    if (!blocked) CountOpenCell(cell, tag, true);
    cells_[IndexOf(cell)] = value;
    ++revision;
    return true;
}

void GridCells::CountOpenCell(GridCell cell, std::uint32_t tag, bool isAdded) {
    Vector<TagPlane>& planes = chunks_[ChunkOf(cell)];
    auto plane = std::ranges::find(planes, tag, &TagPlane::tag);
    if (plane == planes.end()) plane = planes.insert(plane, {tag});
    const int column = cell.column % kChunkSide;
    const int row = cell.row % kChunkSide;
    plane->rows[row] ^= 1U << column;
    plane->columns[column] ^= 1U << row;
    if (isAdded) {
        ++openCellCounts_[tag];
        ++plane->cellCount;
        return;
    }
    --openCellCounts_[tag];
    if (--plane->cellCount == 0) planes.erase(plane);
}

}  // namespace wend::detail
