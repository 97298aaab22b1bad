#include "bot/crowd/half_planes.h"
#include "wend/core/detail/arithmetic.h"

#include <algorithm>

namespace wend::detail {

bool VelocitySolver::Add(const HalfPlane& plane) {
    // If the best so far is cut off, the new best lies on the edge that cuts it off.
    if (!plane.Holds(best_)) {
        const std::optional<Vec2f> best = BestOnRim(plane);
        if (!best) return false;
        best_ = *best;
    }
    planes_[count_++] = &plane;
    return true;
}

std::optional<Vec2f> VelocitySolver::BestOnRim(const HalfPlane& plane) const {
    constexpr float kRounding = 1e-5F;
    const float squaredHalfChord = maxSpeed_ * maxSpeed_ - plane.offset * plane.offset;
    if (squaredHalfChord < 0) return std::nullopt;
    const Vec2f foot = plane.normal * plane.offset;
    const Vec2f along{-plane.normal.z, plane.normal.x};
    float high = Sqrt(squaredHalfChord);
    float low = -high;
    for (std::size_t index = 0; index < count_; ++index) {
        const HalfPlane& other = *planes_[index];
        const float rate = Dot(along, other.normal);
        const float lack = other.offset - Dot(foot, other.normal);
        if (rate > kRounding) {
            low = std::max(low, lack / rate);
        } else if (rate < -kRounding) {
            high = std::min(high, lack / rate);
        } else if (lack > kRounding) {
            return std::nullopt;
        }
    }
    if (low > high + kRounding) return std::nullopt;
    return foot + along * std::min(std::max(Dot(wish_, along), low), high);
}

}  // namespace wend::detail
