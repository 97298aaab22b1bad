#include "bake/floors/floor_index.h"

#include <bit>

namespace wend::detail {
namespace {

constexpr unsigned kBlockNodes = 4;

std::uint64_t BandOf(double y) {
    constexpr double kBandsInMetre = 3;
    return static_cast<std::uint64_t>(static_cast<std::int64_t>((y + kMaxCoordinate) * kBandsInMetre));
}

std::uint64_t BandsIn(HeightRange heights) {
    if (heights[0] > heights[1]) return 0;
    const std::uint64_t first = BandOf(heights[0]);
    const std::uint64_t count = BandOf(heights[1]) - first + 1;
    return count >= 64 ? ~std::uint64_t{0}
                       : std::rotl((std::uint64_t{1} << count) - 1, static_cast<int>(first % 64));
}

int BlockOf(int node, int firstNode) {
    return static_cast<int>(static_cast<unsigned>(node - firstNode) / kBlockNodes);
}

}  // namespace

FloorIndex::FloorIndex(const FloorGrid& grid)
    : grid_(&grid),
      heights_(grid.floors.size()),
      blocks_{0, 0, BlockOf(grid.nodes.lastX, grid.nodes.firstX),
              BlockOf(grid.nodes.lastZ, grid.nodes.firstZ)},
      bands_(blocks_.Count(), ~std::uint64_t{0}) {
    std::ranges::transform(grid.floors, heights_.begin(), &GridFloor::y);
}

void FloorIndex::Refresh() {
    std::ranges::fill(bands_, 0);
    const SquareRange& nodes = grid_->nodes;
    grid_->ForEachFloor(nodes, [&](std::uint32_t floor, int x, int z) {
        if (Holds(floor))
            bands_[blocks_.IndexOf(BlockOf(x, nodes.firstX), BlockOf(z, nodes.firstZ))] |=
                std::uint64_t{1} << BandOf(heights_[floor]) % 64;
    });
}

SquareRange FloorIndex::NodesThatMayMatch(const Box3f& box, double margin, HeightRange heights) const {
    const SquareRange& all = grid_->nodes;
    const SquareRange near = SquareRange::Under(box, grid_->cellSize, margin + kOnTheEdge).Within(all);
    if (near.Count() == 0) return {};
    const std::uint64_t bands = BandsIn(heights);
    const int firstX = BlockOf(near.firstX, all.firstX);
    const int lastX = BlockOf(near.lastX, all.firstX);
    SquareRange found{blocks_.lastX + 1, blocks_.lastZ + 1, -1, -1};
    for (int z = BlockOf(near.firstZ, all.firstZ); z <= BlockOf(near.lastZ, all.firstZ); ++z) {
        const std::uint64_t* row = &bands_[blocks_.IndexOf(0, z)];
        for (int x = firstX; x <= lastX; ++x) {
            if ((row[x] & bands) != 0)
                found = {std::min(found.firstX, x), std::min(found.firstZ, z), std::max(found.lastX, x), z};
        }
    }
    constexpr int kSide = kBlockNodes;
    return near.Within({all.firstX + kSide * found.firstX, all.firstZ + kSide * found.firstZ,
                        all.firstX + kSide * (found.lastX + 1) - 1,
                        all.firstZ + kSide * (found.lastZ + 1) - 1});
}

bool FloorIndex::MayTouch(const Box3f& box) const {
    return NodesThatMayMatch(box, 0, {box.min.y, box.max.y}).Count() > 0;
}

}  // namespace wend::detail
