#pragma once

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "wend/core/result.h"

// What the tutorials share: they stop at the first thing that is not as they say.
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

}  // namespace tutorial
