#include "bake/tile/height_samples.h"

namespace wend::detail {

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

HeightSamples::HeightSamples(const FloorGrid& grid, int stride, float caution)
    : samples_{SquareOf(grid.cells.firstX, stride), SquareOf(grid.cells.firstZ, stride),
               SquareOf(grid.cells.lastX + 1, stride), SquareOf(grid.cells.lastZ + 1, stride)},
      spacing_(stride * grid.cellSize),
      columnCount_(samples_.Count()) {
    std::size_t column = 0;
    for (int z = samples_.firstZ; z <= samples_.lastZ; ++z) {
        for (int x = samples_.firstX; x <= samples_.lastX; ++x, ++column) {
            const auto floors = grid.Column(x * stride, z * stride);
            if (floors.size() > layerCount_) {
                layerCount_ = floors.size();
                spans_.resize(layerCount_ * columnCount_);
            }
            for (const std::uint32_t index : floors) {
                const GridFloor& floor = grid.floors[index];
                const float margin = floor.isLevel ? 0 : caution;
                spans_[(index - floors.front()) * columnCount_ + column] = {floor.lowest + margin, floor.highest - margin};
            }
        }
    }
    spans_.shrink_to_fit();
}

/// Starts at `layer`, and leaves it at the one that fits, which most likely fits the next column too.
inline bool HeightSamples::ColumnFits(std::size_t column, float y, float leeway,
                                      std::size_t& layer) const {
    for (std::size_t tried = 0; tried < layerCount_; ++tried) {
        const Span& span = spans_[layer * columnCount_ + column];
        if (y >= span.lowest - leeway && y <= span.highest + leeway) return true;
        if (++layer == layerCount_) layer = 0;
    }
    return false;
}

/// A thin triangle can pass between the samples, so it is compared with those nearest to its long side.
bool HeightSamples::LongestEdgeFits(const Facet& facet) const {
    constexpr double kThinWidth = 3;
    // The nearest sample is a little to the side, and so on a slope a little off.
    constexpr float kLeeway = 0.005F;
    Facet local = facet;
    for (double& x : local.x) x /= spacing_;
    for (double& z : local.z) z /= spacing_;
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
        const int x = SquareOf(along(local.x) + 0.5, 1);
        const int z = SquareOf(along(local.z) + 0.5, 1);
        if (!samples_.Holds(x, z)) continue;
        const std::size_t column = samples_.IndexOf(x, z);
        if (!ColumnFits(column, static_cast<float>(along(local.y)), kLeeway, layer)) return false;
    }
    return true;
}

bool HeightSamples::Fits(const Facet& facet) const {
    if (!LongestEdgeFits(facet)) return false;
    const HeightPlane plane = facet.Plane();
    const double rise = plane.slopeX * spacing_;
    std::size_t layer = 0;
    return ForEachRowNear(facet, kOnTheEdge, spacing_, samples_, [&](int z, int firstX, int lastX) {
        std::size_t column = samples_.IndexOf(firstX, z);
        double y = plane.At(firstX * spacing_, z * spacing_);
        for (int x = firstX; x <= lastX; ++x, ++column, y += rise) {
            if (!ColumnFits(column, static_cast<float>(y), 0, layer)) return false;
        }
        return true;
    });
}

}  // namespace wend::detail
