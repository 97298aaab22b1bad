#include "database/cost_maps/kept_costs.h"

#include <algorithm>
#include <cmath>

namespace wend::detail {
namespace {

/// Splitting leaves heights alone, apart from rounding. Ground farther off is another floor.
constexpr float kSameFloor = 0.1F;

}  // namespace

KeptCosts::Patch KeptCosts::Patch::Of(const LiveMesh& mesh, std::uint32_t triangle, float multiplier) {
    Patch patch{.multiplier = multiplier};
    for (std::uint32_t k = 0; k < 3; ++k) {
        patch.plan[k] = mesh.triangles.edges[3 * triangle + k].from;
        patch.heights[k] = mesh.corners[3 * triangle + k].y;
    }
    return patch;
}

bool KeptCosts::Patch::HoldsCentreOf(const Patch& other) const {
    double weights = 0;
    double height = 0;
    double otherHeight = 0;
    for (std::size_t k = 0; k < 3; ++k) {
        // Summing over the corners tests their centre exactly, although it is no point of the lattice.
        std::int64_t weight = 0;
        for (const Point corner : other.plan) weight += Orient(plan[(k + 1) % 3], plan[(k + 2) % 3], corner);
        if (weight < 0) return false;
        weights += static_cast<double>(weight);
        height += static_cast<double>(weight) * heights[k];
        otherHeight += other.heights[k];
    }
    return std::fabs(height / weights - otherHeight / 3) <= kSameFloor;
}

KeptCosts::KeptCosts(const LiveMesh& mesh, const CostTable& table, std::span<const AreaBox> area)
    : area_(area.begin(), area.end()) {
    for (const CostTable::Block& block : table.blocks) {
        const std::uint32_t first = mesh.cells[block.cell].firstTriangle;
        for (std::uint32_t offset = 0; offset < block.count; ++offset) {
            const float multiplier = table.multipliers[block.firstSlot + offset];
            if (multiplier != 1) patches_.push_back(Patch::Of(mesh, first + offset, multiplier));
        }
    }
}

void KeptCosts::ForEachTriangle(const LiveMesh& mesh, FunctionRef<void(std::uint32_t, float)> visit) const {
    for (const Patch& patch : patches_) {
        PlanBox box;
        for (const Point corner : patch.plan) box.Include(corner);
        const auto [lowest, highest] = std::ranges::minmax(patch.heights);
        mesh.ForEachTriangle(box, lowest - kSameFloor, highest + kSameFloor, [&](std::uint32_t triangle) {
            if (patch.HoldsCentreOf(Patch::Of(mesh, triangle, 1))) visit(triangle, patch.multiplier);
        });
    }
}

}  // namespace wend::detail
