// What a neighbour is to a bot, and which of the two is the earlier.
#include <algorithm>

#include "bot/crowd/avoidance.h"
#include "core/maths/elementary.h"

namespace wend::detail {
namespace {

/// A direction of its own for each slot, so that bots on one spot fan out.
Vec2f SpreadDirection(std::uint32_t slot) {
    constexpr double kGoldenAngle = 2.399963229728653;
    return Vec2d{Cos(slot * kGoldenAngle), Sin(slot * kGoldenAngle)}.Narrow();
}

}  // namespace

Other Avoidance::Look(const Neighbour& neighbour) const {
    constexpr float kSameSpot = 1e-4F;
    const Agent& agent = crowd_.AgentAt(neighbour.slot);
    const float distance = neighbour.gap + self_.radius + agent.radius;
    const Vec2f toward = distance > kSameSpot
                             ? (agent.position - self_.position).Narrow() * (1 / distance)
                             : WithLength(SpreadDirection(neighbour.slot) - SpreadDirection(slot_), 1);
    return {&agent, toward, neighbour.gap, (agent.avoidedGroups & self_.groups) != 0, false};
}

bool Avoidance::SharesGoalWith(const Agent& other) const {
    return !other.isQueuing && Length(other.goal - bot_.task.pathEnd) <= std::min(self_.radius, other.radius);
}

bool Avoidance::IsOnGoal(const Agent& other) const {
    return other.isSettled && SharesGoalWith(other) &&
           Length(other.position.Narrow() - bot_.task.pathEnd) < other.radius / 2;
}

bool Avoidance::SeesNobodyNearerToGoal() const {
    const auto distanceOf = [&](const Agent& agent) {
        return Length(agent.position.Narrow() - bot_.task.pathEnd);
    };
    return isGlancing_ && bot_.settings.avoidance.mode == AvoidanceMode::Full &&
           std::ranges::none_of(std::span(others_).first(otherCount_), [&](const Other& other) {
               return distanceOf(*other.agent) < distanceOf(self_);
           });
}

bool Avoidance::QueuesWith(const Agent& other) const {
    if (!other.isQueuing || std::min(bot_.approach.toNarrows, bot_.approach.toPassage) == HUGE_VALF)
        return false;
    return Length(other.goal - bot_.approach.mouth) <= 2 * (self_.radius + other.radius) &&
           Dot(self_.way, other.way) >= 0;
}

bool Avoidance::IsOncoming(const Other& other) const {
    constexpr float kAcross = 0.3F;
    const Agent& agent = *other.agent;
    return agent.isUnderway && Dot(self_.way, agent.way) < kAcross && Dot(self_.way, other.toward) > 0 &&
           Dot(agent.way, other.toward) < 0;
}

bool Avoidance::GoesByRank(const Other& other) const {
    const Agent& agent = *other.agent;
    if (!other.reacts || KeepsPlaceAgainst(agent, self_)) return false;
    if (self_.isJammed || agent.isJammed ||
        (self_.role == Role::Resting && bot_.wish != Vec2f{} && !agent.isUnderway) || self_.pressure > 0 ||
        IsAtPassage(self_) || IsAtPassage(agent))
        return true;
    if (agent.isInFile || self_.isInFile) return true;
    return self_.isUnderway && agent.isUnderway && self_.way != Vec2f{} &&
           (QueuesWith(agent) || (bot_.approach.toNarrows < 0 && agent.way != Vec2f{}));
}

bool Avoidance::IsLaterThan(const Agent& other) const {
    // In a file, the one in front is the earlier, wherever each joined it.
    if (other.role == self_.role && self_.heading != Vec2f{} && other.heading != Vec2f{}) {
        constexpr float kClearly = 0.3F;
        const Vec2f offset = (other.position - self_.position).Narrow();
        const float ahead = Dot(offset, self_.heading + other.heading);
        if (ahead * ahead > kClearly * kClearly * Dot(offset, offset)) return ahead > 0;
    }
    return other.rank != self_.rank ? other.rank < self_.rank : &other < &self_;
}

}  // namespace wend::detail
