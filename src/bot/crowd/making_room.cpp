// How a bot gives way to those that press it.
#include <algorithm>

#include "bot/crowd/avoidance.h"

namespace wend::detail {

bool Avoidance::IsPressedBy(const Other& other) const {
    const Agent& agent = *other.agent;
    if (!other.reacts) return IsInTheWay(agent.wish, -other.toward);
    if (KeepsPlaceAgainst(self_, agent) || self_.standsItsGround) return false;
    // One that slides along a wall leans in another direction than it wishes.
    const bool leans =
        other.gap < -kCrowd.restingPairs * (self_.radius + agent.radius) && agent.wish != Vec2f{};
    if (!leans && !IsInTheWay(agent.wish, -other.toward)) return false;
    // The one on a shared goal stays put for latecomers, and one that goes back to its post presses nobody.
    if (self_.isSettled && !bot_.task.isShort && SharesGoalWith(agent)) return false;
    // One that is hemmed in needs room from all but the first of those around it.
    if (agent.pressure > 0) return IsLaterThan(agent) || self_.role >= Role::Held || !isFirstAround_;
    return agent.role != Role::Resting && IsLaterThan(agent) && other.goesByRank;
}

/// Room is made sooner for one that will not wait for it, or is being driven on itself.
float Avoidance::ReachOfPush(const Other& other) const {
    const Agent& agent = *other.agent;
    if (!self_.isUnderway && !agent.isUnderway && other.reacts && !SharesGoalWith(agent))
        return kCrowd.restingPairs * (self_.radius + agent.radius);
    const bool isDriven = agent.pressure > 0 || (!other.reacts && self_.way != Vec2f{});
    return kCrowd.spacingPairs * (self_.radius + agent.radius) +
           (isDriven ? (other.reacts ? kCrowd.gapSeconds : kCrowd.warningSeconds) *
                           std::max(0.0F, -Dot(agent.velocity, other.toward))
                     : 0);
}

/// What a bot adds to a step straight away from the one that presses it.
Vec2f Avoidance::WayAside(const Other& other) const {
    const Agent& agent = *other.agent;
    const Vec2f away = -other.toward;
    // In a passage there is no side to go to.
    const bool isDrivenBack = Dot(self_.heading, away) < -0.5F && (!other.reacts || agent.pressure > 0);
    if (self_.role == Role::Holder && isDrivenBack) return -self_.heading;
    // Of two that meet squarely or in lanes, each goes to its right.
    constexpr float kRightBias = 0.02F;
    const Vec2f right = RightHandOf(WithLength(agent.wish, 1));
    // Between a vehicle and a wall, it has to cross in front rather than be driven before it.
    if (IsShutAtWall(agent, self_)) return right * std::copysign(kCrowd.roll, -Dot(right, agent.toWall));
    const float side = Dot(right, away) > kRightBias ? kCrowd.sidestep : -kCrowd.sidestep;
    const Vec2f aside = IsOncoming(other) ? RightHandOf(self_.way) : right * side;
    // One that rests, or is met head on in the open, rolls round the other rather than be driven before it.
    const bool isMetHeadOn = IsInTheOpen(self_) && agent.role == Role::Free && agent.pressure == 0 &&
                             Dot(agent.wish, ownWish_) < 0 && Dot(away, ownWish_) < 0;
    const bool rolls =
        (!self_.isUnderway || isMetHeadOn) && agent.isUnderway && other.reacts && !SharesGoalWith(agent);
    return rolls ? LeftOf(away) * std::copysign(kCrowd.roll, Dot(LeftOf(away), aside)) : aside;
}

void Avoidance::MakeRoom(const Other& other) {
    const Agent& agent = *other.agent;
    const Vec2f away = -other.toward;
    const float speed = std::max(Dot(agent.wish, away), other.gap < 0 ? Length(agent.wish) / 2 : 0);
    // It is getting out of the way already.
    if (Dot(ownWish_, away) >= speed / (other.reacts ? 2.0F : 1.0F) && Dot(self_.velocity, away) > 0) return;
    const float roomSpeed =
        std::min(bot_.settings.maxSpeed,
                 std::max(kCrowd.roomRadiiPerSecond * self_.radius, 2 * Dot(agent.velocity, away)));
    const float need = std::min(1.0F, 2 * speed / std::max(roomSpeed, 1e-3F));
    // A push fades as it is passed on, so that no ring of bots keeps one up.
    const float most = agent.pressure > 0 ? agent.pressure - kCrowd.fading : 1;
    const float urgency = std::min(std::min(1.0F, 1 - other.gap / ReachOfPush(other)) * need, most);
    if (urgency <= 0) return;
    roomSpeed_ = std::max(roomSpeed_, roomSpeed);
    away_ += away * urgency;
    room_ += WithLength(away + WayAside(other), urgency);
    met_.pressure = std::max(met_.pressure, urgency);
    if (agent.isUnderway) met_.leadersStill = std::min(met_.leadersStill, agent.stillSeconds);
}

void Avoidance::FormIntent() {
    const Encounter& before = bot_.encounter;
    const float maxSpeed = bot_.settings.maxSpeed;
    // Bearing right sorts a jam into lanes, and leads round those who have settled.
    if ((meetsOncoming_ && self_.isJammed) || (met_.arrivals == Arrivals::WithItsGoal && self_.isUnderway &&
                                               self_.stillSeconds > kCrowd.waitingSeconds))
        wish_ = WithLength(wish_ + RightHandOf(wish_) * kCrowd.veer, Length(wish_));
    // One that backs out of a passage does so along that, and not along the push.
    if (met_.IsPressed() && (!met_.isForcedAlong || before.pinnedSeconds > kCrowd.noChoiceSeconds)) {
        // It keeps only what does not take it back into those who press it.
        const Vec2f away = WithLength(room_, 1);
        const Vec2f kept = Dot(wish_, away) > 0 ? wish_ * (1 - met_.pressure) : Vec2f{};
        wish_ = kept + away * (met_.pressure * roomSpeed_);
    }
    if (met_.IsPressed() || met_.ClearsLane() || before.IsPressed() || before.ClearsLane())
        wish_ = before.intent + (wish_ - before.intent) * std::min(1.0F, elapsed_ / kCrowd.reactionSeconds);
    constexpr float kNoSpeed = 1e-4F;
    if (Dot(wish_, wish_) < kNoSpeed * kNoSpeed && wish_ != bot_.wish) wish_ = {};
    met_.intent = wish_;
    if (separation_ != Vec2f{}) wish_ = AtMost(wish_ + AtMost(separation_, 1) * (2 * maxSpeed), maxSpeed);
}

}  // namespace wend::detail
