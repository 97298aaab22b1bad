#pragma once

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <utility>

#include "wend/core/result.h"
#include "wend/core/vec.h"

// What the tutorials share: they stop at the first thing that is not as they say, and stand in for a game.
namespace tutorial {

inline void Check(bool holds, const char* claim) {
    if (holds) return;
    std::fprintf(stderr, "Not as expected: %s\n", claim);
    std::exit(1);
}

inline void Check(const wend::Status& status) {
    Check(static_cast<bool>(status), status.GetError().message.c_str());
}

/// The value of a call that has to succeed.
template <class T>
T Check(wend::Result<T> result) {
    Check(static_cast<bool>(result), result.GetError().message.c_str());
    return *std::move(result);
}

/// Prints a figure, and checks it against one that was worked out by hand.
inline void Show(const char* what, double value, double expected, double within = 0.02) {
    std::printf("%-44s %8.3f\n", what, value);
    Check(std::fabs(value - expected) <= within, what);
}

/// Stands in for a game's physics: whether the eyes of two people who stand here meet past these solids.
inline bool HaveEyeContact(std::span<const wend::Box3f> solids, wend::Vec3f feet, wend::Vec3f otherFeet) {
    const wend::Vec3f eye = feet + wend::Vec3f{0, 1.6F, 0};
    const wend::Vec3f along = otherFeet - feet;
    return std::ranges::none_of(solids, [&](const wend::Box3f& solid) {
        float enters = 0;
        float leaves = 1;
        for (const auto axis : {&wend::Vec3f::x, &wend::Vec3f::y, &wend::Vec3f::z}) {
            const float low = solid.min.*axis - eye.*axis;
            const float high = solid.max.*axis - eye.*axis;
            if (along.*axis == 0) {
                if (low > 0 || high < 0) return false;
                continue;
            }
            enters = std::max(enters, std::min(low / along.*axis, high / along.*axis));
            leaves = std::min(leaves, std::max(low / along.*axis, high / along.*axis));
        }
        return enters <= leaves;
    });
}

}  // namespace tutorial
