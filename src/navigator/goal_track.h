#pragma once

#include <algorithm>
#include <cmath>

#include "wend/core/vec.h"

namespace wend::detail {

/// Tells how a goal moves from where it is seen. The game may move it less often than it is looked at.
class GoalTrack {
public:
    /// A move that is much faster than `maxSpeed`, or follows a long rest, is a jump to another goal.
    void Note(Vec2f position, double now, float maxSpeed);

    [[nodiscard]] bool IsMoving(double now) const;
    /// Whether it has been watched for too short a time to say that it stands.
    [[nodiscard]] bool IsNew(double now) const;
    /// @name For a goal that moves
    /// @{
    [[nodiscard]] Vec2f GetVelocity() const { return velocity_; }
    /// It holds through a turn, in which the smoothed velocity shrinks, and is small if the goal only sways.
    [[nodiscard]] float GetSpeed() const { return std::min(speed_, 2 * Length(drift_)); }
    [[nodiscard]] Vec2f PositionAt(double time) const {
        return position_ + velocity_ * static_cast<float>(time - movedAt_);
    }
    /// @}

private:
    Vec2f position_;
    double movedAt_ = -HUGE_VAL;
    float interval_ = 0;  ///< Between its last two moves. Zero unless it has been seen to move.
    Vec2f velocity_;
    Vec2f drift_;  ///< The velocity over a longer time.
    float speed_ = 0;
};

}  // namespace wend::detail
