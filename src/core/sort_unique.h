#pragma once

#include <algorithm>

#include "core/maths/ordering.h"

namespace wend::detail {

/// Sorts the values and leaves one of each.
template <class Values>
void SortUnique(Values& values) {
    Sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

}  // namespace wend::detail
