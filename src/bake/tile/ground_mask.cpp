#include "bake/tile/ground_mask.h"

#include <bit>

namespace wend::detail {
namespace {

constexpr int kBlockCells = 4;
constexpr int kBlocksAcross = kTileCells / kBlockCells;

SquareRange BlocksOf(const VoxelTile& tile) {
    const int firstX = tile.origin.x / (kBlockCells * tile.cellUnits);
    const int firstZ = tile.origin.z / (kBlockCells * tile.cellUnits);
    return {firstX, firstZ, firstX + kBlocksAcross - 1, firstZ + kBlocksAcross - 1};
}

}  // namespace

GroundMask::GroundMask(const BakePlan& plan, const VoxelTile& tile)
    : blockSize_(kBlockCells * plan.cellSize),
      sidewaysReach_(1.1 * plan.cellSize),
      heightReach_(plan.floorReach),
      blocks_(BlocksOf(tile)),
      bands_(blocks_.Count()) {
    for (int z = 0; z < kTileCells; ++z) {
        for (int x = 0; x < kTileCells; ++x) {
            const auto [first, end] = tile.Column(x, z);
            for (const FloorCell& cell : std::span(tile.cells).subspan(first, end - first)) {
                if (cell.isWalkable)
                    bands_[z / kBlockCells * kBlocksAcross + x / kBlockCells] |= BandsBetween(cell.y, cell.y);
            }
        }
    }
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
