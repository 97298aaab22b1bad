#pragma once

#include "bake/floors/floor_grid.h"
#include "wend/core/detail/memory.h"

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
    /// Calls `visit(floor, x, z)` for the floors that are within `margin` of a triangle and between two
    /// heights.
    template <class Visit>
    void ForEachNear(const Facet& facet, double margin, HeightRange heights, const Visit& visit) const {
        const auto low = static_cast<float>(heights[0]);
        const auto high = static_cast<float>(heights[1]);
        const GridFloor* const floors = grid_->floors.data();
        const auto scan = [&, all = heights_.data()](std::uint32_t floor, std::uint32_t end, int z) {
            for (; floor != end; ++floor) {
                if (all[floor] < high && all[floor] > low) visit(floor, floors[floor].x, z);
            }
        };
        const SquareRange nodes = NodesThatMayMatch(facet.Bounds(), margin, heights);
        ForEachRowNear(facet, margin, grid_->cellSize, nodes, [&](int z, int firstX, int lastX) {
            const std::span starts(&grid_->columnStarts[grid_->nodes.IndexOf(firstX, z)], lastX - firstX + 2);
            if (starts.back() - starts.front() < kManyStoreys * starts.size()) {
                scan(starts.front(), starts.back(), z);
                return true;
            }
            // Neighbouring columns of a tower are much alike, so each search begins where the last one ended.
            std::uint32_t above = 0;
            for (std::size_t k = 0; k + 1 < starts.size(); ++k) {
                std::uint32_t first = std::min(starts[k] + above, starts[k + 1]);
                while (first > starts[k] && floors[first - 1].y < high) --first;
                while (first < starts[k + 1] && floors[first].y >= high) ++first;
                above = first - starts[k];
                std::uint32_t end = first;
                while (end < starts[k + 1] && floors[end].y > low) ++end;
                scan(first, end, z);
            }
            return true;
        });
    }

private:
    static constexpr std::size_t kManyStoreys = 5;

    [[nodiscard]] SquareRange NodesThatMayMatch(const Box3f& box, double margin, HeightRange heights) const;

    const FloorGrid* grid_;
    Vector<float> heights_;        ///< By floor.
    SquareRange blocks_;           ///< Of nodes, counted from the grid's first.
    Vector<std::uint64_t> bands_;  ///< For each block, a bit for each band of heights, cyclically.
};

}  // namespace wend::detail
