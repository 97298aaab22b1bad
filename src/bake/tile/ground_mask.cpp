#include "bake/tile/ground_mask.h"

#include <bit>

namespace wend::detail {
namespace {

constexpr int kBlockCells = 4;

}  // namespace

GroundMask::GroundMask(const BakePlan& plan, const FloorGrid& grid, const Clearance& clearance)
    : blockSize_(kBlockCells * plan.cellSize),
      sidewaysReach_(1.6 * plan.cellSize),
      heightReach_(plan.floorReach),
      blocks_{SquareOf(grid.cells.firstX, kBlockCells), SquareOf(grid.cells.firstZ, kBlockCells),
              SquareOf(grid.cells.lastX + 1, kBlockCells), SquareOf(grid.cells.lastZ + 1, kBlockCells)},
      bands_(blocks_.Count()) {
    const SquareRange corners{grid.cells.firstX, grid.cells.firstZ, grid.cells.lastX + 1, grid.cells.lastZ + 1};
    grid.ForEachFloor(corners, [&](std::uint32_t floor, int x, int z) {
        if (clearance.IsShut(floor)) return;
        const float y = grid.floors[floor].y;
        bands_[blocks_.IndexOf(SquareOf(x, kBlockCells), SquareOf(z, kBlockCells))] |= BandsBetween(y, y);
    });
}

std::uint64_t GroundMask::BandsBetween(float low, float high) const {
    const auto bandOf = [&](float y) {
        return static_cast<std::int64_t>((double{y} + kMaxCoordinate) * (2 / heightReach_));
    };
    const std::int64_t first = bandOf(low);
    const std::int64_t count = bandOf(high) - first + 1;
    return count >= 64 ? ~std::uint64_t{0}
                       : std::rotl((std::uint64_t{1} << count) - 1, static_cast<int>(first % 64));
}

bool GroundMask::MayTouch(const Box3f& box) const {
    const std::uint64_t bands = BandsBetween(box.min.y - heightReach_, box.max.y + heightReach_);
    const SquareRange range = SquareRange::Under(box, blockSize_, sidewaysReach_).Within(blocks_);
    for (int z = range.firstZ; z <= range.lastZ; ++z) {
        for (int x = range.firstX; x <= range.lastX; ++x) {
            if ((bands_[blocks_.IndexOf(x, z)] & bands) != 0) return true;
        }
    }
    return false;
}

}  // namespace wend::detail
