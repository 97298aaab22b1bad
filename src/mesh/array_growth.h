#pragma once

#include <algorithm>
#include <utility>

#include "core/effort.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Gives an array more room a slice at a time, while it is still being read.
template <class T>
class ArrayGrowth {
public:
    /// True once the array has room for `size`. Until then, what is written to it must be passed to Copy().
    bool Advance(Vector<T>& array, std::size_t size, Effort& effort) {
        if (size <= array.capacity()) return true;
        // A little more, so that the first edits after a load do not copy the whole mesh.
        larger_.reserve(std::max(size + size / 128, array.capacity() * 5 / 4));
        while (larger_.size() < array.size() && effort.IsLeft()) {
            const std::size_t count = std::min(kBytesAtOnce / sizeof(T), array.size() - larger_.size());
            const T* const first = array.data() + larger_.size();
            larger_.insert(larger_.end(), first, first + count);
            effort.Spend(count * sizeof(T) * 2 / 3);
        }
        if (larger_.size() < array.size()) return false;
        array = std::exchange(larger_, {});
        return true;
    }
    void Copy(const Vector<T>& array, std::size_t first, std::size_t count) {
        for (std::size_t index = first; index < std::min(first + count, larger_.size()); ++index)
            larger_[index] = array[index];
    }
    [[nodiscard]] std::size_t GetMemoryUsage() const { return larger_.capacity() * sizeof(T); }

private:
    static constexpr std::size_t kBytesAtOnce = 16384;

    Vector<T> larger_;
};

}  // namespace wend::detail
