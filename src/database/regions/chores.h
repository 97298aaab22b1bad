#pragma once

#include <algorithm>
#include <cstdint>

#include "wend/core/detail/memory.h"

namespace wend::detail {

/// The numbers that wait for some work. They are taken in rising order, round and round, so none starves.
class Chores {
public:
    void Fit(std::size_t size) {
        if (size > isWaiting_.size()) isWaiting_.resize(size);
    }
    [[nodiscard]] bool IsEmpty() const { return count_ == 0; }
    [[nodiscard]] bool Has(std::uint32_t number) const { return isWaiting_[number] != 0; }

    void Add(std::uint32_t number) {
        if (Has(number)) return;
        if (count_++ == 0) cursor_ = 0;
        isWaiting_[number] = 1;
    }
    void Remove(std::uint32_t number) {
        count_ -= isWaiting_[number];
        isWaiting_[number] = 0;
    }
    /// The one whose turn it is. It waits on until it is removed. There must be one.
    std::uint32_t Next() {
        auto next = std::find(isWaiting_.begin() + cursor_, isWaiting_.end(), 1);
        if (next == isWaiting_.end()) next = std::ranges::find(isWaiting_, 1);
        cursor_ = static_cast<std::uint32_t>(next - isWaiting_.begin()) + 1;
        return cursor_ - 1;
    }
    [[nodiscard]] std::size_t GetMemoryUsage() const { return isWaiting_.capacity(); }

private:
    Vector<std::uint8_t> isWaiting_;
    std::uint32_t count_ = 0;
    std::uint32_t cursor_ = 0;
};

}  // namespace wend::detail
