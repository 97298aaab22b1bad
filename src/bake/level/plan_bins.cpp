#include "bake/level/plan_bins.h"
#include "core/maths/ordering.h"
#include "wend/core/detail/arithmetic.h"
#include "wend/core/detail/memory.h"

#include <numeric>

namespace wend::detail {
namespace {

/// True if one of the triangle's edges has the whole square on its outer side.
bool MissesSquare(const Facet& facet, double centreX, double centreZ, double halfSize) {
    const double facing = facet.AreaNormal()[1] < 0 ? -1 : 1;
    for (std::size_t k = 0; k < 3; ++k) {
        const std::size_t next = (k + 1) % 3;
        const double reach = std::abs(facet.x[next] - facet.x[k]) + std::abs(facet.z[next] - facet.z[k]);
        if (facing * facet.Inside(k, centreX, centreZ) < -halfSize * reach) return true;
    }
    return false;
}

}  // namespace

template <class Visit>
void PlanBins::ForEachSquare(const Facet& facet, double margin, const Visit& visit) const {
    const SquareRange range = SquareRange::Under(facet.Bounds(), size_, margin).Within(squares_);
    const bool isLarge = range.Count() > 4;
    for (int z = range.firstZ; z <= range.lastZ; ++z) {
        for (int x = range.firstX; x <= range.lastX; ++x) {
            if (isLarge && MissesSquare(facet, (x + 0.5) * size_, (z + 0.5) * size_, size_ / 2 + margin))
                continue;
            visit(squares_.IndexOf(x, z));
        }
    }
}

PlanBins::PlanBins(const SquareRange& squares, double size, double margin, std::uint32_t facetCount,
                   FunctionRef<Facet(std::uint32_t)> facetAt)
    : squares_(squares), size_(size), starts_(squares.Count() + 1) {
    for (std::uint32_t facet = 0; facet < facetCount; ++facet) {
        ForEachSquare(facetAt(facet), margin, [&](std::size_t square) { ++starts_[square]; });
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(starts_.back());
    for (std::uint32_t facet = facetCount; facet-- > 0;) {
        ForEachSquare(facetAt(facet), margin,
                      [&](std::size_t square) { entries_[--starts_[square]] = facet; });
    }
}

PlanBins PlanBins::Over(const SquareRange& cells, double cellSize, std::span<const Facet> facets) {
    const double cellsEach = static_cast<double>(cells.Count()) / static_cast<double>(facets.size() + 1);
    const double across = std::max(std::ceil(2 * Sqrt(cellsEach)), 2.0);
    return {{SquareOf(cells.firstX, across), SquareOf(cells.firstZ, across), SquareOf(cells.lastX, across),
             SquareOf(cells.lastZ, across)},
            across * cellSize,
            kMetresPerUnit,
            static_cast<std::uint32_t>(facets.size()),
            [&](std::uint32_t facet) { return facets[facet]; }};
}

std::span<const std::uint32_t> PlanBins::At(int x, int z) const {
    const std::size_t square = squares_.IndexOf(x, z);
    return std::span(entries_).subspan(starts_[square], starts_[square + 1] - starts_[square]);
}

std::span<const std::uint32_t> PlanBins::Under(double x, double z) const {
    const int column = SquareOf(x, size_);
    const int row = SquareOf(z, size_);
    if (!squares_.Holds(column, row)) return {};
    return At(column, row);
}

Vector<Facet> PlanBins::FacetsIn(const Box3f& box, FunctionRef<Facet(std::uint32_t)> facetAt) const {
    Vector<std::uint32_t> found;
    ForEachNear(box, [&](std::uint32_t facet) {
        if (facetAt(facet).Bounds().Overlaps(box)) found.push_back(facet);
    });
    Sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    Vector<Facet> facets(found.size());
    std::ranges::transform(found, facets.begin(), facetAt);
    return facets;
}

}  // namespace wend::detail
