#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>

#include "wend/core/result.h"

namespace wend::bench {

/// Ends the program unless `holds`: figures from a broken set-up would mislead.
inline void Require(bool holds, const std::string& otherwise) {
    if (holds) return;
    std::fprintf(stderr, "wend_bench: %s\n", otherwise.c_str());
    std::exit(2);
}

inline void Require(const Status& status) {
    Require(static_cast<bool>(status), status.GetError().message);
}

template <class T>
T Require(Result<T> result) {
    Require(static_cast<bool>(result), result.GetError().message);
    return *std::move(result);
}

}  // namespace wend::bench
