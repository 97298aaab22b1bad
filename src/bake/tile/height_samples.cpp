#include "bake/tile/height_samples.h"

namespace wend::detail {
namespace {

/// Whether a thin triangle stands on edge, as one can between the samples.
bool IsCliff(const Facet& facet) {
    constexpr double kSteepestNormal = 0.3;
    constexpr double kLeastRise = 0.03;
    if (facet.FacesUp(kSteepestNormal)) return false;
    double longest = 0;
    for (std::size_t k = 0, before = 2; k < 3; before = k++) {
        const double x = facet.x[k] - facet.x[before];
        const double z = facet.z[k] - facet.z[before];
        longest = std::max(longest, x * x + z * z);
    }
    const auto [x, y, z] = facet.AreaNormal();
    return x * x + z * z > kLeastRise * kLeastRise * longest;
}

}  // namespace

Facet MeshFacet(const WorkCorners& corners) {
    return Facet::OnLattice(corners[0], corners[2], corners[1]);
}

Facet MeshFacet(const WorkMesh& mesh, std::uint32_t triangle) {
    const auto [a, b, c] = mesh.triangles[triangle].vertex;
    return MeshFacet({mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]});
}

HeightSamples::HeightSamples(const FloorGrid& grid, int stride, float caution)
    : samples_{SquareOf(grid.cells.firstX, stride), SquareOf(grid.cells.firstZ, stride),
               SquareOf(grid.cells.lastX + 1, stride), SquareOf(grid.cells.lastZ + 1, stride)},
      spacing_(stride * grid.cellSize) {
    starts_.reserve(samples_.Count() + 1);
    spans_.reserve(grid.floors.size() / static_cast<std::size_t>(stride * stride));
    starts_.push_back(0);
    for (int z = samples_.firstZ; z <= samples_.lastZ; ++z) {
        for (int x = samples_.firstX; x <= samples_.lastX; ++x) {
            for (const std::uint32_t index : grid.Column(x * stride, z * stride)) {
                const GridFloor& floor = grid.floors[index];
                const float margin = floor.isLevel ? 0 : caution;
                spans_.push_back({floor.lowest + margin, floor.highest - margin});
            }
            starts_.push_back(static_cast<std::uint32_t>(spans_.size()));
        }
    }
}

/// The span of a column that holds a height, or else the nearest.
inline HeightSamples::Span HeightSamples::SpanNear(std::size_t column, float y) const {
    const Span* span = spans_.data() + starts_[column];
    const Span* const end = spans_.data() + starts_[column + 1];
    if (span == end) return {};
    while (span + 1 != end && span[0].lowest - y > y - span[1].highest) ++span;
    return *span;
}

/// An edge along a wall or of a thin triangle passes between the samples. It is checked where it crosses the
/// lines that join them.
bool HeightSamples::EdgeFits(const Facet& edge) const {
    constexpr float kLeeway = 0.005F;
    const bool isAlongX = std::abs(edge.x[1] - edge.x[0]) >= std::abs(edge.z[1] - edge.z[0]);
    const std::array<double, 3>& along = isAlongX ? edge.x : edge.z;
    const std::array<double, 3>& across = isAlongX ? edge.z : edge.x;
    SquareRange pairs = samples_;
    --(isAlongX ? pairs.lastZ : pairs.lastX);
    const std::size_t asideColumns = isAlongX ? samples_.Width() : 1;
    const int last = SquareOf(std::max(along[0], along[1]) - kMetresPerUnit, spacing_);
    const double perMetre = 1 / (along[1] - along[0]);
    const double perSpacing = 1 / spacing_;
    for (int line = SquareOf(std::min(along[0], along[1]), spacing_) + 1; line <= last; ++line) {
        const double t = (line * spacing_ - along[0]) * perMetre;
        const double place = (across[0] + (across[1] - across[0]) * t) * perSpacing;
        const int before = SquareOf(place, 1);
        const Point a = isAlongX ? Point{line, before} : Point{before, line};
        if (!pairs.Holds(a.x, a.z)) continue;
        const auto y = static_cast<float>(edge.y[0] + (edge.y[1] - edge.y[0]) * t);
        const std::size_t column = samples_.IndexOf(a.x, a.z);
        const Span first = SpanNear(column, y);
        const Span second = SpanNear(column + asideColumns, y);
        const auto share = static_cast<float>(place - before);
        const bool fits = y + kLeeway >= first.lowest + (second.lowest - first.lowest) * share &&
                          y - kLeeway <= first.highest + (second.highest - first.highest) * share;
        if (!fits) return false;
    }
    return true;
}

bool HeightSamples::Fits(const Facet& facet) const {
    if (IsCliff(facet)) return false;
    const HeightPlane plane = facet.Plane();
    const double rise = plane.slopeX * spacing_;
    const bool insideFits =
        ForEachRowNear(facet, kOnTheEdge, spacing_, samples_, [&](int z, int firstX, int lastX) {
            std::size_t column = samples_.IndexOf(firstX, z);
            double y = plane.At(firstX * spacing_, z * spacing_);
            for (int x = firstX; x <= lastX; ++x, ++column, y += rise) {
                const auto height = static_cast<float>(y);
                const Span span = SpanNear(column, height);
                if (height < span.lowest || height > span.highest) return false;
            }
            return true;
        });
    return insideFits && EdgeFits(facet.Edge(0)) && EdgeFits(facet.Edge(1)) && EdgeFits(facet.Edge(2));
}

}  // namespace wend::detail
