#pragma once

#include "bake/tile/floor_grid.h"

namespace wend::detail {

/// The lowest and highest of some heights.
using HeightRange = std::array<double, 2>;

/// A set of a grid's floors, searched by place and height. Most of a level's triangles are nowhere near
/// any that they could matter to.
class FloorIndex {
public:
    /// Holds every floor.
    explicit FloorIndex(const FloorGrid& grid);

    void Remove(std::uint32_t floor) { heights_[floor] = HUGE_VALF; }
    [[nodiscard]] bool Holds(std::uint32_t floor) const { return heights_[floor] != HUGE_VALF; }
    /// Makes searches quicker after many floors were removed.
    void Refresh();

    /// False only if no floor is in the box.
    [[nodiscard]] bool MayTouch(const Box3f& box) const;
    /// Calls `visit(floor, x, z)` for the floors that are within `margin` of a triangle and between two heights.
    template <class Visit>
    void ForEachNear(const Facet& facet, double margin, HeightRange heights, const Visit& visit) const {
        const auto low = static_cast<float>(heights[0]);
        const auto high = static_cast<float>(heights[1]);
        const SquareRange nodes = NodesThatMayMatch(facet.Bounds(), margin, heights);
        ForEachRowNear(facet, margin, grid_->cellSize, nodes, [&](int z, int firstX, int lastX) {
            const std::uint32_t* starts = &grid_->columnStarts[grid_->nodes.IndexOf(firstX, z)];
            const float* const all = heights_.data();
            for (const float *y = all + starts[0], *end = all + starts[lastX - firstX + 1]; y != end; ++y) {
                if (*y >= high || *y <= low) continue;
                const auto floor = static_cast<std::uint32_t>(y - all);
                visit(floor, grid_->floors[floor].x, z);
            }
            return true;
        });
    }

private:
    [[nodiscard]] SquareRange NodesThatMayMatch(const Box3f& box, double margin, HeightRange heights) const;

    const FloorGrid* grid_;
    std::vector<float> heights_;  ///< By floor.
    SquareRange blocks_;          ///< Of nodes, counted from the grid's first.
    std::vector<std::uint64_t> bands_;  ///< For each block, a bit for each band of heights, cyclically.
};

}  // namespace wend::detail
