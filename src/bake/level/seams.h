#pragma once

#include <span>

#include "wend/core/vec.h"

namespace wend::detail {

/// A side of a triangle that no other has, run through in the triangle's order.
struct RimSegment {
    Vec3f from;
    Vec3f to;
};

/// True if the segments run along each other as often one way as the other, within rounding.
/// They then bound no opening, and are only seams with T-junctions.
bool AreOnlySeams(std::span<const RimSegment> rim);

}  // namespace wend::detail
