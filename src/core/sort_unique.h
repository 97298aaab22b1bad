#pragma once

#include <algorithm>
#include <vector>

namespace wend::detail {

/// Sorts the values and leaves one of each.
template <class T>
void SortUnique(std::vector<T>& values) {
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

}  // namespace wend::detail
