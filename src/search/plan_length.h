#pragma once

#include <cmath>

#include "wend/core/detail/arithmetic.h"
#include "wend/core/detail/lattice.h"

// The length of a lattice vector in single precision, for the inner loops of searches.
namespace wend::detail {

/// In lattice units.
inline float NormF(Point a) {
    return Sqrt(static_cast<float>(Dot(a, a)));
}

inline float MetresOf(Point way) {
    return NormF(way) * kMetresPerUnit;
}

}  // namespace wend::detail
