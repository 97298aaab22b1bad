#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "bake/facet.h"
#include "wend/core/function_ref.h"

namespace wend::detail {

/// A block of squares of a grid that has a corner at the origin.
struct SquareRange {
    int firstX = 0;
    int firstZ = 0;
    int lastX = -1;
    int lastZ = -1;

    /// The squares of this size that a box, which must not be empty, reaches into.
    static SquareRange Under(const Box3f& box, double size, double margin = 0);
    [[nodiscard]] SquareRange Within(const SquareRange& other) const;
    [[nodiscard]] std::size_t Width() const {
        return static_cast<std::size_t>(std::max(0, lastX - firstX + 1));
    }
    [[nodiscard]] std::size_t Count() const {
        return Width() * static_cast<std::size_t>(std::max(0, lastZ - firstZ + 1));
    }
    [[nodiscard]] std::size_t IndexOf(int x, int z) const {
        return static_cast<std::size_t>(z - firstZ) * Width() + static_cast<std::size_t>(x - firstX);
    }
};

/// Lists, for each square of a grid, the triangles that may come within a margin of it.
class PlanBins {
public:
    PlanBins(const SquareRange& squares, double size, double margin, std::uint32_t facetCount,
             FunctionRef<Facet(std::uint32_t)> facetAt);

    /// The triangles of one of the squares, in rising order.
    [[nodiscard]] std::span<const std::uint32_t> At(int x, int z) const;
    /// The triangles of the square under a point. None outside the grid.
    [[nodiscard]] std::span<const std::uint32_t> Under(double x, double z) const;
    /// The triangles of the squares under a box, once each and in rising order.
    [[nodiscard]] std::vector<std::uint32_t> Near(const Box3f& box) const;
    [[nodiscard]] const SquareRange& Squares() const { return squares_; }

private:
    template <class Visit>
    void ForEachSquare(const Facet& facet, double margin, const Visit& visit) const;

    SquareRange squares_;
    double size_;
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> entries_;
};

}  // namespace wend::detail
