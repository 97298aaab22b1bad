#pragma once

#include "wend/core/vec.h"

// Directions and lengths in plan.
namespace wend::detail {

constexpr Vec2f LeftOf(Vec2f direction) {
    return {-direction.z, direction.x};
}

/// The side that bots keep to. Y is up, so what the lattice calls left is the right hand of one who walks.
constexpr Vec2f RightHandOf(Vec2f direction) {
    return LeftOf(direction);
}

/// Whether a wish leads at all toward something in the direction `toward`.
inline bool IsInTheWay(Vec2f wish, Vec2f toward) {
    constexpr float kLeastCosine = 0.15F;
    const float ahead = Dot(wish, toward);
    return ahead > 0 && ahead * ahead > kLeastCosine * kLeastCosine * Dot(wish, wish);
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
