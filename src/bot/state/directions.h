#pragma once

#include "wend/core/vec.h"

// Directions and lengths in plan.
namespace wend::detail {

constexpr Vec2f LeftOf(Vec2f direction) {
    return {-direction.z, direction.x};
}

/// Zero stays zero.
inline Vec2f WithLength(Vec2f vector, float length) {
    const float present = Length(vector);
    return present > 1e-12F ? vector * (length / present) : Vec2f{};
}

inline Vec2f AtMost(Vec2f vector, float length) {
    return Dot(vector, vector) > length * length ? WithLength(vector, length) : vector;
}

}  // namespace wend::detail
