#include "grid/grid_patches.h"

#include <algorithm>

#include "core/memory/containers.h"
#include "core/spread.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

Vector<std::uint32_t> CellsOfPatch(const GridCells& cells, PatchId patch) {
    if (patch.generation != kGridPatchGeneration || patch.index >= cells.CellCount()) return {};
    const std::uint32_t tag = cells.OpenTagOf(cells.CellOfIndex(patch.index));
    if (tag == kNone || cells.Tag(tag).GetLabel().empty()) return {};
    // A door is a few cells of perhaps millions.
    HashSet<std::uint32_t> seen;
    const auto claim = [&](std::uint32_t index) { return seen.insert(index).second; };
    Vector<std::uint32_t> found;
    Spread(patch.index, found, claim, [&](std::uint32_t index, const auto& offer) {
        for (const GridCell next : SideNeighbours(cells.CellOfIndex(index))) {
            if (cells.OpenTagOf(next) == tag) offer(static_cast<std::uint32_t>(cells.IndexOf(next)));
        }
    });
    return found;
}

PatchId PatchOfCell(const GridCells& cells, GridCell cell) {
    if (!cells.Layout().Contains(cell)) return {};
    const Vector<std::uint32_t> patch =
        CellsOfPatch(cells, {static_cast<std::uint32_t>(cells.IndexOf(cell)), kGridPatchGeneration});
    return patch.empty() ? PatchId{} : PatchId{std::ranges::min(patch), kGridPatchGeneration};
}

}  // namespace wend::detail
