#include "bake/tile/height_samples.h"

#include <bit>

namespace wend::detail {
namespace {

// How far a level floor may be from the mesh.
constexpr float kLevelTolerance = 0.015F;

float WithLevelBit(const FloorCell& cell) {
    // The offset keeps a height of zero from turning into a denormal, which is slow to work with.
    const auto bits = std::bit_cast<std::uint32_t>(cell.y + 1e-20F);
    return std::bit_cast<float>((bits & ~1U) | (cell.isLevel ? 1U : 0U));
}

}  // namespace

Facet MeshFacet(const WorkVertex& a, const WorkVertex& b, const WorkVertex& c) {
    constexpr double kScale = 1 / kUnitsPerMetre;
    return {{a.plan.x * kScale, c.plan.x * kScale, b.plan.x * kScale},
            {a.y, c.y, b.y},
            {a.plan.z * kScale, c.plan.z * kScale, b.plan.z * kScale}};
}

Facet MeshFacet(const WorkMesh& mesh, std::uint32_t triangle) {
    const auto [a, b, c] = mesh.triangles[triangle].vertex;
    return MeshFacet(mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]);
}

HeightSamples::HeightSamples(const VoxelTile& tile, int stride)
    : side_(kTileCells / stride),
      spacing_(stride * tile.cellUnits / kUnitsPerMetre),
      firstX_((tile.origin.x + tile.cellUnits / 2.0) / kUnitsPerMetre),
      firstZ_((tile.origin.z + tile.cellUnits / 2.0) / kUnitsPerMetre) {
    const std::size_t columns = static_cast<std::size_t>(side_) * side_;
    std::size_t column = 0;
    for (int z = 0; z < kTileCells; z += stride) {
        for (int x = 0; x < kTileCells; x += stride, ++column) {
            const auto [first, end] = tile.Column(x, z);
            if (end - first > layerCount_) {
                layerCount_ = end - first;
                heights_.resize(layerCount_ * columns, HUGE_VALF);
            }
            for (std::uint32_t cell = first; cell < end; ++cell) {
                heights_[(cell - first) * columns + column] = WithLevelBit(tile.cells[cell]);
            }
        }
    }
    heights_.shrink_to_fit();
}

/// Starts at `layer`, and leaves it at the one that fits, which most likely fits the next column too.
inline bool HeightSamples::ColumnFits(std::size_t column, float y, float tolerance,
                                      std::size_t& layer) const {
    for (std::size_t tried = 0; tried < layerCount_; ++tried) {
        const float floor = heights_[layer * side_ * side_ + column];
        const bool isLevel = (std::bit_cast<std::uint32_t>(floor) & 1U) != 0;
        if (std::abs(floor - y) <= (isLevel ? kLevelTolerance : tolerance)) return true;
        if (++layer == layerCount_) layer = 0;
    }
    return false;
}

/// A thin triangle can pass between the samples, so it is compared with those nearest to its long side.
bool HeightSamples::LongestEdgeFits(const Facet& local, float tolerance) const {
    constexpr double kThinWidth = 3;
    const auto lengthOf = [&](std::size_t k) {
        return std::max(std::abs(local.x[(k + 1) % 3] - local.x[k]),
                        std::abs(local.z[(k + 1) % 3] - local.z[k]));
    };
    const std::size_t from = std::ranges::max({std::size_t{0}, std::size_t{1}, std::size_t{2}}, {}, lengthOf);
    const std::size_t to = (from + 1) % 3;
    if (local.AreaNormal()[1] > kThinWidth * lengthOf(from)) return true;
    const auto steps = static_cast<int>(lengthOf(from) / 2) + 1;
    std::size_t layer = 0;
    for (int step = 1; step < steps; ++step) {
        const double t = static_cast<double>(step) / steps;
        const auto along = [&](const std::array<double, 3>& at) {
            return at[from] + (at[to] - at[from]) * t;
        };
        const double x = along(local.x) + 0.5;
        const double z = along(local.z) + 0.5;
        if (x < 0 || z < 0 || x >= side_ || z >= side_) continue;
        const std::size_t column = static_cast<std::size_t>(z) * side_ + static_cast<std::size_t>(x);
        if (!ColumnFits(column, static_cast<float>(along(local.y)), tolerance, layer)) return false;
    }
    return true;
}

bool HeightSamples::Fits(const Facet& facet, float tolerance) const {
    Facet local = facet;
    for (double& x : local.x) x = (x - firstX_) / spacing_;
    for (double& z : local.z) z = (z - firstZ_) / spacing_;
    // The nearest sample is a little to the side, and so on a slope a little off.
    if (!LongestEdgeFits(local, 1.2F * tolerance)) return false;
    const HeightPlane plane = local.Plane();
    std::size_t layer = 0;
    return ForEachCoveredRow(local, side_, [&](int z, int firstX, int lastX) {
        const std::size_t row = static_cast<std::size_t>(z) * side_;
        double y = plane.At(firstX, z);
        for (int x = firstX; x <= lastX; ++x, y += plane.slopeX) {
            if (!ColumnFits(row + x, static_cast<float>(y), tolerance, layer)) return false;
        }
        return true;
    });
}

}  // namespace wend::detail
