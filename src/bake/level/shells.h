#pragma once

#include <cstdint>

#include "bake/level/facet.h"
#include "wend/core/detail/memory.h"
#include "wend/core/function_ref.h"

namespace wend::detail {

/// The closed surfaces of a level: those that face outward bound solids, and those that face inward rooms.
/// A surface with upright sides that lacks only a level bottom counts as closed, since artists leave out
/// the face that a block stands on.
struct Shells {
    /// In place of a shell: the surface leaves the view, and may be closed beyond it.
    static constexpr std::uint32_t kUnknown = kNone - 1;

    Vector<Box3f> bounds;
    Vector<std::uint32_t> ofFacet;  ///< For each triangle, its entry in `bounds`, or kNone.
};

inline constexpr Box3f kEverywhere{{-HUGE_VALF, -HUGE_VALF, -HUGE_VALF}, {HUGE_VALF, HUGE_VALF, HUGE_VALF}};

/// The triangles must be all that reach into `view`. Shells that are lower than `leastHeight` are left out.
Shells FindShells(std::uint32_t facetCount, FunctionRef<Facet(std::uint32_t)> facetAt, float leastHeight,
                  const Box3f& view = kEverywhere);

}  // namespace wend::detail
