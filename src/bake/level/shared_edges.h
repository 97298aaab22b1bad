#pragma once

#include <cstdint>

#include "bake/level/facet.h"
#include "wend/core/detail/memory.h"
#include "wend/core/function_ref.h"

namespace wend::detail {

/// Stands for the place of a corner, to a millimetre. With 64 bits, no two places of a level get the same.
std::uint64_t PlaceOf(const Facet& facet, std::size_t corner);

/// Finds which edges of triangles have the same two ends, so that vertices need not be
/// welded. Edge k of triangle t has the number 3t + k.
class SharedEdges {
public:
    SharedEdges(std::uint32_t facetCount, FunctionRef<Facet(std::uint32_t)> facetAt);

    /// The next in the ring of edges that lie together, which is the edge itself if it is alone. It is
    /// kNone for a triangle with two corners in one place.
    [[nodiscard]] std::uint32_t Next(std::uint32_t edge) const { return next_[edge]; }
    /// Whether two edges of one ring run against each other, as those of neighbours do.
    [[nodiscard]] bool AreOpposed(std::uint32_t edge, std::uint32_t other) const {
        return isReversed_[edge] != isReversed_[other];
    }
    /// Whether `test` holds for another edge of the ring.
    template <class Test>
    [[nodiscard]] bool AnyBeside(std::uint32_t edge, const Test& test) const {
        for (std::uint32_t other = next_[edge]; other != edge && other != kNone; other = next_[other]) {
            if (test(other)) return true;
        }
        return false;
    }

private:
    Vector<std::uint32_t> next_;
    Vector<bool> isReversed_;
};

}  // namespace wend::detail
