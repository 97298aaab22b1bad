#pragma once

#include <cstdint>

namespace wend::detail {

/// Seeded random numbers that are the same on every platform (SplitMix64).
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t Next() {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15ULL;
        bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ULL;
        bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBULL;
        return bits ^ (bits >> 31);
    }
    /// From 0 up to, but not including, 1.
    double Unit() { return static_cast<double>(Next() >> 11) * 0x1p-53; }
    float Between(float low, float high) { return low + static_cast<float>(Unit() * (high - low)); }
    /// From 0 up to, but not including, `count`.
    std::uint32_t Below(std::size_t count) { return static_cast<std::uint32_t>(Next() % count); }

private:
    std::uint64_t state_;
};

}  // namespace wend::detail
