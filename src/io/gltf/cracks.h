#pragma once

#include <cstdint>
#include <unordered_map>

#include "bake/level/facet.h"
#include "wend/core/function_ref.h"

namespace wend::detail {

/// The gaps between faces that were meant to meet, as in a block that is put together loosely.
class Cracks {
public:
    /// In metres, between two corners. No body gets through that.
    static constexpr float kWidest = 0.05F;

    Cracks(std::uint32_t facetCount, FunctionRef<Facet(std::uint32_t)> facetAt);

    [[nodiscard]] bool IsEmpty() const { return moves_.empty(); }
    /// The facet with its corners on those across the cracks.
    [[nodiscard]] Facet Close(const Facet& facet) const;

private:
    std::unordered_map<std::uint64_t, Vec3f> moves_;  ///< By PlaceOf() a corner.
};

}  // namespace wend::detail
