#pragma once

#include <algorithm>

#include "core/memory/heap_bytes.h"
#include "wend/core/detail/memory.h"
#include "wend/database/detail/mesh.h"

namespace wend::detail {

/// The cells of one mesh that a sweep has looked at.
struct ReadCells {
    Vector<std::uint32_t> cells;
    std::uint64_t revision = 0;

    /// Whether any has changed since `revision`. If not, that becomes the mesh's.
    bool HaveChanged(const Mesh& mesh) {
        const auto isChanged = [&](std::uint32_t index) {
            return index >= mesh.cells.size() || mesh.cells[index].triangleCount == 0 ||
                   std::max(mesh.cells[index].revision, mesh.cells[index].costRevision) > revision;
        };
        if (mesh.revision != revision && std::ranges::any_of(cells, isChanged)) return true;
        revision = mesh.revision;
        return false;
    }
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(cells); }
};

}  // namespace wend::detail
