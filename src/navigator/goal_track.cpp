#include "navigator/goal_track.h"

#include <algorithm>

namespace wend::detail {
namespace {

/// Less than this, in metres, may be rounding or the sway of an animation.
constexpr float kLeastMove = 0.02F;
constexpr double kLongestInterval = 0.55;
constexpr float kSmoothingSeconds = 0.1F;
constexpr float kDriftSeconds = 0.6F;
/// A goal stands once its next move is this many intervals overdue, which allows for uneven ticks.
constexpr float kOverdue = 2.25F;
constexpr float kJumpSpeedFactor = 3;

}  // namespace

void GoalTrack::Note(Vec2f position, double now, float maxSpeed) {
    const Vec2f move = position - position_;
    const double elapsed = now - movedAt_;
    if (elapsed <= 0 || (Length(move) < kLeastMove && IsFiniteNumber(elapsed))) return;
    const bool wasMoving = IsMoving(now);
    position_ = position;
    movedAt_ = now;
    if (elapsed > kLongestInterval || Length(move) > kJumpSpeedFactor * maxSpeed * elapsed) {
        if (!wasMoving) interval_ = 0;
        return;
    }
    interval_ = static_cast<float>(elapsed);
    const float share = wasMoving ? std::min(1.0F, interval_ / kSmoothingSeconds) : 1;
    velocity_ = velocity_ + (move * (1 / interval_) - velocity_) * share;
    drift_ = drift_ + (move * (1 / interval_) - drift_) * (wasMoving ? interval_ / kDriftSeconds : 1);
    speed_ += (Length(move) / interval_ - speed_) * share;
}

bool GoalTrack::IsNew(double now) const {
    return interval_ == 0 && now - movedAt_ <= kLongestInterval / 2;
}

bool GoalTrack::IsMoving(double now) const {
    return interval_ > 0 && now - movedAt_ <= std::min<double>(kOverdue * interval_, kLongestInterval);
}

}  // namespace wend::detail
