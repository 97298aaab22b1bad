#pragma once

#include <cstdint>
#include <iterator>
#include <utility>

#include "core/memory/containers.h"

namespace wend::detail {

/// Hands out runs of indices into arrays, and reuses those that are given back.
class RangeAllocator {
public:
    std::uint32_t Allocate(std::uint32_t count) {
        const auto fit = bySize_.lower_bound({count, 0});
        if (count == 0 || fit == bySize_.end()) return std::exchange(end_, end_ + count);
        const auto [size, first] = *fit;
        Forget(first, size);
        if (size > count) Remember(first + count, size - count);
        return first;
    }

    void Free(std::uint32_t first, std::uint32_t count) {
        if (count == 0) return;
        if (const auto after = byFirst_.find(first + count); after != byFirst_.end()) {
            count += after->second;
            Forget(after->first, after->second);
        }
        if (const auto after = byFirst_.lower_bound(first); after != byFirst_.begin()) {
            const auto [before, size] = *std::prev(after);
            if (before + size == first) {
                Forget(before, size);
                first = before;
                count += size;
            }
        }
        if (first + count == end_) {
            end_ = first;
        } else {
            Remember(first, count);
        }
    }

    /// One past the last index in use.
    [[nodiscard]] std::uint32_t End() const { return end_; }

private:
    void Remember(std::uint32_t first, std::uint32_t count) {
        byFirst_.emplace(first, count);
        bySize_.emplace(count, first);
    }
    void Forget(std::uint32_t first, std::uint32_t count) {
        byFirst_.erase(first);
        bySize_.erase({count, first});
    }

    OrderedMap<std::uint32_t, std::uint32_t> byFirst_;
    OrderedSet<std::pair<std::uint32_t, std::uint32_t>> bySize_;
    std::uint32_t end_ = 0;
};

}  // namespace wend::detail
