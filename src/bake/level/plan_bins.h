#pragma once

#include <cstdint>
#include <span>

#include "bake/level/facet.h"
#include "wend/core/detail/memory.h"
#include "wend/core/function_ref.h"

namespace wend::detail {

inline int SquareOf(double coordinate, double size) {
    const double squares = coordinate / size;
    const auto whole = static_cast<int>(squares);
    return whole > squares ? whole - 1 : whole;
}

/// A block of squares of a grid that has a corner at the origin.
struct SquareRange {
    int firstX = 0;
    int firstZ = 0;
    int lastX = -1;
    int lastZ = -1;

    /// The squares of this size that a box, which must not be empty, reaches into.
    static SquareRange Under(const Box3f& box, double size, double margin = 0) {
        return {SquareOf(box.min.x - margin, size), SquareOf(box.min.z - margin, size),
                SquareOf(box.max.x + margin, size), SquareOf(box.max.z + margin, size)};
    }
    [[nodiscard]] SquareRange Within(const SquareRange& other) const {
        return {std::max(firstX, other.firstX), std::max(firstZ, other.firstZ), std::min(lastX, other.lastX),
                std::min(lastZ, other.lastZ)};
    }
    [[nodiscard]] SquareRange Grown(int by) const {
        return {firstX - by, firstZ - by, lastX + by, lastZ + by};
    }
    [[nodiscard]] bool Holds(int x, int z) const {
        return x >= firstX && x <= lastX && z >= firstZ && z <= lastZ;
    }
    [[nodiscard]] std::size_t Width() const {
        return static_cast<std::size_t>(std::max(0, lastX - firstX + 1));
    }
    [[nodiscard]] std::size_t Count() const {
        return Width() * static_cast<std::size_t>(std::max(0, lastZ - firstZ + 1));
    }
    [[nodiscard]] std::size_t IndexOf(int x, int z) const {
        return static_cast<std::size_t>(std::ptrdiff_t{z - firstZ} * (lastX - firstX + 1) + (x - firstX));
    }
};

/// Lists, for each square of a grid, the triangles that may come within a margin of it.
class PlanBins {
public:
    PlanBins(const SquareRange& squares, double size, double margin, std::uint32_t facetCount,
             FunctionRef<Facet(std::uint32_t)> facetAt);
    /// Bins over a block of cells, one for every few triangles.
    static PlanBins Over(const SquareRange& cells, double cellSize, std::span<const Facet> facets);

    /// The triangles of one of the squares, in rising order.
    [[nodiscard]] std::span<const std::uint32_t> At(int x, int z) const;
    /// The triangles of the square under a point. None outside the grid.
    [[nodiscard]] std::span<const std::uint32_t> Under(double x, double z) const;
    /// The triangles whose own boxes overlap a box, once each and in order.
    [[nodiscard]] Vector<Facet> FacetsIn(const Box3f& box, FunctionRef<Facet(std::uint32_t)> facetAt) const;
    /// True if `test` holds for a triangle of a square under a box. It may be asked twice about one.
    template <class Test>
    bool AnyNear(const Box3f& box, const Test& test) const {
        const SquareRange range = SquareRange::Under(box, size_).Within(squares_);
        for (int z = range.firstZ; z <= range.lastZ && range.Width() > 0; ++z) {
            const auto first = entries_.begin() + starts_[squares_.IndexOf(range.firstX, z)];
            const auto end = entries_.begin() + starts_[squares_.IndexOf(range.lastX, z) + 1];
            if (std::any_of(first, end, test)) return true;
        }
        return false;
    }
    /// Visits the same triangles.
    template <class Visit>
    void ForEachNear(const Box3f& box, const Visit& visit) const {
        AnyNear(box, [&](std::uint32_t facet) {
            visit(facet);
            return false;
        });
    }
    [[nodiscard]] const SquareRange& Squares() const { return squares_; }

private:
    template <class Visit>
    void ForEachSquare(const Facet& facet, double margin, const Visit& visit) const;

    SquareRange squares_;
    double size_;
    Vector<std::uint32_t> starts_;
    Vector<std::uint32_t> entries_;
};

}  // namespace wend::detail
