#include "io/gltf/cracks.h"

#include <map>
#include <unordered_set>

#include "bake/level/shared_edges.h"

namespace wend::detail {
namespace {

/// Corners that are more than a crack apart, by place.
class CornerGrid {
public:
    /// The nearest that is within a crack of a corner. Without one, the corner is added.
    std::optional<Vec3f> FindOrAdd(Vec3f corner) {
        constexpr float kReach = Cracks::kWidest;
        std::optional<Vec3f> nearest;
        for (unsigned side = 0; side < 8; ++side) {
            const auto along = [&](unsigned bit) { return (side & bit) != 0 ? kReach : -kReach; };
            const auto [first, end] =
                cells_.equal_range(CellOf(corner + Vec3f{along(1), along(2), along(4)}));
            for (auto entry = first; entry != end; ++entry) {
                if (Distance(entry->second, corner) < (nearest ? Distance(*nearest, corner) : kReach))
                    nearest = entry->second;
            }
        }
        if (!nearest) cells_.emplace(CellOf(corner), corner);
        return nearest;
    }

private:
    using Cell = std::array<std::int32_t, 3>;

    static Cell CellOf(Vec3f point) {
        const auto along = [](double value) {
            return static_cast<std::int32_t>(std::floor(value / (2 * Cracks::kWidest)));
        };
        return {along(point.x), along(point.y), along(point.z)};
    }

    std::multimap<Cell, Vec3f> cells_;
};

}  // namespace

// Only the ends of open edges move, so fine detail elsewhere keeps its shape.
Cracks::Cracks(std::uint32_t facetCount, FunctionRef<Facet(std::uint32_t)> facetAt) {
    const SharedEdges edges(facetCount, facetAt);
    std::unordered_set<std::uint64_t> seen;
    CornerGrid grid;
    for (std::uint32_t edge = 0; edge < 3 * facetCount; ++edge) {
        if (edges.Next(edge) != edge) continue;
        const Facet side = facetAt(edge / 3).Edge(edge % 3);
        for (const std::size_t end : {0, 1}) {
            const std::uint64_t place = PlaceOf(side, end);
            if (!seen.insert(place).second) continue;
            if (const std::optional<Vec3f> across = grid.FindOrAdd(side.Corner(end)))
                moves_.emplace(place, *across);
        }
    }
}

Facet Cracks::Close(const Facet& facet) const {
    const auto corner = [&](std::size_t k) {
        const auto move = moves_.find(PlaceOf(facet, k));
        return move != moves_.end() ? move->second : facet.Corner(k);
    };
    return Facet::Through(corner(0), corner(1), corner(2));
}

}  // namespace wend::detail
