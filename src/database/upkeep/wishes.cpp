#include "database/upkeep/wishes.h"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

#include "core/memory/heap_bytes.h"

namespace wend::detail {
namespace {

/// Those that do not fit come again with the next search.
constexpr std::size_t kMostWishes = 16;

/// Each live number counts the same wherever it is, so the key does not depend on the order of loading.
std::uint64_t KeyOf(const GroundCosts& costs) {
    std::uint64_t sum = (costs.isByTriangle ? 1 : 0) + (costs.pricesSlopes ? 2 : 0);
    for (const float multiplier : costs.multipliers) {
        const std::uint64_t bits = std::bit_cast<std::uint32_t>(multiplier);
        sum += bits * (bits + 0x9E3779B97F4A7C15U);
    }
    return sum;
}

}  // namespace

void Wishes::Add(const GroundCosts& costs, Need need) {
    const std::uint64_t key = KeyOf(costs);
    const std::scoped_lock lock(mutex_);
    const auto comesBefore = [&](const Wish& wish) {
        return wish.key != key ? wish.key < key : wish.costs.multipliers < costs.multipliers;
    };
    const auto known = std::span(wishes_).first(count_);
    const auto place =
        static_cast<std::size_t>(std::ranges::partition_point(known, comesBefore) - known.begin());
    if (place == kMostWishes) return;
    if (place == count_ || wishes_[place].key != key ||
        wishes_[place].costs.multipliers != costs.multipliers) {
        count_ = std::min(count_ + 1, kMostWishes);
        wishes_.resize(std::max(wishes_.size(), count_));
        const auto moved = std::span(wishes_).first(count_).subspan(place);
        std::ranges::rotate(moved, moved.end() - 1);
        wishes_[place].key = key;
        wishes_[place].costs = costs;
        wishes_[place].need = {};
    }
    wishes_[place].need.tables += need.tables;
    wishes_[place].need.landmarks += need.landmarks;
    wishes_[place].need.urgentLandmarks += need.urgentLandmarks;
}

void Wishes::Take(FunctionRef<void(const Wish&)> visit) {
    for (const Wish& wish : std::span(wishes_).first(std::exchange(count_, 0))) visit(wish);
}

std::size_t Wishes::GetMemoryUsage() const {
    std::size_t bytes = HeapBytes(wishes_);
    for (const Wish& wish : wishes_) bytes += HeapBytes(wish.costs.multipliers);
    return bytes;
}

}  // namespace wend::detail
