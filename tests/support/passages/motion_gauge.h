#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "wend/core/vec.h"

namespace wend::test::passages {

/// Two bodies that press into each other.
struct Overlap {
    float share = 0;  ///< Of their radii together.
    std::size_t first = 0;
    std::size_t second = 0;
    double seconds = 0;  ///< When.
};

/// The most overlap that passes for brushing by.
inline constexpr float kMostOverlap = 0.2F;

/// Measures how a crowd moves from its positions alone, so it serves for any library.
class MotionGauge {
public:
    MotionGauge(std::vector<float> radii, int ticksPerSecond);

    /// Call it after each tick. Overlaps are sampled five times a second, after the first second.
    void Observe(std::span<const Vec3f> positions);

    /// Turns of over 120 degrees between two ticks, at over 0.1 m/s.
    [[nodiscard]] std::size_t GetReversals() const { return reversals_; }
    [[nodiscard]] const Overlap& GetDeepestOverlap() const { return deepest_; }
    /// The share of bots that overlap another by more than kMostOverlap, averaged over the samples.
    [[nodiscard]] double GetDeepShare() const;

private:
    void CountReversals(std::span<const Vec3f> positions);
    void SampleOverlaps(std::span<const Vec3f> positions);

    std::vector<float> radii_;
    float largestRadius_ = 0;
    int ticksPerSecond_;
    int ticks_ = 0;
    std::vector<Vec2f> places_;
    std::vector<Vec2f> steps_;
    std::vector<std::size_t> order_;
    std::size_t reversals_ = 0;
    Overlap deepest_;
    std::size_t sampledBots_ = 0;
    std::size_t deepBots_ = 0;
};

}  // namespace wend::test::passages
