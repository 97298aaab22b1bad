#include "core/spread.h"
#include "navdata/thinning/thinning.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

std::size_t RemoveIslands(WorkMesh& mesh, FunctionRef<bool(std::span<const std::uint32_t> island)> stays) {
    std::size_t removed = 0;
    Vector<bool> isSeen(mesh.triangles.size());
    Vector<std::uint32_t> island;
    for (std::uint32_t seed = 0; seed < mesh.TriangleCount(); ++seed) {
        if (isSeen[seed] || mesh.triangles[seed].IsRemoved()) continue;
        Spread(seed, island, ClaimIn(isSeen), [&](std::uint32_t triangle, const auto& offer) {
            for (const std::uint32_t twin : mesh.triangles[triangle].twin) {
                if (twin != kNone) offer(twin / 3);
            }
        });
        if (stays(island)) continue;
        for (const std::uint32_t triangle : island) mesh.Remove(triangle);
        removed += island.size();
    }
    return removed;
}

}  // namespace wend::detail
