#include "bake/tile/voxel_tile.h"

#include <Recast.h>

#include <memory>
#include <numeric>

#include "bake/level/plan_bins.h"
#include "core/format_number.h"

namespace wend::detail {
namespace {

// Round heights, which levels are full of, would otherwise lie between two voxels and rounding would pick.
constexpr double kVoxelHeightOffset = 0.137;
constexpr double kLevelSlope = 1e-3;

class WarningCollector final : public rcContext {
public:
    explicit WarningCollector(std::vector<std::string>& warnings) : warnings_(&warnings) {}

private:
    void doLog(const rcLogCategory category, const char* message, const int length) override {
        if (category == RC_LOG_PROGRESS) return;
        warnings_->push_back("Recast: " + std::string(message, static_cast<std::size_t>(length)));
    }

    std::vector<std::string>* warnings_;
};

/// Recast works in a space where a voxel is a unit cube and the tile's border begins at zero, so its
/// floats are as precise far from the origin as near it.
struct VoxelSpace {
    double firstColumn = 0;
    double firstRow = 0;
    double bottom = 0;  ///< In voxels.
    double layers = 0;
    double cellSize = 0;
    double cellHeight = 0;
    SquareRange columns;  ///< Those around the walkable triangles. Recast gets no others.

    [[nodiscard]] double LayerOf(double y) const { return y / cellHeight - bottom; }
    [[nodiscard]] double HeightOf(double layer) const { return (layer + bottom) * cellHeight; }
    /// Puts the centres of cells at whole coordinates, and leaves heights in metres.
    [[nodiscard]] Facet OverCentres(Facet facet) const {
        for (double& x : facet.x) x = x / cellSize - firstColumn - 0.5;
        for (double& z : facet.z) z = z / cellSize - firstRow - 0.5;
        return facet;
    }
};

/// Fits the space to the heights of the tile's walkable triangles. It has no layers if there are none.
VoxelSpace FitVoxelSpace(const BakePlan& plan, const VoxelTile& tile, std::span<const Facet> facets) {
    VoxelSpace space{.firstColumn = static_cast<double>(tile.origin.x) / plan.cellUnits - tile.border,
                     .firstRow = static_cast<double>(tile.origin.z) / plan.cellUnits - tile.border,
                     .cellSize = plan.cellSize,
                     .cellHeight = plan.cellHeight};
    const double half = tile.side / 2.0;
    Box3f walkable;
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (const Facet& facet : facets) {
        if (!facet.FacesUp(plan.minNormalY)) continue;
        // A long slope counts only with the part that is over the tile.
        const Facet centred = space.OverCentres(facet);
        const HeightPlane plane = centred.Plane();
        walkable.Include(centred.Bounds());
        const double middle = plane.At(half, half);
        const double spread = (std::abs(plane.slopeX) + std::abs(plane.slopeZ)) * (half + 1);
        low = std::min(low, std::max(middle - spread, std::ranges::min(facet.y)));
        high = std::max(high, std::min(middle + spread, std::ranges::max(facet.y)));
    }
    if (low > high + plan.cellHeight) return space;
    space.columns = SquareRange::Under(walkable, 1, 3).Within({0, 0, tile.side - 1, tile.side - 1});
    if (space.columns.Count() == 0) return space;
    space.bottom = std::floor(low / plan.cellHeight) - 2 - kVoxelHeightOffset;
    space.layers = std::ceil(space.LayerOf(high)) + plan.climbCells + plan.heightCells + 4;
    return space;
}

bool RasterizeFacets(rcContext& context, const BakePlan& plan, const VoxelSpace& space,
                     std::span<const Facet> facets, rcHeightfield& solid) {
    // Floors go first: Recast lets a floor that comes after a wall make the top of the wall walkable.
    for (const bool walkable : {true, false}) {
        for (const Facet& facet : facets) {
            if (facet.FacesUp(plan.minNormalY) != walkable) continue;
            const Facet centred = space.OverCentres(facet);
            std::array<std::array<float, 3>, 3> corners{};
            for (std::size_t k = 0; k < 3; ++k) {
                corners[k] = {static_cast<float>(centred.x[k] + 0.5),
                              static_cast<float>(space.LayerOf(facet.y[k])),
                              static_cast<float>(centred.z[k] + 0.5)};
            }
            if (!rcRasterizeTriangle(&context, corners[0].data(), corners[1].data(), corners[2].data(),
                                     walkable ? RC_WALKABLE_AREA : RC_NULL_AREA, solid, plan.climbCells)) {
                return false;
            }
        }
    }
    return true;
}

bool FindOpenSpace(rcContext& context, const BakePlan& plan, const VoxelSpace& space,
                   std::span<const Facet> facets, rcCompactHeightfield& open) {
    const auto [firstX, firstZ, lastX, lastZ] = space.columns;
    const std::array<float, 3> low{static_cast<float>(firstX), 0, static_cast<float>(firstZ)};
    const std::array<float, 3> high{static_cast<float>(lastX + 1), static_cast<float>(space.layers),
                                    static_cast<float>(lastZ + 1)};
    const std::unique_ptr<rcHeightfield, decltype(&rcFreeHeightField)> solid(rcAllocHeightfield(),
                                                                             &rcFreeHeightField);
    if (!solid || !rcCreateHeightfield(&context, *solid, lastX - firstX + 1, lastZ - firstZ + 1, low.data(),
                                       high.data(), 1, 1))
        return false;
    if (!RasterizeFacets(context, plan, space, facets, *solid)) return false;
    rcFilterLowHangingWalkableObstacles(&context, plan.climbCells, *solid);
    rcFilterLedgeSpans(&context, plan.heightCells, plan.ledgeCells, *solid);
    rcFilterWalkableLowHeightSpans(&context, plan.heightCells, *solid);
    return rcBuildCompactHeightfield(&context, plan.heightCells, plan.climbCells, *solid, open);
}

void CopyColumns(const rcCompactHeightfield& open, const SquareRange& columns, VoxelTile& tile) {
    const std::array<int, 4> step{-1, open.width, 1, -open.width};
    tile.columnStarts.resize(static_cast<std::size_t>(tile.side) * tile.side + 1);
    tile.cells.reserve(static_cast<std::size_t>(open.spanCount));
    for (int z = 0, column = 0; z < open.height; ++z) {
        for (int x = 0; x < open.width; ++x, ++column) {
            tile.columnStarts[(columns.firstZ + z) * tile.side + columns.firstX + x + 1] =
                open.cells[column].count;
            for (unsigned layer = 0; layer < open.cells[column].count; ++layer) {
                const rcCompactSpan& span = open.spans[tile.cells.size()];
                const auto toward = [&](CellSide side) -> std::uint32_t {
                    const int other = rcGetCon(span, side);
                    return other == RC_NOT_CONNECTED ? kNone : open.cells[column + step[side]].index + other;
                };
                tile.cells.push_back(
                    {{toward(kMinusX), toward(kPlusZ), toward(kPlusX), toward(kMinusZ)}, -HUGE_VALF});
            }
        }
    }
    std::partial_sum(tile.columnStarts.begin(), tile.columnStarts.end(), tile.columnStarts.begin());
}

/// Raises the cells that a triangle is the top of to its height, and notes whether it can be stood on.
void LayFacet(const BakePlan& plan, const VoxelSpace& space, const Facet& facet, rcCompactHeightfield& open,
              VoxelTile& tile) {
    constexpr float kSameHeight = 1e-4F;
    const Facet centred = space.OverCentres(facet);
    const HeightPlane plane = centred.Plane();
    const bool isLevel = std::abs(plane.slopeX) + std::abs(plane.slopeZ) < kLevelSlope * plan.cellSize;
    const unsigned char area = plan.isUnwalkable[facet.tag] ? RC_NULL_AREA : RC_WALKABLE_AREA;
    const double depth = (plan.climbCells + 1) * plan.cellHeight;
    ForEachCoveredRow(centred, tile.side, [&](int z, int firstX, int lastX) {
        for (int x = firstX; x <= lastX; ++x) {
            const auto y = static_cast<float>(plane.At(x, z));
            const int column = z * tile.side + x;
            for (std::uint32_t cell = tile.columnStarts[column]; cell < tile.columnStarts[column + 1];
                 ++cell) {
                const double below = space.HeightOf(open.spans[cell].y) - y;
                if (below < -plan.cellHeight || below > depth || y < tile.cells[cell].y - kSameHeight)
                    continue;
                tile.cells[cell].y = y;
                tile.cells[cell].isLevel = isLevel;
                open.areas[cell] = area;
            }
        }
        return true;
    });
}

/// Replaces the heights of voxels, which are too high by up to their size, with the level's own.
void FindTrueHeights(const BakePlan& plan, const VoxelSpace& space, std::span<const Facet> facets,
                     rcCompactHeightfield& open, VoxelTile& tile) {
    for (const Facet& facet : facets) {
        if (facet.FacesUp(kLeastUpwardNormal / 2)) LayFacet(plan, space, facet, open, tile);
    }
    // What is left bridges a crack. It lies as low as a neighbour in the same voxel layer.
    for (std::uint32_t cell = 0; cell < tile.cells.size(); ++cell) {
        FloorCell& bridge = tile.cells[cell];
        if (bridge.y != -HUGE_VALF) continue;
        bridge.y = static_cast<float>(space.HeightOf(open.spans[cell].y - 0.5));
        for (const std::uint32_t other : bridge.neighbour) {
            if (other == kNone || !tile.cells[other].isLevel) continue;
            if (std::abs(tile.cells[other].y - bridge.y) < plan.cellHeight) bridge.y = tile.cells[other].y;
        }
    }
}

/// A strip that is narrower than a cell may cover no centre, so this bars every cell that it touches.
void BarThinFacet(const VoxelSpace& space, const Facet& facet, const VoxelTile& tile,
                  rcCompactHeightfield& open) {
    constexpr double kThinCells = 1.5;
    constexpr double kBuriedMetres = 0.01;
    const Facet centred = space.OverCentres(facet);
    double longest = 0;
    for (std::size_t k = 0, before = 2; k < 3; before = k++)
        longest =
            std::max(longest, std::hypot(centred.x[k] - centred.x[before], centred.z[k] - centred.z[before]));
    if (centred.AreaNormal()[1] > kThinCells * longest) return;

    const HeightPlane plane = centred.Plane();
    const double margin = kBuriedMetres + std::abs(plane.slopeX) + std::abs(plane.slopeZ);
    const auto [low, high] = std::minmax({centred.z[0], centred.z[1], centred.z[2]});
    const auto nearest = [&](double at) {
        return static_cast<int>(std::clamp<double>(std::round(at), -1, tile.side));
    };
    for (int z = std::max(nearest(low), 0); z <= std::min(nearest(high), tile.side - 1); ++z) {
        const auto first = CrossSection(centred, std::clamp(z - 0.5, low, high));
        const auto second = CrossSection(centred, std::clamp(z + 0.5, low, high));
        double left = std::min(first[0], second[0]);
        double right = std::max(first[1], second[1]);
        for (std::size_t k = 0; k < 3; ++k) {
            if (std::abs(centred.z[k] - z) > 0.5) continue;
            left = std::min(left, centred.x[k]);
            right = std::max(right, centred.x[k]);
        }
        for (int x = std::max(nearest(left), 0); x <= std::min(nearest(right), tile.side - 1); ++x) {
            const int column = z * tile.side + x;
            for (std::uint32_t cell = tile.columnStarts[column]; cell < tile.columnStarts[column + 1];
                 ++cell) {
                const double above = plane.At(x, z) - tile.cells[cell].y;
                if (above >= -margin && above <= margin + 2 * space.cellHeight)
                    open.areas[cell] = RC_NULL_AREA;
            }
        }
    }
}

/// Leaves a band beside each step and slope in which the mesh may depart from a level floor, so that it
/// can make a ramp of stairs and run straight along a slanted kerb.
void LoosenFloorsNearSteps(const BakePlan& plan, VoxelTile& tile) {
    constexpr double kBandWidth = 0.75;
    constexpr float kLeastStep = 0.005F;
    const int bandCells = std::clamp(static_cast<int>(std::ceil(kBandWidth / plan.cellSize)), 2, 255);
    std::vector<std::uint8_t> distance(tile.cells.size(), static_cast<std::uint8_t>(bandCells));
    const auto spread = [&](std::size_t cell, std::array<CellSide, 2> sides) {
        int nearest = tile.cells[cell].isLevel ? distance[cell] : 0;
        for (const CellSide side : sides) {
            const std::uint32_t other = tile.cells[cell].neighbour[side];
            if (other == kNone) continue;
            const bool isStep = std::abs(tile.cells[other].y - tile.cells[cell].y) > kLeastStep;
            nearest = std::min(nearest, isStep ? 0 : distance[other] + 1);
        }
        distance[cell] = static_cast<std::uint8_t>(nearest);
    };
    for (std::size_t cell = 0; cell < distance.size(); ++cell) spread(cell, {kMinusX, kMinusZ});
    for (std::size_t cell = distance.size(); cell-- > 0;) {
        spread(cell, {kPlusX, kPlusZ});
        tile.cells[cell].isLevel = distance[cell] == bandCells;
    }
}

Error TooTall(const BakePlan& plan, const VoxelSpace& space, Point origin) {
    return {ErrorCode::LimitExceeded, "the ground near x=" + FormatNumber(std::round(ToMetres(origin).x)) +
                                          ", z=" + FormatNumber(std::round(ToMetres(origin).z)) + " spans " +
                                          FormatNumber(std::round(space.layers * plan.cellHeight)) +
                                          " m in height, which is more than " +
                                          std::to_string(RC_SPAN_MAX_HEIGHT) +
                                          " cells; raise the cell height"};
}

}  // namespace

Result<VoxelTile> VoxelizeTile(const BakePlan& plan, Point origin, std::span<const Facet> facets,
                               std::vector<std::string>& warnings) {
    VoxelTile tile{.side = kTileCells + 2 * plan.BorderCells(),
                   .border = plan.BorderCells(),
                   .origin = origin,
                   .cellUnits = plan.cellUnits};
    const VoxelSpace space = FitVoxelSpace(plan, tile, facets);
    if (space.layers == 0) return tile;
    if (space.layers > RC_SPAN_MAX_HEIGHT) return TooTall(plan, space, origin);

    const Error outOfMemory{ErrorCode::LimitExceeded, "Recast ran out of memory"};
    WarningCollector context(warnings);
    const std::unique_ptr<rcCompactHeightfield, decltype(&rcFreeCompactHeightfield)> open(
        rcAllocCompactHeightfield(), &rcFreeCompactHeightfield);
    if (!open || !FindOpenSpace(context, plan, space, facets, *open)) return outOfMemory;
    if (open->spanCount == 0) return tile;
    CopyColumns(*open, space.columns, tile);
    FindTrueHeights(plan, space, facets, *open, tile);
    for (const Facet& facet : facets) {
        if (plan.isUnwalkable[facet.tag] && facet.FacesUp(plan.minNormalY))
            BarThinFacet(space, facet, tile, *open);
    }
    LoosenFloorsNearSteps(plan, tile);
    if (!rcErodeWalkableArea(&context, plan.radiusCells, *open)) return outOfMemory;
    for (std::size_t cell = 0; cell < tile.cells.size(); ++cell) {
        tile.cells[cell].isWalkable = open->areas[cell] != RC_NULL_AREA;
    }
    return tile;
}

}  // namespace wend::detail
