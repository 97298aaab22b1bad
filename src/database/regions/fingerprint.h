#pragma once

#include <bit>
#include <cstdint>

#include "wend/core/detail/lattice.h"

namespace wend::detail {

/// 64 bits that stand for a sequence of numbers, the same on every platform.
class Fingerprint {
public:
    void Add(std::uint64_t number) {
        bits_ = (bits_ ^ number) * 0x9E3779B97F4A7C15U;
        bits_ = (bits_ ^ (bits_ >> 32)) * 0xD6E8FEB86659FD93U;
        bits_ ^= bits_ >> 29;
    }
    void AddPair(std::uint32_t high, std::uint32_t low) { Add(std::uint64_t{high} << 32 | low); }
    void AddPoint(Point point) {
        AddPair(static_cast<std::uint32_t>(point.x), static_cast<std::uint32_t>(point.z));
    }
    void AddFloat(float number, std::uint32_t other = 0) {
        AddPair(std::bit_cast<std::uint32_t>(number), other);
    }
    [[nodiscard]] std::uint64_t Get() const { return bits_; }

private:
    std::uint64_t bits_ = 1;
};

}  // namespace wend::detail
