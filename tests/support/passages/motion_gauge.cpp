#include "support/passages/motion_gauge.h"

#include <algorithm>
#include <utility>

#include "support/passages/crowd_layout.h"

namespace wend::test::passages {

MotionGauge::MotionGauge(std::vector<float> radii, int ticksPerSecond)
    : radii_(std::move(radii)),
      ticksPerSecond_(ticksPerSecond),
      places_(radii_.size()),
      steps_(radii_.size()) {
    for (const float radius : radii_) {
        largestRadius_ = std::max(largestRadius_, radius);
        order_.push_back(order_.size());
    }
}

void MotionGauge::Observe(std::span<const Vec3f> positions) {
    CountReversals(positions);
    ++ticks_;
    if (ticks_ >= ticksPerSecond_ && ticks_ % std::max(ticksPerSecond_ / 5, 1) == 0)
        SampleOverlaps(positions);
}

double MotionGauge::GetDeepShare() const {
    return static_cast<double>(deepBots_) / static_cast<double>(std::max<std::size_t>(sampledBots_, 1));
}

void MotionGauge::CountReversals(std::span<const Vec3f> positions) {
    const float leastStep = 0.1F / static_cast<float>(ticksPerSecond_);
    for (std::size_t index = 0; index < positions.size(); ++index) {
        const Vec2f place = positions[index].Plan();
        const Vec2f step = ticks_ == 0 ? Vec2f{} : place - places_[index];
        const Vec2f before = std::exchange(steps_[index], step);
        places_[index] = place;
        if (Dot(before, step) >= 0 || std::min(Length(before), Length(step)) <= leastStep) continue;
        if (Dot(before, step) < -0.5F * Length(before) * Length(step)) ++reversals_;
    }
}

void MotionGauge::SampleOverlaps(std::span<const Vec3f> positions) {
    std::ranges::sort(order_, {}, [&](std::size_t index) { return positions[index].x; });
    std::vector<int> isDeep(positions.size());
    for (auto first = order_.begin(); first != order_.end(); ++first) {
        const Vec3f at = positions[*first];
        const float end = at.x + radii_[*first] + largestRadius_;
        for (auto second = first + 1; second != order_.end() && positions[*second].x < end; ++second) {
            if (std::fabs(positions[*second].y - at.y) >= kStoreyHeight) continue;
            const float share = 1 - PlanDistance(at, positions[*second]) / (radii_[*first] + radii_[*second]);
            if (share > kMostOverlap) isDeep[*first] = isDeep[*second] = 1;
            if (share > deepest_.share)
                deepest_ = {share, *first, *second, static_cast<double>(ticks_) / ticksPerSecond_};
        }
    }
    sampledBots_ += positions.size();
    deepBots_ += static_cast<std::size_t>(std::ranges::count(isDeep, 1));
}

}  // namespace wend::test::passages
