// Which neighbours and obstacles a bot steers round.
#include <algorithm>

#include "bot/crowd/avoidance.h"

namespace wend::detail {

Foresight& Avoidance::GetForesight() {
    if (!foresight_) foresight_.emplace(self_, wish_, bot_.encounter.pinnedSeconds > kCrowd.otherSideSeconds);
    return *foresight_;
}

float Avoidance::ShareOfDodge(const Other& other) const {
    const Agent& agent = *other.agent;
    if (!other.reacts || KeepsPlaceAgainst(agent, self_)) return 1;
    if (KeepsPlaceAgainst(self_, agent)) return 0;
    // One that goes back to its post walks round those who rest, unless they have taken that.
    if (!self_.isUnderway && !agent.isUnderway && bot_.wish != Vec2f{})
        return self_.role == Role::Returning &&
                       Length(agent.position.Narrow() - bot_.rest.post.Plan()) > self_.radius + agent.radius
                   ? 1
                   : 0;
    if (!self_.isUnderway && (!agent.isUnderway || (self_.isSettled && SharesGoalWith(agent)))) return 0;
    if (agent.isSettled && SharesGoalWith(agent)) return 1;
    if (self_.isUnderway && agent.isUnderway && agent.priority != self_.priority)
        return agent.priority > self_.priority ? kCrowd.lowPriorityShare : 1 - kCrowd.lowPriorityShare;
    // The smaller body makes more of it.
    const float own = self_.radius * self_.radius;
    return 1 - own / (own + agent.radius * agent.radius);
}

void Avoidance::AvoidObstacle(const ObstacleShape& shape) {
    const Vec2f offset = shape.OffsetFrom(self_.position);
    const float distance = Length(offset);
    const float radius = self_.radius + shape.radius;
    const Vec2f toward = distance > 0 ? offset * (1 / distance) : -shape.WayOutFrom(self_.position);
    if (distance - radius <= 2 * bot_.settings.maxSpeed * seconds_)
        contacts_.push_back({-toward, -std::max(distance - radius, 0.0F) / seconds_});
    if (distance < kCrowd.comfortPairs * radius + self_.radius / 2 && IsInTheWay(ownWish_, toward))
        NoteFixture();
    if (distance < radius * (1 - kCrowd.restingPairs)) {
        separation_ = -toward;
        wish_ = -toward * bot_.settings.maxSpeed;
        foresight_.reset();
    } else if (separation_ == Vec2f{}) {
        GetForesight().Add(shape, toward, distance);
    }
}

void Avoidance::Foresee(std::span<Other> others) {
    const bool isInContact = met_.IsPressed() || separation_ != Vec2f{};
    // Most bots are on no collision course, and need no bounds at all.
    bool hasThreat = IsThreatened();
    std::size_t count = 0;
    for (Other& other : others) {
        const bool isThreat = Foresight::IsOnCourse(self_, wish_, other);
        if (!isThreat && other.gap >= kCrowd.bystanderRadii * self_.radius) continue;
        if (other.reacts ? isInContact || isForcing_ || GoesByRank(other)
                         : met_.IsPressed() && self_.role == Role::Holder)
            continue;
        hasThreat |= isThreat;
        dodgesBots_ |= isThreat && other.reacts;
        std::swap(others[count++], other);
    }
    if (!hasThreat) return;
    Foresight& foresight = GetForesight();
    const std::span<Other> near = others.first(count);
    for (auto next = near.begin(); next != near.end(); ++next) {
        std::iter_swap(next, std::ranges::min_element(next, near.end(), {}, &Other::gap));
        if (const float share = ShareOfDodge(*next); share > 0) foresight.Add(*next, share);
    }
    foresight.FindGapAmongFixtures();
    wish_ = foresight.Wish();
}

}  // namespace wend::detail
