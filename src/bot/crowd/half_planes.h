#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "wend/core/vec.h"

namespace wend::detail {

/// The velocities v with Dot(v, normal) >= offset. The normal has unit length.
struct HalfPlane {
    Vec2f normal;
    float offset = 0;

    [[nodiscard]] bool Holds(Vec2f velocity) const { return Dot(velocity, normal) >= offset; }
};

/// The velocity nearest to a wish that is within a speed and within half-planes added one at a time.
class VelocitySolver {
public:
    static constexpr std::size_t kCapacity = 54;

    /// `wish` is no faster than `maxSpeed`.
    VelocitySolver(Vec2f wish, float maxSpeed) : wish_(wish), best_(wish), maxSpeed_(maxSpeed) {}

    /// Adds a half-plane, which must outlive the solver. False, with no change, if that would leave no
    /// velocity.
    bool Add(const HalfPlane& plane);
    [[nodiscard]] Vec2f Best() const { return best_; }

private:
    [[nodiscard]] std::optional<Vec2f> BestOnRim(const HalfPlane& plane) const;

    Vec2f wish_;
    Vec2f best_;
    float maxSpeed_;
    std::size_t count_ = 0;
    std::array<const HalfPlane*, kCapacity> planes_;
};

}  // namespace wend::detail
