#pragma once

#include <cstdint>

#include "wend/core/detail/memory.h"
#include "wend/database/detail/mesh.h"

namespace wend::detail {

/// A multiplier for each triangle of some cells, so that memory follows the area and not the world.
struct CostTable {
    /// The triangles of one cell, as they were when it was covered.
    struct Block {
        std::uint32_t cell = 0;
        std::uint32_t generation = 0;
        std::uint32_t firstSlot = 0;
        std::uint32_t count = 0;
    };

    Vector<std::uint32_t> firstSlotOfCell;  ///< kNone for a cell that is not covered.
    Vector<float> multipliers;              ///< By slot.
    Vector<Block> blocks;

    /// kNone if the triangle's cell is not covered.
    [[nodiscard]] std::uint32_t SlotOf(const Mesh& mesh, std::uint32_t triangle) const {
        const std::uint32_t cell = mesh.triangles.faces[triangle].cell;
        if (cell >= firstSlotOfCell.size() || firstSlotOfCell[cell] == kNone) return kNone;
        // A NavTriangle that was wrongly kept across an update may be in no cell at all.
        const std::uint32_t offset = triangle - mesh.cells[cell].firstTriangle;
        return offset < mesh.cells[cell].triangleCount ? firstSlotOfCell[cell] + offset : kNone;
    }
};

}  // namespace wend::detail
