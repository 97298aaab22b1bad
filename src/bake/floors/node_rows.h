#pragma once

#include "bake/level/plan_bins.h"

// Finds the nodes of a grid that are under or near a triangle. Node (x, z) lies at those multiples of the
// spacing, and a SquareRange names the nodes at the low corners of its squares.
namespace wend::detail {

/// Gives the first and last x of a triangle between two lines along x.
class RowCutter {
public:
    explicit RowCutter(const Facet& facet) {
        for (std::size_t k = 0; k < 3; ++k) corners_[k] = {facet.x[k], facet.z[k]};
        for (const std::size_t k : {0, 1, 0}) {
            if (corners_[k + 1].z < corners_[k].z) std::swap(corners_[k], corners_[k + 1]);
        }
        const auto slope = [&](const Corner& a, const Corner& b) {
            return b.z > a.z ? (b.x - a.x) / (b.z - a.z) : 0;
        };
        slopes_ = {slope(corners_[0], corners_[1]), slope(corners_[1], corners_[2]),
                   slope(corners_[0], corners_[2])};
    }

    [[nodiscard]] double LowZ() const { return corners_[0].z; }
    [[nodiscard]] double HighZ() const { return corners_[2].z; }
    /// The triangle must reach between the lines.
    [[nodiscard]] std::array<double, 2> Between(double lowZ, double highZ) const {
        const auto& [first, middle, last] = corners_;
        const auto longSide = [&](double z) { return first.x + (z - first.z) * slopes_[2]; };
        const auto shortSides = [&](double z) {
            return middle.x + (z - middle.z) * slopes_[z < middle.z ? 0 : 1];
        };
        const double from = std::max(lowZ, first.z);
        const double to = std::min(highZ, last.z);
        const double a = longSide(from);
        const double b = highZ >= last.z ? last.x : longSide(to);
        const double c = shortSides(from);
        const double d = shortSides(to);
        const double e = from <= middle.z && middle.z <= to ? middle.x : c;
        std::array range{a, a};
        const auto include = [&](double x) { range = {std::min(range[0], x), std::max(range[1], x)}; };
        include(b);
        include(c);
        include(d);
        include(e);
        return range;
    }

private:
    struct Corner {
        double x;
        double z;
    };

    std::array<Corner, 3> corners_{};  ///< By rising z.
    std::array<double, 3> slopes_{};
};

/// A node on an edge belongs to the triangles on both sides, whichever way it is rounded.
inline constexpr double kOnTheEdge = 1e-6;

/// Calls `visit(z, firstX, lastX)` for each row of the nodes that are within `margin` of the triangle along
/// both axes. Stops and returns false as soon as `visit` does.
template <class Visit>
bool ForEachRowNear(const Facet& facet, double margin, double spacing, const SquareRange& nodes,
                    const Visit& visit) {
    const double scale = 1 / spacing;
    // Counting from beyond the range lets a cast do the rounding.
    const auto first = [&](double at, int least, int most) {
        return most + 1 -
               static_cast<int>(std::clamp<double>(most + 1 - (at - margin) * scale, 0, most + 1 - least));
    };
    const auto last = [&](double at, int least, int most) {
        return least - 1 +
               static_cast<int>(std::clamp<double>((at + margin) * scale - least + 1, 0, most + 1 - least));
    };
    if (nodes.Count() == 0) return true;
    const RowCutter cutter(facet);
    const int lastZ = last(cutter.HighZ(), nodes.firstZ, nodes.lastZ);
    for (int z = first(cutter.LowZ(), nodes.firstZ, nodes.lastZ); z <= lastZ; ++z) {
        const auto [left, right] = cutter.Between(z * spacing - margin, z * spacing + margin);
        const int firstX = first(left, nodes.firstX, nodes.lastX);
        const int lastX = last(right, nodes.firstX, nodes.lastX);
        if (firstX <= lastX && !visit(z, firstX, lastX)) return false;
    }
    return true;
}

/// Calls `visit(x, z)` for each of those nodes.
template <class Visit>
void ForEachNodeNear(const Facet& facet, double margin, double spacing, const SquareRange& nodes,
                     const Visit& visit) {
    ForEachRowNear(facet, margin, spacing, nodes, [&](int z, int firstX, int lastX) {
        for (int x = firstX; x <= lastX; ++x) visit(x, z);
        return true;
    });
}

}  // namespace wend::detail
