#pragma once

#include "wend/core/detail/lattice.h"
#include "wend/core/detail/memory.h"
#include "wend/core/result.h"
#include "wend/navdata/prism.h"

namespace wend::detail {

/// Ground this close to the bottom or the top of a prism, in metres, is inside it.
inline constexpr float kHeightSlack = 0.001F;

/// A prism that has been checked and put on the lattice.
struct LatticePrism {
    LatticePrism() = default;
    /// Checks nothing; see MakeLatticePrism().
    LatticePrism(Vector<Point> corners, float lowest, float highest);

    Vector<Point> outline;  ///< The inside is on the left. No two corners in a row are the same.
    float bottom = 0;
    float top = 0;
    Box3f bounds;  ///< With a margin, so that it overlaps every triangle that a cut may split.
};

/// Fails with InvalidOutline, or with InvalidArgument for heights or coordinates that make no sense.
Result<LatticePrism> MakeLatticePrism(const Prism& prism);

}  // namespace wend::detail
