#pragma once

#include <vector>

#include "bake/level/plan_bins.h"
#include "bake/tile/clearance.h"

namespace wend::detail {

/// Says quickly, and generously, where in a tile there is walkable ground. Most of a level's triangles
/// are nowhere near any, and have no say in its tags.
class GroundMask {
public:
    GroundMask(const BakePlan& plan, const FloorGrid& grid, const Clearance& clearance);

    /// False only if nothing in the box can be the surface under the tile's mesh.
    [[nodiscard]] bool MayTouch(const Box3f& box) const;

private:
    [[nodiscard]] std::uint64_t BandsBetween(float low, float high) const;

    double blockSize_;
    double sidewaysReach_;
    float heightReach_;
    SquareRange blocks_;
    std::vector<std::uint64_t>
        bands_;  ///< For each block of cells, a bit for each band of heights, cyclically.
};

}  // namespace wend::detail
